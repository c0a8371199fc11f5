//! The `Interlocked` functions and methods.

use hlslc_ir::{AtomicOp, Op, Value, Values};

use super::call::{Call, variant};
use crate::Body;

pub(super) fn on_place(body: &mut Body, call: Call) -> Value {
    operate(body, call, call.arguments[0])
}

/// The bytes have the type of the value.
pub(super) fn on_bytes(body: &mut Body, call: Call) -> Value {
    let ty = body.builder.ty(call.arguments[2]);
    let place = body.builder.inst(Op::Bytes, ty, &call.arguments[..2]);
    operate(body, call, place)
}

fn operate(body: &mut Body, call: Call, place: Value) -> Value {
    let op = variant!(call.word(), AtomicOp: Add And Or Xor Min Max Exchange CompareExchange);
    let operands = [Some(place), call.argument("comparand"), call.argument("value")];
    let operands: Values = operands.into_iter().flatten().collect();
    let old = body.builder.inst(Op::Atomic(op), body.builder.ty(place), &operands);
    if let Some(original) = call.argument("original") {
        body.builder.store(original, old);
    }
    body.nothing()
}
