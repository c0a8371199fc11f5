//! Instructions whose operands are all constant.
//!
//! Only what every device must agree on, within the precision that Vulkan asks of it, is evaluated.
//! Undefined results, NaNs and denormals are left to the device.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::{Op, Value, Values};
use smallvec::SmallVec;
use spirv::GlslStd450Op as Glsl;

use super::Folder;
use super::constant::Numbers;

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

fn binary(op: BinaryOp, a: Number, b: Number) -> Option<Number> {
    if op == BinaryOp::Remainder && a.scalar().is_float() {
        // Devices compute `a - b * trunc(a / b)`, rounding each step, and so may differ from `fmod`.
        let quotient = finite(binary(BinaryOp::Divide, a, b)?)?.to_f64().trunc();
        let product = binary(BinaryOp::Multiply, b, Number::from_float(a.scalar(), quotient))?;
        return binary(BinaryOp::Subtract, a, product)
            .filter(|&rest| a.binary(op, b) == Some(rest));
    }
    ordinary(ordinary(a)?.binary(op, ordinary(b)?)?)
}

fn convert(number: Number, scalar: Scalar) -> Option<Number> {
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

fn float_function(op: Glsl, arguments: &[f64]) -> Option<f64> {
    Some(match (op, arguments) {
        (Glsl::RoundEven, &[x]) => x.round_ties_even(),
        (Glsl::Round, &[x]) if x.fract().abs() != 0.5 => x.round(),
        (Glsl::Trunc, &[x]) => x.trunc(),
        (Glsl::FAbs, &[x]) => x.abs(),
        (Glsl::FSign, &[x]) => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
        (Glsl::Floor, &[x]) => x.floor(),
        (Glsl::Ceil, &[x]) => x.ceil(),
        (Glsl::Fract, &[x]) => x - x.floor(),
        (Glsl::Radians, &[x]) => x.to_radians(),
        (Glsl::Degrees, &[x]) => x.to_degrees(),
        (Glsl::Sin, &[x]) => libm::sin(x),
        (Glsl::Cos, &[x]) => libm::cos(x),
        (Glsl::Tan, &[x]) => libm::tan(x),
        (Glsl::Asin, &[x]) => libm::asin(x),
        (Glsl::Acos, &[x]) => libm::acos(x),
        (Glsl::Atan, &[x]) => libm::atan(x),
        (Glsl::Atan2, &[y, x]) if x != 0.0 && y != 0.0 => libm::atan2(y, x),
        (Glsl::Pow, &[x, y]) if x > 0.0 => libm::pow(x, y),
        (Glsl::Exp, &[x]) => libm::exp(x),
        (Glsl::Log, &[x]) => libm::log(x),
        (Glsl::Exp2, &[x]) => libm::exp2(x),
        (Glsl::Log2, &[x]) => libm::log2(x),
        (Glsl::Sqrt, &[x]) => x.sqrt(),
        (Glsl::InverseSqrt, &[x]) => x.sqrt().recip(),
        (Glsl::FMin | Glsl::NMin, &[x, y]) => {
            if y < x {
                y
            } else {
                x
            }
        }
        (Glsl::FMax | Glsl::NMax, &[x, y]) => {
            if x < y {
                y
            } else {
                x
            }
        }
        (Glsl::FClamp | Glsl::NClamp, &[x, low, high]) if low <= high => x.clamp(low, high),
        (Glsl::FMix, &[x, y, a]) => x * (1.0 - a) + y * a,
        (Glsl::Step, &[edge, x]) => f64::from(u8::from(x >= edge)),
        (Glsl::Fma, &[a, b, c]) => libm::fma(a, b, c),
        (Glsl::SmoothStep, &[low, high, x]) if low < high => {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

/// The instruction, not the type, says whether the arguments are signed.
fn integer_function(op: Glsl, arguments: &[Number]) -> Option<i128> {
    use Glsl::*;
    let is_signed = matches!(op, SAbs | SSign | SMin | SMax | SClamp | FindSMsb);
    let read = |number: &Number| {
        number.convert(Scalar::integer(number.scalar().bits(), is_signed)).as_integer()
    };
    let arguments: SmallVec<[i128; 3]> = arguments.iter().map(read).collect::<Option<_>>()?;
    Some(match (op, &arguments[..]) {
        (SAbs, &[x]) => x.abs(),
        (SSign, &[x]) => x.signum(),
        (SMin | UMin, &[x, y]) => x.min(y),
        (SMax | UMax, &[x, y]) => x.max(y),
        (SClamp | UClamp, &[x, low, high]) if low <= high => x.clamp(low, high),
        (FindILsb, &[0]) => -1,
        (FindILsb, &[x]) => x.trailing_zeros().into(),
        (FindSMsb | FindUMsb, &[x]) => x.max(!x).checked_ilog2().map_or(-1, i128::from),
        _ => return None,
    })
}

/// One component of the result of a GLSL.std.450 instruction.
fn glsl_lane(op: Glsl, scalar: Scalar, operands: &[Numbers], lane: usize) -> Option<Number> {
    let length = |x: &Numbers| Some(finite(dot(x, x)?)?.to_f64().sqrt());
    let result = match (op, operands) {
        (Glsl::Length, [x]) => length(x)?,
        (Glsl::Normalize, [x]) => x[lane].to_f64() / length(x)?,
        (Glsl::UnpackHalf2x16, [word]) => {
            return convert(Number::from_bits(Scalar::F16, word[0].bits() >> (16 * lane)), scalar);
        }
        (Glsl::Cross, [a, b]) => {
            let term = |i: usize, j: usize| binary(BinaryOp::Multiply, a[i % 3], b[j % 3]);
            return binary(
                BinaryOp::Subtract,
                term(lane + 1, lane + 2)?,
                term(lane + 2, lane + 1)?,
            );
        }
        _ => {
            let argument = |operand: &Numbers| finite(*operand.get(lane)?);
            let arguments: Numbers = operands.iter().map(argument).collect::<Option<_>>()?;
            if !scalar.is_float() {
                return Some(Number::from_integer(scalar, integer_function(op, &arguments)?));
            }
            float_function(op, &arguments.iter().map(|x| x.to_f64()).collect::<SmallVec<[_; 3]>>())?
        }
    };
    finite(Number::from_float(scalar, result))
}

/// One component of the result of a core instruction.
fn core_lane(op: spirv::Op, scalar: Scalar, operands: &[Numbers], lane: usize) -> Option<Number> {
    use spirv::Op::*;
    match (op, operands) {
        (Dot, [a, b]) => dot(a, b),
        (VectorTimesScalar, [a, b]) => binary(BinaryOp::Multiply, a[lane], b[0]),
        (Any, [x]) => Some(Number::bool(x.iter().any(|x| x.is_true()))),
        (All, [x]) => Some(Number::bool(x.iter().all(|x| x.is_true()))),
        (IsNan, [x]) => Some(Number::bool(x[lane].to_f64().is_nan())),
        (IsInf, [x]) => Some(Number::bool(x[lane].to_f64().is_infinite())),
        (BitCount, [x]) => Some(Number::from_bits(scalar, x[lane].bits().count_ones().into())),
        (BitReverse, [x]) => {
            Some(Number::from_bits(scalar, x[lane].bits().reverse_bits() >> (64 - scalar.bits())))
        }
        (BitFieldUExtract | BitFieldSExtract, [x, offset, count]) => {
            let (offset, count) = bit_range(scalar, offset[0], count[0])?;
            let high = x[lane].bits() >> offset << (64 - count);
            let signed = (high as i64 >> (64 - count)) as u64;
            let bits = if op == BitFieldSExtract { signed } else { high >> (64 - count) };
            Some(Number::from_bits(scalar, bits))
        }
        (BitFieldInsert, [x, field, offset, count]) => {
            let (offset, count) = bit_range(scalar, offset[0], count[0])?;
            let mask = u64::MAX >> (64 - count) << offset;
            let bits = x[lane].bits() & !mask | field[lane].bits() << offset & mask;
            Some(Number::from_bits(scalar, bits))
        }
        _ => None,
    }
}

/// The offset and count, if they name some bits of a `scalar`.
fn bit_range(scalar: Scalar, offset: Number, count: Number) -> Option<(u64, u64)> {
    let (offset, count) = (offset.bits(), count.bits());
    (count > 0 && offset.checked_add(count)? <= scalar.bits().into()).then_some((offset, count))
}

impl Folder<'_> {
    pub(super) fn evaluate_binary(
        &mut self,
        op: BinaryOp,
        ty: TypeId,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let (a, b) = (self.numbers(a)?, self.numbers(b)?);
        self.tabulate(ty, |lane| binary(op, a[lane], b[lane]))
    }

    pub(super) fn evaluate_conversion(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (numbers, scalar) = (self.numbers(value)?, ty.component()?);
        self.tabulate(ty, |lane| convert(numbers[lane], scalar))
    }

    /// Lower-numbered components take the lower bits.
    pub(super) fn evaluate_bitcast(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (numbers, scalar) = (self.numbers(value)?, ty.component()?);
        let size = |scalar: Scalar| scalar.bits() as usize / 8;
        let bytes_of = |x: &Number| x.bits().to_le_bytes().into_iter().take(size(x.scalar()));
        let bytes: SmallVec<[u8; 32]> = numbers.iter().flat_map(bytes_of).collect();
        self.tabulate(ty, |lane| {
            let bytes = bytes.chunks(size(scalar)).nth(lane)?;
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Some(Number::from_bits(scalar, bits))
        })
    }

    fn all_numbers(&self, operands: &[Value]) -> Option<SmallVec<[Numbers; 3]>> {
        if !operands.iter().all(|&operand| self.is_literal(operand)) {
            return None;
        }
        operands.iter().map(|&operand| self.numbers(operand)).collect()
    }

    pub(super) fn evaluate_glsl(
        &mut self,
        op: Glsl,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        let (operands, scalar) = (self.all_numbers(operands)?, ty.component()?);
        self.tabulate(ty, |lane| glsl_lane(op, scalar, &operands, lane))
    }

    /// These instructions take no doubles, which only a call on literals gives them.
    pub(super) fn glsl_in_floats(
        &mut self,
        op: Glsl,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        use Glsl::*;
        let is_angular =
            matches!(op, Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Atan2);
        let is_exponential = matches!(op, Sinh | Cosh | Tanh | Pow | Exp | Exp2 | Log | Log2);
        if ty.component() != Some(Scalar::F64) || !(is_angular || is_exponential) {
            return None;
        }
        let narrow = ty.with_component(Scalar::F32);
        let operands: Values =
            operands.iter().map(|&x| self.emit(Op::Convert, narrow, &[x])).collect();
        let result = self.emit(Op::Glsl(op), narrow, &operands);
        Some(self.emit(Op::Convert, ty, &[result]))
    }

    pub(super) fn evaluate_core(
        &mut self,
        op: spirv::Op,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        let (operands, scalar) = (self.all_numbers(operands)?, ty.component()?);
        self.tabulate(ty, |lane| core_lane(op, scalar, &operands, lane))
    }
}
