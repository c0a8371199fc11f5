//! The evaluation of expressions whose operands are constants.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use hlslc_hir::{
    Argument, BinaryOp, ExprId, ExprKind, FunctionId, Intrinsic, LogicalOp, Number, Program,
    Scalar, Shape, TypeId, Types,
};

use super::{Constants, Leaves};
use crate::budget::Budget;
use crate::decl::Classes;
use crate::limits;
use crate::ty::{leaf_count, push_leaves};

/// All that an evaluation reads. It changes nothing but the budget, and reports nothing.
pub struct Evaluator<'e, 'a> {
    pub constants: &'e Constants,
    pub program: &'e Program,
    pub types: &'e Types,
    pub classes: &'e Classes<'a>,
    pub budget: &'e Budget,
}

impl Evaluator<'_, '_> {
    #[inline]
    pub fn evaluate_scalar(&self, expr: ExprId) -> Option<Number> {
        if let ExprKind::Number(number) = self.program[expr].kind {
            return Some(number);
        }
        self.types.value_type(self.program[expr].ty).as_scalar()?;
        self.evaluate(expr)?.first().copied()
    }

    pub fn evaluate(&self, expr: ExprId) -> Option<Leaves> {
        match self.program[expr].kind {
            ExprKind::Local(local) => self.constants.locals.get(&local).cloned(),
            ExprKind::Global(global) => self.constants.globals.get(&global).cloned(),
            ExprKind::Call(function, ref arguments) => {
                self.evaluate_call(function, arguments, self.program[expr].ty)
            }
            _ => self.operate(expr, |operand| self.evaluate(operand)),
        }
    }

    /// The value of an operation that only computes. `value` gives those of its operands, and is
    /// asked in the order in which they run.
    pub fn operate(
        &self,
        expr: ExprId,
        mut value: impl FnMut(ExprId) -> Option<Leaves>,
    ) -> Option<Leaves> {
        let ty = self.program[expr].ty;
        match self.program[expr].kind {
            ExprKind::Number(number) => Some([number].into()),
            ExprKind::Zero => self.fill(ty, iter::repeat(Number::int(0))),
            ExprKind::Splat(scalar) => self.fill(ty, iter::repeat(*value(scalar)?.first()?)),
            ExprKind::Convert(operand) => self.fill(ty, value(operand)?.iter().copied()),
            ExprKind::Flatten(ref parts) => {
                let parts: Vec<Leaves> =
                    parts.iter().map(|&part| value(part)).collect::<Option<_>>()?;
                self.fill(ty, parts.iter().flat_map(|part| part.iter().copied()))
            }
            ExprKind::Truncate(matrix) => {
                let (Shape::Matrix(_, wide), Shape::Matrix(_, narrow)) =
                    (self.program[matrix].ty.shape()?, ty.shape()?)
                else {
                    return None;
                };
                self.fill(
                    ty,
                    value(matrix)?
                        .chunks(wide.into())
                        .flat_map(|row| row[..narrow.into()].iter().copied()),
                )
            }
            ExprKind::Member(base, index) => {
                value(base)?.get(self.member_range(self.program[base].ty, index, ty)).map(Arc::from)
            }
            ExprKind::Swizzle(base, swizzle) => {
                let leaves = value(base)?;
                swizzle
                    .components()
                    .iter()
                    .map(|&index| leaves.get(usize::from(index)).copied())
                    .collect()
            }
            ExprKind::Unary(op, operand) => {
                value(operand)?.iter().map(|number| number.unary(op)).collect()
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (value(left)?, value(right)?);
                iter::zip(&*left, &*right).map(|(left, &right)| left.binary(op, right)).collect()
            }
            ExprKind::Logical(op, left, right) => match (op, value(left)?.first()?.is_true()) {
                (LogicalOp::And, true) | (LogicalOp::Or, false) => value(right),
                (_, decided) => Some([Number::bool(decided)].into()),
            },
            ExprKind::Conditional { condition, then, otherwise } => {
                let is_true = value(condition)?.first()?.is_true();
                value(if is_true { then } else { otherwise })
            }
            ExprKind::Select { condition, then, otherwise } => {
                let (condition, then, otherwise) =
                    (value(condition)?, value(then)?, value(otherwise)?);
                let sides = iter::zip(&*then, &*otherwise);
                Some(
                    iter::zip(&*condition, sides)
                        .map(|(chosen, (&a, &b))| if chosen.is_true() { a } else { b })
                        .collect(),
                )
            }
            ExprKind::Sequence(first, last) => value(first).and_then(|_| value(last)),
            _ => None,
        }
    }

