//! Takes values apart and puts them together. It folds what it can, since the code that is made
//! after the mid-end has run meets no other optimizer.

use hlslc_hir::{Scalar, Shape, TypeId, Types};
use hlslc_ir::{Builder, Op, Value, Values};

/// One step into a composite.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Constant(u32),
    Dynamic(Value),
}

impl Step {
    pub fn of(builder: &Builder, index: Value) -> Step {
        let constant = builder.function.number(index).and_then(|number| number.as_integer());
        constant.map_or(Step::Dynamic(index), |index| Step::Constant(index as u32))
    }

    pub fn place(self, builder: &mut Builder, base: Value) -> Value {
        match self {
            Step::Constant(index) => builder.member(base, index),
            Step::Dynamic(index) => builder.element(base, index),
        }
    }

    pub fn uint(self, builder: &mut Builder) -> Value {
        match self {
            Step::Constant(index) => builder.uint(index),
            Step::Dynamic(index) => builder.convert(index, Scalar::U32),
        }
    }

    /// This step moved by `index` times `stride`.
    pub fn advanced(self, builder: &mut Builder, index: Step, stride: u32) -> Step {
        use hlslc_hir::BinaryOp::{Add, Multiply};
        let distance = match index {
            Step::Constant(index) => Step::Constant(index.wrapping_mul(stride)),
            Step::Dynamic(_) if stride == 1 => index,
            Step::Dynamic(_) => {
                let (index, stride) = (index.uint(builder), builder.uint(stride));
                Step::Dynamic(builder.binary(Multiply, index, stride))
            }
        };
        match (self, distance) {
            (Step::Constant(a), Step::Constant(b)) => Step::Constant(a.wrapping_add(b)),
            (Step::Constant(0), other) | (other, Step::Constant(0)) => other,
            _ => {
                let (a, b) = (self.uint(builder), distance.uint(builder));
                Step::Dynamic(builder.binary(Add, a, b))
            }
        }
    }
}

/// How many scalars a type holds.
pub(crate) fn scalar_count(types: &Types, ty: TypeId) -> u32 {
    let in_member = |index| scalar_count(types, types.member_type(ty, index));
    match types.member_count(ty) {
        Some(count) if types.as_struct(ty).is_some() => {
            (0..count).map(in_member).fold(0, u32::saturating_add)
        }
        Some(count) => count.saturating_mul(in_member(0)),
        None => 1,
    }
}

pub fn member(builder: &mut Builder, mut composite: Value, index: u32) -> Value {
    let ty = builder.ty(composite);
    let count = builder.module.types.member_count(ty).unwrap_or_default() as usize;
    let member = builder.module.types.member_type(ty, index);
    loop {
        let inst = &builder.function[composite];
        match inst.op {
            Op::Construct | Op::Composite if inst.operands.len() == count => {
                return inst.operands[index as usize];
            }
            Op::Insert(at) if at == index => return inst.operands[1],
            Op::Insert(_) => composite = inst.operands[0],
            Op::Zero => return builder.zero(member),
            Op::Undefined => return builder.inst(Op::Undefined, member, &[]),
            _ => return builder.extract(composite, index),
        }
    }
}

/// The scalars of a number or of an array of numbers, in order.
pub(crate) fn scalars(builder: &mut Builder, value: Value) -> Vec<Value> {
    let Some(count) = builder.module.types.member_count(builder.ty(value)) else {
        return vec![value];
    };
    let mut found = Vec::new();
    for index in 0..count {
        let member = member(builder, value, index);
        found.extend(scalars(builder, member));
    }
    found
}

/// A value of the declared type `ty`, whose scalars are `next`'s, converted.
pub(crate) fn assemble(
    builder: &mut Builder,
    ty: TypeId,
    next: &mut impl FnMut(&mut Builder) -> Value,
) -> Value {
    let ty = builder.module.types.value_type(ty);
    if let Some(scalar) = ty.as_scalar() {
        let value = next(builder);
        return builder.convert(value, scalar);
    }
    let count = builder.module.types.member_count(ty).unwrap_or_default();
    let member = builder.module.types.member_type(ty, 0);
    let members: Values = (0..count).map(|_| assemble(builder, member, next)).collect();
    builder.inst(Op::Construct, ty, &members)
}

/// `value` as the declared type `ty`, scalar by scalar. What is left over is dropped, and what is
/// missing is zero.
pub(crate) fn reshape(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    let (from, to) = (builder.ty(value), builder.module.types.value_type(ty));
    match (from.numeric(), to.numeric()) {
        _ if from == to => value,
        (Some(a), Some(b)) if a.shape == b.shape && !matches!(a.shape, Shape::Matrix(..)) => {
            builder.convert(value, b.scalar)
        }
        _ => {
            let mut parts = scalars(builder, value).into_iter();
            assemble(builder, to, &mut |builder| parts.next().unwrap_or_else(|| builder.uint(0)))
        }
    }
}
