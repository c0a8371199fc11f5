//! Inline SPIR-V in code: the calls of `[[vk::ext_instruction]]` functions, and what types ask for.

use hlslc_hir::{
    self as hir, Annotations, Attribute, AttributeKind, Number, SpirvOperand, Type, TypeId, Types,
};
use hlslc_ir::{Instruction, Op, Properties, Requirements, Slot, Value, Values};
use hlslc_source::Diagnostic;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Body, codes};

impl Body<'_, '_> {
    pub fn inline_instruction(
        &mut self,
        function: &hir::Function,
        attribute: &Attribute,
        arguments: &[Value],
        result: TypeId,
    ) -> Value {
        let opcode = attribute.uint(0).unwrap_or_default();
        let set = attribute.text(1).filter(|name| !name.is_empty());
        if set.is_none()
            && let Err(message) = hir::checked_opcode(opcode.into())
        {
            self.error(&codes::INLINE_SPIRV, message);
        }
        let (slots, operands) = self.slots(function, arguments);
        let takes_place = operands.iter().any(|&id| self.builder.function[id].op.is_place());
        let properties = Properties::of_inline(opcode, set, takes_place);
        let requirements = self.requirements(function);
        if result == TypeId::VOID {
            self.refuse_decorations(&function.annotations, "an instruction without a result");
        }
        let decorations = self.unit.interface.decorations(
            self.builder.module,
            &function.annotations,
            self.unit.diagnostics,
        );
        let module = &mut *self.builder.module;
        let set = set.map(|name| module.intern_string(name));
        let instruction = Instruction { opcode, set, slots, properties, requirements, decorations };
        let op = Op::Instruction(module.intern_instruction(instruction));
        self.builder.inst(op, result, &operands)
    }

    /// For what has no id of its own in the module.
    pub fn refuse_decorations(&mut self, annotations: &Annotations, noun: &str) {
        if let Some(first) = annotations.decorations().next()
            && self.unit.refused.insert(first.span)
        {
            let message = format!("{noun} cannot have `{}`", first.kind.name());
            self.unit.diagnostics.report(Diagnostic::new(
                &codes::INLINE_SPIRV,
                first.span,
                message,
            ));
        }
    }

    /// A function with decorations stays a call, so that the module has something to decorate.
    pub fn decorate_function(&mut self, id: hir::FunctionId) {
        let annotations = &self.unit.program[id].annotations;
        if self.unit.stage_functions.contains(&id) {
            return hlslc_interface::require(self.builder.module, annotations);
        }
        let refused = [AttributeKind::ExtDecorateId, AttributeKind::ExtDecorateString];
        if let Some(kind) = refused.into_iter().find(|&kind| annotations.has(kind)) {
            self.error(&codes::INLINE_SPIRV, format!("a function cannot have `{}`", kind.name()));
        }
        self.builder.function.decorations = self.decorations(annotations);
        self.builder.function.is_noinline |= !self.builder.function.decorations.is_empty();
    }

    /// Takes the operands of a `vk::ext_type` from a call of its `[[vk::ext_type_def]]` function.
    pub fn define_type(
        &mut self,
        function: &hir::Function,
        attribute: &Attribute,
        arguments: &[Value],
    ) {
        hlslc_interface::require(self.builder.module, &function.annotations);
        let parameters =
            function.parameters.iter().map(|it| &self.unit.program[it.local].annotations);
        for annotations in parameters.chain([&function.annotations]).collect::<Vec<_>>() {
            self.refuse_decorations(annotations, "the definition of a type");
        }
        let number = attribute.uint(0).unwrap_or_default();
        let operand = |(parameter, &argument): (&hir::Parameter, &Value)| {
            let parameter = &self.unit.program[parameter.local];
            match self.builder.function.number(argument) {
                Some(value) if parameter.annotations.has(AttributeKind::ExtLiteral) => {
                    Some(SpirvOperand::Literal(value))
                }
                Some(value) => Some(SpirvOperand::Constant(value)),
                None => can_be_operand(self.types(), parameter.ty, number)
                    .then_some(SpirvOperand::Type(parameter.ty)),
            }
        };
        match function.parameters.iter().zip(arguments).map(operand).collect() {
            Some(operands) => self.builder.module.types.complete_spirv_type(number, operands),
            None => {
                let message = "an operand of a type must be a scalar constant, or a `vk::ext_type` that does not contain it";
                self.error(&codes::INLINE_SPIRV, message);
            }
        }
    }

