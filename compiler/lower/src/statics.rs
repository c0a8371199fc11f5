//! Statics and constants. Only those that code names, or whose initializers have effects, are made.

use hlslc_hir::{ExprKind, GlobalId, GlobalKind, Modifiers, Type, TypeId};
use hlslc_ir::{
    Builder, Exit, Function, FunctionId, Module, Op, Value, Variable, VariableId, post_order,
};
use hlslc_source::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::variable::restrict_decoration;
use crate::{Body, Pending, Unit, codes};

pub(crate) type Initializers = IndexMap<VariableId, Initializer, FxBuildHasher>;

/// How a static gets its first value.
#[derive(Clone, Copy)]
pub(crate) struct Initializer {
    global: GlobalId,
    /// Stores the value, unless that is zero.
    function: Option<FunctionId>,
}

impl Unit<'_> {
    pub(crate) fn keep_statics_with_effects(&mut self, module: &mut Module) {
        let program = self.program;
        for (id, global) in program.globals.iter() {
            if global.kind == GlobalKind::Static
                && global.initializer.is_some_and(|e| program.may_have_effects(e))
            {
                let variable = self.static_variable(module, id);
                self.statics_with_effects.push(variable);
            }
        }
    }

    fn static_variable(&mut self, module: &mut Module, id: GlobalId) -> VariableId {
        if let Some(variable) = self.statics[id] {
            return variable;
        }
        let global = &self.program[id];
        let mut decorations =
            self.interface.annotate(module, &global.annotations, self.diagnostics);
        decorations.extend(restrict_decoration(&module.types, global.ty, &global.annotations));
        let variable = module.variables.push(Variable {
            name: self.symbols.name(global.name).to_owned(),
            ty: global.ty,
            span: global.span,
            class: spirv::StorageClass::Private,
            decorations,
        });
        self.statics[id] = Some(variable);
        self.describe_static(module, global, variable);
        let is_zero = |expr: hlslc_hir::ExprId| matches!(self.program[expr].kind, ExprKind::Zero);
        let function = global.initializer.filter(|&expr| !is_zero(expr)).map(|_| {
            let function = Function::new(global.name, global.span, TypeId::VOID);
            let function = module.functions.push(function);
            self.pending.push(Pending::Initializer(id, function));
            function
        });
        self.initializers.insert(variable, Initializer { global: id, function });
        variable
    }

    /// Only entry points run the initializers, as in DXC, and an export's caller may be another
    /// module's.
    pub(crate) fn warn_of_exported_statics(&mut self, module: &Module) {
        let callees = |id| module.functions[id].callees();
        let reached = post_order(module.exports.iter().copied(), &mut <_>::default(), callees);
        let used: FxHashSet<Op> = reached.into_iter().flat_map(|id| named_by(module, id)).collect();
        for (&variable, &Initializer { global, .. }) in &self.initializers {
            // The mid-end refuses one that holds a resource.
            if used.contains(&Op::Variable(variable))
                && !module.types.contains_resource(self.program[global].ty)
            {
                let name = &module.variables[variable].name;
                let message = format!(
                    "an exported function uses `{name}`, which only this module's entry points initialize"
                );
                let span = self.program[global].span;
                self.diagnostics.report(Diagnostic::new(&codes::EXPORTED_STATIC, span, message));
            }
        }
    }

    /// The function that gives first values to the statics of the entry point that calls `roots`.
    pub(crate) fn initializer(
        &self,
        module: &mut Module,
        roots: impl Iterator<Item = FunctionId>,
    ) -> Option<FunctionId> {
        let statics = self.initialization_order(module, roots);
        let first = &self.program[self.initializers[statics.first()?].global];
        let mut initializer = Function::new(first.name, first.span, TypeId::VOID);
        let mut builder = Builder::new(&mut *module, &mut initializer);
        for variable in statics {
            let Initializer { global, function } = self.initializers[&variable];
            let global = &self.program[global];
            builder.origin.span = global.span;
            let types = &builder.module.types;
            if let Some(function) = function {
                builder.inst(Op::Call(function), TypeId::VOID, &[]);
            } else if !is_opaque(types, global.ty) {
                let (place, zero) = (builder.variable(variable), builder.zero(global.ty));
                builder.store(place, zero);
                if let Some(&described) = self.described_statics.get(&variable) {
                    builder.inst(Op::Describe(described), TypeId::VOID, &[zero]);
                }
            }
        }
        builder.exit(Exit::Return(None));
        Some(module.functions.push(initializer))
    }

    /// The statics that have effects or that `roots` reach: the zeros, then the others as they are
    /// declared. One that is initialized on demand moves ahead of the first that reaches it.
    fn initialization_order(
        &self,
        module: &Module,
        roots: impl Iterator<Item = FunctionId>,
    ) -> Vec<VariableId> {
        if self.initializers.is_empty() {
            return Vec::new();
        }
        let with_effects = self.statics_with_effects.iter().copied().map(Op::Variable);
        let roots = with_effects.chain(roots.map(Op::Call));
        let mut needed = self.reached_statics(module, roots, &mut <_>::default(), |_| true);
        needed.sort_unstable_by_key(|id| {
            let Initializer { global, function } = self.initializers[id];
            (function.is_some(), global)
        });
        let is_on_demand = |it: &Initializer| self.program[it.global].is_on_demand;
        if !self.initializers.values().any(is_on_demand) {
            return needed;
        }
        let mut seen = FxHashSet::default();
        let with_demanded =
            |id| self.reached_statics(module, [Op::Variable(id)], &mut seen, is_on_demand);
        needed.into_iter().flat_map(with_demanded).collect()
    }

    /// The statics that `roots` lead to, each after those that its initializer reaches. The roots
    /// are calls and statics. The search `enters` only some of the other statics.
    fn reached_statics(
        &self,
        module: &Module,
        roots: impl IntoIterator<Item = Op>,
        seen: &mut FxHashSet<Op>,
        enters: impl Fn(&Initializer) -> bool,
    ) -> Vec<VariableId> {
        let is_entered = |op: &Op| match op {
            Op::Variable(id) => self.initializers.get(id).is_some_and(&enters),
            _ => true,
        };
        let successors = |op| {
            let function = match op {
                Op::Variable(id) => self.initializers[&id].function,
                Op::Call(id) => Some(id),
                _ => None,
            };
            function.into_iter().flat_map(|id| named_by(module, id)).filter(is_entered)
        };
        let as_static = |op| if let Op::Variable(id) = op { Some(id) } else { None };
        post_order(roots, seen, successors).into_iter().filter_map(as_static).collect()
    }
}

