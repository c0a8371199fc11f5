//! Locals and parameters.

use hlslc_hir::{
    Annotations, AttributeKind, Direction, ExprId, LocalId, Modifiers, Parameter, TypeId, Types,
};
use hlslc_ir::{self as ir, CheckOp, Decoration, Op, Value, Variable};
use spirv::StorageClass;

use crate::{Body, codes};

impl Body<'_, '_> {
    pub fn declare_parameter(&mut self, parameter: Parameter) {
        let source = &self.unit.program[parameter.local];
        self.require_type(source.ty);
        let by_value = parameter.direction == Direction::In;
        let op = if by_value { Op::Parameter } else { Op::PlaceParameter };
        let value = self.builder.detached(op, source.ty, &[]);
        let function = &mut self.builder.function;
        function.blocks[function.body].parameters.push(value);
        if by_value {
            self.unit.locals[parameter.local] = None;
            self.initialize(parameter.local, value);
        } else {
            self.variable_decorations(parameter.local);
            let annotations = &source.annotations;
            if annotations.has(AttributeKind::ExtReference)
                || annotations.modifiers.contains(Modifiers::GROUPSHARED)
            {
                self.refuse_decorations(annotations, "a parameter that is its argument itself");
            }
            self.unit.locals[parameter.local] = Some(value);
            if parameter.direction == Direction::Out {
                self.mark_unset(parameter.local);
            }
        }
    }

    pub fn declare(&mut self, local: LocalId, initializer: Option<ExprId>) {
        let source = &self.unit.program[local];
        self.require_type(source.ty);
        // The initializer may name the variable, and so write it.
        if initializer.is_none() || self.unit.in_memory.contains(local) {
            self.allocate(local);
        }
        if let Some(initializer) = initializer {
            let value = self.value(initializer);
            self.locate(source.span);
            self.initialize(local, value);
        } else {
            self.mark_unset(local);
            self.start_hit_objects(local);
        }
        self.describe_local(local, None);
    }

    fn mark_unset(&mut self, local: LocalId) {
        if self.unit.options.sanitize.uninit {
            let (name, place) = (self.unit.program[local].name, self.local(local));
            self.builder.inst(Op::Check(CheckOp::Unset(name)), TypeId::VOID, &[place]);
        }
    }

    fn initialize(&mut self, local: LocalId, mut value: Value) {
        let source = &self.unit.program[local];
        if source.annotations.modifiers.contains(Modifiers::PRECISE)
            || self.has_precise_fields(source.ty)
        {
            value = self.precise(value);
        }
        let needs_memory = self.unit.in_memory.contains(local)
            || self.unit.locals[local].is_some()
            || !source.annotations.attributes.is_empty();
        if needs_memory {
            let place = self.allocate(local);
            self.builder.store(place, value);
        } else {
            self.unit.locals[local] = Some(value);
        }
    }

    /// The place of a local, which is made here unless it exists.
    pub fn allocate(&mut self, local: LocalId) -> Value {
        if let Some(place) = self.unit.locals[local] {
            return place;
        }
        let source = &self.unit.program[local];
        let (ty, span) = (source.ty, source.span);
        let decorations = self.variable_decorations(local);
        let class = self.storage_class(&source.annotations);
        let place = if class == StorageClass::Function {
            let local =
                ir::Local { name: Some(source.name), ty, span, decorations, initializer: None };
            let local = self.builder.function.locals.push(local);
            self.builder.inst(Op::Local(local), ty, &[])
        } else {
            let name = self.unit.symbols.name(source.name).to_owned();
            let variable = Variable { name, ty, span, class, decorations };
            let variable = self.builder.module.variables.push(variable);
            self.builder.module.inline_classes.insert(variable);
            self.builder.variable(variable)
        };
        self.unit.locals[local] = Some(place);
        place
    }

    /// The place or the value of a local. One that its own initializer reads has neither yet.
    pub fn local(&mut self, local: LocalId) -> Value {
        self.unit.locals[local].unwrap_or_else(|| self.undefined(self.unit.program[local].ty))
    }

    fn storage_class(&mut self, annotations: &Annotations) -> StorageClass {
        let attribute = annotations.get(AttributeKind::ExtStorageClass);
        let Some(number) = attribute.and_then(|attribute| attribute.uint(0)) else {
            return StorageClass::Function;
        };
        StorageClass::from_u32(number).unwrap_or_else(|| {
            self.error(&codes::INLINE_SPIRV, format!("{number} is not a storage class"));
            StorageClass::Function
        })
    }

    /// The decorations of the variable that stands for a local or a parameter.
    pub fn variable_decorations(&mut self, local: LocalId) -> Vec<Decoration> {
        let source = &self.unit.program[local];
        let mut decorations = self.decorations(&source.annotations);
        if !decorations.is_empty() && self.unit.stage_parameters.contains(&local) {
            decorations.clear();
        } else if !decorations.is_empty() && self.types().contains_resource(source.ty) {
            self.refuse_decorations(
                &source.annotations,
                "a local or a parameter that holds a resource",
            );
        }
        decorations.extend(restrict_decoration(self.types(), source.ty, &source.annotations));
        decorations
    }

    /// What inline SPIR-V puts on a declaration. Also records what it requires.
    pub fn decorations(&mut self, annotations: &Annotations) -> Vec<Decoration> {
        if annotations.attributes.is_empty() {
            return Vec::new();
        }
        self.unit.interface.annotate(self.builder.module, annotations, self.unit.diagnostics)
    }
}

/// What `[[vk::restrict_pointer]]` becomes on a variable that holds a pointer, or an array of them.
pub(crate) fn restrict_decoration(
    types: &Types,
    ty: TypeId,
    annotations: &Annotations,
) -> Option<Decoration> {
    let applies = annotations.has(AttributeKind::RestrictPointer)
        && types.as_pointer(types.innermost(ty)).is_some();
    applies.then(|| Decoration::new(spirv::Decoration::RestrictPointer, &[]))
}
