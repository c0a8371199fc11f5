//! Arithmetic by component.

use hlslc_hir::{BinaryOp, Number, Scalar};
use hlslc_ir::MathOp::{self, *};
use hlslc_ir::{Op, Value, Values};

use super::Call;
use crate::Body;

/// The forms of an operation that compares its operands.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// A NaN loses to a number.
    float: MathOp,
    finite: MathOp,
    signed: MathOp,
    unsigned: MathOp,
}

pub(super) const MIN: Bound = Bound { float: NMin, finite: FMin, signed: SMin, unsigned: UMin };
pub(super) const MAX: Bound = Bound { float: NMax, finite: FMax, signed: SMax, unsigned: UMax };
pub(super) const CLAMP: Bound =
    Bound { float: NClamp, finite: FClamp, signed: SClamp, unsigned: UClamp };

impl Bound {
    fn op(self, body: &Body, call: Call) -> MathOp {
        match body.scalar_of(call.arguments[0]) {
            scalar if scalar.is_signed_integer() => self.signed,
            scalar if scalar.is_unsigned_integer() => self.unsigned,
            _ if body.unit.options.finite_math_only => self.finite,
            _ => self.float,
        }
    }
}

pub(super) fn bound(body: &mut Body, call: Call, forms: Bound) -> Value {
    apply(body, call, forms.op(body, call))
}

pub(super) fn saturate(body: &mut Body, call: Call) -> Value {
    let clamp = CLAMP.op(body, call);
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let [zero, one] = [0, 1].map(|limit| body.repeated(Number::int(limit), ty));
        body.math(clamp, ty, &[x[0], zero, one])
    })
}

fn apply(body: &mut Body, call: Call, op: MathOp) -> Value {
    body.by_rows(Op::Math(op), call.result, call.arguments)
}

pub(super) fn abs(body: &mut Body, call: Call) -> Value {
    match body.scalar_of(call.arguments[0]) {
        scalar if scalar.is_float() => apply(body, call, FAbs),
        scalar if scalar.is_signed_integer() => apply(body, call, SAbs),
        _ => call.arguments[0],
    }
}

pub(super) fn sign(body: &mut Body, call: Call) -> Value {
    body.map_rows(call.result, call.arguments, |body, _, x| {
        let (ty, scalar) = (body.builder.ty(x[0]), body.scalar_of(x[0]));
        let sign = if scalar.is_unsigned_integer() {
            let one = body.repeated(Number::uint(1), ty);
            body.math(UMin, ty, &[x[0], one])
        } else {
            let op = if scalar.is_float() { FSign } else { SSign };
            body.math(op, ty, x)
        };
        body.builder.convert(sign, Scalar::I32)
    })
}

pub(super) fn mad(body: &mut Body, call: Call) -> Value {
    if body.scalar_of(call.arguments[0]).is_float() {
        return apply(body, call, Fma);
    }
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let product = body.builder.inst(Op::Binary(BinaryOp::Multiply), ty, &x[..2]);
        body.builder.inst(Op::Binary(BinaryOp::Add), ty, &[product, x[2]])
    })
}

pub(super) fn modf(body: &mut Body, call: Call) -> Value {
    decompose(body, call, Modf, body.scalar_of(call.arguments[0]))
}

pub(super) fn frexp(body: &mut Body, call: Call) -> Value {
    decompose(body, call, Frexp, Scalar::I32)
}

/// Returns the first result of `op`, and stores its second, of scalar `second`.
fn decompose(body: &mut Body, call: Call, op: MathOp, second: Scalar) -> Value {
    let (ty, scalar) = (call.result, body.scalar_of(call.arguments[0]));
    let mut seconds = Values::new();
    let first = body.map_rows(ty, &call.arguments[..1], |body, row, x| {
        let pair = body.pair(call, [row, row.with_component(second)]);
        let both = body.math(op, pair, x);
        let second = body.extract(both, 1);
        seconds.push(body.builder.convert(second, scalar));
        body.extract(both, 0)
    });
    let second = body.construct(ty, &seconds);
    body.builder.store(call.arguments[1], second);
    first
}

pub(super) fn derivative(body: &mut Body, call: Call) -> Value {
    let op = Op::Derivative(call.named());
    // SPIR-V has derivatives of 32 bits only.
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let wide = body.builder.convert(x[0], Scalar::F32);
        let derivative = body.builder.inst(op, ty.with_component(Scalar::F32), &[wide]);
        body.builder.convert(derivative, body.scalar_of(x[0]))
    })
}
