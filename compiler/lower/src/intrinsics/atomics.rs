//! The `Interlocked` functions and methods.

use hlslc_ir::{Op, Value, Values};

use super::Call;
use crate::Body;

pub(super) fn on_place(body: &mut Body, call: Call) -> Value {
    operate(body, call, call.arguments[0], 1)
}

/// The bytes have the type of the value.
pub(super) fn on_bytes(body: &mut Body, call: Call) -> Value {
    let ty = body.builder.ty(call.arguments[2]);
    let place = body.builder.inst(Op::Bytes, ty, &call.arguments[..2]);
    operate(body, call, place, 2)
}

/// The arguments from `start` on are any comparand, the value, and any place for the old value.
fn operate(body: &mut Body, call: Call, place: Value, start: usize) -> Value {
    let (values, outputs) = call.inputs_and_outputs(body.builder.function, start);
    let mut operands = Values::from_slice(&[place]);
    operands.extend_from_slice(values);
    let old = body.builder.inst(Op::Atomic(call.named()), body.builder.ty(place), &operands);
    if let &[original] = outputs {
        body.builder.store(original, old);
    }
    body.nothing()
}
