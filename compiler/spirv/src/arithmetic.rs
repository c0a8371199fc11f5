//! Operators and conversions.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId, UnaryOp};
use spirv::Op;

use crate::emitter::{Emitter, UINT2};
use crate::writer::Id;

pub(crate) fn unary_opcode(op: UnaryOp, scalar: Scalar) -> Op {
    match op {
        UnaryOp::Negate if scalar.is_float() => Op::FNegate,
        UnaryOp::Negate => Op::SNegate,
        UnaryOp::Not if scalar == Scalar::Bool => Op::LogicalNot,
        UnaryOp::Not => Op::Not,
    }
}

pub(crate) fn binary_opcode(op: BinaryOp, scalar: Scalar) -> Op {
    use Op::*;
    let [float, signed, unsigned] = match (op, scalar) {
        (BinaryOp::And, Scalar::Bool) => return LogicalAnd,
        (BinaryOp::Or, Scalar::Bool) => return LogicalOr,
        (BinaryOp::Xor | BinaryOp::NotEqual, Scalar::Bool) => return LogicalNotEqual,
        (BinaryOp::Equal, Scalar::Bool) => return LogicalEqual,
        (BinaryOp::And, _) => return BitwiseAnd,
        (BinaryOp::Or, _) => return BitwiseOr,
        (BinaryOp::Xor, _) => return BitwiseXor,
        (BinaryOp::ShiftLeft, _) => return ShiftLeftLogical,
        (BinaryOp::ShiftRight, _) if scalar.is_signed_integer() => return ShiftRightArithmetic,
        (BinaryOp::ShiftRight, _) => return ShiftRightLogical,
        (BinaryOp::Add, _) => [FAdd, IAdd, IAdd],
        (BinaryOp::Subtract, _) => [FSub, ISub, ISub],
        (BinaryOp::Multiply, _) => [FMul, IMul, IMul],
        (BinaryOp::Divide, _) => [FDiv, SDiv, UDiv],
        (BinaryOp::Remainder, _) => [FRem, SRem, UMod],
        (BinaryOp::Equal, _) => [FOrdEqual, IEqual, IEqual],
        (BinaryOp::NotEqual, _) => [FUnordNotEqual, INotEqual, INotEqual],
        (BinaryOp::Less, _) => [FOrdLessThan, SLessThan, ULessThan],
        (BinaryOp::LessEqual, _) => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual],
        (BinaryOp::Greater, _) => [FOrdGreaterThan, SGreaterThan, UGreaterThan],
        (BinaryOp::GreaterEqual, _) => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual],
    };
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed_integer() => signed,
        _ => unsigned,
    }
}

/// Whether `NoContraction` means anything on it.
pub(crate) fn is_float_arithmetic(op: Op) -> bool {
    use Op::*;
    matches!(op, FNegate | FAdd | FSub | FMul | FDiv | FRem | FMod | Dot | OuterProduct)
        || matches!(op, VectorTimesScalar | VectorTimesMatrix)
        || matches!(op, MatrixTimesScalar | MatrixTimesVector | MatrixTimesMatrix)
}

pub(crate) fn scalar_of(ty: TypeId) -> Scalar {
    ty.component().expect("the operand is numeric").stored()
}

impl Emitter<'_, '_> {
    /// Vulkan leaves `OpSRem` of a negative number undefined, and NVIDIA's driver gives another value.
    pub fn signed_remainder(&mut self, a: Id, b: Id, ty: TypeId) -> Id {
        let ty = self.ty(ty);
        let quotient = self.pure(Op::SDiv, ty, &[a, b]);
        let whole = self.pure(Op::IMul, ty, &[quotient, b]);
        self.pure(Op::ISub, ty, &[a, whole])
    }

    /// Converts each component of `value`, a scalar or vector of type `from`.
    pub fn convert(&mut self, value: Id, from: TypeId, target: Scalar) -> Id {
        let (source, to) = (scalar_of(from), from.with_component(target));
        if source == target {
            return value;
        }
        if let Some(number) = self.globals.number_of(value) {
            return self.globals.number(number.convert(target));
        }
        let ty = self.ty(to);
        let op = match (source, target) {
            (Scalar::Bool, _) => {
                let (one, zero) = (self.globals.splat(to, 1), self.globals.splat(to, 0));
                return self.pure(Op::Select, ty, &[value, one, zero]);
            }
            (_, Scalar::Bool) => {
                let zero = self.globals.splat(from, 0);
                return self.pure(binary_opcode(BinaryOp::NotEqual, source), ty, &[value, zero]);
            }
            _ if source.is_float() && target.is_float() => Op::FConvert,
            _ if source.is_float() && target.is_signed_integer() => Op::ConvertFToS,
            _ if source.is_float() => Op::ConvertFToU,
            _ if target.is_float() && source.is_signed_integer() => Op::ConvertSToF,
            _ if target.is_float() => Op::ConvertUToF,
            _ if source.bits() == target.bits() => Op::Bitcast,
            // Truncation is the same either way, and only `OpSConvert` may give a signed result.
            _ if source.is_signed_integer() || source.bits() > target.bits() => Op::SConvert,
            _ if target.is_unsigned_integer() => Op::UConvert,
            _ => {
                let unsigned = Scalar::integer(target.bits(), false);
                let wide = self.convert(value, from, unsigned);
                return self.convert(wide, from.with_component(unsigned), target);
            }
        };
        self.pure(op, ty, &[value])
    }

    /// The same bits as a `to`. Each type is a scalar, a vector or a buffer pointer.
    pub fn bitcast(&mut self, value: Id, from: TypeId, to: TypeId) -> Id {
        let ty = self.ty(to);
        if self.ty(from) == ty {
            return value;
        }
        if let (Some(number), Some(scalar)) = (self.globals.number_of(value), to.as_scalar()) {
            return self.globals.number(Number::from_bits(scalar, number.bits()));
        }
        let op = match (from.numeric().is_some(), to.numeric().is_some()) {
            (false, true) if scalar_of(to).is_integer() && to.as_scalar().is_some() => {
                Op::ConvertPtrToU
            }
            (true, false) if scalar_of(from).is_integer() && from.as_scalar().is_some() => {
                Op::ConvertUToPtr
            }
            (false, false) => return self.retype_pointer(value, ty),
            (false, true) | (true, false) if from != UINT2 && to != UINT2 => {
                let words = self.bitcast(value, from, UINT2);
                return self.bitcast(words, UINT2, to);
            }
            _ => Op::Bitcast,
        };
        self.pure(op, ty, &[value])
    }

    /// A buffer pointer as one of type `ty`. It goes through two words, since NVIDIA's driver crashes on
    /// a direct cast between pointers to `int` and to `uint`.
    pub fn retype_pointer(&mut self, pointer: Id, ty: Id) -> Id {
        let pair = self.ty(UINT2);
        let words = self.pure(Op::Bitcast, pair, &[pointer]);
        self.pure(Op::Bitcast, ty, &[words])
    }
}
