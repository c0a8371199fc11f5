//! Intrinsics that make or take conditions.

use hlslc_hir::{BinaryOp, Number, Scalar, Shape, TypeId};
use hlslc_ir::{MathOp, Op, Value, Values};

use super::Call;
use crate::Body;

/// Tests the exponent's bits, since Vulkan lacks `OpIsNormal` and may flush what it compares.
pub(super) fn is_normal(body: &mut Body, call: Call) -> Value {
    let bits = body.scalar_of(call.arguments[0]).bits();
    let mask = Number::uint(if bits == 16 { 0x7c00 } else { 0x7f80_0000 });
    body.map_rows(call.result, call.arguments, |body, ty, x| {
        let ty = ty.with_component(Scalar::integer(bits, false));
        let (zero, mask) = (body.builder.zero(ty), body.repeated(mask, ty));
        let builder = &mut body.builder;
        let word = builder.inst(Op::Bitcast, ty, x);
        let exponent = builder.binary(BinaryOp::And, word, mask);
        let not_tiny = builder.binary(BinaryOp::NotEqual, exponent, zero);
        let finite = builder.binary(BinaryOp::NotEqual, exponent, mask);
        builder.binary(BinaryOp::And, not_tiny, finite)
    })
}

/// `any` and `all`.
pub(super) fn reduce(body: &mut Body, op: MathOp, value: Value) -> Value {
    let conditions = match body.shape_of(value) {
        Shape::Scalar => return body.builder.convert(value, Scalar::Bool),
        Shape::LongVector(_) if body.is_cut_into_pieces(body.builder.ty(value)) => {
            let pieces = body.pieces(value).into_iter();
            let verdicts: Values = pieces.map(|piece| reduce(body, op, piece)).collect();
            let joining = if op == MathOp::Any { BinaryOp::Or } else { BinaryOp::And };
            return body.combine(joining, &verdicts);
        }
        Shape::Vector(_) | Shape::LongVector(_) => body.builder.convert(value, Scalar::Bool),
        Shape::Matrix(count, _) => {
            let rows = body.parts(value).into_iter();
            let rows: Values = rows.map(|row| reduce(body, op, row)).collect();
            body.construct(TypeId::vector(Scalar::Bool, count), &rows)
        }
    };
    body.math(op, TypeId::BOOL, &[conditions])
}
