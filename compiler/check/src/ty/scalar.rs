//! How scalar types mix, and what it costs to turn one type into another. Both follow DXC, since
//! they decide which arithmetic runs and which overload is called.

use hlslc_hir::{Numeric, Scalar, TypeId};

/// The type in which `a` and `b` are combined. There is no promotion of narrow types to `int`.
pub fn common_scalar(a: Scalar, b: Scalar) -> Scalar {
    use Scalar::*;
    match (a, b) {
        _ if a == b => a,
        (LiteralInt, LiteralFloat) | (LiteralFloat, LiteralInt) => LiteralFloat,
        (Bool, LiteralInt) | (LiteralInt, Bool) => I32,
        (LiteralFloat, other) | (other, LiteralFloat) => {
            if other.is_float() {
                other
            } else {
                F32
            }
        }
        (Bool | LiteralInt, PackedI8 | PackedU8) | (PackedI8 | PackedU8, Bool | LiteralInt) => U32,
        (Bool | LiteralInt, other) | (other, Bool | LiteralInt) => other,
        (WideHalf, _) | (_, WideHalf) if a != F64 && b != F64 => F32,
        _ if a.is_float() && !b.is_float() => a,
        _ if b.is_float() && !a.is_float() => b,
        (I8 | U8, other) | (other, I8 | U8) if is_minimum(other) => {
            let byte = if a == U8 || b == U8 { Min16Uint } else { Min12Int };
            common_scalar(other, if other.is_relaxed() { byte } else { byte.narrowed() })
        }
        _ if is_minimum(a) && is_minimum(b) => {
            let common = match a.is_unsigned_integer() || b.is_unsigned_integer() {
                _ if a.is_float() => Min16Float,
                true => Min16Uint,
                false => Min16Int,
            };
            if a.is_relaxed() { common } else { common.narrowed() }
        }
        _ => match (a.is_float(), precision(a).max(precision(b))) {
            (true, 64) => F64,
            (true, 32) => F32,
            (true, _) => F16,
            (false, bits) => {
                Scalar::integer(bits, !a.is_unsigned_integer() && !b.is_unsigned_integer())
            }
        },
    }
}

/// Whether it is one of the minimum-precision types, with or without `-enable-16bit-types`.
fn is_minimum(scalar: Scalar) -> bool {
    scalar.is_relaxed() || scalar.native() != scalar
}

/// `ty`, or if it is a literal's, the type that a template deduces from it.
pub fn default_literal_type(ty: TypeId) -> TypeId {
    match ty.component() {
        Some(Scalar::LiteralInt) => ty.with_component(Scalar::I32),
        Some(Scalar::LiteralFloat) => ty.with_component(Scalar::F32),
        _ => ty,
    }
}

fn precision(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Min10Float | Scalar::NarrowMin10Float => 10,
        Scalar::Min12Int | Scalar::NarrowMin12Int => 12,
        _ if scalar.is_relaxed() => 16,
        _ => scalar.bits(),
    }
}

/// The ways in which a conversion can be inexact, from the least to the most objectionable.
#[derive(Clone, Copy)]
enum Flaw {
    /// See [`preference`]. This only breaks ties.
    Preference,
    Splat,
    Promotion,
    ToSigned,
    ToUnsigned,
    Narrowing,
    Widening,
    Truncation,
}

impl Flaw {
    /// No number of lesser flaws in one call outweighs a greater one.
    const fn cost(self) -> u64 {
        1 << (7 * self as u32)
    }
}

/// More than any [`preference`], and far less than any other flaw.
pub const TIE_BREAK_COST: u64 = 6 * Flaw::Preference.cost();
pub const TRUNCATION_COST: u64 = Flaw::Truncation.cost();

/// What overload resolution charges for an implicit conversion.
pub fn conversion_cost(from: Numeric, to: Numeric) -> u64 {
    let shape = match to.shape.count().cmp(&from.shape.count()) {
        std::cmp::Ordering::Greater => Flaw::Splat.cost(),
        std::cmp::Ordering::Less => Flaw::Truncation.cost(),
        std::cmp::Ordering::Equal if to.shape != from.shape => Flaw::Preference.cost(),
        std::cmp::Ordering::Equal => 0,
    };
    shape + scalar_cost(from.scalar, to.scalar)
}

