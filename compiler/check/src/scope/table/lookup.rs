//! Name lookup, by the rules of C++.
//!
//! The library declares a name only when it is first looked up, and declaring is the checker's job.
//! So a lookup takes a library scope that it has not tried for empty, and [says
//! so](Lookup::unloaded). The checker then loads the name there and asks again.

use hlslc_hir::Types;
use hlslc_source::Symbol;
use smallvec::SmallVec;

use super::{DeclPoint, Directive, Scope, Scopes};
use crate::library::Library;
use crate::overloads::Overloads;
use crate::scope::{Entity, ScopeId, ScopeKind};

/// Searching this many blocks is quicker than keeping a shortcut past them.
const SHALLOW_BLOCKS: u32 = 12;

/// The search for one name.
pub struct Lookup<'l, 'a> {
    name: Symbol,
    scopes: &'l Scopes<'a>,
    library: &'l Library<'a>,
    types: &'l Types,
    /// Functions of one name that come from several scopes make a new set.
    overloads: &'l mut Overloads,
    unloaded: Option<ScopeId>,
}

impl Scopes<'_> {
    /// What `name` means in `scope`, if the search meets nothing that needs a [`Lookup`]. Most do not.
    pub fn plain_lookup(&self, mut scope: ScopeId, name: Symbol) -> Option<Entity> {
        let (namesakes, mut here) = (self.names.of(name)?, &self.scopes[scope]);
        if here.block_depth > SHALLOW_BLOCKS || here.written_at != DeclPoint::END {
            return None;
        }
        loop {
            if !here.imports.is_empty() || !here.directives.is_empty() {
                return None;
            }
            if let Some(declaration) = namesakes.get(scope, here.names) {
                return Some(declaration.entity);
            }
            scope = here.parent.filter(|_| !here.is_library)?;
            here = &self.scopes[scope];
        }
    }
}

impl<'l, 'a> Lookup<'l, 'a> {
    pub fn new(
        name: Symbol,
        scopes: &'l Scopes<'a>,
        library: &'l Library<'a>,
        types: &'l Types,
        overloads: &'l mut Overloads,
    ) -> Self {
        Lookup { name, scopes, library, types, overloads, unloaded: None }
    }

    /// The first scope that the library must try to fill before the answer counts.
    pub fn unloaded(&self) -> Option<ScopeId> {
        self.unloaded
    }

    /// What the name means in `start`. Code that is checked later than it was written prefers the
    /// names that were declared before it.
    pub fn unqualified(&mut self, start: ScopeId) -> Option<Entity> {
        match self.scopes.written_at(start) {
            DeclPoint::END => self.outwards(start, DeclPoint::END),
            point => (self.outwards(start, point).filter(|&it| !self.yields(it)))
                .or_else(|| self.outwards(start, DeclPoint::END)),
        }
    }

    /// What it means before `::` or after `struct`, where variables and functions hide nothing.
    pub fn past_values(&mut self, start: ScopeId) -> Option<Entity> {
        let is_no_value = |entity: &Entity| {
            matches!(entity, Entity::Namespace(_) | Entity::Type(_) | Entity::Template(_))
        };
        let scopes = self.scopes;
        scopes.chain(start).find_map(|scope| {
            let visible = self.unqualified(scope).filter(is_no_value);
            visible.or_else(|| scopes.hidden.get(&(scope, self.name)).copied())
        })
    }

    /// What `scope::name` means. The namespaces that `scope` uses count only if it lacks the name.
    pub fn qualified(&mut self, scope: ScopeId) -> Option<Entity> {
        self.member(scope, DeclPoint::END)
            .or_else(|| self.through_directives(scope, DeclPoint::END, None, |_| true))
    }

    /// What it means as a member of `scope`, to code that was written at `point`.
    #[inline(always)]
    pub fn member(&mut self, scope: ScopeId, point: DeclPoint) -> Option<Entity> {
        let own = self.own(scope).filter(|_| !self.is_declared_after(point, scope));
        if self.scope(scope).imports.is_empty() { own } else { self.through_imports(scope, own) }
    }

    fn outwards(&mut self, mut scope: ScopeId, point: DeclPoint) -> Option<Entity> {
        if self.scope(scope).block_depth > SHALLOW_BLOCKS {
            scope = self.skip_blocks(scope);
        }
        let mut users: SmallVec<[ScopeId; 4]> = SmallVec::new();
        loop {
            let mut found = self.member(scope, point);
            if !self.scope(scope).directives.is_empty() {
                users.push(scope);
            }
            for &user in &users {
                let applies = |it: Directive| it.common_ancestor == scope && it.since <= point;
                found = self.through_directives(user, point, found, applies);
            }
            if let Some(entity) = found {
                if self.yields(entity) {
                    let parent = self.scope(scope).parent;
                    return parent.and_then(|it| self.outwards(it, point)).or(found);
                }
                return self.behind_dependent_base(scope).or(found);
            }
            scope = self.scope(scope).parent?;
        }
    }

