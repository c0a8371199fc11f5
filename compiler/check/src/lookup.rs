//! Declaring names, and finding them again.

use hlslc_ast::Ident;
use hlslc_source::{Diagnostic, Span, Symbol};
use smallvec::SmallVec;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Directive, Entity, Moment, ScopeId, ScopeKind};

/// Searching this many blocks is quicker than keeping a shortcut past them.
const SHALLOW_BLOCKS: u32 = 12;

impl Checker<'_, '_> {
    /// Declares `name` in the current scope, where it must be new.
    pub fn declare(&mut self, name: Ident, entity: Entity) -> Checked<()> {
        self.declare_in(self.frame.scope, name, entity)
    }

    pub fn declare_in(&mut self, scope: ScopeId, name: Ident, entity: Entity) -> Checked<()> {
        if name.symbol == self.unnamed {
            return Ok(());
        }
        match self.scopes.get(scope, name.symbol) {
            Some((earlier, span)) if !self.may_replace(earlier, entity) => {
                self.redefinition(name, span)
            }
            earlier => {
                if let Some((hidden @ Entity::Type(_), _)) = earlier {
                    self.scopes.hidden.insert((scope, name.symbol), hidden);
                }
                self.scopes.set(scope, name, entity);
                Ok(())
            }
        }
    }

    fn may_replace(&self, earlier: Entity, later: Entity) -> bool {
        match (earlier, later) {
            (Entity::Poisoned, _) | (_, Entity::Poisoned) => true,
            (Entity::Type(earlier), Entity::Type(later)) => self.types.same(earlier.ty, later.ty),
            // As in C++, a variable or function may hide a struct or enum of its own scope.
            (Entity::Type(earlier), _) => earlier.ty.numeric().is_none(),
            (Entity::Local(earlier), Entity::Local(later)) => {
                self.locals[earlier].outlives_loop || self.locals[later].outlives_loop
            }
            _ => earlier == later && !matches!(later, Entity::Constant(..)),
        }
    }

    pub fn redefinition<T>(&mut self, name: Ident, earlier: Span) -> Checked<T> {
        let message = format!("redefinition of `{}`", self.name(name.symbol));
        self.report(
            Diagnostic::new(&codes::REDEFINITION, name.span, message)
                .label(earlier, "first defined here"),
        )
    }

    /// Silences the uses of a name whose declaration failed, unless it already means something here.
    pub fn poison(&mut self, name: Ident) {
        if self.scopes.get(self.frame.scope, name.symbol).is_none() {
            self.scopes.set(self.frame.scope, name, Entity::Poisoned);
        }
    }

    /// What `name` means where the checker stands.
    pub fn lookup(&mut self, name: Symbol) -> Option<Entity> {
        self.lookup_from(self.frame.scope, name)
    }

    /// What `name` means before `::` or after `struct`, where variables and functions hide nothing.
    pub fn lookup_past_values(&mut self, name: Symbol) -> Option<Entity> {
        let is_no_value = |entity: &Entity| {
            matches!(entity, Entity::Namespace(_) | Entity::Type(_) | Entity::Template(_))
        };
        let mut scope = self.frame.scope;
        loop {
            let visible = self.lookup_from(scope, name).filter(is_no_value);
            if let Some(entity) =
                visible.or_else(|| self.scopes.hidden.get(&(scope, name)).copied())
            {
                return Some(entity);
            }
            scope = self.scopes[scope].parent?;
        }
    }

    /// Code that is checked late prefers the names that it could see where it was written.
    pub fn lookup_from(&mut self, start: ScopeId, name: Symbol) -> Option<Entity> {
        match self.scopes[start].horizon {
            Moment::END => self.search(start, name, Moment::END),
            horizon => {
                self.search(start, name, horizon).or_else(|| self.search(start, name, Moment::END))
            }
        }
    }

    fn search(&mut self, mut scope: ScopeId, name: Symbol, horizon: Moment) -> Option<Entity> {
        if self.scopes[scope].block_depth > SHALLOW_BLOCKS {
            scope = self.scopes.pass_blocks(scope, name);
        }
        let mut users: SmallVec<[ScopeId; 4]> = SmallVec::new();
        loop {
            let mut found = self.lookup_until(scope, name, horizon);
            if !self.scopes[scope].directives.is_empty() {
                users.push(scope);
            }
            for &user in &users {
                let applies = |it: Directive| it.meets == scope && it.since <= horizon;
                found = self.lookup_used(user, name, horizon, found, applies);
            }
            if found.is_some() {
                return self.behind_dependent_base(scope, name).or(found);
            }
            scope = self.scopes[scope].parent?;
        }
    }

