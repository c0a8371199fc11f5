//! What operations give for constant operands, for folding and for `constexpr` functions alike.
//!
//! Only what every device must agree on, within the precision that Vulkan asks of it, is evaluated.
//! Undefined results, NaNs and denormals have no answer here.

use hlslc_hir::{BinaryOp, Number, Scalar};
use smallvec::SmallVec;

use crate::MathOp;

/// The components of a constant scalar or vector.
pub type Numbers = SmallVec<[Number; 4]>;

/// The number, unless it is a NaN or a denormal.
fn ordinary(number: Number) -> Option<Number> {
    let least_normal = match number.scalar() {
        Scalar::F16 => 2f64.powi(-14),
        Scalar::F32 => f32::MIN_POSITIVE.into(),
        Scalar::F64 => f64::MIN_POSITIVE,
        _ => return Some(number),
    };
    let magnitude = number.to_f64().abs();
    (magnitude == 0.0 || magnitude >= least_normal).then_some(number)
}

fn finite(number: Number) -> Option<Number> {
    ordinary(number).filter(|number| number.to_f64().is_finite())
}

pub fn binary(op: BinaryOp, a: Number, b: Number) -> Option<Number> {
    if op == BinaryOp::Remainder && a.scalar().is_float() {
        // Devices compute `a - b * trunc(a / b)`, rounding each step, and so may differ from `fmod`.
        let quotient = finite(binary(BinaryOp::Divide, a, b)?)?.to_f64().trunc();
        let product = binary(BinaryOp::Multiply, b, Number::from_float(a.scalar(), quotient))?;
        return binary(BinaryOp::Subtract, a, product)
            .filter(|&rest| a.binary(op, b) == Some(rest));
    }
    ordinary(ordinary(a)?.binary(op, ordinary(b)?)?)
}

pub fn convert(number: Number, scalar: Scalar) -> Option<Number> {
    let converted = ordinary(ordinary(number)?.convert(scalar))?;
    let is_saturated = number.scalar().is_float()
        && scalar.is_integer()
        && converted.as_integer() != Some(number.to_f64() as i128);
    (!is_saturated).then_some(converted)
}

fn dot(a: &[Number], b: &[Number]) -> Option<Number> {
    let mut products = a.iter().zip(b).map(|(&a, &b)| binary(BinaryOp::Multiply, a, b));
    let first = products.next()??;
    products.try_fold(first, |sum, product| binary(BinaryOp::Add, sum, product?))
}

