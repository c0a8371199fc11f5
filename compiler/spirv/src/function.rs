//! Functions, their variables and calls.

use cranelift_entity::EntitySet;
use hlslc_hir::TypeId;
use hlslc_ir::{FunctionId, Inst, LocalId, Op, StageLimit, Value, VariableId};
use hlslc_source::Span;
use indexmap::{IndexMap, IndexSet};
use rspirv::dr::Operand;
use rustc_hash::FxBuildHasher;
use spirv::{Decoration, FunctionControl, StorageClass};

use crate::emitter::Emitter;
use crate::globals::Globals;
use crate::interlock::critical_section;

use crate::writer::{Id, Ids, Section, ids};

#[derive(Default)]
pub(crate) struct Functions {
    /// Those that have been referred to, in the order in which they are written.
    declared: IndexMap<FunctionId, (Id, Usage), FxBuildHasher>,
    /// The function that does nothing but discard, if it is needed.
    kill: Option<Id>,
}

/// What a function uses that matters to the entry points that reach it.
#[derive(Default)]
pub(crate) struct Usage {
    pub variables: IndexSet<VariableId, FxBuildHasher>,
    /// The module-level variables that the IR does not have as such.
    pub others: IndexSet<Id, FxBuildHasher>,
    pub restricted: Vec<(StageLimit, Span)>,
    callees: Vec<FunctionId>,
}

impl Globals<'_> {
    /// Writes the entry points, the exports and all that they call.
    pub fn define_functions(&mut self) {
        for root in self.module.roots() {
            self.function_id(root);
        }
        let mut next = 0;
        while let Some((&which, &(id, _))) = self.functions.declared.get_index(next) {
            let usage = Emitter::new(self, which).define(which, id);
            self.functions.declared[next].1 = usage;
            next += 1;
        }
        if let Some(id) = self.functions.kill {
            let void = self.value_type(TypeId::VOID);
            self.begin_function(id, void, &[], FunctionControl::NONE);
            self.writer.define(Section::Functions, spirv::Op::Label, None, []);
            self.writer.write(Section::Functions, spirv::Op::Kill, []);
            self.writer.write(Section::Functions, spirv::Op::FunctionEnd, []);
        }
    }

    pub fn function_id(&mut self, which: FunctionId) -> Id {
        let declare = || (self.writer.new_id(), Usage::default());
        self.functions.declared.entry(which).or_insert_with(declare).0
    }

    pub fn kill_function(&mut self) -> Id {
        *self.functions.kill.get_or_insert_with(|| self.writer.new_id())
    }

    /// The usage of `root` and of all that it calls.
    pub fn usage_from(&self, root: FunctionId) -> Usage {
        let mut total = Usage::default();
        let mut seen = EntitySet::new();
        let mut pending = vec![root];
        while let Some(next) = pending.pop() {
            let (_, usage) = &self.functions.declared[&next];
            total.variables.extend(&usage.variables);
            total.others.extend(&usage.others);
            total.restricted.extend(&usage.restricted);
            pending.extend(usage.callees.iter().filter(|&&callee| seen.insert(callee)));
        }
        total
    }

    fn begin_function(&mut self, id: Id, result: Id, parameters: &[Id], control: FunctionControl) {
        let ty = self.simple_type(spirv::Op::TypeFunction, ids(&[result]).chain(ids(parameters)));
        let operands = [Operand::FunctionControl(control), Operand::IdRef(ty)];
        self.writer.define_as(Section::Functions, spirv::Op::Function, Some(result), id, operands);
    }
}

impl Emitter<'_, '_> {
    fn define(mut self, which: FunctionId, id: Id) -> Usage {
        let function = self.function;
        self.globals.writer.span = function.span;
        self.globals.name(id, self.globals.symbols.name(function.name));
        self.globals.decorate_all(id, &function.decorations);

        let result = self.ty(function.result);
        let types: Ids =
            function.parameters().iter().map(|&value| self.parameter_type(value)).collect();
        let control =
            if function.is_noinline { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        self.globals.begin_function(id, result, &types, control);
        for (&parameter, ty) in function.parameters().iter().zip(types) {
            self.define_parameter(parameter, ty);
        }
        self.describe_function(which, id);
        self.function_body(critical_section(self.globals.module, which));
        self.end_body();
        self.globals.writer.write(Section::Functions, spirv::Op::FunctionEnd, []);
        self.usage
    }

    fn parameter_type(&mut self, parameter: Value) -> Id {
        let inst = &self.function[parameter];
        let ty = self.ty(inst.ty);
        match inst.op {
            Op::PlaceParameter => self.globals.pointer_type(StorageClass::Function, ty),
            _ => ty,
        }
    }

    fn define_parameter(&mut self, parameter: Value, ty: Id) {
        let inst = &self.function[parameter];
        let id = self.globals.writer.define(
            Section::Functions,
            spirv::Op::FunctionParameter,
            Some(ty),
            [],
        );
        let types = self.globals.types;
        if inst.op == Op::PlaceParameter {
            self.globals.decorate_variable(id, inst.ty, &[]);
        } else if types.as_pointer(inst.ty).is_some() {
            // An array of pointers is a plain value, which takes no such decoration.
            self.globals.decorate(id, Decoration::Aliased, &[]);
        }
        self.bind(parameter, id);
    }

    /// The variable of a local. The first label is in `Functions` already and the rest of the body is
    /// not, so a variable that is written there stands at the start of the first block.
    pub fn local(&mut self, which: LocalId) -> Id {
        if let Some(id) = self.locals[which] {
            return id;
        }
        let local = &self.function.locals[which];
        let (ty, initializer) =
            (self.ty(local.ty), local.initializer.map(|value| self.value(value)));
        let id = self.globals.define_variable(
            Section::Functions,
            StorageClass::Function,
            ty,
            initializer,
        );
        self.globals.decorate_variable(id, local.ty, &local.decorations);
        if let Some(name) = local.name {
            self.globals.name(id, self.globals.symbols.name(name));
        }
        *self.locals[which].insert(id)
    }

    pub fn call(&mut self, callee: FunctionId, inst: &Inst) -> Id {
        self.usage.callees.push(callee);
        let mut operands = self.operands(&inst.operands);
        operands.insert(0, self.globals.function_id(callee));
        self.inst(spirv::Op::FunctionCall, inst.ty, &operands)
    }
}
