//! `condition ? then : otherwise`.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Number, Numeric, Pointer, Scalar, Type, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::conversion::common_shape;
use crate::report::Checked;
use crate::ty::common_scalar;

impl<'a> Checker<'a, '_> {
    pub(super) fn conditional(
        &mut self,
        written: &ast::Expr<'a>,
        has_parentheses: bool,
        then: &ast::Expr<'a>,
        otherwise: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let condition = self.expr(written);
        let known =
            condition.ok().and_then(|condition| self.number_of(condition)).map(Number::is_true);
        let then = self.skippable(then, known == Some(false));
        let otherwise = self.skippable(otherwise, known == Some(true));
        let (condition, then, otherwise) = (condition?, then?, otherwise?);
        self.warn_of_arithmetic_condition(written, has_parentheses, condition);
        let ty = self.meeting_type(self.type_of(then), self.type_of(otherwise), span)?;
        if self.version() < HlslVersion::V2021
            && let (Some(result), Some(tested)) =
                (ty.numeric(), self.arithmetic(self.type_of(condition)))
        {
            return self.select(condition, tested, [then, otherwise], result, span);
        }
        let condition = self.condition(condition)?;
        let mut converted =
            |side: ExprId| if self.type_of(side) == ty { Ok(side) } else { self.convert(side, ty) };
        let (then, otherwise) = (converted(then)?, converted(otherwise)?);
        let chosen = known.and_then(|known| self.number_of(if known { then } else { otherwise }));
        Ok(self.add(
            chosen.map_or(ExprKind::Conditional { condition, then, otherwise }, ExprKind::Number),
            ty,
            span,
        ))
    }

    /// One of two pointers, under the weaker of their promises.
    pub fn choose_between(
        &mut self,
        condition: ExprId,
        sides: [ExprId; 2],
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.meeting_type(self.type_of(sides[0]), self.type_of(sides[1]), span)?;
        let (then, otherwise) = (self.convert(sides[0], ty)?, self.convert(sides[1], ty)?);
        Ok(self.add(ExprKind::Conditional { condition, then, otherwise }, ty, span))
    }

    /// Before HLSL 2021 both sides are evaluated, and the condition chooses component by component.
    fn select(
        &mut self,
        condition: ExprId,
        tested: Numeric,
        sides: [ExprId; 2],
        mut result: Numeric,
        span: Span,
    ) -> Checked<ExprId> {
        if result.shape.count() == 1 {
            result.shape = tested.shape;
        } else if tested.shape.count() > 1 && tested.shape != result.shape {
            let message = format!("`{tested}` cannot choose between values of type `{result}`");
            return self.error(&codes::INVALID_OPERANDS, span, message);
        }
        let condition = self.as_operand_of(condition, Numeric::new(Scalar::Bool, result.shape));
        let [then, otherwise] = sides.map(|side| self.as_operand_of(side, result));
        let select = self.add(ExprKind::Select { condition, then, otherwise }, result.id(), span);
        let is_constant =
            [condition, then, otherwise].iter().all(|&part| self.number_of(part).is_some());
        Ok(self
            .evaluate_scalar(select)
            .filter(|_| is_constant)
            .map_or(select, |number| self.add_number(number, span)))
    }

    /// The type to which both sides convert.
    fn meeting_type(&mut self, a: TypeId, b: TypeId, span: Span) -> Checked<TypeId> {
        let found = match (self.types.get(a), self.types.get(b)) {
            _ if self.types.same(a, b) => {
                if !self.types.is_resource(a) {
                    self.require_sized(a, span, "be copied")?;
                }
                Some(a)
            }
            (Type::Pointer(a), Type::Pointer(b)) if a.pointee == b.pointee => {
                Some(self.weaker_pointer(a, b, span)?)
            }
            (Type::Object(a_object), Type::Object(b_object))
                if !a_object.kind.is_resource() && !b_object.kind.is_resource() =>
            {
                use hlslc_hir::ObjectKind::HeapSlot;
                matches!((a_object.kind, b_object.kind), (HeapSlot(_), HeapSlot(_))).then_some(a)
            }
            _ => match self.arithmetic(a).zip(self.arithmetic(b)) {
                Some((first, second)) => common_shape(first.shape, second.shape)
                    .zip(self.mixing_scalars(a, b))
                    .map(|(shape, (a, b))| Numeric::new(common_scalar(a, b), shape).id()),
                None => [(a, b), (b, a)]
                    .into_iter()
                    .find(|&(from, to)| self.conversion(from, to, false).is_some())
                    .map(|(_, to)| to),
            },
        };
        if let Some(ty) = found {
            return Ok(ty);
        }
        let (a, b) = (self.types.name(a), self.types.name(b));
        let message = format!("the sides of `?:` have no common type: `{a}` and `{b}`");
        self.error(&codes::TYPE_MISMATCH, span, message)
    }

    fn weaker_pointer(&mut self, a: Pointer, b: Pointer, span: Span) -> Checked<TypeId> {
        let is_first_weaker =
            a.alignment == b.alignment || self.promise(a, span)? <= self.promise(b, span)?;
        Ok(self.types.intern(Type::Pointer(Pointer {
            is_const: a.is_const || b.is_const,
            is_coherent: a.is_coherent || b.is_coherent,
            is_volatile: a.is_volatile || b.is_volatile,
            ..if is_first_weaker { a } else { b }
        })))
    }
}
