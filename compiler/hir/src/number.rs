//! Scalar constants and their arithmetic: the one evaluator, for the checker and the mid-end alike.

use std::cmp::Ordering;
use std::fmt;

use half::f16;

use crate::{BinaryOp, Scalar, UnaryOp};

/// A scalar constant. Equality is of bits, so `0.0` and `-0.0` differ and a NaN equals itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// Without the padding, an instruction of the IR fits a cache line.
#[repr(Rust, packed(4))]
pub struct Number {
    scalar: Scalar,
    bits: u64,
}

impl Number {
    /// The number whose representation is the low bits of `bits`.
    pub fn from_bits(scalar: Scalar, bits: u64) -> Number {
        let width = if scalar == Scalar::Bool { 1 } else { scalar.bits() };
        Number { scalar, bits: bits & u64::MAX >> (64 - width) }
    }

    pub fn bool(value: bool) -> Number {
        Number { scalar: Scalar::Bool, bits: value.into() }
    }

    pub fn int(value: i32) -> Number {
        Number::from_integer(Scalar::I32, value.into())
    }

    pub fn uint(value: u32) -> Number {
        Number { scalar: Scalar::U32, bits: value.into() }
    }

    /// `value` converted to `scalar`: wrapped for an integer, rounded to nearest for a float.
    pub fn from_integer(scalar: Scalar, value: i128) -> Number {
        match scalar.stored() {
            Scalar::Bool => Number::bool(value != 0),
            // Not through f64, which would round a 64-bit integer twice.
            Scalar::F32 => Number::from_bits(scalar, (value as f32).to_bits().into()),
            Scalar::F16 | Scalar::F64 => Number::from_float(scalar, value as f64),
            _ => Number::from_bits(scalar, value as u64),
        }
    }

    /// `value` converted to `scalar`: rounded to nearest for a float; for an integer, truncated
    /// and, where SPIR-V leaves the result undefined, saturated as Direct3D does.
    pub fn from_float(scalar: Scalar, value: f64) -> Number {
        let bits = match scalar.stored() {
            Scalar::Bool => (value != 0.0).into(),
            Scalar::F16 => nearest_half(value).to_bits().into(),
            Scalar::F32 => (value as f32).to_bits().into(),
            Scalar::F64 => value.to_bits(),
            Scalar::I8 => value as i8 as u64,
            Scalar::U8 => (value as u8).into(),
            Scalar::I16 => value as i16 as u64,
            Scalar::U16 => (value as u16).into(),
            Scalar::I32 => value as i32 as u64,
            Scalar::U32 => (value as u32).into(),
            Scalar::I64 => value as i64 as u64,
            _ => value as u64,
        };
        Number::from_bits(scalar, bits)
    }

    pub fn scalar(self) -> Scalar {
        self.scalar
    }

    /// The representation, with zeros above its width.
    pub fn bits(self) -> u64 {
        self.bits
    }

    /// The value of an integer or a `bool`.
    pub fn as_integer(self) -> Option<i128> {
        let unused = 64 - self.scalar.bits();
        match self.scalar {
            scalar if scalar.is_float() => None,
            scalar if scalar.is_signed_integer() => {
                Some(((self.bits << unused) as i64 >> unused).into())
            }
            _ => Some(self.bits.into()),
        }
    }

    /// The value, which is exact unless it is a large 64-bit integer.
    pub fn to_f64(self) -> f64 {
        match (self.as_integer(), self.scalar.bits()) {
            (Some(integer), _) => integer as f64,
            (None, 16) => f16::from_bits(self.bits as u16).to_f64(),
            (None, 32) => f32::from_bits(self.bits as u32).into(),
            (None, _) => f64::from_bits(self.bits),
        }
    }

    /// Whether it converts to `true`.
    pub fn is_true(self) -> bool {
        self.to_f64() != 0.0
    }

    pub fn convert(self, scalar: Scalar) -> Number {
        match self.as_integer() {
            _ if self.scalar.stored() == scalar.stored() => Number { scalar, ..self },
            Some(integer) => Number::from_integer(scalar, integer),
            None => Number::from_float(scalar, self.to_f64()),
        }
    }

    /// The result of `op`, unless the type lacks it.
    pub fn unary(self, op: UnaryOp) -> Option<Number> {
        let bits = match (op, self.scalar.is_float()) {
            (UnaryOp::Negate, true) => self.bits ^ 1 << (self.scalar.bits() - 1),
            (UnaryOp::Negate, false) => self.bits.wrapping_neg(),
            (UnaryOp::Not, false) => !self.bits,
            (UnaryOp::Not, true) => return None,
        };
        Some(Number::from_bits(self.scalar, bits))
    }

