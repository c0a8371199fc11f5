//! The methods of structured and byte buffers. `this` is the first argument.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::{AtomicOp, Op, Value};

use super::Call;
use crate::Body;

pub(super) fn load_bytes(body: &mut Body, call: Call) -> Value {
    let place = body.builder.inst(Op::Bytes, call.result, call.arguments);
    body.builder.load(place)
}

pub(super) fn store_bytes(body: &mut Body, call: Call) -> Value {
    let ty = call.parameter_type(2).expect("it takes a value");
    let place = body.builder.inst(Op::Bytes, ty, &call.arguments[..2]);
    body.builder.store(place, call.arguments[2]);
    body.nothing()
}

pub(super) fn load_element(body: &mut Body, call: Call) -> Value {
    let place = element(body, call, call.arguments[1]);
    body.builder.load(place)
}

/// `GetDimensions`: the bytes of a byte buffer, or the count and stride of a structured one.
pub(super) fn size(body: &mut Body, call: Call) -> Value {
    let contents = contents(body, call);
    let mut size = body.builder.inst(Op::Length, TypeId::UINT, &[contents]);
    if let &[_, _, place] = call.arguments {
        let (buffer, types, layouts) =
            (body.this(call), body.types(), &body.builder.module.layouts);
        let rule = layouts.rule_of(buffer.kind);
        let stride = body.builder.uint(layouts.array_stride(types, buffer.element, rule));
        body.builder.store(place, stride);
    } else {
        let word = body.builder.uint(4);
        size = body.builder.binary(BinaryOp::Multiply, size, word);
    }
    body.builder.store(call.arguments[1], size);
    body.nothing()
}

pub(super) fn increment_counter(body: &mut Body, call: Call) -> Value {
    let index = step_counter(body, call, AtomicOp::Add);
    body.builder.convert(index, Scalar::U32)
}

pub(super) fn decrement_counter(body: &mut Body, call: Call) -> Value {
    let index = release(body, call);
    body.builder.convert(index, Scalar::U32)
}

pub(super) fn append(body: &mut Body, call: Call) -> Value {
    let index = step_counter(body, call, AtomicOp::Add);
    let place = element(body, call, index);
    body.builder.store(place, call.arguments[1]);
    body.nothing()
}

pub(super) fn consume(body: &mut Body, call: Call) -> Value {
    let index = release(body, call);
    let place = element(body, call, index);
    body.builder.load(place)
}

/// Decrements the counter, and returns what it has become.
fn release(body: &mut Body, call: Call) -> Value {
    let old = step_counter(body, call, AtomicOp::Subtract);
    let one = body.builder.number(Number::int(1));
    body.builder.binary(BinaryOp::Subtract, old, one)
}

/// Changes the counter by one, and returns what it was.
fn step_counter(body: &mut Body, call: Call, op: AtomicOp) -> Value {
    let counter = body.builder.inst(Op::Counter, TypeId::INT, &call.arguments[..1]);
    let one = body.builder.number(Number::int(1));
    body.builder.inst(Op::Atomic(op), TypeId::INT, &[counter, one])
}

fn contents(body: &mut Body, call: Call) -> Value {
    let buffer = call.arguments[0];
    let ty = body.types().contents(body.builder.ty(buffer)).expect("it is a buffer");
    body.builder.inst(Op::Contents, ty, &[buffer])
}

fn element(body: &mut Body, call: Call, index: Value) -> Value {
    let contents = contents(body, call);
    body.builder.element(contents, index)
}
