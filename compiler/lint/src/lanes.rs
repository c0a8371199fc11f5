//! Which components of its operands each component of a result depends on.

use hlslc_hir::{Number, Shape, TypeId};
use hlslc_ir::{Function, MathOp, Op, Value};
use smallvec::{SmallVec, smallvec};

/// One component of a vector, or else all of a value.
pub type Part = (Value, Option<u8>);

/// The size of a vector. Any other value counts as one component.
pub fn count(ty: TypeId) -> u8 {
    match ty.shape() {
        Some(Shape::Vector(size)) => size,
        _ => 1,
    }
}

/// What component `lane` of `value` is computed from.
pub fn sources(function: &Function, value: Value, lane: u8) -> SmallVec<[Part; 3]> {
    let inst = &function[value];
    let size = |operand: Value| count(function[operand].ty);
    let part = |operand: Value, lane: u8| (operand, (size(operand) > 1).then_some(lane));
    let among = |mut lane: u8| {
        inst.operands.iter().find_map(|&operand| match lane.checked_sub(size(operand)) {
            Some(rest) => {
                lane = rest;
                None
            }
            None => Some(part(operand, lane)),
        })
    };
    let is_vector = inst.ty.is_vector();
    match (inst.op, &inst.operands[..]) {
        (Op::Extract(index), &[whole]) => smallvec![part(whole, index as u8)],
        (Op::Insert(index), &[whole, new]) if is_vector => {
            smallvec![if index == u32::from(lane) { (new, None) } else { part(whole, lane) }]
        }
        (Op::Shuffle(swizzle), _) => {
            among(swizzle.components()[usize::from(lane)]).into_iter().collect()
        }
        (Op::Construct | Op::Composite, _) if is_vector => among(lane).into_iter().collect(),
        (op, operands) => {
            let keeps = |operand| keeps_lanes(op) && size(operand) == count(inst.ty);
            operands.iter().map(|&it| if keeps(it) { part(it, lane) } else { (it, None) }).collect()
        }
    }
}

/// Whether it only moves components about.
pub fn is_rearrangement(op: Op) -> bool {
    matches!(op, Op::Extract(_) | Op::Insert(_) | Op::Shuffle(_) | Op::Construct | Op::Composite)
}

fn keeps_lanes(op: Op) -> bool {
    use MathOp::*;
    match op {
        Op::Math(Normalize | Cross | FaceForward | Reflect | Refract) => false,
        Op::Math(MatrixTimesVector | VectorTimesMatrix) => false,
        Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Bitcast | Op::Select | Op::Copy => true,
        Op::Math(_) | Op::Derivative(_) | Op::Wave(_) | Op::WaveFold(..) | Op::InsertAt => true,
        _ => false,
    }
}

/// The constant that a part is, if it is a scalar one.
pub fn constant(function: &Function, (value, lane): Part) -> Option<Number> {
    let inst = &function[value];
    match (inst.op, lane) {
        (Op::Composite, Some(lane)) => function.number(inst.operands[usize::from(lane)]),
        (Op::Zero, Some(_)) => Some(Number::from_bits(inst.ty.component()?, 0)),
        _ => function.number(value),
    }
}
