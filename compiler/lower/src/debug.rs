//! Records scopes and the values of variables, if a debugger is to see them.

use hlslc_hir::{self as hir, LocalId, Stmt, StmtKind, Type, TypeId};
use hlslc_ir::{
    Inst, Module, Op, Scope, ScopeId, ScopeKind, Site, SourceVariable, SourceVariableId, Value,
    Values, VariableId,
};
use hlslc_source::Span;

use crate::{Body, Unit};

/// A described variable costs the shader a copy, so larger ones are left out.
const MAX_DESCRIBED_SIZE: u32 = 1024;

impl Unit<'_> {
    /// Makes a static known to the debugger, whom each store then tells its value.
    pub fn describe_static(&mut self, module: &mut Module, global: &hir::Global, id: VariableId) {
        let hir::Global { name, ty, span, .. } = *global;
        if self.options.debug.rich && self.can_describe(module, ty) {
            let variable = SourceVariable { name, ty, span, scope: None, position: None };
            self.described_statics.insert(id, module.debug.variables.push(variable));
        }
    }

    fn can_describe(&self, module: &Module, ty: TypeId) -> bool {
        let Module { types, layouts, .. } = module;
        let is_opaque = |ty| {
            matches!(ty, Type::Object(_) | Type::Spirv(_) | Type::String | Type::Array(_, None))
        };
        !types.contains(ty, &is_opaque) && layouts.size_of(types, ty) <= MAX_DESCRIBED_SIZE
    }
}

impl Body<'_, '_> {
    pub fn enter_function_scope(&mut self, function: &hir::Function) {
        if !self.unit.options.debug.rich || function.is_library {
            return;
        }
        let parameters =
            function.parameters.iter().map(|p| self.unit.program[p.local].ty).collect();
        let kind = ScopeKind::Function { name: function.name, result: function.result, parameters };
        self.enter_scope(function.span, kind);
    }

    /// Runs `lower` in a scope of its own, if `statements` declare anything.
    pub fn in_block_scope<T>(
        &mut self,
        statements: &[Stmt],
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.builder.origin.site;
        if let Some(parent) = self.scope()
            && let Some(first) = statements.iter().find(|s| matches!(s.kind, StmtKind::Declare(..)))
        {
            self.enter_scope(first.span, ScopeKind::Block { parent });
        }
        let result = lower(self);
        self.builder.origin.site = outer;
        result
    }

    fn enter_scope(&mut self, span: Span, kind: ScopeKind) {
        let scope = self.builder.module.debug.scopes.push(Scope { span, kind });
        self.builder.origin.site =
            self.builder.function.sites.push(Site { scope, call: None }).into();
    }

    fn scope(&self) -> Option<ScopeId> {
        Some(self.builder.function.sites[self.builder.origin.site.expand()?].scope)
    }

    /// Tells the debugger of a local that has just been given its place or its value.
    pub fn describe_local(&mut self, local: LocalId, position: Option<u32>) {
        let Some(scope) = self.scope() else { return };
        let hir::Local { name, ty, span, .. } = self.unit.program[local];
        let has_copy = self.unit.can_describe(self.builder.module, ty);
        if self.unit.symbols.name(name).is_empty()
            || !has_copy && !self.types().contains_traversal_state(ty)
        {
            return;
        }
        let variable = SourceVariable { name, ty, span, scope: Some(scope), position };
        let variable = self.builder.module.debug.variables.push(variable);
        self.builder.inst(Op::Describe(variable), TypeId::VOID, &[]);
        if !has_copy {
            return;
        }
        let held = self.local(local);
        if self.builder.function[held].op.is_place() {
            self.described.insert(held, variable);
            self.describe_again(held);
        } else {
            self.builder.inst(Op::Describe(variable), TypeId::VOID, &[held]);
        }
    }

    /// Tells the debugger that `place` now holds `value`.
    pub fn describe(&mut self, place: Value, value: Value) {
        let Some(variable) = self.variable_around(place) else { return };
        let steps: Vec<Inst> = self.builder.function.steps(place).cloned().collect();
        let index = |step: Inst| match step.op {
            Op::Member(index) => self.builder.uint(index),
            _ => step.operands[1],
        };
        let mut operands: Values = steps.into_iter().map(index).collect();
        operands.push(value);
        operands.reverse();
        self.builder.inst(Op::Describe(variable), TypeId::VOID, &operands);
    }

    /// Tells the debugger what `place` holds, after something other than a store may have changed
    /// it.
    pub fn describe_again(&mut self, place: Value) {
        if self.variable_around(place).is_some() {
            let value = self.builder.load(place);
            self.describe(place, value);
        }
    }

    fn variable_around(&self, place: Value) -> Option<SourceVariableId> {
        if !self.unit.options.debug.rich {
            return None;
        }
        let root = self.builder.function.root(place);
        match self.builder.function[root].op {
            Op::Variable(id) if let Some(&known) = self.unit.described_statics.get(&id) => {
                Some(known)
            }
            _ => self.described.get(&root).copied(),
        }
    }
}
