//! Counting, finding and reinterpreting bits. Vulkan's bit instructions take only 32 at a time.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::{MathOp, Op, Value};

use super::Call;
use crate::convert::UINT2;
use crate::{Body, codes};

const FLOAT2: TypeId = TypeId::vector(Scalar::F32, 2);

pub(super) fn bitcast(body: &mut Body, call: Call) -> Value {
    if body.scalar_of(call.arguments[0]).bits() == 64 {
        let message = format!("`{}` takes 32-bit values, not 64-bit ones", call.name());
        return body.fail(call, &codes::UNSUPPORTED, message);
    }
    if body.builder.ty(call.arguments[0]) == body.types().value_type(call.result) {
        return call.arguments[0];
    }
    body.by_rows(Op::Bitcast, call.result, call.arguments)
}

pub(super) fn count(body: &mut Body, call: Call) -> Value {
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let (low, high) = words(body, x[0]);
        let low = body.math(MathOp::BitCount, ty, &[low]);
        high.map_or(low, |high| {
            let high = body.math(MathOp::BitCount, ty, &[high]);
            body.builder.binary(BinaryOp::Add, low, high)
        })
    })
}

pub(super) fn reverse(body: &mut Body, call: Call) -> Value {
    let scalar = body.scalar_of(call.arguments[0]);
    body.map_rows(call.result, call.arguments, |body, _, x| {
        let (low, high) = words(body, x[0]);
        let ty = body.builder.ty(low);
        let low = body.math(MathOp::BitReverse, ty, &[low]);
        let reversed = match high {
            Some(high) => {
                let high = body.math(MathOp::BitReverse, ty, &[high]);
                let [low, high] = [low, high].map(|word| body.builder.convert(word, Scalar::U64));
                let moved = shift(body, BinaryOp::ShiftLeft, low, 32);
                body.builder.binary(BinaryOp::Or, moved, high)
            }
            None if scalar.bits() < 32 => {
                shift(body, BinaryOp::ShiftRight, low, 32 - scalar.bits())
            }
            None => low,
        };
        body.builder.convert(reversed, scalar)
    })
}

/// The low 32 bits of each component, extended with zeros, and the high ones if it has 64.
fn words(body: &mut Body, value: Value) -> (Value, Option<Value>) {
    let bits = body.scalar_of(value).bits();
    if bits == 32 {
        return (value, None);
    }
    let unsigned = body.builder.convert(value, Scalar::integer(bits, false));
    let low = body.builder.convert(unsigned, Scalar::U32);
    let high = (bits == 64).then(|| shift(body, BinaryOp::ShiftRight, unsigned, 32));
    (low, high.map(|high| body.builder.convert(high, Scalar::U32)))
}

fn shift(body: &mut Body, op: BinaryOp, value: Value, amount: u32) -> Value {
    let amount = body.repeated(Number::uint(amount), body.builder.ty(value));
    body.builder.binary(op, value, amount)
}

pub(super) fn find_high(body: &mut Body, call: Call) -> Value {
    let scalar = body.scalar_of(call.arguments[0]);
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let is_signed = scalar.is_signed_integer();
        if scalar.bits() < 64 {
            let word = body.builder.convert(x[0], Scalar::integer(32, is_signed));
            let find = if is_signed { MathOp::FindSMsb } else { MathOp::FindUMsb };
            return body.math(find, ty, &[word]);
        }
        // In a signed number, the bit to find is the highest that differs from the sign.
        let sign = is_signed.then(|| shift(body, BinaryOp::ShiftRight, x[0], 63));
        let bits = sign.map_or(x[0], |sign| body.builder.binary(BinaryOp::Xor, x[0], sign));
        find_in_words(body, ty, bits, MathOp::FindUMsb, MathOp::SMax)
    })
}

pub(super) fn find_low(body: &mut Body, call: Call) -> Value {
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        find_in_words(body, ty, x[0], MathOp::FindILsb, MathOp::UMin)
    })
}

/// Applies `find` to each word. A word without the bit gives -1, which `choose` must pass over.
fn find_in_words(body: &mut Body, ty: TypeId, value: Value, find: MathOp, choose: MathOp) -> Value {
    let (low, high) = words(body, value);
    let in_low = body.math(find, ty, &[low]);
    let Some(high) = high else { return in_low };
    let in_high = body.math(find, ty, &[high]);
    // This adds 32 to a position, and leaves -1 as it is.
    let offset = body.repeated(Number::uint(32), ty);
    let in_high = body.builder.binary(BinaryOp::Or, in_high, offset);
    body.math(choose, ty, &[in_low, in_high])
}

pub(super) fn join_double(body: &mut Body, call: Call) -> Value {
    body.map_components(call.result, call.arguments, |body, ty, halves| {
        let both = body.construct(UINT2, halves);
        body.builder.inst(Op::Bitcast, ty, &[both])
    })
}

pub(super) fn split_double(body: &mut Body, call: Call) -> Value {
    let (double, places) = call.arguments.split_at(1);
    let ty = body.builder.ty(double[0]).with_component(Scalar::U32);
    for (index, &place) in (0..).zip(places) {
        let words = body.map_components(ty, double, |body, _, x| {
            let both = body.builder.inst(Op::Bitcast, UINT2, x);
            body.extract(both, index)
        });
        body.builder.store(place, words);
    }
    body.nothing()
}

pub(super) fn pack_half(body: &mut Body, call: Call) -> Value {
    body.map_components(call.result, call.arguments, |body, ty, x| {
        let zero = body.builder.zero(TypeId::FLOAT);
        let both = body.construct(FLOAT2, &[x[0], zero]);
        body.math(MathOp::PackHalf2x16, ty, &[both])
    })
}

pub(super) fn unpack_half(body: &mut Body, call: Call) -> Value {
    body.map_components(call.result, call.arguments, |body, _, x| {
        let both = body.math(MathOp::UnpackHalf2x16, FLOAT2, x);
        body.extract(both, 0)
    })
}

/// `dot4add_i8packed` and `dot4add_u8packed`.
pub(super) fn dot_bytes(body: &mut Body, call: Call) -> Value {
    let op = if call.result == TypeId::INT { MathOp::SDotBytes } else { MathOp::UDotBytes };
    let dot = body.math(op, call.result, &call.arguments[..2]);
    body.builder.binary(BinaryOp::Add, dot, call.arguments[2])
}
