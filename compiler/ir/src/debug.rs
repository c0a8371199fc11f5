//! The source's scopes and variables, for a debugger. All of it is empty unless that was asked for.

use cranelift_entity::{PrimaryMap, entity_impl};
use hlslc_hir::TypeId;
use hlslc_source::{Span, Symbol};

use crate::Origin;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ScopeId(u32);
entity_impl!(ScopeId, "scope");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceVariableId(u32);
entity_impl!(SourceVariableId, "source");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(u32);
entity_impl!(SiteId, "site");

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    pub scopes: PrimaryMap<ScopeId, Scope>,
    pub variables: PrimaryMap<SourceVariableId, SourceVariable>,
}

/// A function of the source, or a block in one.
#[derive(Clone, Debug)]
pub struct Scope {
    pub span: Span,
    pub kind: ScopeKind,
}

#[derive(Clone, Debug)]
pub enum ScopeKind {
    Function { name: Symbol, result: TypeId, parameters: Vec<TypeId> },
    Block { parent: ScopeId },
}

/// A local, a parameter or a static of the source. [`Op::Describe`](crate::Op::Describe) gives it its values.
#[derive(Clone, Debug)]
pub struct SourceVariable {
    pub name: Symbol,
    /// The declared type.
    pub ty: TypeId,
    pub span: Span,
    /// A static has none.
    pub scope: Option<ScopeId>,
    /// A parameter's position, from 1.
    pub position: Option<u32>,
}

/// A scope as it occurs in one function of the IR, which has a site for each copy that inlining made.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub scope: ScopeId,
    /// The call that the scope's function was inlined at.
    pub call: Option<Origin>,
}