    /// Skips the blocks from `start` outwards that cannot show the name. With the shortcuts, the
    /// time to check nested blocks is not quadratic in their depth.
    #[cold]
    fn skip_blocks(&self, start: ScopeId) -> ScopeId {
        let mut shortcuts = self.scopes.shortcuts.borrow_mut();
        let shortcut = shortcuts.get(&self.name).copied();
        let mut scope = start;
        while let block @ Scope { kind: ScopeKind::Block, parent: Some(parent), .. } =
            self.scope(scope)
            && block.imports.is_empty()
            && block.directives.is_empty()
            && !self.is_declared_in(scope)
        {
            scope = shortcut.filter(|&(from, _)| from == scope).map_or(*parent, |(_, to)| to);
        }
        if scope != start {
            shortcuts.insert(self.name, (start, scope));
        }
        scope
    }

    /// A base that depends on a template's parameter hides nothing: what the name means around
    /// `scope`, if that has it from such a base.
    fn behind_dependent_base(&mut self, scope: ScopeId) -> Option<Entity> {
        if !self.scope(scope).has_dependent_base || self.is_declared_in(scope) {
            return None;
        }
        // The base's own name stays usable without its arguments.
        let around = self.unqualified(self.scope(scope).parent?);
        around.filter(|&it| !matches!(it, Entity::Template(_)) && !self.yields(it))
    }

    /// Whether it is the library's, and counts only where the name means nothing else.
    fn yields(&self, entity: Entity) -> bool {
        self.library.yields(self.name, entity, self.scopes)
    }

    /// Adds to `found` what the directives of `user` bring in.
    fn through_directives(
        &mut self,
        user: ScopeId,
        point: DeclPoint,
        mut found: Option<Entity>,
        applies: impl Fn(Directive) -> bool,
    ) -> Option<Entity> {
        for directive in self.scope(user).directives.iter().filter(|&&it| applies(it)) {
            let used = self.member(directive.namespace, point);
            found = match found.zip(used) {
                Some((a, _)) if self.yields(a) => used,
                Some((_, b)) if self.yields(b) => found,
                Some((a, b)) if self.is_declared_in(directive.namespace) && self.clash(a, b) => {
                    Some(Entity::Ambiguous(directive.namespace))
                }
                _ => self.join(found, used),
            };
        }
        found
    }

    /// Whether a name that means both is ambiguous in any context.
    fn clash(&self, a: Entity, b: Entity) -> bool {
        use Entity::*;
        match (a, b) {
            (Type(a), Type(b)) => !self.types.same(a.ty, b.ty),
            (Template(_), Template(_))
            | (Global(_) | Uniform(..) | Constant(..), Global(_) | Uniform(..) | Constant(..)) => {
                a != b
            }
            _ => false,
        }
    }

    /// A class's members hide its base's, but the functions of namespaces and mixins overload.
    fn through_imports(&mut self, scope: ScopeId, mut found: Option<Entity>) -> Option<Entity> {
        let hides = matches!(self.scope(scope).kind, ScopeKind::Class(_) | ScopeKind::Block);
        for &import in &self.scope(scope).imports {
            if found.is_some_and(|entity| hides || !matches!(entity, Entity::Functions(_))) {
                break;
            }
            let imported = self.own(import);
            found = self.join(found, imported);
        }
        found
    }

    /// Functions overload each other, and of anything else the first counts.
    fn join(&mut self, first: Option<Entity>, second: Option<Entity>) -> Option<Entity> {
        match (first, second) {
            (Some(_), Some(b)) if self.yields(b) => first,
            (Some(a), Some(_)) if self.yields(a) => second,
            (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                Some(Entity::Functions(self.overloads.merge(a, b)))
            }
            _ => first.or(second),
        }
    }

    #[inline(always)]
    fn own(&mut self, scope: ScopeId) -> Option<Entity> {
        if let Some((entity, _)) = self.scopes.get(scope, self.name) {
            return Some(entity);
        }
        if self.scope(scope).kind.library_owner().is_some()
            && self.unloaded.is_none()
            && !self.library.has_tried(scope, self.name)
        {
            self.unloaded = Some(scope);
        }
        None
    }

    /// Whether code that was written at `point` must not see the name in `scope`. Global functions
    /// are always seen, since it depends on the arguments which of them a call may choose.
    #[inline]
    fn is_declared_after(&self, point: DeclPoint, scope: ScopeId) -> bool {
        point != DeclPoint::END
            && self.scope(scope).kind == ScopeKind::Namespace
            && self.scopes.declaration(scope, self.name).is_some_and(|it| {
                it.point > point
                    && !(scope == ScopeId::GLOBAL && matches!(it.entity, Entity::Functions(_)))
            })
    }

    fn is_declared_in(&self, scope: ScopeId) -> bool {
        self.scopes.get(scope, self.name).is_some()
    }

    fn scope(&self, scope: ScopeId) -> &'l Scope<'a> {
        &self.scopes.scopes[scope]
    }
}
