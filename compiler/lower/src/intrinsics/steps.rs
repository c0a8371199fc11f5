//! The steps that several families of intrinsics share.

use hlslc_hir::{BinaryOp, Field, Number, Object, Scalar, Shape, Struct, TypeId};
use hlslc_ir::{MathOp, Op, Value, Values};
use hlslc_source::Code;

use super::Call;
use crate::Body;

impl Body<'_, '_> {
    /// The scalar of a numeric value or place.
    pub(super) fn scalar_of(&self, value: Value) -> Scalar {
        self.builder.ty(value).component().expect("the library declares it numeric").stored()
    }

    pub(super) fn shape_of(&self, value: Value) -> Shape {
        shape(self.builder.ty(value))
    }

    /// The type of a method's `this`.
    pub(super) fn this(&self, call: Call) -> Object {
        let ty = self.builder.ty(call.arguments[0]);
        self.types().as_object(ty).expect("the library makes it a method")
    }

    /// The arguments, and then the attribute's numbers as `uint`s.
    pub(super) fn operands(&mut self, call: Call) -> Values {
        let mut operands = Values::from_slice(call.arguments);
        operands.extend(call.numbers().map(|one| self.builder.number(one.convert(Scalar::U32))));
        operands
    }

    /// Reports an error at the call, and returns an undefined result.
    pub(super) fn fail(&mut self, call: Call, code: &'static Code, message: String) -> Value {
        self.error(code, message);
        self.undefined(call.result)
    }

    pub(super) fn math(&mut self, op: MathOp, ty: TypeId, operands: &[Value]) -> Value {
        self.builder.inst(Op::Math(op), ty, operands)
    }

    /// The constant with `number` in every component.
    pub(super) fn repeated(&mut self, number: Number, ty: TypeId) -> Value {
        let scalar = self.builder.number(number);
        self.splat(scalar, ty)
    }

    /// `op` of all `values`, from left to right.
    pub(super) fn combine(&mut self, op: BinaryOp, values: &[Value]) -> Value {
        values[1..].iter().fold(values[0], |all, &value| self.builder.binary(op, all, value))
    }

    /// As [`map_rows`](Self::map_rows), one scalar of each operand at a time.
    pub(super) fn map_components(
        &mut self,
        ty: TypeId,
        operands: &[Value],
        mut apply: impl FnMut(&mut Self, TypeId, &[Value]) -> Value,
    ) -> Value {
        let scalar = TypeId::scalar(ty.component().expect("the library declares it numeric"));
        self.map_rows(ty, operands, |body, row, operands| {
            let one = |index: u32| {
                let component = |&operand: &Value| body.component(operand, index);
                let scalars: Values = operands.iter().map(component).collect();
                apply(body, scalar, &scalars)
            };
            let components: Values = (0..shape(row).count()).map(one).collect();
            body.construct(row, &components)
        })
    }

    /// The struct in which an instruction returns two results.
    pub(super) fn pair(&mut self, call: Call, members: [TypeId; 2]) -> TypeId {
        let types = &mut self.builder.module.types;
        let members = members.map(|ty| types.value_type(ty));
        *self.unit.pairs.entry(members).or_insert_with(|| {
            let (name, span) = (call.function.name, call.function.span);
            let fields = members.map(|ty| Field::new(name, ty, span)).into();
            types.add_struct(Struct { fields, is_complete: true, ..Struct::default() }).1
        })
    }
}

/// The shape of a value of type `ty`. What is not numeric counts as a scalar.
pub(super) fn shape(ty: TypeId) -> Shape {
    ty.shape().map_or(Shape::Scalar, Shape::collapsed)
}
