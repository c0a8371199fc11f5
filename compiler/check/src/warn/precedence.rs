//! Operators that may not group as they seem to, and operators that may have been mistyped.

use hlslc_ast::BinaryOp::{self, *};
use hlslc_ast::{self as ast, ExprKind};
use hlslc_hir::{self as hir, ExprId, TypeId};
use hlslc_source::{Code, Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;

/// An operation that is itself an operand, with no parentheses around it.
#[derive(Clone, Copy)]
struct Bare<'a> {
    op: BinaryOp,
    op_span: Span,
    operands: [&'a ast::Expr<'a>; 2],
}

fn bare<'a>(operand: &ast::Expr<'a>, has_parentheses: bool) -> Option<Bare<'a>> {
    match operand.kind {
        ExprKind::Binary { op, op_span, left, right, .. } if !has_parentheses => {
            Some(Bare { op, op_span, operands: [left, right] })
        }
        _ => None,
    }
}

pub(super) fn is_comparison(op: BinaryOp) -> bool {
    matches!(op, Lt | Gt | Le | Ge | Eq | Ne)
}

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BitAnd | BitXor | BitOr)
}

impl<'a> Checker<'a, '_> {
    /// `written` is a binary operation, whose operands have become `values`.
    #[inline]
    pub fn warn_of_grouping(&mut self, written: &ast::Expr<'a>, values: [ExprId; 2]) {
        if let ExprKind::Binary { op, op_span, left, right, has_parentheses } = written.kind
            && matches!(op, BitAnd | BitXor | BitOr | Or | Shl | Shr)
        {
            let sides = [bare(left, has_parentheses[0]), bare(right, has_parentheses[1])];
            if sides.iter().any(Option::is_some) {
                self.warn_of_bare_operands(op, op_span, sides, values);
            }
        }
    }

    fn warn_of_bare_operands(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        sides: [Option<Bare<'a>>; 2],
        values: [ExprId; 2],
    ) {
        // `a == b & c == d` is a way to write `&&` without a branch.
        let is_logic =
            |side: &Option<Bare>| side.is_some_and(|it| is_comparison(it.op) || is_bitwise(it.op));
        if let Some(inner) = sides.iter().flatten().find(|it| is_comparison(it.op))
            && is_bitwise(op)
            && !sides.iter().all(is_logic)
        {
            self.warn_of_order(&codes::PRECEDENCE, op_span, inner.op, op.spelling());
        }
        for (side, inner) in sides.into_iter().enumerate() {
            let Some(inner) = inner else { continue };
            let code = match (op, inner.op) {
                (BitOr, BitAnd) => &codes::BIT_AND_IN_OR,
                (Or, And) if !self.groups_alike(inner, side, values[1 - side]) => &codes::AND_IN_OR,
                (Shl, Add | Sub) if self.type_of(values[0]).is_vector() => continue,
                (Shl | Shr, Add | Sub) => &codes::SUM_IN_SHIFT,
                _ => continue,
            };
            self.warn_of_order(code, inner.op_span, inner.op, op.spelling());
        }
    }

    /// Whether constants make the grouping not matter, as in `true && a || b` and `a && b || false`.
    fn groups_alike(&mut self, conjunction: Bare<'a>, side: usize, other: ExprId) -> bool {
        let outermost = conjunction.operands[side];
        let is_simple = matches!(outermost.kind, ExprKind::Literal(_) | ExprKind::Name(_));
        let again = is_simple.then(|| self.attempt(|checker| checker.unevaluated(outermost)).ok());
        let truth = |expr: ExprId| self.number_of(expr).map(|number| number.is_true());
        truth(other) == Some(false) || again.flatten().and_then(truth) == Some(true)
    }

    fn warn_of_order(&mut self, code: &'static Code, span: Span, first: BinaryOp, second: &str) {
        let message = format!("`{}` is evaluated before `{second}` here", first.spelling());
        let note = "parentheses show which is meant";
        self.emit_warning(Diagnostic::new(code, span, message).note(note));
    }

    /// `n + (a < b) ? x : y` tests the sum. `value` is what the `condition` has become.
    pub fn warn_of_arithmetic_condition(
        &mut self,
        condition: &ast::Expr<'a>,
        has_parentheses: bool,
        value: ExprId,
    ) {
        let Some(Bare { op, operands: [_, last], .. }) = bare(condition, has_parentheses) else {
            return;
        };
        let hir::ExprKind::Binary(_, _, mut operand) = self.program[value].kind else { return };
        if let hir::ExprKind::Convert(inner) = self.program[operand].kind
            && !matches!(last.kind, ExprKind::Cast { .. } | ExprKind::Construct { .. })
        {
            operand = inner;
        }
        if matches!(op, Mul | Div | Rem | Add | Sub | Shl | Shr)
            && self.type_of(operand) == TypeId::BOOL
        {
            let end = Span::new(last.span.start(), condition.span.end());
            self.warn_of_order(&codes::PRECEDENCE, end, op, "?:");
        }
    }

    /// `condition` is that of an `if` or a loop, and has become `value`.
    #[inline]
    pub fn warn_of_mistyped_test(&mut self, condition: ast::Condition, value: ExprId) {
        let ast::Condition::Expr { expr, has_parentheses } = condition else { return };
        let (code, span, message, note) = match expr.kind {
            ExprKind::Assign { op: None | Some(BitOr), op_span, .. } if !has_parentheses => (
                &codes::ASSIGNED_CONDITION,
                op_span,
                "this condition assigns",
                "`==` and `!=` compare; a second pair of parentheses shows that it is meant",
            ),
            ExprKind::Binary { op: Eq, op_span, .. }
                if has_parentheses && self.compares_a_variable(expr, value) =>
            {
                let note = "remove one pair, or write `=` to assign";
                (
                    &codes::PARENTHESIZED_EQUALITY,
                    op_span,
                    "this comparison has two pairs of parentheses",
                    note,
                )
            }
            _ => return,
        };
        self.emit_warning(Diagnostic::new(code, span, message).note(note));
    }

    fn compares_a_variable(&self, written: &ast::Expr, comparison: ExprId) -> bool {
        let (ExprKind::Binary { left, .. }, &hir::ExprKind::Binary(_, mut place, _)) =
            (written.kind, &self.program[comparison].kind)
        else {
            return false;
        };
        if let hir::ExprKind::Convert(inner) = self.program[place].kind {
            place = inner;
        }
        matches!(left.kind, ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. })
            && self.read_only_reason(place).is_none()
    }

    /// `written` initializes something, or is cast.
    #[inline]
    pub fn warn_of_comma(&mut self, written: &ast::Expr) {
        if let ExprKind::Comma { left, .. } = written.kind {
            let message = "this comma expression has only the value of its last part";
            let span = Span::new(left.span.end().saturating_sub(1), written.span.end());
            let warning = Diagnostic::new(&codes::COMMA_IN_INITIALIZER, span, message);
            self.emit_warning(warning.note("a vector is written as `float3(a, b, c)`"));
        }
    }
}