    /// The result of `op`, unless the type lacks it or it divides an integer by zero.
    pub fn binary(self, op: BinaryOp, other: Number) -> Option<Number> {
        match (self.as_integer(), other.as_integer()) {
            (Some(a), Some(b)) => integer_binary(self.scalar, op, a, b),
            _ => float_binary(self.scalar, op, self.to_f64(), other.to_f64()),
        }
    }

    /// The lesser, or `self` if neither is, as with zeros of two signs or a NaN.
    pub fn min(self, other: Number) -> Number {
        if other.is_less(self) { other } else { self }
    }

    /// As [`min`](Self::min).
    pub fn max(self, other: Number) -> Number {
        if self.is_less(other) { other } else { self }
    }

    /// That of the least signed integer is itself.
    pub fn abs(self) -> Number {
        let negated = self.unary(UnaryOp::Negate);
        negated.filter(|_| self.to_f64().is_sign_negative()).unwrap_or(self)
    }

    pub fn is_less(self, other: Number) -> bool {
        self.binary(BinaryOp::Less, other).is_some_and(Number::is_true)
    }
}

/// `half` converts through `f32` on some processors, so the first rounding is made to odd, which
/// leaves the second one right.
fn nearest_half(value: f64) -> f16 {
    let single = value as f32;
    if f64::from(single) == value || !single.is_finite() {
        return f16::from_f32(single);
    }
    let overshot = f64::from(single).abs() > value.abs();
    f16::from_f32(f32::from_bits((single.to_bits() - u32::from(overshot)) | 1))
}

fn integer_binary(scalar: Scalar, op: BinaryOp, a: i128, b: i128) -> Option<Number> {
    let amount = b as u32 & (scalar.bits() - 1);
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.checked_div(b)?,
        BinaryOp::Remainder => a.checked_rem(b)?,
        BinaryOp::And => a & b,
        BinaryOp::Or => a | b,
        BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftLeft => a << amount,
        BinaryOp::ShiftRight => a >> amount,
        _ => return compare(op, Some(a.cmp(&b))),
    };
    Some(Number::from_integer(scalar, result))
}

/// An `f64` has more than twice the digits of an `f32`, so rounding its result again is exact.
fn float_binary(scalar: Scalar, op: BinaryOp, a: f64, b: f64) -> Option<Number> {
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        BinaryOp::Remainder => a % b,
        _ => return compare(op, a.partial_cmp(&b)),
    };
    // The sign of a new NaN depends on the processor, and output must not.
    Some(Number::from_float(scalar, if result.is_nan() { f64::NAN } else { result }))
}

fn compare(op: BinaryOp, ordering: Option<Ordering>) -> Option<Number> {
    let test = match op {
        BinaryOp::NotEqual => return Some(Number::bool(ordering != Some(Ordering::Equal))),
        BinaryOp::Equal => Ordering::is_eq,
        BinaryOp::Less => Ordering::is_lt,
        BinaryOp::LessEqual => Ordering::is_le,
        BinaryOp::Greater => Ordering::is_gt,
        BinaryOp::GreaterEqual => Ordering::is_ge,
        _ => return None,
    };
    Some(Number::bool(ordering.is_some_and(test)))
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_integer() {
            _ if self.scalar == Scalar::Bool => write!(f, "{}", self.is_true()),
            Some(integer) => write!(f, "{integer}"),
            None if self.scalar.bits() == 64 => write!(f, "{:?}", self.to_f64()),
            None => write!(f, "{:?}", self.to_f64() as f32),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({self})", self.scalar.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap_and_shifts_mask() {
        let max = Number::int(i32::MAX);
        assert_eq!(max.binary(BinaryOp::Add, Number::int(1)), Some(Number::int(i32::MIN)));
        let shifted = Number::int(-8).binary(BinaryOp::ShiftRight, Number::int(33));
        assert_eq!(shifted, Some(Number::int(-4)));
        assert_eq!(max.binary(BinaryOp::Divide, Number::int(0)), None);
        assert_eq!(Number::int(-1).convert(Scalar::U64).bits(), u64::MAX);
    }

    #[test]
    fn a_half_is_rounded_once() {
        let just_past_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
        assert_eq!(Number::from_float(Scalar::F16, just_past_a_tie).bits(), 0x3C01);
        assert_eq!(Number::from_float(Scalar::F16, 1.0 + 2f64.powi(-11)).bits(), 0x3C00);
    }
}