/// A scalar goes up to the type that it has in common with the target, and down from there.
fn scalar_cost(from: Scalar, to: Scalar) -> u64 {
    if from == to {
        return 0;
    }
    let common = common_scalar(from, to);
    let cost = |flaw: Option<Flaw>| flaw.map_or(0, Flaw::cost);
    let up = match from {
        _ if from == common || adapts(from, common) => None,
        _ if is_promotion(from, common) => Some(Flaw::Promotion),
        _ if differ_in_sign_only(from, common) => Some(Flaw::ToUnsigned),
        _ => Some(Flaw::Widening),
    };
    let down = match to {
        _ if to == common => None,
        _ if differ_in_sign_only(to, common) => Some(Flaw::ToSigned),
        _ => Some(Flaw::Narrowing),
    };
    cost(up) + cost(down) + preference(from, to) * Flaw::Preference.cost()
}

/// Orders the conversions between which DXC finds a call ambiguous. The least is chosen.
fn preference(from: Scalar, to: Scalar) -> u64 {
    match to {
        _ if from.native() == to.native() => 0,
        Scalar::I32 | Scalar::F32 => 1,
        Scalar::U32 => 2,
        Scalar::I64 | Scalar::F64 if from.is_literal() => 3,
        Scalar::U64 if from.is_literal() => 4,
        _ => 5,
    }
}

fn adapts(literal: Scalar, to: Scalar) -> bool {
    literal.is_literal() && literal.is_float() == to.is_float() && !is_minimum(to)
}

fn is_promotion(from: Scalar, to: Scalar) -> bool {
    let same_class = from.is_float() && to.is_float() || from.is_integer() && to.is_integer();
    let keeps_sign = !is_minimum(from) || from.is_signed_integer() == to.is_signed_integer();
    let widens = match (from, to) {
        (Scalar::WideHalf, Scalar::F32) | (Scalar::NarrowMin16Float, Scalar::F16) => true,
        (Scalar::NarrowMin12Int, Scalar::I16) => false,
        (Scalar::PackedI8 | Scalar::PackedU8, _) => false,
        _ => precision(to) > precision(from),
    };
    same_class && keeps_sign && widens && !from.is_literal()
}

fn differ_in_sign_only(a: Scalar, b: Scalar) -> bool {
    a == a.stored() && b == b.stored() && a.is_integer() && b.is_integer() && a.bits() == b.bits()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Scalar::*;

    #[test]
    fn mixing_is_symmetric_and_never_promotes_narrow_types() {
        let pairs = Scalar::ALL.into_iter().flat_map(|a| Scalar::ALL.map(|b| (a, b)));
        // Relaxed and narrow minimum-precision types never meet in one compilation.
        for (a, b) in
            pairs.filter(|&(a, b)| !(is_minimum(a) && is_minimum(b)) || a.bits() == b.bits())
        {
            assert_eq!(common_scalar(a, b), common_scalar(b, a), "{a:?} and {b:?}");
        }
        assert_eq!(common_scalar(I16, U16), U16);
        assert_eq!(common_scalar(F16, I64), F16);
        assert_eq!(common_scalar(U32, I64), U64);
        assert_eq!(common_scalar(Min16Float, LiteralFloat), Min16Float);
        assert_eq!(common_scalar(U16, LiteralFloat), F32);
    }

    #[test]
    fn a_promotion_costs_less_than_any_other_change() {
        assert!(scalar_cost(F32, F64) < scalar_cost(F32, F16));
        assert!(scalar_cost(I32, U32) < scalar_cost(I32, F32));
        assert!(scalar_cost(LiteralInt, I32) < scalar_cost(LiteralInt, U32));
        assert!(scalar_cost(LiteralInt, U32) < scalar_cost(LiteralInt, F32));
    }
}
