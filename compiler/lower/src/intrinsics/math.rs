//! Arithmetic by component, and the geometric functions of GLSL.std.450.

use hlslc_hir::{BinaryOp, Number, Scalar};
use hlslc_ir::{Effect, Op, Value, Values};
use spirv::GlslStd450Op as Glsl;

use super::call::{Call, variant};
use crate::Body;

pub(super) fn glsl(body: &mut Body, call: Call) -> Value {
    let instruction = variant!(call.word(), Glsl:
        Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Degrees Radians
        Exp Exp2 Log Log2 Pow Sqrt InverseSqrt Ceil Floor RoundEven Trunc Fract Fma
        NMin SMin UMin NMax SMax UMax NClamp SClamp UClamp FMix Step SmoothStep
        Cross Length Distance Normalize FaceForward Reflect Refract
    );
    let instruction = match instruction {
        Glsl::NMin if body.unit.options.finite_math_only => Glsl::FMin,
        Glsl::NMax if body.unit.options.finite_math_only => Glsl::FMax,
        Glsl::NClamp if body.unit.options.finite_math_only => Glsl::FClamp,
        other => other,
    };
    apply(body, call, instruction)
}

/// Applies `instruction` to the arguments and the attribute's numbers.
fn apply(body: &mut Body, call: Call, instruction: Glsl) -> Value {
    body.map_rows(call.result, call.arguments, |body, ty, arguments| {
        let mut operands = Values::from_slice(arguments);
        operands.extend(call.numbers().map(|number| body.repeated(number, ty)));
        body.builder.inst(Op::Glsl(instruction), ty, &operands)
    })
}

pub(super) fn abs(body: &mut Body, call: Call) -> Value {
    match body.scalar_of(call.arguments[0]) {
        scalar if scalar.is_float() => apply(body, call, Glsl::FAbs),
        scalar if scalar.is_signed_integer() => apply(body, call, Glsl::SAbs),
        _ => call.arguments[0],
    }
}

pub(super) fn sign(body: &mut Body, call: Call) -> Value {
    body.map_rows(call.result, call.arguments, |body, _, x| {
        let (ty, scalar) = (body.builder.ty(x[0]), body.scalar_of(x[0]));
        let sign = if scalar.is_unsigned_integer() {
            let one = body.repeated(Number::uint(1), ty);
            body.builder.inst(Op::Glsl(Glsl::UMin), ty, &[x[0], one])
        } else {
            let instruction = if scalar.is_float() { Glsl::FSign } else { Glsl::SSign };
            body.builder.inst(Op::Glsl(instruction), ty, x)
        };
        body.builder.convert(sign, Scalar::I32)
    })
}

pub(super) fn mad(body: &mut Body, call: Call) -> Value {
    if body.scalar_of(call.arguments[0]).is_float() {
        return apply(body, call, Glsl::Fma);
    }
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let product = body.builder.inst(Op::Binary(BinaryOp::Multiply), ty, &x[..2]);
        body.builder.inst(Op::Binary(BinaryOp::Add), ty, &[product, x[2]])
    })
}

pub(super) fn modf(body: &mut Body, call: Call) -> Value {
    decompose(body, call, Glsl::ModfStruct, body.scalar_of(call.arguments[0]))
}

pub(super) fn frexp(body: &mut Body, call: Call) -> Value {
    decompose(body, call, Glsl::FrexpStruct, Scalar::I32)
}

/// Returns the first result of `instruction`, and stores its second, of scalar `second`.
fn decompose(body: &mut Body, call: Call, instruction: Glsl, second: Scalar) -> Value {
    let (ty, scalar) = (call.result, body.scalar_of(call.arguments[0]));
    let mut seconds = Values::new();
    let first = body.map_rows(ty, &call.arguments[..1], |body, row, x| {
        let pair = body.pair(call, [row, row.with_component(second)]);
        let both = body.builder.inst(Op::Glsl(instruction), pair, x);
        let second = body.extract(both, 1);
        seconds.push(body.builder.convert(second, scalar));
        body.extract(both, 0)
    });
    let second = body.construct(ty, &seconds);
    body.builder.store(call.arguments[1], second);
    first
}

pub(super) fn derivative(body: &mut Body, call: Call) -> Value {
    let opcode = variant!(call.word(), spirv::Op:
        DPdx DPdxCoarse DPdxFine DPdy DPdyCoarse DPdyFine Fwidth
    );
    // SPIR-V has derivatives of 32 bits only.
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let wide = body.builder.convert(x[0], Scalar::F32);
        let op = Op::Core(opcode, Effect::Pinned);
        let derivative = body.builder.inst(op, ty.with_component(Scalar::F32), &[wide]);
        body.builder.convert(derivative, body.scalar_of(x[0]))
    })
}
