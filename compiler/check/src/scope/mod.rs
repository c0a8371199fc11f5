//! Names: declaring them and finding them again. [`Scopes`] holds them and has the rules.

mod entity;
mod path;
mod table;
mod unknown;

use cranelift_entity::entity_impl;
use hlslc_ast::Ident;
use hlslc_hir::{StructId, TypeId};
use hlslc_source::{Diagnostic, Span, Symbol};

pub use entity::{Entity, FieldRef};
use table::Lookup;
pub use table::{DeclPoint, Scopes};
pub use unknown::Role;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

impl ScopeId {
    /// The library's outermost scope, which surrounds the user's.
    pub const LIBRARY: ScopeId = ScopeId(0);
    pub const GLOBAL: ScopeId = ScopeId(1);
    /// An empty scope that stands for a base or namespace with an error, which may hold any name.
    pub const ERROR: ScopeId = ScopeId(2);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind<'a> {
    Namespace,
    Block,
    /// The parameters of a template, bound to the arguments of an instance.
    Bindings,
    Class(StructId),
    Enum,
    /// A namespace of the library, filled on demand.
    Library(&'a str),
    /// The methods that the library struct `owner` gives to the object type `this`, filled on
    /// demand.
    Methods {
        owner: &'a str,
        this: TypeId,
    },
}

impl<'a> ScopeKind<'a> {
    /// The namespace or struct of the library whose members fill such a scope.
    pub fn library_owner(self) -> Option<&'a str> {
        match self {
            ScopeKind::Library(owner) | ScopeKind::Methods { owner, .. } => Some(owner),
            _ => None,
        }
    }
}

impl Checker<'_, '_> {
    /// Declares `name` in the current scope, where it must be new.
    pub fn declare(&mut self, name: Ident, entity: Entity) -> Checked<()> {
        self.declare_in(self.frame.scope, name, entity)
    }

    pub fn declare_in(&mut self, scope: ScopeId, name: Ident, entity: Entity) -> Checked<()> {
        if name.symbol == self.unnamed {
            return Ok(());
        }
        if let (Entity::Type(_), Some((Entity::Type(_), earlier))) =
            (entity, self.notes.as_ref().and_then(|_| self.scopes.get(scope, name.symbol)))
        {
            self.index_redeclaration(name, earlier);
        }
        let declared = self.scopes.declare(scope, name, entity, &self.types);
        declared.or_else(|earlier| self.redefinition(name, earlier))
    }

    pub fn redefinition<T>(&mut self, name: Ident, earlier: Span) -> Checked<T> {
        let message = format!("redefinition of `{}`", self.name(name.symbol));
        self.report(
            Diagnostic::new(&codes::REDEFINITION, name.span, message)
                .label(earlier, "first defined here"),
        )
    }

    pub fn enclosing_namespace(&self) -> ScopeId {
        self.scopes.user_namespace(self.frame.scope).unwrap_or(ScopeId::LIBRARY)
    }

    /// What `name` means in the current scope.
    pub fn lookup(&mut self, name: Symbol) -> Option<Entity> {
        self.lookup_from(self.frame.scope, name)
    }

    pub fn lookup_from(&mut self, start: ScopeId, name: Symbol) -> Option<Entity> {
        let plain = self.scopes.plain_lookup(start, name);
        plain.or_else(|| self.run_lookup(name, |lookup| lookup.unqualified(start)))
    }

    pub fn lookup_past_values(&mut self, name: Symbol) -> Option<Entity> {
        let start = self.frame.scope;
        self.run_lookup(name, |lookup| lookup.past_values(start))
    }

    pub fn lookup_qualified(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.run_lookup(name, |lookup| lookup.qualified(scope))
    }

    /// What `name` means as a member of `scope`.
    pub fn lookup_in(&mut self, scope: ScopeId, name: Symbol) -> Option<Entity> {
        self.run_lookup(name, |lookup| lookup.member(scope, DeclPoint::END))
    }

    /// Asks `query` until the library has loaded all that it needs.
    #[inline]
    fn run_lookup(
        &mut self,
        name: Symbol,
        query: impl Fn(&mut Lookup) -> Option<Entity>,
    ) -> Option<Entity> {
        loop {
            let mut lookup =
                Lookup::new(name, &self.scopes, &self.library, &self.types, &mut self.overloads);
            let found = query(&mut lookup);
            let Some(scope) = lookup.unloaded() else { return found };
            self.load(scope, name);
        }
    }
}
