//! Statics and constants. Only those that code names, or whose initializers have effects, are made.

use hlslc_hir::{ExprKind, GlobalId, GlobalKind, Modifiers, Type, TypeId};
use hlslc_ir::{Builder, Exit, Function, FunctionId, Module, Op, Value, Variable, VariableId};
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
        for (id, global) in &program.globals {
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

    /// Only entry points run the initializers, as in DXC, and an export's caller may be another module's.
    pub(crate) fn warn_of_exported_statics(&mut self, module: &Module) {
        let reached = module.exports.iter().flat_map(|&root| module.reachable_functions(root));
        let reached: FxHashSet<FunctionId> = reached.collect();
        let insts = reached.into_iter().flat_map(|id| module.functions[id].values.values());
        let used: FxHashSet<Op> = insts.map(|inst| inst.op).collect();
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

    /// The function that gives first values to the statics of the entry point that calls `roots`:
    /// the zeros, then the others in order.
    pub(crate) fn initializer(
        &self,
        module: &mut Module,
        roots: impl Iterator<Item = FunctionId>,
    ) -> Option<FunctionId> {
        let mut statics = self.needed_statics(module, roots);
        statics.sort_unstable_by_key(|_, it| (it.function.is_some(), it.global));
        let first = &self.program[statics.first()?.1.global];
        let mut builder = Builder::new(module, Function::new(first.name, first.span, TypeId::VOID));
        for (variable, Initializer { global, function }) in
            self.with_demanded_first(builder.module, &statics)
        {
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
        let function = builder.function;
        Some(module.functions.push(function))
    }

    /// `statics` in their order, but with each that is initialized on demand before those that reach it.
    fn with_demanded_first(&self, module: &Module, statics: &Initializers) -> Initializers {
        let (mut ordered, mut seen) = (Initializers::default(), FxHashSet::default());
        for &next in statics.keys() {
            // Each with whether all that it reaches has been placed.
            let mut pending = vec![(Op::Variable(next), false)];
            while let Some((op, is_ready)) = pending.pop() {
                match op {
                    Op::Variable(id) if let Some(&it) = statics.get(&id) => {
                        let is_due = id == next || self.program[it.global].is_on_demand;
                        if is_ready {
                            ordered.insert(id, it);
                        } else if is_due && seen.insert(op) {
                            pending.push((op, true));
                            pending.extend(it.function.map(|it| (Op::Call(it), false)));
                        }
                    }
                    Op::Call(id) if seen.insert(op) => {
                        pending.extend(named_by(module, id).map(|op| (op, false)))
                    }
                    _ => {}
                }
            }
        }
        ordered
    }

    /// The statics with effects, those that `roots` reach, and those that their initializers reach.
    fn needed_statics(
        &self,
        module: &Module,
        roots: impl Iterator<Item = FunctionId>,
    ) -> Initializers {
        let mut needed = Initializers::default();
        let with_effects = self.statics_with_effects.iter().copied().map(Op::Variable);
        let mut pending: Vec<Op> = with_effects.chain(roots.map(Op::Call)).collect();
        let mut searched = FxHashSet::default();
        while needed.len() < self.initializers.len()
            && let Some(op) = pending.pop()
        {
            match op {
                Op::Variable(id) if let Some(&initializer) = self.initializers.get(&id) => {
                    needed.insert(id, initializer);
                    pending.extend(initializer.function.map(Op::Call));
                }
                Op::Call(id) if searched.insert(id) => pending.extend(named_by(module, id)),
                _ => {}
            }
        }
        needed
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
