//! Identities of operators, conversions and selects.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId, UnaryOp};
use hlslc_ir::{Flags, MathOp, Op, Value, Values};

use super::Folder;

const SCALE: Op = Op::Math(MathOp::VectorTimesScalar);

/// The operator that gives the same result with its operands exchanged.
fn mirrored(op: BinaryOp) -> Option<BinaryOp> {
    use BinaryOp::*;
    Some(match op {
        Add | Multiply | And | Or | Xor | Equal | NotEqual => op,
        Less => Greater,
        LessEqual => GreaterEqual,
        Greater => Less,
        GreaterEqual => LessEqual,
        _ => return None,
    })
}

/// The comparison that holds exactly when `op` does not. With NaNs, an ordering has none.
fn negated(op: BinaryOp, scalar: Scalar) -> Option<BinaryOp> {
    use BinaryOp::*;
    Some(match op {
        Equal => NotEqual,
        NotEqual => Equal,
        _ if scalar.is_float() => return None,
        Less => GreaterEqual,
        LessEqual => Greater,
        Greater => LessEqual,
        GreaterEqual => Less,
        _ => return None,
    })
}

impl Folder<'_> {
    fn binary(&mut self, op: BinaryOp, ty: TypeId, a: Value, b: Value) -> Value {
        self.emit(Op::Binary(op), ty, &[a, b])
    }

    fn not(&mut self, value: Value) -> Value {
        self.emit(Op::Unary(UnaryOp::Not), self.ty(value), &[value])
    }

    /// The operand of `value`, if that is an `op`.
    fn under(&self, op: Op, value: Value) -> Option<Value> {
        (self.op(value) == op).then(|| self.operand(value, 0))
    }

    pub(super) fn simplify_unary(&mut self, op: UnaryOp, ty: TypeId, x: Value) -> Option<Value> {
        if let Some(numbers) = self.numbers(x) {
            return self.tabulate(ty, |lane| numbers[lane].unary(op));
        }
        if let (UnaryOp::Not, Op::Binary(comparison)) = (op, self.op(x)) {
            let (a, b) = (self.operand(x, 0), self.operand(x, 1));
            let opposite = negated(comparison, self.ty(a).component()?)?;
            return Some(self.binary(opposite, ty, a, b));
        }
        self.under(Op::Unary(op), x)
    }

    pub(super) fn simplify_binary(
        &mut self,
        op: BinaryOp,
        ty: TypeId,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        match (self.is_literal(a), self.is_literal(b)) {
            (true, true) => return self.evaluate_binary(op, ty, a, b),
            (true, false) if let Some(op) = mirrored(op) => return Some(self.binary(op, ty, b, a)),
            _ => {}
        }
        if self.ty(a).component()?.is_float() {
            self.simplify_float(op, ty, a, b)
        } else {
            self.simplify_integer(op, ty, a, b)
        }
    }

    fn simplify_float(&mut self, op: BinaryOp, ty: TypeId, a: Value, b: Value) -> Option<Value> {
        use BinaryOp::*;
        const NEGATE: Op = Op::Unary(UnaryOp::Negate);
        let constant = self.uniform_number(b).map(Number::to_f64);
        let keeps = |zero: f64| {
            self.assumptions.ignores_zero_sign && !self.flags.contains(Flags::PRECISE)
                || zero.is_sign_negative() == (op == Add)
        };
        match (op, constant) {
            (Multiply | Divide, Some(1.0)) => Some(a),
            (Multiply | Divide, Some(-1.0)) => Some(self.emit(NEGATE, ty, &[a])),
            (Add | Subtract, Some(zero)) if zero == 0.0 && keeps(zero) => Some(a),
            (Add | Subtract, _) if let Some(b) = self.under(NEGATE, b) => {
                Some(self.binary(if op == Add { Subtract } else { Add }, ty, a, b))
            }
            (Add, _) if let Some(a) = self.under(NEGATE, a) => {
                Some(self.binary(Subtract, ty, b, a))
            }
            (Multiply, _) if ty.is_vector() => [(a, b), (b, a)].into_iter().find_map(|(v, s)| {
                let scalar = self.splatted(s)?;
                Some(self.emit(SCALE, ty, &[v, scalar]))
            }),
            _ => None,
        }
    }

    /// Of integers or `bool`s.
    fn simplify_integer(&mut self, op: BinaryOp, ty: TypeId, a: Value, b: Value) -> Option<Value> {
        use BinaryOp::*;
        if a == b {
            return match op {
                And | Or => Some(a),
                Subtract | Xor | NotEqual | Less | Greater => Some(self.zero(ty)),
                Equal | LessEqual | GreaterEqual => self.tabulate(ty, |_| Some(Number::bool(true))),
                _ => None,
            };
        }
        if let And | Or | Xor = op
            && let (Some(a), Some(b)) = (self.widened_truth(a), self.widened_truth(b))
        {
            let truth = self.binary(if op == Xor { NotEqual } else { op }, self.ty(a), a, b);
            return Some(self.emit(Op::Convert, ty, &[truth]));
        }
        let Some(constant) = self.uniform_number(b) else {
            let is_zero = self.uniform_number(a).is_some_and(|number| number.bits() == 0);
            return (is_zero && op.is_shift()).then_some(a);
        };
        let scalar = constant.scalar();
        let is_all_ones = constant == Number::from_bits(scalar, u64::MAX);
        match (op, constant.bits()) {
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, 0) => Some(a),
            (Multiply | Divide, 1) => Some(a),
            (Multiply | And, 0) => Some(b),
            (Remainder, 1) => Some(self.zero(ty)),
            (And, mask) if self.possible_bits(a, scalar) & !mask == 0 => Some(a),
            (Or, _) if is_all_ones => Some(b),
            (Less, 0) if scalar.is_unsigned_integer() => Some(self.zero(ty)),
            (GreaterEqual, 0) if scalar.is_unsigned_integer() => {
                self.tabulate(ty, |_| Some(Number::bool(true)))
            }
            (Equal | NotEqual, bits @ (0 | 1)) => {
                let truth = self.under(Op::Convert, a).filter(|&it| self.ty(it) == ty).unwrap_or(a);
                let is_kept = (op == Equal) == (bits == 1);
                (self.ty(truth) == ty).then(|| if is_kept { truth } else { self.not(truth) })
            }
            _ => self.merge_constants(op, ty, a, b),
        }
    }

    /// The `bool`s that `value` is converted from.
    fn widened_truth(&self, value: Value) -> Option<Value> {
        self.under(Op::Convert, value).filter(|&it| self.ty(it).component() == Some(Scalar::Bool))
    }

    /// The bits that may be set in any component of an integer or `bool`.
    fn possible_bits(&self, value: Value, scalar: Scalar) -> u64 {
        let (inst, all) = (&self.function[value], Number::from_bits(scalar, u64::MAX).bits());
        let last = inst.operands.last().and_then(|&operand| self.uniform_number(operand));
        match (inst.op, last.map(Number::bits)) {
            (Op::Binary(BinaryOp::ShiftRight), Some(amount)) if scalar.is_unsigned_integer() => {
                all >> amount.min(63)
            }
            (Op::Math(MathOp::UMin | MathOp::UClamp), Some(most)) => {
                u64::MAX >> (most | 1).leading_zeros()
            }
            _ if self.widened_truth(value).is_some() => 1,
            _ => all,
        }
    }

    /// `(x op c) op d` as `x op (c op d)`, for integers.
    fn merge_constants(&mut self, op: BinaryOp, ty: TypeId, a: Value, d: Value) -> Option<Value> {
        use BinaryOp::*;
        let Op::Binary(inner) = self.op(a) else { return None };
        let merging = match (inner, op) {
            (Add | Subtract, Add | Subtract) if inner == op => Add,
            (Add | Subtract, Add | Subtract) => Subtract,
            (Multiply | And | Or | Xor, _) if inner == op => op,
            _ => return None,
        };
        let merged = self.evaluate_binary(merging, ty, self.operand(a, 1), d)?;
        Some(self.binary(inner, ty, self.operand(a, 0), merged))
    }

    pub(super) fn simplify_conversion(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (from, to) = (self.ty(value).component()?, ty.component()?);
        if from == to || from.is_integer() && to.is_integer() && from.bits() == to.bits() {
            return Some(self.emit(Op::Bitcast, ty, &[value]));
        }
        match self.op(value) {
            // Widening still fixes the upper bits, which a shader may combine with others.
            Op::Undefined
                if to.is_integer() && (from == Scalar::Bool || to.bits() > from.bits()) =>
            {
                Some(self.zero(ty))
            }
            Op::Undefined => Some(self.undefined(ty)),
            Op::Convert => {
                let source = self.operand(value, 0);
                let original = self.ty(source).component()?;
                // The first conversion lost nothing, and the second one means the same of its source.
                let is_lossless = original == Scalar::Bool
                    || original.is_float() && from.is_float() && from.bits() > original.bits();
                is_lossless.then(|| self.emit(Op::Convert, ty, &[source]))
            }
            _ => self.evaluate_conversion(ty, value),
        }
    }

    pub(super) fn simplify_bitcast(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        match self.op(value) {
            _ if self.ty(value) == ty => Some(value),
            // A resource keeps its own type, which says how its elements lie in memory.
            _ if self.module.types.is_resource(ty) => Some(value),
            Op::Undefined => Some(self.undefined(ty)),
            Op::Zero if ty.numeric().is_some() => Some(self.zero(ty)),
            Op::Bitcast => {
                let source = self.operand(value, 0);
                // A pointer can be cast to few types.
                let is_castable = self.ty(source) == ty
                    || ty.numeric().is_some() && self.ty(source).numeric().is_some();
                is_castable.then(|| self.emit(Op::Bitcast, ty, &[source]))
            }
            _ => self.evaluate_bitcast(ty, value),
        }
    }

    pub(super) fn simplify_select(
        &mut self,
        ty: TypeId,
        condition: Value,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        if let Some(truth) = self.uniform_number(condition) {
            return Some(if truth.is_true() { a } else { b });
        }
        if a == b || self.op(b) == Op::Undefined {
            return Some(a);
        }
        if self.op(a) == Op::Undefined {
            return Some(b);
        }
        if let Some(truths) = self.numbers(condition) {
            if ty.is_long_vector() {
                let pick = |(lane, truth): (u32, &Number)| {
                    self.extract(if truth.is_true() { a } else { b }, lane)
                };
                let components: Values = (0..).zip(&truths).map(pick).collect();
                return Some(self.construct(ty, &components));
            }
            let width = truths.len() as u8;
            let pick = |(lane, truth): (u8, &Number)| lane + width * u8::from(!truth.is_true());
            return Some(self.emit(
                Op::Shuffle((0..).zip(&truths).map(pick).collect()),
                ty,
                &[a, b],
            ));
        }
        if let Some(opposite) = self.under(Op::Unary(UnaryOp::Not), condition) {
            return Some(self.emit(Op::Select, ty, &[opposite, b, a]));
        }
        if self.ty(condition) != ty {
            return self.select_members(condition, a, b);
        }
        let truth = |value, own| match self.uniform_number(value) {
            _ if value == condition => Some(own),
            number => number.map(Number::is_true),
        };
        match (truth(a, true), truth(b, false)) {
            (Some(true), Some(false)) => Some(condition),
            (Some(false), Some(true)) => Some(self.not(condition)),
            (Some(true), _) => Some(self.binary(BinaryOp::Or, ty, condition, b)),
            (_, Some(false)) => Some(self.binary(BinaryOp::And, ty, condition, a)),
            _ => None,
        }
    }

    pub(super) fn simplify_math(
        &mut self,
        op: MathOp,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        match (op, operands) {
            (MathOp::Transpose, &[matrix]) => self.under(Op::Math(op), matrix),
            (MathOp::VectorTimesScalar | MathOp::MatrixTimesScalar, &[scaled, factor])
                if self.function.number(factor).is_some_and(|factor| factor.to_f64() == 1.0) =>
            {
                Some(scaled)
            }
            (MathOp::Any | MathOp::All, &[vector]) if self.ty(vector).is_vector() => {
                self.splatted(vector)
            }
            _ => None,
        }
        .or_else(|| self.evaluate_math(op, ty, operands))
        .or_else(|| self.in_floats(op, ty, operands))
    }
}
