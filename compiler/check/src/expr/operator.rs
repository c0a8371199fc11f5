//! Unary and binary operators.

use hlslc_ast::{self as ast, Operator};
use hlslc_hir::{
    BinaryOp, ExprId, ExprKind, LogicalOp, Number, Numeric, Scalar, Type, TypeId, UnaryOp,
};
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostic, Span};

use crate::call::Passed;
use crate::checker::Checker;
use crate::conversion::common_shape;
use crate::report::Checked;
use crate::ty::common_scalar;
use crate::warn::{SILENT_IN_COMPARISONS, focus};
use crate::{codes, limits};

impl<'a> Checker<'a, '_> {
    pub(super) fn unary(
        &mut self,
        op: ast::UnaryOp,
        operand: ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        use ast::UnaryOp::*;
        let ty = self.type_of(operand);
        if ty.numeric().is_none()
            && op != AddressOf
            && let Some(call) = self.operator_call(op.operator(), operand, &[], span, span)?
        {
            return if op == Arrow { self.follow_arrow(call, span) } else { Ok(call) };
        }
        let operand = match op {
            Plus | Neg | BitNot if ty.numeric().is_none() => self.arithmetic_operand(operand)?,
            _ => operand,
        };
        let ty = self.type_of(operand);
        let (operand, op) = match (op, self.arithmetic(ty).filter(|_| !self.is_scoped_enum(ty))) {
            (AddressOf, _) => return self.address_of(operand, span),
            (Deref | Arrow, _) => return self.dereference(op, operand, span),
            (PreInc | PostInc | PreDec | PostDec, _) => return self.increment(op, operand, span),
            (Not, Some(_)) => {
                (self.cast(operand, ty.with_component(Scalar::Bool), span)?, UnaryOp::Not)
            }
            (Not, None) => (self.condition(operand)?, UnaryOp::Not),
            (Plus | Neg | BitNot, Some(numeric)) if op != BitNot || !numeric.scalar.is_float() => {
                let scalar =
                    if numeric.scalar == Scalar::Bool { Scalar::I32 } else { numeric.scalar };
                let operand = self.convert_arithmetic(operand, ty.with_component(scalar), span);
                match op {
                    Plus => return Ok(self.relabel(operand, self.type_of(operand), span)),
                    Neg => (operand, UnaryOp::Negate),
                    _ => (operand, UnaryOp::Not),
                }
            }
            _ => return self.invalid_operand(op, ty, span),
        };
        let folded = self.number_of(operand).and_then(|number| number.unary(op));
        let result = self.type_of(operand);
        let result = result.with_component(result.component().unwrap_or(Scalar::Bool));
        let result =
            self.add(folded.map_or(ExprKind::Unary(op, operand), ExprKind::Number), result, span);
        // As in DXC, `~` and `-` keep an enum's type.
        let keeps_enum = self
            .arithmetic(ty)
            .is_some_and(|numeric| ty.numeric().is_none() && numeric.id() == self.type_of(result));
        Ok(if keeps_enum { self.relabel(result, ty, span) } else { result })
    }

    /// What `->` reaches after an `operator->` has given `result`, which may have its own.
    fn follow_arrow(&mut self, mut result: ExprId, span: Span) -> Checked<ExprId> {
        let mut seen = Vec::new();
        while self.types.as_struct(self.type_of(result)).is_some()
            && !seen.contains(&self.type_of(result))
            && seen.len() < limits::TEMPLATE_DEPTH as usize
            && let Some(next) = self.operator_call(Operator::Arrow, result, &[], span, span)?
        {
            seen.push(self.type_of(std::mem::replace(&mut result, next)));
        }
        if self.pointer_of(result).is_err() {
            let found = self.types.name(self.type_of(result));
            let message = format!("`operator->` must lead to a pointer, not to `{found}`");
            return self.error(&codes::INVALID_OPERANDS, span, message);
        }
        self.pointee(result, span)
    }

    pub fn invalid_operand<T>(&mut self, op: ast::UnaryOp, ty: TypeId, span: Span) -> Checked<T> {
        self.error(
            &codes::INVALID_OPERANDS,
            span,
            format!("`{}` does not apply to `{}`", op.spelling(), self.types.name(ty)),
        )
    }

    pub(super) fn written_binary(
        &mut self,
        whole: &ast::Expr<'a>,
        op: ast::BinaryOp,
        op_span: Span,
        written: [&ast::Expr<'a>; 2],
    ) -> Checked<ExprId> {
        let (span, mark) = (whole.span, self.context.diagnostics.mark());
        let left = self.expr(written[0]);
        let known = left.ok().and_then(|left| self.number_of(left)).map(Number::is_true);
        let is_decided = matches!(
            (op, known),
            (ast::BinaryOp::And, Some(false)) | (ast::BinaryOp::Or, Some(true))
        );
        let right = self.skippable(written[1], is_decided);
        let (mut left, mut right) = (left?, right?);
        self.warn_of_grouping(whole, [left, right]);
        // No built-in `&&` or `||` takes vectors, so a shader may bring its own.
        let is_compound = |side| self.type_of(side).shape().is_some_and(|it| it.count() > 1);
        if self.type_of(left).numeric().is_none()
            || self.type_of(right).numeric().is_none()
            || binary_op(op).is_none()
                && (is_compound(left) || is_compound(right))
                && self.is_202x()
        {
            if let Some(call) = self.operator_call(
                Operator::Binary(op),
                left,
                &[Passed::Expr(right)],
                op_span,
                span,
            )? {
                return Ok(call);
            }
            if binary_op(op).is_some() {
                (left, right) = (self.arithmetic_operand(left)?, self.arithmetic_operand(right)?);
            }
            if let Some(result) = self.pointer_binary(op, left, right, op_span, span)? {
                return Ok(result);
            }
        }
        let Some(arithmetic) = binary_op(op) else {
            return self.logical(op, left, right, op_span, span);
        };
        let result = self.arithmetic_binary(op, [left, right], written, op_span, span);
        if arithmetic.is_comparison() {
            self.context.diagnostics.withdraw_since(mark, SILENT_IN_COMPARISONS);
        }
        result
    }

    pub(super) fn comma(
        &mut self,
        left: &ast::Expr<'a>,
        right: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let (left, right) = (self.expr(left), self.expr(right));
        let (left, right) = (left?, right?);
        if self.types.as_struct(self.type_of(left)).is_some()
            && let Some(call) =
                self.operator_call(Operator::Comma, left, &[Passed::Expr(right)], span, span)?
        {
            return Ok(call);
        }
        let left = self.discard(left)?;
        Ok(self.add(ExprKind::Sequence(left, right), self.type_of(right), span))
    }

    fn arithmetic_binary(
        &mut self,
        written: ast::BinaryOp,
        [left, right]: [ExprId; 2],
        operands: [&ast::Expr; 2],
        op_span: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let (left_ty, right_ty) = (self.type_of(left), self.type_of(right));
        let (op, mut common) = self.operation_type(written, left_ty, right_ty, op_span)?;
        if let (Some(a), Some(b)) = (self.number_of(left), self.number_of(right))
            && left_ty == right_ty
            && op.is_bitwise()
        {
            // Constant flags of an enum keep all their bits.
            common.scalar = common_scalar(a.scalar(), b.scalar());
        }
        if op.is_shift() {
            self.warn_of_literal_shift(left, right, op_span);
            if left_ty.numeric().is_none() {
                self.extension(op_span, "a shift of an enum");
            }
        }
        let common = common.id();
        let mut converted = |operand: ExprId, written: &ast::Expr, is_count: bool| {
            if self.type_of(operand) == common {
                return operand;
            }
            if !is_count {
                self.warn_of_conversion(operand, common, focus(written));
            }
            self.convert_arithmetic(operand, common, self.span_of(operand))
        };
        let (left, right) =
            (converted(left, operands[0], false), converted(right, operands[1], op.is_shift()));
        let result = self.binary(op, left, right, span);
        Ok(match self.type_of(result).component() {
            // As in DXC, two flags of one enum combine to that enum.
            _ if left_ty == right_ty && left_ty.numeric().is_none() && !op.is_comparison() => {
                self.relabel(result, left_ty, span)
            }
            // Bitwise operators on `bool`s give an `int`, but need not compute in one.
            Some(Scalar::Bool) if op.is_bitwise() => {
                self.convert_scalars(result, Scalar::I32, span)
            }
            _ => result,
        })
    }

    pub(super) fn as_operand_of(&mut self, operand: ExprId, common: Numeric) -> ExprId {
        if self.type_of(operand) == common.id() {
            return operand;
        }
        self.warn_of_conversion(operand, common.id(), self.span_of(operand));
        self.convert_arithmetic(operand, common.id(), self.span_of(operand))
    }

    /// The operator, and the type in which it computes.
    pub(super) fn operation_type(
        &mut self,
        written: ast::BinaryOp,
        left: TypeId,
        right: TypeId,
        span: Span,
    ) -> Checked<(BinaryOp, Numeric)> {
        if let (Some(a), Some(b), Some(op)) = (left.numeric(), right.numeric(), binary_op(written))
            && let Some(scalar) = operation_scalar(op, (a.scalar, b.scalar))
            && let Some(shape) = common_shape(a.shape, b.shape)
        {
            return Ok((op, Numeric::new(scalar, shape)));
        }
        self.enum_operation_type(written, left, right, span)
    }

    /// The same where an enum takes part, or else the error.
    #[inline(never)]
    fn enum_operation_type(
        &mut self,
        written: ast::BinaryOp,
        left: TypeId,
        right: TypeId,
        span: Span,
    ) -> Checked<(BinaryOp, Numeric)> {
        let found = (|| {
            let (op, a, b) = (binary_op(written)?, self.arithmetic(left)?, self.arithmetic(right)?);
            let is_scoped = self.is_scoped_enum(left) || self.is_scoped_enum(right);
            if is_scoped && !(left == right && op.is_comparison()) {
                return None;
            }
            let scalars = match self.types.get(left) {
                Type::Enum(id) if op.is_shift() => (self.enums[id].constant, b.scalar),
                _ if op.is_shift() => (a.scalar, b.scalar),
                _ => self.mixing_scalars(left, right)?,
            };
            Some((
                op,
                Numeric::new(operation_scalar(op, scalars)?, common_shape(a.shape, b.shape)?),
            ))
        })();
        found.map_or_else(|| self.invalid_operands(written, left, right, span), Ok)
    }

    /// The scalars with which two arithmetic types meet. As in DXC, an enum yields to any other
    /// type, though here only if its enumerators fit an `int`.
    pub(super) fn mixing_scalars(&self, a: TypeId, b: TypeId) -> Option<(Scalar, Scalar)> {
        let scalar = |own: TypeId, other: TypeId| match (self.types.get(own), other.component()) {
            (Type::Enum(id), Some(other)) if self.enums[id].fits_int => {
                Some(if other == Scalar::Bool || other.is_literal() { Scalar::I32 } else { other })
            }
            _ => Some(self.arithmetic(own)?.scalar),
        };
        scalar(a, b).zip(scalar(b, a))
    }

    pub(super) fn invalid_operands<T>(
        &mut self,
        op: ast::BinaryOp,
        left: TypeId,
        right: TypeId,
        span: Span,
    ) -> Checked<T> {
        let message = format!(
            "`{}` does not apply to `{}` and `{}`",
            op.spelling(),
            self.types.name(left),
            self.types.name(right)
        );
        let diagnostic = Diagnostic::new(&codes::INVALID_OPERANDS, span, message);
        self.report(match op {
            ast::BinaryOp::Mul if left.is_matrix() || right.is_matrix() => {
                diagnostic.note("`*` works on each component; the matrix product is `mul(a, b)`")
            }
            _ if self.is_scoped_enum(left) || self.is_scoped_enum(right) => {
                diagnostic.note("an `enum class` becomes an integer only by a cast")
            }
            _ => diagnostic,
        })
    }

    /// `op` on two operands of one numeric type, folded if it can be.
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> ExprId {
        if let (Some(a), Some(b)) = (self.number_of(left), self.number_of(right))
            && let Some(folded) = a.binary(op, b)
        {
            return self.add_number(folded, span);
        }
        let scalar = self.type_of(left).component().unwrap_or(Scalar::Bool);
        if op.is_comparison() && scalar.is_literal() {
            // The comparison ends the literals' tree, so both sides get their type now, and the
            // same one.
            let pair =
                self.add(ExprKind::Binary(BinaryOp::Divide, left, right), self.type_of(left), span);
            self.give_literal_type(pair, None);
        }
        let ty = self.type_of(left).with_component(if op.is_comparison() {
            Scalar::Bool
        } else {
            scalar
        });
        self.add(ExprKind::Binary(op, left, right), ty, span)
    }

    fn logical(
        &mut self,
        written: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        op_span: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let (op, on_components) = match written {
            ast::BinaryOp::And => (LogicalOp::And, BinaryOp::And),
            _ => (LogicalOp::Or, BinaryOp::Or),
        };
        let shapes = self.arithmetic(self.type_of(left)).zip(self.arithmetic(self.type_of(right)));
        // Before HLSL 2021 both sides are evaluated, component by component.
        if let Some((a, b)) = shapes.filter(|_| self.version() < HlslVersion::V2021) {
            let Some(shape) = common_shape(a.shape, b.shape) else {
                return self.invalid_operands(written, a.id(), b.id(), op_span);
            };
            let common = Numeric::new(Scalar::Bool, shape);
            let (left, right) =
                (self.as_operand_of(left, common), self.as_operand_of(right, common));
            return Ok(self.binary(on_components, left, right, span));
        }
        let (left, right) = (self.condition(left), self.condition(right));
        let (left, right) = (left?, right?);
        Ok(match (op, self.number_of(left).map(Number::is_true)) {
            (_, None) => self.add(ExprKind::Logical(op, left, right), TypeId::BOOL, span),
            (LogicalOp::And, Some(true)) | (LogicalOp::Or, Some(false)) => {
                self.relabel(right, TypeId::BOOL, span)
            }
            _ => left,
        })
    }
}

