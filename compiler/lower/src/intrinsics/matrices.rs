//! Products, determinants and transposes.
//!
//! A row of an HLSL matrix is a column of the SPIR-V one, so products swap their operands. SPIR-V's
//! instructions take only floats: all else is computed from rows.

use hlslc_hir::{BinaryOp, Shape, TypeId};
use hlslc_ir::{MathOp, Op, Value, Values};

use super::Call;
use super::steps::shape;
use crate::Body;

/// `mul` and `dot`. The result's shape tells a row times a column from a column times a row.
pub(super) fn product(body: &mut Body, ty: TypeId, x: Value, y: Value) -> Value {
    use MathOp::*;
    use Shape::{LongVector, Matrix, Scalar, Vector};
    let (op, operands) = match (body.shape_of(x), body.shape_of(y)) {
        (Scalar, Scalar) => return body.builder.inst(Op::Binary(BinaryOp::Multiply), ty, &[x, y]),
        (Scalar, _) => return product(body, ty, y, x),
        _ if body.is_cut_into_pieces(body.builder.ty(x)) => return by_pieces(body, ty, x, y),
        _ if !body.scalar_of(x).is_float() => return integer_product(body, ty, x, y),
        (Vector(_) | LongVector(_), Scalar) => (VectorTimesScalar, [x, y]),
        (Matrix(..), Scalar) => (MatrixTimesScalar, [x, y]),
        // No matrix is long enough to meet one, or to be made of two.
        (LongVector(_), _) | (_, LongVector(_)) => (Dot, [x, y]),
        (Vector(_), Vector(_)) if shape(ty) == Scalar => (Dot, [x, y]),
        (Vector(_), Vector(_)) => (OuterProduct, [y, x]),
        (Vector(_), Matrix(..)) => (MatrixTimesVector, [y, x]),
        (Matrix(..), Vector(_)) => (VectorTimesMatrix, [y, x]),
        (Matrix(..), Matrix(..)) => (MatrixTimesMatrix, [y, x]),
    };
    body.math(op, ty, &operands)
}

/// `x` is a long vector, and `y` a scalar or another one.
fn by_pieces(body: &mut Body, ty: TypeId, x: Value, y: Value) -> Value {
    if ty.is_long_vector() {
        return body.map_rows(ty, &[x, y], |body, ty, piece| product(body, ty, piece[0], piece[1]));
    }
    let pairs = body.pieces(x).into_iter().zip(body.pieces(y));
    let terms: Values = pairs.map(|(x, y)| product(body, ty, x, y)).collect();
    body.combine(BinaryOp::Add, &terms)
}

/// `x` is a vector or a matrix.
fn integer_product(body: &mut Body, ty: TypeId, x: Value, y: Value) -> Value {
    use Shape::{LongVector, Matrix, Scalar, Vector};
    let ty = body.types().value_type(ty);
    let terms = match (body.shape_of(x), body.shape_of(y), shape(ty)) {
        (Vector(_) | LongVector(_), Scalar, _) => {
            let factor = body.splat(y, ty);
            return body.builder.binary(BinaryOp::Multiply, x, factor);
        }
        (Vector(_), Vector(_), Scalar) | (LongVector(_), ..) => {
            let products = body.builder.binary(BinaryOp::Multiply, x, y);
            body.parts(products)
        }
        (Vector(_), Matrix(..), _) => {
            let pairs = body.parts(x).into_iter().zip(body.parts(y));
            pairs.map(|(factor, row)| product(body, ty, row, factor)).collect()
        }
        // Each row or component of the result is that of `x`, times `y`.
        _ => {
            let part = body.types().member_type(ty, 0);
            let rows = body.parts(x).into_iter();
            let parts: Values = rows.map(|row| product(body, part, row, y)).collect();
            return body.construct(ty, &parts);
        }
    };
    body.combine(BinaryOp::Add, &terms)
}

pub(super) fn determinant(body: &mut Body, call: Call) -> Value {
    match body.shape_of(call.arguments[0]) {
        Shape::Scalar => call.arguments[0],
        _ => body.math(MathOp::Determinant, call.result, call.arguments),
    }
}

pub(super) fn transpose(body: &mut Body, call: Call) -> Value {
    let (ty, matrix) = (call.result, call.arguments[0]);
    let Shape::Matrix(rows, columns) = shape(ty) else { return matrix };
    let scalar = body.scalar_of(matrix);
    if scalar.is_float() {
        return body.math(MathOp::Transpose, ty, &[matrix]);
    }
    let old_rows = body.parts(matrix);
    let new_row = |index| {
        let parts: Values = old_rows.iter().map(|&row| body.extract(row, index)).collect();
        body.construct(TypeId::vector(scalar, columns), &parts)
    };
    let new_rows: Values = (0..rows.into()).map(new_row).collect();
    body.construct(ty, &new_rows)
}
