//! Operators, conversions and intrinsics on leaves.

use super::{Result, Value, require};
use crate::program::{Binary, Intrinsic, Node, Unary};
use crate::types::{Scalar, Shape, Type};

/// Floats are multiples of the inverse of this.
const FLOAT_SCALE: f64 = 16.0;

/// The leaf of a float with so few bits that it stays exact however a driver fuses or regroups the
/// operations.
pub fn exact(scalar: Scalar, value: f64) -> Result<u64> {
    let limit = if scalar == Scalar::F16 { 64.0 } else { 16384.0 };
    require(value.abs() <= limit && (value * FLOAT_SCALE).fract() == 0.0, "a float is inexact")?;
    // No program can see the sign of a zero.
    Ok((value + 0.0).to_bits())
}

/// The word that stands for a scalar in the trace.
pub fn digest(scalar: Scalar, leaf: u64) -> u32 {
    match scalar {
        _ if scalar.is_float() => (f64::from_bits(leaf) * FLOAT_SCALE) as i32 as u32,
        Scalar::I64 | Scalar::U64 => {
            (leaf as u32).wrapping_add(((leaf >> 32) as u32).wrapping_mul(7))
        }
        _ => leaf as u32,
    }
}

fn integer(scalar: Scalar, leaf: u64) -> i128 {
    if scalar.is_signed() { (leaf as i64).into() } else { leaf.into() }
}

pub fn unary(op: Unary, scalar: Scalar, leaf: u64) -> Result<u64> {
    let (float, word) = (f64::from_bits(leaf), leaf as u32);
    Ok(scalar.wrap(match (op, scalar.is_float()) {
        (Unary::Negate, true) => return exact(scalar, -float),
        (Unary::Abs, true) => return exact(scalar, float.abs()),
        (Unary::Floor, _) => return exact(scalar, float.floor()),
        (Unary::Negate, _) => leaf.wrapping_neg(),
        (Unary::Abs, _) => integer(scalar, leaf).unsigned_abs() as u64,
        (Unary::Complement | Unary::Not, _) => !leaf,
        (Unary::CountBits, _) => word.count_ones().into(),
        (Unary::ReverseBits, _) => word.reverse_bits().into(),
        (Unary::FirstBitLow | Unary::FirstBitHigh, _) if word == 0 => u64::MAX,
        (Unary::FirstBitLow, _) => word.trailing_zeros().into(),
        (Unary::FirstBitHigh, _) => word.ilog2().into(),
    }))
}

pub fn binary(op: Binary, scalar: Scalar, left: u64, right: u64) -> Result<u64> {
    use Binary::*;
    let (x, y) = (f64::from_bits(left), f64::from_bits(right));
    let (a, b) = (integer(scalar, left), integer(scalar, right));
    let order = if scalar.is_float() { x.total_cmp(&y) } else { a.cmp(&b) };
    let shift = right as u32 % scalar.bits();
    let result = match (op, scalar.is_float()) {
        (Equal, _) => return Ok(order.is_eq().into()),
        (NotEqual, _) => return Ok(order.is_ne().into()),
        (Less, _) => return Ok(order.is_lt().into()),
        (LessEqual, _) => return Ok(order.is_le().into()),
        (Greater, _) => return Ok(order.is_gt().into()),
        (GreaterEqual, _) => return Ok(order.is_ge().into()),
        (Min, _) => return Ok(if order.is_lt() { left } else { right }),
        (Max, _) => return Ok(if order.is_gt() { left } else { right }),
        (Add, true) => return exact(scalar, x + y),
        (Subtract, true) => return exact(scalar, x - y),
        (Multiply, true) => return exact(scalar, x * y),
        (Add, _) => a + b,
        (Subtract, _) => a - b,
        (Multiply, _) => a.wrapping_mul(b),
        (Divide, _) => {
            let fits = |quotient: i128| integer(scalar, scalar.wrap(quotient as u64)) == quotient;
            require(b != 0 && fits(a / b), "a division has no result")?;
            a / b
        }
        (Remainder, _) => {
            require(a >= 0 && b > 0, "a remainder has no result")?;
            a % b
        }
        (And, _) => a & b,
        (Or, _) => a | b,
        (Xor, _) => a ^ b,
        (ShiftLeft, _) => a << shift,
        (ShiftRight, _) => a >> shift,
    };
    Ok(scalar.wrap(result as u64))
}

fn convert_leaf(from: Scalar, to: Scalar, leaf: u64) -> Result<u64> {
    match (from, to) {
        _ if from == to => Ok(leaf),
        (_, Scalar::Bool) => Ok((leaf != 0).into()),
        _ if from.is_float() && to.is_float() => exact(to, f64::from_bits(leaf)),
        _ if to.is_float() => exact(to, integer(from, leaf) as f64),
        _ if from.is_float() => {
            let float = f64::from_bits(leaf);
            let whole = float as i64 as u64;
            let fits = (to.is_signed() || float >= 0.0) && to.wrap(whole) == whole;
            require(fits, "a float is out of range").map(|()| whole)
        }
        _ => Ok(to.wrap(leaf)),
    }
}

/// A scalar is repeated, a matrix keeps its upper left corner, and all else keeps its first leaves.
pub fn convert(from: &Type, to: &Type, value: &[u64]) -> Result<Value> {
    if from == to {
        return Ok(value.to_vec());
    }
    let source = |at: usize| match (from.numeric(), to.numeric()) {
        (Some((_, Shape::Scalar)), _) => 0,
        (Some((_, Shape::Matrix(_, wide))), Some((_, Shape::Matrix(_, narrow)))) => {
            at / narrow * wide + at % narrow
        }
        _ => at,
    };
    let scalars = |ty: &Type| ty.leaves().iter().filter_map(|leaf| leaf.scalar).collect::<Vec<_>>();
    let from = scalars(from);
    let convert = |(at, to)| convert_leaf(from[source(at)], to, value[source(at)]);
    scalars(to).into_iter().enumerate().map(convert).collect()
}

pub fn intrinsic(intrinsic: Intrinsic, node: &Node, operands: &[Value]) -> Result<Value> {
    let (first, size) = (&operands[0], node.ty.size());
    let first_shape = node.children[0].ty.shape();
    Ok(match (intrinsic, first_shape) {
        (Intrinsic::Select, _) => {
            (0..size).map(|at| operands[if first[at] != 0 { 1 } else { 2 }][at]).collect()
        }
        (Intrinsic::Any, _) => vec![first.iter().any(|&leaf| leaf != 0).into()],
        (Intrinsic::All, _) => vec![first.iter().all(|&leaf| leaf != 0).into()],
        (Intrinsic::Transpose, Shape::Matrix(rows, columns)) => {
            (0..size).map(|at| first[at % rows * columns + at / rows]).collect()
        }
        (_, Shape::Matrix(_, inner)) => product(node.ty.component(), first, &operands[1], inner)?,
        _ => product(node.ty.component(), first, &operands[1], first.len())?,
    })
}

/// Of a matrix with `inner` columns and one with `inner` rows.
fn product(scalar: Scalar, left: &[u64], right: &[u64], inner: usize) -> Result<Value> {
    let columns = right.len() / inner;
    let entry = |row: &[u64], column: usize| {
        (0..inner).try_fold(0, |sum, at| {
            let term = binary(Binary::Multiply, scalar, row[at], right[at * columns + column])?;
            binary(Binary::Add, scalar, sum, term)
        })
    };
    left.chunks(inner).flat_map(|row| (0..columns).map(move |column| entry(row, column))).collect()
}