fn operation_scalar(op: BinaryOp, (left, right): (Scalar, Scalar)) -> Option<Scalar> {
    if (op.is_shift() || op.is_bitwise()) && (left.is_float() || right.is_float()) {
        return None;
    }
    let scalar = match (left, right) {
        _ if !op.is_shift() => common_scalar(left, right),
        (Scalar::LiteralInt, Scalar::LiteralInt | Scalar::U32) => right,
        (Scalar::LiteralInt, _) => Scalar::I32,
        _ => left,
    };
    let works_on_bool = op.is_bitwise() || matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
    Some(if scalar == Scalar::Bool && !works_on_bool { Scalar::I32 } else { scalar })
}

/// The HIR's operator, for all but `&&` and `||`.
pub fn binary_op(op: ast::BinaryOp) -> Option<BinaryOp> {
    Some(match op {
        ast::BinaryOp::Mul => BinaryOp::Multiply,
        ast::BinaryOp::Div => BinaryOp::Divide,
        ast::BinaryOp::Rem => BinaryOp::Remainder,
        ast::BinaryOp::Add => BinaryOp::Add,
        ast::BinaryOp::Sub => BinaryOp::Subtract,
        ast::BinaryOp::Shl => BinaryOp::ShiftLeft,
        ast::BinaryOp::Shr => BinaryOp::ShiftRight,
        ast::BinaryOp::Lt => BinaryOp::Less,
        ast::BinaryOp::Gt => BinaryOp::Greater,
        ast::BinaryOp::Le => BinaryOp::LessEqual,
        ast::BinaryOp::Ge => BinaryOp::GreaterEqual,
        ast::BinaryOp::Eq => BinaryOp::Equal,
        ast::BinaryOp::Ne => BinaryOp::NotEqual,
        ast::BinaryOp::BitAnd => BinaryOp::And,
        ast::BinaryOp::BitXor => BinaryOp::Xor,
        ast::BinaryOp::BitOr => BinaryOp::Or,
        ast::BinaryOp::And | ast::BinaryOp::Or => return None,
    })
}
