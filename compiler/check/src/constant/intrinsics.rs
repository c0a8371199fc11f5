//! The intrinsics that `constexpr` code may call, in terms of the arithmetic that folding uses.

use hlslc_hir::{AttributeKind, BinaryOp, FunctionId, Intrinsic, Number, Program, Scalar, Shape};
use hlslc_ir::MathOp;
use hlslc_ir::arithmetic::{Numbers, binary, convert, math_lane};

use super::Leaves;
use super::evaluate::evaluate_intrinsic;

pub enum Outcome {
    /// The result, and what the `out` parameters get.
    Values(Leaves, Vec<Leaves>),
    Refused(&'static str),
    Unsupported,
}

/// A call's `in` arguments, and the scalar and size of its result.
struct Call<'c> {
    operands: &'c [Leaves],
    scalar: Scalar,
    count: usize,
}

/// `operands` are the arguments of the `in` parameters of the intrinsic `id`.
pub fn evaluate(program: &Program, id: FunctionId, operands: &[Leaves]) -> Outcome {
    use Intrinsic::*;
    let function = &program[id];
    let shape = |index: usize| program[function.parameters[index].local].ty.shape();
    let (Some(intrinsic), Some(first)) =
        (function.annotations.intrinsic(), operands.first().and_then(|it| it.first()))
    else {
        return Outcome::Unsupported;
    };
    let (scalar, count) = function
        .result
        .numeric()
        .map_or((Scalar::U32, operands[0].len()), |it| (it.scalar, it.shape.count() as usize));
    let call = Call { operands, scalar, count };
    let (is_float, is_signed) = (first.scalar().is_float(), first.scalar().is_signed_integer());
    let mut outputs = Vec::new();
    let result = match intrinsic {
        Assert if first.is_true() => Some(Leaves::default()),
        Assert => return Outcome::Refused("this assertion fails"),
        Math => {
            let name = function.annotations.get(AttributeKind::Intrinsic).and_then(|it| it.text(1));
            match name.and_then(|name| name.parse().ok()) {
                Some(MathOp::Distance) => call.distance(),
                Some(MathOp::Reflect) => call.reflect(),
                Some(op @ (MathOp::Sinh | MathOp::Cosh | MathOp::Tanh)) => {
                    call.lanes(|x| hyperbolic(op, x[0]))
                }
                Some(op @ (MathOp::Pow | MathOp::Atan2)) => {
                    call.lanes(|x| with_zeros(op, x[0], x[1]))
                }
                Some(MathOp::FaceForward | MathOp::Refract) | None => return Outcome::Unsupported,
                Some(op) => call.math(op),
            }
        }
        Mad if is_float => call.math(MathOp::Fma),
        Min | Max | Abs | Mad | Bitcast => call.lanes(|x| evaluate_intrinsic(intrinsic, x, scalar)),
        Clamp => {
            call.lanes(|x| evaluate_intrinsic(Clamp, x, scalar).filter(|_| !x[2].is_less(x[1])))
        }
        Saturate => {
            let [zero, one] = [0, 1].map(|it| Number::from_integer(scalar, it));
            call.lanes(|x| evaluate_intrinsic(Clamp, &[x[0], zero, one], scalar))
        }
        Sign => call.lanes(|x| {
            let value = Some(x[0].to_f64()).filter(|it| !it.is_nan())?;
            Some(Number::int(i32::from(value > 0.0) - i32::from(value < 0.0)))
        }),
        Modf => call.math(MathOp::Trunc).and_then(|whole| {
            outputs.push(whole.clone());
            operands[0]
                .iter()
                .zip(&*whole)
                .map(|(&x, &whole)| binary(BinaryOp::Subtract, x, whole))
                .collect()
        }),
        Any => call.math(MathOp::Any),
        All => call.math(MathOp::All),
        And => call.lanes(|x| x[0].binary(BinaryOp::And, x[1])),
        Or => call.lanes(|x| x[0].binary(BinaryOp::Or, x[1])),
        Select => call.lanes(|x| Some(if x[0].is_true() { x[1] } else { x[2] })),
        Multiply => shape(0).zip(shape(1)).and_then(|(left, right)| call.product(left, right)),
        Determinant => determinant(&operands[0], count_of_rows(shape(0))).map(|it| [it].into()),
        Transpose => {
            let rows = count_of_rows(shape(0));
            Some((0..count).map(|at| operands[0][at % rows * (count / rows) + at / rows]).collect())
        }
        CountBits => call.math(MathOp::BitCount),
        ReverseBits => call.math(MathOp::BitReverse),
        FindHighBit => call.math(if is_signed { MathOp::FindSMsb } else { MathOp::FindUMsb }),
        FindLowBit => call.math(MathOp::FindILsb),
        JoinDouble => {
            call.lanes(|x| Some(Number::from_bits(scalar, x[0].bits() | x[1].bits() << 32)))
        }
        SplitDouble => {
            outputs.extend([0, 32].map(|shift| {
                Leaves::from_iter(
                    operands[0].iter().map(|x| Number::from_bits(scalar, x.bits() >> shift)),
                )
            }));
            Some(Leaves::default())
        }
        UnpackHalf => call.lanes(|x| convert(Number::from_bits(Scalar::F16, x[0].bits()), scalar)),
        // Devices round in different ways, so only what a half holds exactly has one answer.
        PackHalf => call.lanes(|x| {
            let half = convert(x[0], Scalar::F16).filter(|half| half.to_f64() == x[0].to_f64())?;
            Some(Number::from_bits(scalar, half.bits()))
        }),
        _ => return Outcome::Unsupported,
    };
    match result {
        Some(result) => Outcome::Values(result, outputs),
        None => Outcome::Refused("devices need not agree on the result for these arguments"),
    }
}