    /// Records the capabilities and extensions on the structs in a variable's type, and on their
    /// fields. They hold even if the mid-end leaves nothing of the struct.
    pub fn require_type(&mut self, ty: TypeId) {
        let ty = self.types().innermost(ty);
        let Type::Struct(id) = self.types().get(ty) else { return };
        if !self.unit.required_types.insert(ty) {
            return;
        }
        let annotations = self.types()[id].annotations.clone();
        hlslc_interface::require(self.builder.module, &annotations);
        for index in 0..self.types()[id].fields.len() {
            let field = &self.types()[id].fields[index];
            let (ty, annotations) = (field.ty, field.annotations.clone());
            hlslc_interface::require(self.builder.module, &annotations);
            self.require_type(ty);
        }
    }

    /// The instruction's slots, and the arguments that are not literals.
    fn slots(
        &mut self,
        function: &hir::Function,
        arguments: &[Value],
    ) -> (SmallVec<[Slot; 4]>, Values) {
        let (mut slots, mut operands) = (SmallVec::new(), Values::new());
        for (index, &argument) in arguments.iter().enumerate() {
            let program = self.unit.program;
            let parameter = function.parameters.get(index).map(|it| &program[it.local]);
            if let Some(parameter) = parameter {
                self.refuse_decorations(&parameter.annotations, "an operand of an instruction");
            }
            let has = |kind| parameter.is_some_and(|it| it.annotations.has(kind));
            let is_literal = has(AttributeKind::ExtLiteral);
            let object = self.types().as_object(self.builder.ty(argument));
            let is_resource = object.is_some_and(|object| object.kind.is_resource());
            match self.builder.function.number(argument) {
                Some(number) if is_literal => {
                    slots.extend(literal_words(number).map(Slot::Literal))
                }
                None if is_literal => {
                    self.error(&codes::INLINE_SPIRV, "a literal operand must be a scalar constant");
                }
                // A variable that holds a resource has no address, so its descriptor's is meant.
                _ if is_resource && has(AttributeKind::ExtReference) => {
                    slots.push(Slot::Descriptor);
                    operands.push(self.builder.load(argument));
                }
                _ => {
                    slots.push(Slot::Id);
                    operands.push(argument);
                }
            }
        }
        (slots, operands)
    }

    /// What the function and its parameters ask for.
    fn requirements(&mut self, function: &hir::Function) -> Requirements {
        let program = self.unit.program;
        let parameters = function.parameters.iter().map(|p| &program[p.local].annotations);
        let mut requirements = Requirements::default();
        for annotations in parameters.chain([&function.annotations]) {
            let capabilities = annotations.all(AttributeKind::ExtCapability);
            requirements.capabilities.extend(capabilities.filter_map(|a| a.uint(0)));
            let names = annotations.all(AttributeKind::ExtExtension).filter_map(|a| a.text(0));
            requirements.extensions.extend(names.map(|n| self.builder.module.intern_string(n)));
        }
        requirements
    }
}

/// Whether `ty` is a `vk::ext_type` that is not made of the one with this `number`.
fn can_be_operand(types: &Types, ty: TypeId, number: u32) -> bool {
    let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        let Type::Spirv(id) = types.get(ty) else { return false };
        if types[id].number.is_none_or(|other| other == number) {
            return false;
        }
        pending.extend(types[id].operands.iter().filter_map(|operand| match *operand {
            SpirvOperand::Type(inner) if seen.insert(inner) => Some(inner),
            _ => None,
        }));
    }
    true
}

/// A literal takes whole words, low one first. A narrow signed one is sign-extended.
fn literal_words(number: Number) -> impl Iterator<Item = u32> {
    let bits = number.as_integer().map_or(number.bits(), |value| value as u64);
    [bits as u32, (bits >> 32) as u32]
        .into_iter()
        .take(number.scalar().bits().div_ceil(32) as usize)
}
