//! The source's scopes and variables, for a debugger. All of it is empty unless that was asked for.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use hlslc_hir::TypeId;
use hlslc_source::{Span, Symbol};

use crate::{Function, Module, Origin};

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

impl Module {
    /// Has each instruction remember the calls that lead to it, in place of all debug information.
    /// All code of a function gets one site, which inlining copies for each call.
    pub fn track_calls(&mut self) {
        self.debug = DebugInfo::default();
        for id in self.callees_first() {
            let has_site = self.entry_points.iter().all(|entry| entry.function != id);
            let function = &mut self.functions[id];
            function.sites.clear();
            if has_site {
                let (name, result) = (function.name, function.result);
                let kind = ScopeKind::Function { name, result, parameters: Vec::new() };
                let scope = self.debug.scopes.push(Scope { span: function.span, kind });
                function.sites.push(Site { scope, call: None });
            }
            let origins = (function.values.values_mut().map(|inst| &mut inst.origin))
                .chain(function.nodes.values_mut().map(|node| &mut node.origin))
                .chain(function.blocks.values_mut().map(|block| &mut block.exit_origin));
            origins.for_each(|origin| origin.site = has_site.then(|| SiteId::new(0)).into());
        }
    }
}

impl DebugInfo {
    /// The name of the function that `scope` is, or lies in.
    pub fn function_around(&self, mut scope: ScopeId) -> Symbol {
        loop {
            match self.scopes[scope].kind {
                ScopeKind::Function { name, .. } => return name,
                ScopeKind::Block { parent } => scope = parent,
            }
        }
    }
}

impl Function {
    /// The user's calls that were inlined around `origin`, the innermost first, each after a scope
    /// of the function that it calls.
    pub fn calls_around(&self, origin: Origin) -> impl Iterator<Item = (ScopeId, Span)> {
        let caller = |origin: Origin| {
            let site = self.sites[origin.site.expand()?];
            Some((site.scope, site.call?))
        };
        let calls = std::iter::successors(caller(origin), move |&(_, call)| caller(call));
        // The code that calls an entry point's function has no site.
        calls.filter(|(_, call)| call.site.is_some()).map(|(scope, call)| (scope, call.span))
    }
}
