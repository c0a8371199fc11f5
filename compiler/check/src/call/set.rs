//! The functions that share a name.

use cranelift_entity::entity_impl;
use hlslc_ast::Ident;
use hlslc_hir::FunctionId;

use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::template::TemplateId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OverloadSetId(u32);
entity_impl!(OverloadSetId, "overloads");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Default)]
pub struct OverloadSet {
    pub callables: Vec<Callable>,
    /// Whether they are methods.
    pub is_member: bool,
    /// Whether they belong to a scope that hides the global functions of their name.
    pub is_nested: bool,
    /// Whether they are the user's, and the library has functions of the same name.
    pub joins_intrinsics: bool,
    /// Whether a declaration failed, so that a call which matches no other is no news.
    pub is_broken: bool,
}

impl OverloadSet {
    pub fn templates(&self) -> impl Iterator<Item = TemplateId> {
        self.callables.iter().filter_map(|callable| match callable {
            Callable::Template(template) => Some(*template),
            Callable::Function(_) => None,
        })
    }
}

impl Checker<'_, '_> {
    /// The set that `name` has in `scope` itself, which is made if it is new.
    pub fn overload_set(&mut self, scope: ScopeId, name: Ident) -> Checked<OverloadSetId> {
        if let Some((Entity::Functions(set), _)) = self.scopes.get(scope, name.symbol) {
            return Ok(set);
        }
        let is_member =
            matches!(self.scopes[scope].kind, ScopeKind::Class(_) | ScopeKind::Methods { .. });
        let joins_intrinsics = !is_member
            && !self.scopes[scope].is_library
            && hlslc_stdlib::lookup("", self.name(name.symbol)).is_some();
        let is_nested = scope != ScopeId::GLOBAL && !self.scopes[scope].is_library;
        let set = self.overloads.push(OverloadSet {
            is_member,
            is_nested,
            joins_intrinsics,
            ..OverloadSet::default()
        });
        self.declare_in(scope, name, Entity::Functions(set))?;
        Ok(set)
    }

    pub fn add_overload(&mut self, set: OverloadSetId, callable: Callable) {
        self.overloads[set].callables.push(callable);
    }

    /// Adds to `set` what `other` has and it lacks.
    pub fn extend_overloads(&mut self, set: OverloadSetId, other: OverloadSetId) {
        let other = self.overloads[other].clone();
        let set = &mut self.overloads[set];
        let missing: Vec<_> = other
            .callables
            .into_iter()
            .filter(|callable| !set.callables.contains(callable))
            .collect();
        set.callables.extend(missing);
        set.is_broken |= other.is_broken;
    }

    /// A set of the functions of both.
    pub fn merge_overloads(&mut self, a: OverloadSetId, b: OverloadSetId) -> OverloadSetId {
        if a == b {
            return a;
        }
        let merged = self.overloads.push(self.overloads[a].clone());
        self.extend_overloads(merged, b);
        merged
    }

    /// A set of the functions of `set` that pass `test`.
    pub fn filter_overloads(
        &mut self,
        set: OverloadSetId,
        test: impl Fn(&Self, Callable) -> bool,
    ) -> OverloadSetId {
        let mut kept = self.overloads[set].clone();
        kept.callables.retain(|&callable| test(self, callable));
        if kept.callables.len() == self.overloads[set].callables.len() {
            return set;
        }
        self.overloads.push(kept)
    }

    /// The function of `set` that `function` declares again.
    pub fn earlier_declaration(
        &self,
        set: OverloadSetId,
        function: FunctionId,
    ) -> Option<FunctionId> {
        let scope = self.functions[function].declaration.1;
        // The library declares nothing twice, and what `using` brought in is hidden, not redeclared.
        let candidates =
            self.overloads[set].callables.iter().filter(|_| !self.scopes[scope].is_library);
        candidates.copied().find_map(|callable| match callable {
            Callable::Function(earlier) if self.functions[earlier].declaration.1 == scope => {
                self.same_parameters(earlier, function).then_some(earlier)
            }
            _ => None,
        })
    }
}
