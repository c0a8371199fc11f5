//! Declaring names, and finding them again.

use hlslc_ast::Ident;
use hlslc_source::{Diagnostic, Span, Symbol};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};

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
            _ => {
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

    pub fn lookup_from(&mut self, start: ScopeId, name: Symbol) -> Option<Entity> {
        let mut scope = start;
        if self.scopes[scope].block_depth > SHALLOW_BLOCKS {
            scope = self.scopes.pass_blocks(scope, name);
        }
        loop {
            if let Some(entity) = self.lookup_in(scope, name) {
                let may_differ = self.scopes[start].is_instance
                    && self.scopes[scope].kind != ScopeKind::Block
                    && !self.scopes[scope].is_library;
                let earlier = may_differ.then(|| self.meaning_in_template(start, scope, name));
                return earlier.flatten().or(Some(entity));
            }
            scope = self.scopes[scope].parent?;
        }
    }

    /// What `name` meant when the template around `start` was defined, if an instance finds another
    /// meaning in `found`: a member of a base that depends on a parameter, or a later declaration.
    fn meaning_in_template(
        &mut self,
        start: ScopeId,
        found: ScopeId,
        name: Symbol,
    ) -> Option<Entity> {
        if let ScopeKind::Class(id) = self.scopes[found].kind {
            let is_inherited =
                self.classes[id].has_dependent_base && self.scopes.get(found, name).is_none();
            let around = self.scopes[found].parent.filter(|_| is_inherited)?;
            // The base's own name stays usable without its arguments.
            return self
                .lookup_from(around, name)
                .filter(|outer| !matches!(outer, Entity::Template(_)));
        }
        let is_bindings = |&scope: &ScopeId| self.scopes[scope].kind == ScopeKind::Bindings;
        let horizon = self.scopes[self.scopes.chain(start).find(is_bindings)?].horizon;
        if !self.scopes.is_beyond(horizon, found, name) {
            return None;
        }
        let around: Vec<ScopeId> = self.scopes.chain(found).collect();
        around.into_iter().find_map(|scope| match self.scopes.is_beyond(horizon, scope, name) {
            true => self.lookup_imported(scope, name, None),
            false => self.lookup_in(scope, name),
        })
    }

    /// What `name` means as a member of `scope`.
    #[inline]
    pub fn lookup_in(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        let own = self.lookup_own(scope, name);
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
        let hides = matches!(self.scopes[scope].kind, ScopeKind::Class(_));
        for index in 0..self.scopes[scope].imports.len() {
            if found.is_some_and(|entity| hides || !matches!(entity, Entity::Functions(_))) {
                break;
            }
            found = match (found, self.lookup_own(self.scopes[scope].imports[index], name)) {
                (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                    Some(Entity::Functions(self.merge_overloads(a, b)))
                }
                (found, imported) => found.or(imported),
            };
        }
        found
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
        let is_namespace = |&scope: &ScopeId| self.scopes[scope].kind == ScopeKind::Namespace;
        self.scopes.chain(self.frame.scope).find(is_namespace).unwrap_or(ScopeId::LIBRARY)
    }

    /// The nearest scope from `scope` outwards that is not a class or a template's bindings.
    pub fn enclosing_plain_scope(&self, scope: ScopeId) -> ScopeId {
        let is_plain = |&scope: &ScopeId| {
            !matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Bindings)
        };
        self.scopes.chain(scope).find(is_plain).unwrap_or(ScopeId::GLOBAL)
    }
}
