//! Conversions that keep the shape, and splats.

use hlslc_hir::{Scalar, Shape, Type, TypeId};
use hlslc_ir::{Op, Value, Values};
use rustc_hash::FxHashMap;

use crate::{Body, codes};

/// The two words of a 64-bit value.
pub(crate) const UINT2: TypeId = TypeId::vector(Scalar::U32, 2);
/// The most members that one SPIR-V instruction can put together.
pub(crate) const MAX_MEMBERS: u32 = 65_532;

/// The most pieces that one conversion may take apart or put together.
pub(crate) const MAX_PIECES: u32 = 1 << 20;

impl Body<'_, '_> {
    /// `value` as the declared type `ty`, which has its shape.
    pub fn convert(&mut self, value: Value, ty: TypeId) -> Value {
        let (from, to) = (self.builder.ty(value), self.types().value_type(ty));
        match (from.component(), to.component()) {
            _ if from == to => value,
            _ if to == TypeId::VOID => self.nothing(),
            (Some(_), Some(scalar)) => {
                self.map_rows(ty, &[value], |body, ty, row| body.convert_lanes(row[0], ty, scalar))
            }
            (None, Some(Scalar::Bool)) => self.is_not_null(value),
            _ => self.builder.inst(Op::Bitcast, ty, &[value]),
        }
    }

    fn convert_lanes(&mut self, value: Value, ty: TypeId, scalar: Scalar) -> Value {
        let inst = &self.builder.function[value];
        match inst.op {
            Op::Number(number) => self.builder.number(number.convert(scalar)),
            Op::Composite => {
                let lanes = inst.operands.clone().into_iter();
                let lanes: Values =
                    lanes.map(|lane| self.convert(lane, TypeId::scalar(scalar))).collect();
                self.construct(ty, &lanes)
            }
            _ => self.builder.inst(Op::Convert, ty, &[value]),
        }
    }

    /// The value of type `ty` whose every leaf is `scalar`, converted.
    pub fn splat(&mut self, scalar: Value, ty: TypeId) -> Value {
        if self.builder.function.number(scalar).is_some_and(|known| known.bits() == 0)
            && ty.numeric().is_none()
        {
            return self.zero(ty);
        }
        self.within_fill_limit(ty, |body| body.splat_into(scalar, ty, &mut FxHashMap::default()))
    }

    /// `made` holds the aggregates so far, since nesting can repeat one exponentially often.
    fn splat_into(
        &mut self,
        scalar: Value,
        ty: TypeId,
        made: &mut FxHashMap<TypeId, Value>,
    ) -> Value {
        if let Some(&value) = made.get(&ty) {
            return value;
        }
        let members: Values = match self.types().get(ty) {
            Type::Numeric(numeric) => return self.splat_numeric(scalar, ty, numeric.scalar),
            Type::Enum(_) => return self.convert(scalar, ty),
            Type::Array(_, Some(length)) if length > MAX_MEMBERS => return self.too_many(ty),
            Type::Array(element, Some(length)) => {
                Values::from_elem(self.splat_into(scalar, element, made), length as usize)
            }
            Type::Struct(id) => (0..self.types()[id].fields.len())
                .map(|index| self.splat_into(scalar, self.types()[id].fields[index].ty, made))
                .collect(),
            _ => return self.zero(ty),
        };
        let value = self.construct(ty, &members);
        made.insert(ty, value);
        value
    }

    fn splat_numeric(&mut self, scalar: Value, ty: TypeId, component: Scalar) -> Value {
        let scalar = self.convert(scalar, TypeId::scalar(component));
        match ty.shape().map(Shape::collapsed) {
            Some(Shape::Vector(size)) => self.construct(ty, &[scalar; 4][..size.into()]),
            Some(Shape::LongVector(size)) => self.construct(ty, &vec![scalar; size.into()]),
            Some(Shape::Matrix(rows, columns)) => {
                let row = TypeId::vector(component, columns);
                let row = self.construct(row, &[scalar; 4][..columns.into()]);
                self.construct(ty, &[row; 4][..rows.into()])
            }
            _ => scalar,
        }
    }

    pub fn too_many(&mut self, ty: TypeId) -> Value {
        let message = format!(
            "this value passes the limit of {MAX_MEMBERS} elements in an array, or {MAX_PIECES} in all, \
             that are filled one by one; use a loop"
        );
        self.give_up(&codes::TOO_MANY_ELEMENTS, message, ty)
    }
}