    /// The leaves of a `ty` made of `numbers`, if all its leaves are plain numbers.
    fn fill(&self, ty: TypeId, numbers: impl Iterator<Item = Number>) -> Option<Leaves> {
        if let Some(numeric) = ty.numeric() {
            return Some(
                numbers
                    .take(numeric.shape.count() as usize)
                    .map(|number| number.convert(numeric.scalar))
                    .collect(),
            );
        }
        let count = leaf_count(self.types, self.classes, ty);
        if count > limits::FLAT_SCALARS
            || self.types.has_bit_fields(ty)
            || !self.budget.may_visit_scalars(count * limits::CONSTANT_WEIGHT)
        {
            return None;
        }
        let mut leaves = Vec::new();
        push_leaves(self.types, self.classes, ty, &mut leaves);
        iter::zip(leaves, numbers)
            .map(|(leaf, number)| Some(number.convert(self.types.arithmetic(leaf)?.scalar)))
            .collect()
    }

    /// Where among the leaves of a `whole` lie those of its member `index`, whose type is `ty`.
    pub fn member_range(&self, whole: TypeId, index: u32, ty: TypeId) -> Range<usize> {
        let count = leaf_count(self.types, self.classes, ty) as usize;
        let start = match self.types.as_struct(whole) {
            Some(definition) => definition.fields[..index as usize]
                .iter()
                .map(|field| leaf_count(self.types, self.classes, field.ty) as usize)
                .sum(),
            None => index as usize * count,
        };
        start..start + count
    }

    /// The intrinsics that DXC accepts in constant expressions, and what keeps integer literals
    /// exact.
    fn evaluate_call(
        &self,
        function: FunctionId,
        arguments: &[Argument],
        ty: TypeId,
    ) -> Option<Leaves> {
        let intrinsic = self.program[function].annotations.intrinsic()?;
        let scalar = ty.component()?;
        let is_evaluated = match intrinsic {
            Intrinsic::Min | Intrinsic::Max | Intrinsic::Abs | Intrinsic::Reciprocal => true,
            Intrinsic::Bitcast => scalar.bits() == 32,
            Intrinsic::Clamp | Intrinsic::Mad => scalar == Scalar::LiteralInt,
            _ => false,
        };
        if !is_evaluated {
            return None;
        }
        let operand = |index: usize| match arguments.get(index)? {
            Argument::Value(value) => self.evaluate(*value),
            _ => None,
        };
        let operands: Vec<Leaves> = (0..arguments.len()).map(operand).collect::<Option<_>>()?;
        let lane = |lane: usize| {
            let numbers: Option<Vec<Number>> =
                operands.iter().map(|it| it.get(lane).copied()).collect();
            evaluate_intrinsic(intrinsic, &numbers?, scalar)
        };
        (0..operands.first()?.len()).map(lane).collect()
    }
}

pub fn evaluate_intrinsic(
    intrinsic: Intrinsic,
    operands: &[Number],
    result: Scalar,
) -> Option<Number> {
    use Intrinsic::*;
    match (intrinsic, operands) {
        (Bitcast, &[x]) => {
            (x.scalar().bits() == result.bits()).then(|| Number::from_bits(result, x.bits()))
        }
        _ if operands.iter().any(|x| x.to_f64().is_nan()) => None,
        (Min, &[a, b]) => Some(a.min(b)),
        (Max, &[a, b]) => Some(a.max(b)),
        (Clamp, &[x, low, high]) => Some(x.max(low).min(high)),
        (Mad, &[a, b, addend]) => a.binary(BinaryOp::Multiply, b)?.binary(BinaryOp::Add, addend),
        (Abs, &[x]) => Some(x.abs()),
        (Reciprocal, &[x]) => Number::from_integer(result, 1).binary(BinaryOp::Divide, x),
        _ => None,
    }
}