fn float_function(op: MathOp, arguments: &[f64]) -> Option<f64> {
    use MathOp::*;
    Some(match (op, arguments) {
        (RoundEven, &[x]) => x.round_ties_even(),
        (Trunc, &[x]) => x.trunc(),
        (FSign, &[x]) => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
        (Floor, &[x]) => x.floor(),
        (Ceil, &[x]) => x.ceil(),
        (Fract, &[x]) => x - x.floor(),
        (Radians, &[x]) => x.to_radians(),
        (Degrees, &[x]) => x.to_degrees(),
        (Sin, &[x]) => libm::sin(x),
        (Cos, &[x]) => libm::cos(x),
        (Tan, &[x]) => libm::tan(x),
        (Asin, &[x]) => libm::asin(x),
        (Acos, &[x]) => libm::acos(x),
        (Atan, &[x]) => libm::atan(x),
        (Atan2, &[y, x]) if x != 0.0 && y != 0.0 => libm::atan2(y, x),
        (Pow, &[x, y]) if x > 0.0 => libm::pow(x, y),
        (Exp, &[x]) => libm::exp(x),
        (Log, &[x]) => libm::log(x),
        (Exp2, &[x]) => libm::exp2(x),
        (Log2, &[x]) => libm::log2(x),
        (Sqrt, &[x]) => x.sqrt(),
        (InverseSqrt, &[x]) => x.sqrt().recip(),
        (FMix, &[x, y, a]) => x * (1.0 - a) + y * a,
        (Step, &[edge, x]) => f64::from(u8::from(x >= edge)),
        (Fma, &[a, b, c]) => libm::fma(a, b, c),
        (SmoothStep, &[low, high, x]) if low < high => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

/// The functions whose result is an argument, or its negation.
fn ordering_function(op: MathOp, arguments: &[Number]) -> Option<Number> {
    use MathOp::*;
    match (op, arguments) {
        (FAbs | SAbs, &[x]) => Some(x.abs()),
        (FMin | NMin | SMin | UMin, &[x, y]) => Some(x.min(y)),
        (FMax | NMax | SMax | UMax, &[x, y]) => Some(x.max(y)),
        (FClamp | NClamp | SClamp | UClamp, &[x, low, high]) if !high.is_less(low) => {
            Some(x.max(low).min(high))
        }
        _ => None,
    }
}

/// The operation, not the type, says whether the arguments are signed.
fn integer_function(op: MathOp, arguments: &[Number]) -> Option<i128> {
    use MathOp::*;
    let is_signed = matches!(op, SAbs | SSign | SMin | SMax | SClamp | FindSMsb);
    let read = |number: &Number| number.convert(Scalar::integer(number.scalar().bits(), is_signed));
    let arguments: Numbers = arguments.iter().map(read).collect();
    Some(match (op, arguments[0].as_integer()?) {
        (SSign, x) => x.signum(),
        (FindILsb, 0) => -1,
        (FindILsb, x) => x.trailing_zeros().into(),
        (FindSMsb | FindUMsb, x) => x.max(!x).checked_ilog2().map_or(-1, i128::from),
        _ => ordering_function(op, &arguments)?.as_integer()?,
    })
}

/// One component of the result, whose scalar is `scalar`.
pub fn math_lane(op: MathOp, scalar: Scalar, operands: &[Numbers], lane: usize) -> Option<Number> {
    use MathOp::*;
    let rounded = |result: f64| finite(Number::from_float(scalar, result));
    let length = |x: &Numbers| Some(finite(dot(x, x)?)?.to_f64().sqrt());
    match (op, operands) {
        (Dot, [a, b]) => dot(a, b),
        (Length, [x]) => rounded(length(x)?),
        (Normalize, [x]) => rounded(x[lane].to_f64() / length(x)?),
        (Cross, [a, b]) => {
            let term = |i: usize, j: usize| binary(BinaryOp::Multiply, a[i % 3], b[j % 3]);
            binary(BinaryOp::Subtract, term(lane + 1, lane + 2)?, term(lane + 2, lane + 1)?)
        }
        (VectorTimesScalar, [a, b]) => binary(BinaryOp::Multiply, a[lane], b[0]),
        (Any, [x]) => Some(Number::bool(x.iter().any(|x| x.is_true()))),
        (All, [x]) => Some(Number::bool(x.iter().all(|x| x.is_true()))),
        (IsNan, [x]) => Some(Number::bool(x[lane].to_f64().is_nan())),
        (IsInf, [x]) => Some(Number::bool(x[lane].to_f64().is_infinite())),
        (BitCount, [x]) => Some(Number::from_bits(scalar, x[lane].bits().count_ones().into())),
        (BitReverse, [x]) => {
            Some(Number::from_bits(scalar, x[lane].bits().reverse_bits() >> (64 - scalar.bits())))
        }
        (UnpackHalf2x16, [word]) => {
            convert(Number::from_bits(Scalar::F16, word[0].bits() >> (16 * lane)), scalar)
        }
        _ => {
            let argument = |operand: &Numbers| finite(*operand.get(lane)?);
            let arguments: Numbers = operands.iter().map(argument).collect::<Option<_>>()?;
            if !scalar.is_float() {
                return Some(Number::from_integer(scalar, integer_function(op, &arguments)?));
            }
            let floats: SmallVec<[f64; 3]> = arguments.iter().map(|x| x.to_f64()).collect();
            ordering_function(op, &arguments).or_else(|| rounded(float_function(op, &floats)?))
        }
    }
}
