//! Expressions.

mod assign;
mod conditional;
mod index;
mod initializer;
mod literal;
mod member;
mod name;
mod operator;
mod place;
mod swizzle;

use hlslc_ast::{self as ast, TypeOrExpr};
use hlslc_hir::{ExprId, ExprKind, Number, Type, TypeId};
use hlslc_source::Span;

pub use operator::binary_op;

use crate::budget::Construct;
use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::Checked;
use crate::ty::default_literal_type;

impl<'a> Checker<'a, '_> {
    pub fn expr(&mut self, expr: &ast::Expr<'a>) -> Checked<ExprId> {
        let span = expr.span;
        self.count(Construct::Expression);
        match expr.kind {
            ast::ExprKind::Literal(literal) => Ok(self.literal(literal, span)),
            ast::ExprKind::String(text) => {
                Ok(self.add(ExprKind::String(text.into()), TypeId::STRING, span))
            }
            ast::ExprKind::Name(ref path) => self.name_expr(path),
            ast::ExprKind::This => self.this_expr(span),
            ast::ExprKind::Unary { op, operand } => {
                let operand = self.expr(operand)?;
                let result = self.unary(op, operand, span)?;
                if matches!(op, ast::UnaryOp::Plus | ast::UnaryOp::Neg) {
                    self.note_sign(operand, result);
                }
                Ok(result)
            }
            ast::ExprKind::Binary { op, op_span, left, right, .. } => {
                self.written_binary(expr, op, op_span, [left, right])
            }
            ast::ExprKind::Assign { op, op_span, target, value } => {
                self.assignment(op, op_span, target, value, span)
            }
            ast::ExprKind::Conditional { condition, then, otherwise, has_parentheses } => {
                self.conditional(condition, has_parentheses, then, otherwise, span)
            }
            ast::ExprKind::Comma { left, right } => self.comma(left, right, span),
            ast::ExprKind::Call { callee, args } => self.call(callee, args, span),
            ast::ExprKind::Construct { ty, args } => {
                let ty = self.resolve_type(ty).inspect_err(|_| self.check_for_errors(args))?.ty;
                let args = self.expand(args)?;
                self.construct(ty, args, span)
            }
            ast::ExprKind::Cast { ty, operand } => self.written_cast(ty, operand, span),
            ast::ExprKind::Index { base, index } => self.index(base, index, span),
            ast::ExprKind::Member { base, ref name } => {
                let base = self.object_of(base, name)?;
                self.member(base, name, span)
            }
            ast::ExprKind::SizeOf(operand) => self.size_of(operand, span),
            ast::ExprKind::AlignOf(ty) => self.align_of(ty, span),
            ast::ExprKind::OffsetOf { ty, member } => self.offset_of(ty, member, span),
            ast::ExprKind::List(_) => {
                self.error(&codes::TYPE_MISMATCH, span, "a brace list has no type here")
            }
            ast::ExprKind::Expansion(_) => self.misplaced_expansion(span),
            ast::ExprKind::PackSize(name) => self.pack_size(name, span),
            ast::ExprKind::Error => self.follow_on_error(),
        }
    }

    fn written_cast(
        &mut self,
        ty: &ast::Type<'a>,
        operand: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let target = self.resolve_type(ty).inspect_err(|_| self.check_for_errors(&[operand]))?;
        if matches!(operand.kind, ast::ExprKind::List(_)) {
            return self.initializer(operand, target.ty);
        }
        self.warn_of_comma(operand);
        let operand = self.expr(operand)?;
        let result = self.cast(operand, target.ty, span)?;
        if target.is_coherent {
            self.make_coherent(result);
        }
        Ok(result)
    }

    fn size_of(&mut self, operand: TypeOrExpr<'a>, span: Span) -> Checked<ExprId> {
        let ty = match operand {
            TypeOrExpr::Type(written) => self.resolve_type(written)?.ty,
            TypeOrExpr::Expr(written) => match self.as_type_name(written)? {
                Some(named) => named.ty,
                None => {
                    let ty = self.unevaluated(written).map(|expr| self.type_of(expr))?;
                    // A call on literals has the size of an `int` or a `float`, unlike a bare
                    // literal.
                    let is_call = |kind: &ast::ExprKind| matches!(kind, ast::ExprKind::Call { .. });
                    if literal::has_operand(written, &is_call) {
                        default_literal_type(ty)
                    } else {
                        ty
                    }
                }
            },
        };
        self.require_complete(ty, span)?;
        self.require_sized(ty, span, "be measured")?;
        let is_literal =
            matches!(self.types.get(ty), Type::Numeric(numeric) if numeric.scalar.is_literal());
        if is_literal {
            return self.error(
                &codes::INVALID_TYPE,
                span,
                "a literal without a suffix has no size",
            );
        }
        self.require_buffer_data(ty, span, "measured")?;
        if self.types.has_error(ty) {
            return self.follow_on_error();
        }
        Ok(self.add_number(Number::uint(self.layouts.size_of(&self.types, ty)), span))
    }

    /// An expression that never runs, and so calls nothing.
    pub fn unevaluated(&mut self, written: &ast::Expr<'a>) -> Checked<ExprId> {
        let frame = Frame { is_unevaluated: true, ..self.frame };
        self.in_frame(frame, |checker| checker.expr(written))
    }

    /// An operand of `?:`, `&&` or `||`, which a constant may keep from running.
    fn skippable(&mut self, written: &ast::Expr<'a>, is_skipped: bool) -> Checked<ExprId> {
        let frame = Frame { is_dead: self.frame.is_dead || is_skipped, ..self.frame };
        self.in_frame(frame, |checker| checker.expr(written))
    }

    /// `expr`, with `effects` evaluated before it.
    pub fn after_effects(&mut self, effects: Vec<ExprId>, expr: ExprId) -> ExprId {
        let (ty, span) = (self.type_of(expr), self.span_of(expr));
        effects
            .into_iter()
            .rev()
            .fold(expr, |rest, effect| self.add(ExprKind::Sequence(effect, rest), ty, span))
    }
}