fn count_of_rows(shape: Option<Shape>) -> usize {
    match shape {
        Some(Shape::Matrix(rows, _)) => rows.into(),
        _ => 1,
    }
}

impl Call<'_> {
    fn lanes(&self, lane: impl Fn(&[Number]) -> Option<Number>) -> Option<Leaves> {
        let arguments = |at: usize| Numbers::from_iter(self.operands.iter().map(|it| it[at]));
        (0..self.count).map(|at| lane(&arguments(at))).collect()
    }

    fn math(&self, op: MathOp) -> Option<Leaves> {
        let operands = Vec::from_iter(self.operands.iter().map(|it| Numbers::from_slice(it)));
        (0..self.count).map(|lane| math_lane(op, self.scalar, &operands, lane)).collect()
    }

    fn distance(&self) -> Option<Leaves> {
        let pairs = self.operands[0].iter().zip(&*self.operands[1]);
        let difference =
            pairs.map(|(&a, &b)| binary(BinaryOp::Subtract, a, b)).collect::<Option<_>>()?;
        Call { operands: &[difference], ..*self }.math(MathOp::Length)
    }

    fn reflect(&self) -> Option<Leaves> {
        let dot = Call { count: 1, ..*self }.math(MathOp::Dot)?[0];
        let twice = binary(BinaryOp::Add, dot, dot)?;
        self.lanes(|x| binary(BinaryOp::Subtract, x[0], binary(BinaryOp::Multiply, twice, x[1])?))
    }

    /// `mul` and `dot`. A vector is a row on the left, and a column on the right.
    fn product(&self, left: Shape, right: Shape) -> Option<Leaves> {
        let (x, y) = (&self.operands[0], &self.operands[1]);
        if left == Shape::Scalar || right == Shape::Scalar {
            return (0..self.count)
                .map(|at| binary(BinaryOp::Multiply, x[at % x.len()], y[at % y.len()]))
                .collect();
        }
        let inner = x.len() / count_of_rows(Some(left));
        let columns = y.len() / inner;
        let element = |at: usize| {
            let row = Numbers::from_slice(&x[at / columns * inner..][..inner]);
            let column = y[at % columns..].iter().step_by(columns).copied().collect();
            math_lane(MathOp::Dot, self.scalar, &[row, column], 0)
        };
        (0..self.count).map(element).collect()
    }
}

fn scalar_math(op: MathOp, arguments: &[Number]) -> Option<Number> {
    let operands = Vec::from_iter(arguments.iter().map(|&it| Numbers::from_slice(&[it])));
    math_lane(op, arguments[0].scalar(), &operands, 0)
}

/// `pow` and `atan2`, also for those zeros at which Vulkan defines them.
fn with_zeros(op: MathOp, a: Number, b: Number) -> Option<Number> {
    let value = match (a.to_f64(), b.to_f64()) {
        (0.0, b) if b > 0.0 => 0.0,
        (a, 0.0) if op == MathOp::Atan2 && a.is_normal() => std::f64::consts::FRAC_PI_2.copysign(a),
        _ => return scalar_math(op, &[a, b]),
    };
    Some(Number::from_float(a.scalar(), value))
}

/// From `exp`, as Vulkan defines their precision.
fn hyperbolic(op: MathOp, x: Number) -> Option<Number> {
    let power = scalar_math(MathOp::Exp, &[x.convert(Scalar::F64)])?.to_f64();
    let (sinh, cosh) = ((power - power.recip()) / 2.0, (power + power.recip()) / 2.0);
    let value = match op {
        MathOp::Sinh => sinh,
        MathOp::Cosh => cosh,
        _ => sinh / cosh,
    };
    Some(Number::from_float(x.scalar(), value)).filter(|it| it.to_f64().is_finite())
}

/// By expansion along the first row.
fn determinant(matrix: &[Number], size: usize) -> Option<Number> {
    if size == 1 {
        return Some(matrix[0]);
    }
    let mut terms = (0..size).map(|column| {
        let rest = (size..size * size).filter(|at| at % size != column).map(|at| matrix[at]);
        binary(BinaryOp::Multiply, matrix[column], determinant(&Vec::from_iter(rest), size - 1)?)
    });
    let first = terms.next()??;
    let signs = [BinaryOp::Subtract, BinaryOp::Add].into_iter().cycle();
    terms.zip(signs).try_fold(first, |sum, (term, sign)| binary(sign, sum, term?))
}
