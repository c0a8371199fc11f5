//! The `Interlocked` functions and methods.

use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{AtomicOp, Op, Value, Values};

use super::call::{Call, variant};
use crate::Body;

pub(super) fn on_place(body: &mut Body, call: Call) -> Value {
    operate(body, call, call.arguments[0])
}

pub(super) fn on_bytes(body: &mut Body, call: Call) -> Value {
    // Floats are only exchanged and compared, which their bits can do for them.
    let scalar = body.scalar_of(call.arguments[2]);
    let scalar = if scalar.is_float() { Scalar::U32 } else { scalar };
    let place = body.builder.inst(Op::Bytes, TypeId::scalar(scalar), &call.arguments[..2]);
    operate(body, call, place)
}

fn operate(body: &mut Body, call: Call, place: Value) -> Value {
    let op = variant!(call.word(), AtomicOp: Add And Or Xor Min Max Exchange CompareExchange);
    let scalar = body.scalar_of(place);
    let mut operands = Values::from_slice(&[place]);
    for value in [call.argument("comparand"), call.argument("value")].into_iter().flatten() {
        operands.push(reinterpret(body, value, scalar));
    }
    let old = body.builder.inst(Op::Atomic(op), TypeId::scalar(scalar), &operands);
    if let Some(original) = call.argument("original") {
        let old = reinterpret(body, old, body.scalar_of(original));
        body.builder.store(original, old);
    }
    body.nothing()
}

fn reinterpret(body: &mut Body, value: Value, scalar: Scalar) -> Value {
    if body.scalar_of(value) == scalar {
        return value;
    }
    body.builder.inst(Op::Bitcast, TypeId::scalar(scalar), &[value])
}
