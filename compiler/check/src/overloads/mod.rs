//! The functions that share a name, and the choices that have been made among them.

mod ranking;

use cranelift_entity::entity_impl;
use hlslc_hir::{FunctionId, Scalar, TypeId};
use hlslc_source::SharedMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use ranking::{Failure, Precedence, Rank, Ranking, Viable};

use crate::scope::{ScopeId, ScopeKind, Scopes};
use crate::template::TemplateId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OverloadSetId(u32);
entity_impl!(OverloadSetId, "overloads");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callable {
    Function(FunctionId),
    Template(TemplateId),
}

/// All that overload resolution may know of an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand {
    /// `void` for a brace list.
    pub ty: TypeId,
    pub kind: OperandKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OperandKind {
    Value,
    /// An integer literal, with the type that it has where nothing else gives it one.
    Literal(Scalar),
    /// A `groupshared` variable, or a field of one.
    GroupShared,
    /// A brace list, which has no type until it meets a parameter.
    List,
}

impl Operand {
    pub fn of(ty: TypeId) -> Operand {
        Operand { ty, kind: OperandKind::Value }
    }

    pub fn is_list(&self) -> bool {
        self.kind == OperandKind::List
    }
}

pub type Operands = SmallVec<[Operand; 4]>;

/// All that the choice of an overload depends on, for a call without template arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Query {
    set: OverloadSetId,
    /// A set only grows, so its length tells its states apart.
    length: usize,
    pub has_const_object: bool,
    pub operands: Operands,
}

#[derive(Clone)]
struct OverloadSet {
    callables: SmallVec<[Callable; 2]>,
    is_member: bool,
    hides_globals: bool,
    joins_intrinsics: bool,
}

/// Every overload set of a unit. A set that a scope holds grows with each declaration, and one that
/// a lookup or a call makes of others never changes.
#[derive(Clone, Default)]
pub struct Overloads {
    sets: SharedMap<OverloadSetId, OverloadSet>,
    chosen: FxHashMap<Query, FunctionId>,
    /// The copies of functions whose parameters have taken the types of a call's arguments.
    copies: FxHashMap<(FunctionId, Vec<TypeId>), FunctionId>,
}

impl Overloads {
    pub fn share(&mut self) {
        self.sets.share();
    }

    /// An empty set for `scope`. `is_library_name` tells whether the library declares its name too.
    pub fn add_set(
        &mut self,
        scope: ScopeId,
        scopes: &Scopes,
        is_library_name: impl FnOnce() -> bool,
    ) -> OverloadSetId {
        let is_member =
            matches!(scopes.kind(scope), ScopeKind::Class(_) | ScopeKind::Methods { .. });
        let is_users = !scopes.is_library(scope);
        self.sets.push(OverloadSet {
            callables: SmallVec::new(),
            is_member,
            hides_globals: is_users && scope != ScopeId::GLOBAL,
            joins_intrinsics: is_users && !is_member && is_library_name(),
        })
    }

    pub fn add(&mut self, set: OverloadSetId, callable: Callable) {
        self.sets[set].callables.push(callable);
    }

    /// Adds to `set` what `other` has and it lacks.
    pub fn extend(&mut self, set: OverloadSetId, other: OverloadSetId) {
        let mut callables = self.sets[other].callables.clone();
        let set = &mut self.sets[set];
        callables.retain(|callable| !set.callables.contains(callable));
        set.callables.extend(callables);
    }

    /// A set of the functions of both.
    pub fn merge(&mut self, a: OverloadSetId, b: OverloadSetId) -> OverloadSetId {
        if a == b {
            return a;
        }
        let merged = self.sets.push(self.sets[a].clone());
        self.extend(merged, b);
        merged
    }

    /// A set like `set` with only `callables`, which are among its own.
    pub fn subset(&mut self, set: OverloadSetId, callables: Vec<Callable>) -> OverloadSetId {
        if callables.len() == self.callables(set).len() {
            return set;
        }
        self.sets.push(OverloadSet { callables: callables.into(), ..self.sets[set] })
    }

    /// In the order of their declaration.
    pub fn callables(&self, set: OverloadSetId) -> &[Callable] {
        &self.sets[set].callables
    }

    pub fn functions(&self, set: OverloadSetId) -> impl Iterator<Item = FunctionId> {
        self.callables(set).iter().filter_map(|callable| match callable {
            Callable::Function(function) => Some(*function),
            Callable::Template(_) => None,
        })
    }

    pub fn templates(&self, set: OverloadSetId) -> impl Iterator<Item = TemplateId> {
        self.callables(set).iter().filter_map(|callable| match callable {
            Callable::Template(template) => Some(*template),
            Callable::Function(_) => None,
        })
    }

    /// The function of a set that leaves a call no choice.
    pub fn sole_function(&self, set: OverloadSetId) -> Option<FunctionId> {
        let set = &self.sets[set];
        let [Callable::Function(only)] = set.callables[..] else { return None };
        (!set.joins_intrinsics).then_some(only)
    }

    /// Whether they are methods.
    pub fn is_member(&self, set: OverloadSetId) -> bool {
        self.sets[set].is_member
    }

    /// Whether they belong to a scope that hides the global functions of their name.
    pub fn hides_globals(&self, set: OverloadSetId) -> bool {
        self.sets[set].hides_globals
    }

    /// Whether they are the user's, and the library has functions of the same name.
    pub fn joins_intrinsics(&self, set: OverloadSetId) -> bool {
        self.sets[set].joins_intrinsics
    }

    pub fn query(&self, set: OverloadSetId, has_const_object: bool, operands: Operands) -> Query {
        Query { set, length: self.callables(set).len(), has_const_object, operands }
    }

    pub fn earlier_choice(&self, query: &Query) -> Option<FunctionId> {
        self.chosen.get(query).copied()
    }

    pub fn remember_choice(&mut self, query: Query, function: FunctionId) {
        self.chosen.insert(query, function);
    }

    /// The copy of a function whose parameters have these types.
    pub fn copy(&self, key: &(FunctionId, Vec<TypeId>)) -> Option<FunctionId> {
        self.copies.get(key).copied()
    }

    pub fn add_copy(&mut self, key: (FunctionId, Vec<TypeId>), copy: FunctionId) {
        self.copies.insert(key, copy);
    }
}
