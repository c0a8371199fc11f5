//! The NV form of a mesh's payload: a variable for each field, at its offset in a storage buffer.

use hlslc_hir::{Scalar, Type, TypeId};
use hlslc_ir::{Decoration, Module, Variable, VariableId};
use hlslc_source::Span;
use spirv::StorageClass;

use crate::Fallible;
use crate::port::Port;
use crate::signature::{Size, without_bools};
use crate::values::scalar_count;

pub fn nv_payload(
    module: &mut Module,
    ty: TypeId,
    span: Span,
    class: StorageClass,
    variables: &mut Vec<VariableId>,
) -> Fallible<Port> {
    NvPayload { module, span, class, variables, size: Size::default() }.port(ty, 0)
}

struct NvPayload<'a> {
    module: &'a mut Module,
    span: Span,
    class: StorageClass,
    variables: &'a mut Vec<VariableId>,
    size: Size,
}

impl NvPayload<'_> {
    fn port(&mut self, ty: TypeId, offset: u32) -> Fallible<Port> {
        let types = &self.module.types;
        let Some(count) = types.member_count(ty).filter(|_| self.is_split(ty)) else {
            self.size.grow(scalar_count(types, ty), self.span)?;
            return Ok(Port::Whole(self.variable(ty, offset)));
        };
        self.size.grow(1, self.span)?;
        let ports = (0..count).map(|index| {
            let (member, inner) = self.member(ty, index);
            self.port(member, offset.saturating_add(inner))
        });
        ports.collect::<Fallible<_>>().map(Port::Members)
    }

    /// An array of structs is one variable, unless it has `bool`s, which cannot pass between
    /// stages.
    fn is_split(&self, ty: TypeId) -> bool {
        let types = &self.module.types;
        let is_bool = |ty| matches!(ty, Type::Numeric(numeric) if numeric.scalar == Scalar::Bool);
        let element = types.innermost(ty);
        types.as_struct(element).is_some() && (element == ty || types.contains(element, &is_bool))
    }

    /// The type and the offset of a field or an element.
    fn member(&self, ty: TypeId, index: u32) -> (TypeId, u32) {
        let Module { types, layouts, .. } = &*self.module;
        let rule = layouts.storage_rule();
        let member = types.member_type(ty, index);
        let offset = match types.get(ty) {
            Type::Struct(id) => layouts.of_struct(types, id, rule).offsets[index as usize],
            _ => layouts.array_stride(types, member, rule).saturating_mul(index),
        };
        (member, offset)
    }

    fn variable(&mut self, ty: TypeId, offset: u32) -> VariableId {
        let variable = self.module.variables.push(Variable {
            name: format!("payload.{offset}"),
            ty: without_bools(&self.module.types, ty),
            span: self.span,
            class: self.class,
            decorations: vec![
                Decoration::new(spirv::Decoration::PerTaskNV, &[]),
                Decoration::new(spirv::Decoration::Offset, &[offset]),
            ],
        });
        self.variables.push(variable);
        variable
    }
}
