//! Assignments, compound assignments, `++` and `--`.

use hlslc_ast as ast;
use hlslc_hir::{ExprId, ExprKind, Modifiers, Number, Numeric, Scalar, Shape, TypeId};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

impl<'a> Checker<'a, '_> {
    pub(super) fn assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        op_span: Span,
        target: &ast::Expr<'a>,
        value: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        self.count_write();
        let mut effects = Vec::new();
        let target = self.expr(target).and_then(|target| self.writable(target, &mut effects));
        let result = match (op, target) {
            (None, Ok(target)) => {
                let ty = self.type_of(target);
                self.require_sized(ty, op_span, "be assigned")?;
                let value = self.assigned(target, op_span, value)?;
                if self.is_declared_coherent(target) {
                    self.make_coherent(value);
                }
                self.add(ExprKind::Assign { target, value }, ty, span)
            }
            (None, Err(reported)) => {
                self.check_for_errors(&[value]);
                return Err(reported);
            }
            (Some(op), _) => {
                let operand = self.expr(value).and_then(|it| self.arithmetic_operand(it))?;
                self.update(op, target?, operand, false, op_span, span)?
            }
        };
        Ok(self.after_effects(effects, result))
    }

    /// `written`, as the `=` at `op_span` stores it in `target`.
    fn assigned(
        &mut self,
        target: ExprId,
        op_span: Span,
        written: &ast::Expr<'a>,
    ) -> Checked<ExprId> {
        let ty = self.type_of(target);
        if matches!(written.kind, ast::ExprKind::List(_)) {
            return self.initializer(written, ty);
        }
        let value = self.expr(written)?;
        if ty.numeric().is_none()
            && let Some(modifiers) = self.modifiers_of_resource(target)
        {
            self.warn_of_coherence(written, value, modifiers, op_span);
        }
        self.warn_of_bit_field_overflow(target, value, op_span);
        self.convert_after(op_span, value, ty)
    }

    pub(super) fn increment(
        &mut self,
        op: ast::UnaryOp,
        target: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        use ast::UnaryOp::*;
        let ty = self.type_of(target);
        if ty.component().is_none_or(|scalar| scalar == Scalar::Bool)
            && self.types.as_pointer(ty).is_none()
        {
            return self.invalid_operand(op, ty, span);
        }
        self.count_write();
        let mut effects = Vec::new();
        let target = self.writable(target, &mut effects)?;
        let one = self.add_number(Number::from_integer(Scalar::LiteralInt, 1), span);
        let step =
            if matches!(op, PreInc | PostInc) { ast::BinaryOp::Add } else { ast::BinaryOp::Sub };
        let result = self.update(step, target, one, matches!(op, PostInc | PostDec), span, span)?;
        Ok(self.after_effects(effects, result))
    }

    fn writable(&mut self, target: ExprId, effects: &mut Vec<ExprId>) -> Checked<ExprId> {
        let target = self.as_place(target, effects);
        self.note_write(target);
        match self.read_only_reason(target) {
            Some(reason) => self.error(
                &codes::NOT_ASSIGNABLE,
                self.span_of(target),
                format!("cannot assign to {reason}"),
            ),
            None => Ok(target),
        }
    }

    fn is_declared_coherent(&self, place: ExprId) -> bool {
        match self.program[place].kind {
            _ if self.declared_modifiers(place).contains(Modifiers::GLOBALLYCOHERENT) => true,
            ExprKind::Member(whole, _) | ExprKind::Element(whole, _) => {
                self.is_declared_coherent(whole)
            }
            _ => false,
        }
    }

    fn update(
        &mut self,
        op: ast::BinaryOp,
        target: ExprId,
        operand: ExprId,
        yields_old: bool,
        op_span: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.type_of(target);
        let current = self.add(ExprKind::Current, ty, self.span_of(target));
        let (operand, value) = match op {
            ast::BinaryOp::Add | ast::BinaryOp::Sub if self.types.as_pointer(ty).is_some() => {
                let count = self.step_count(operand)?;
                let (count, placeholder) = self.hold_operand(count);
                (count, self.step_in_place(current, placeholder, op == ast::BinaryOp::Sub, span)?)
            }
            _ => {
                let (binary, common) =
                    self.operation_type(op, ty, self.type_of(operand), op_span)?;
                // The target never shrinks to the operand's shape.
                let common = Numeric::new(common.scalar, ty.shape().unwrap_or(Shape::Scalar));
                if !binary.is_shift() {
                    self.warn_of_conversion(operand, common.id(), self.span_of(operand));
                }
                let operand = self.cast_operand(operand, common.id())?;
                if let Some(own) = ty.numeric().filter(|own| own.scalar != common.scalar) {
                    self.warn_of_narrowing(operand, common, own, self.span_of(operand));
                }
                if ty.component() == Some(Scalar::Bool) && !binary.is_bitwise() {
                    self.extension(op_span, "arithmetic that assigns to a `bool`");
                }
                let (operand, placeholder) = self.hold_operand(operand);
                let current = self.convert_arithmetic(current, common.id(), self.span_of(current));
                let result = self.binary(binary, current, placeholder, span);
                (operand, self.convert_arithmetic(result, ty, span))
            }
        };
        Ok(self.add(ExprKind::Update { target, operand, value, yields_old }, ty, span))
    }

    fn cast_operand(&mut self, operand: ExprId, to: TypeId) -> Checked<ExprId> {
        let ty = self.type_of(operand);
        let own = match self.number_of(operand) {
            Some(enumerator) if ty.numeric().is_none() => TypeId::scalar(enumerator.scalar()),
            _ => self.arithmetic(ty).map_or(to, Numeric::id),
        };
        let operand = self.convert_arithmetic(operand, own, self.span_of(operand));
        self.convert_silently(operand, to)
    }

    /// What an update evaluates first, if anything, and what stands for it in the new value.
    fn hold_operand(&mut self, operand: ExprId) -> (Option<ExprId>, ExprId) {
        match self.evaluate_scalar(operand) {
            Some(_) => (None, operand),
            None => (
                Some(operand),
                self.add(ExprKind::Operand, self.type_of(operand), self.span_of(operand)),
            ),
        }
    }
}