/// The variables and the calls of `function`.
fn named_by(module: &Module, function: FunctionId) -> impl Iterator<Item = Op> {
    let ops = module.functions[function].values.values().map(|inst| inst.op);
    ops.filter(|op| matches!(op, Op::Variable(_) | Op::Call(_)))
}

/// Whether the type has no value with all bits zero.
pub(crate) fn is_opaque(types: &hlslc_hir::Types, ty: TypeId) -> bool {
    matches!(types.get(types.innermost(types.value_type(ty))), Type::Object(_) | Type::Spirv(_))
        && !types.is_hit_object(types.innermost(ty))
}

impl Body<'_, '_> {
    /// The value or the place of a global.
    pub fn global(&mut self, id: GlobalId) -> Value {
        self.require_type(self.unit.program[id].ty);
        match self.unit.program[id].kind {
            GlobalKind::Constant => self.constant(id),
            GlobalKind::Static => {
                let variable = self.unit.static_variable(self.builder.module, id);
                self.builder.variable(variable)
            }
            _ => self.unit.interface.global(&mut self.builder, id),
        }
    }

    fn constant(&mut self, id: GlobalId) -> Value {
        if let Some(&value) = self.constants.get(&id) {
            return value;
        }
        let global = &self.unit.program[id];
        let (block, origin) = (self.builder.new_block(), self.builder.origin);
        let value = match global.initializer {
            Some(initializer) => self.within(block, |body| body.value(initializer)),
            None => self.zero(global.ty),
        };
        self.builder.origin = origin;
        self.prologue.append(&mut self.builder.function[block].items);
        self.constants.insert(id, value);
        value
    }

    /// Fills the function that gives a static its first value.
    pub fn initialize_static(&mut self, id: GlobalId) {
        let global = &self.unit.program[id];
        self.locate(global.span);
        if let Some(initializer) = global.initializer {
            let mut value = self.value(initializer);
            if global.annotations.modifiers.contains(Modifiers::PRECISE) {
                value = self.precise(value);
            }
            let place = self.global(id);
            self.write(place, value);
        }
        self.return_value(None);
    }
}