    /// A base that depends on a template's parameter hides nothing: what `name` means around `scope`,
    /// if that has it from such a base.
    fn behind_dependent_base(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        let ScopeKind::Class(id) = self.scopes[scope].kind else { return None };
        let is_inherited =
            self.classes[id].has_dependent_base && self.scopes.get(scope, name).is_none();
        let around = self.scopes[scope].parent.filter(|_| is_inherited)?;
        // The base's own name stays usable without its arguments.
        self.lookup_from(around, name).filter(|outer| !matches!(outer, Entity::Template(_)))
    }

    /// What `scope::name` means. The namespaces that `scope` uses count only if it lacks the name.
    pub fn lookup_qualified(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.lookup_in(scope, name)
            .or_else(|| self.lookup_used(scope, name, Moment::END, None, |_| true))
    }

    /// Adds to `found` what the directives of `user` bring in.
    fn lookup_used(
        &mut self,
        user: ScopeId,
        name: Symbol,
        horizon: Moment,
        mut found: Option<Entity>,
        applies: impl Fn(Directive) -> bool,
    ) -> Option<Entity> {
        for index in 0..self.scopes[user].directives.len() {
            let directive = self.scopes[user].directives[index];
            if !applies(directive) {
                continue;
            }
            let used = self.lookup_until(directive.namespace, name, horizon);
            let is_users = self.scopes.get(directive.namespace, name).is_some();
            found = match found.zip(used) {
                Some((a, b)) if is_users && self.clash(a, b) => {
                    Some(Entity::Ambiguous(directive.namespace))
                }
                _ => self.join_meanings(found, used),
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

    /// What `name` means as a member of `scope`.
    #[inline]
    pub fn lookup_in(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.lookup_until(scope, name, Moment::END)
    }

    #[inline]
    fn lookup_until(&mut self, scope: ScopeId, name: Symbol, horizon: Moment) -> Option<Entity> {
        let own =
            self.lookup_own(scope, name).filter(|_| !self.scopes.is_beyond(horizon, scope, name));
        if self.scopes[scope].imports.is_empty() {
            own
        } else {
            self.lookup_imported(scope, name, own)
        }
    }

    /// A class's members hide its base's, but the functions of namespaces and mixins overload each other.
    fn lookup_imported(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        mut found: Option<Entity>,
    ) -> Option<Entity> {
        let hides = matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Block);
        for index in 0..self.scopes[scope].imports.len() {
            if found.is_some_and(|entity| hides || !matches!(entity, Entity::Functions(_))) {
                break;
            }
            let imported = self.lookup_own(self.scopes[scope].imports[index], name);
            found = self.join_meanings(found, imported);
        }
        found
    }

    /// Functions overload each other, and of anything else the first counts.
    fn join_meanings(&mut self, first: Option<Entity>, second: Option<Entity>) -> Option<Entity> {
        match (first, second) {
            (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                Some(Entity::Functions(self.merge_overloads(a, b)))
            }
            _ => first.or(second),
        }
    }

    #[inline]
    fn lookup_own(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        if let Some((entity, _)) = self.scopes.get(scope, name) {
            return Some(entity);
        }
        match self.scopes[scope].kind {
            ScopeKind::Library(owner) | ScopeKind::Methods { owner, .. } => {
                self.load(scope, owner, name)
            }
            _ => None,
        }
    }

    /// The innermost namespace around the checker.
    pub fn enclosing_namespace(&self) -> ScopeId {
        self.namespace_around(self.frame.scope)
    }

    pub fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        let is_namespace = |&scope: &ScopeId| self.scopes[scope].kind == ScopeKind::Namespace;
        self.scopes.chain(scope).find(is_namespace).unwrap_or(ScopeId::LIBRARY)
    }

    /// The nearest scope from `scope` outwards that is not a class or a template's bindings.
    pub fn enclosing_plain_scope(&self, scope: ScopeId) -> ScopeId {
        let is_plain = |&scope: &ScopeId| {
            !matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Bindings)
        };
        self.scopes.chain(scope).find(is_plain).unwrap_or(ScopeId::GLOBAL)
    }
}
