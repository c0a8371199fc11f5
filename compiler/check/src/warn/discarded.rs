//! Statements that compute a value and drop it.

use hlslc_ast::{self as ast, BinaryOp, ExprKind, Literal, UnaryOp};
use hlslc_hir::{
    self as hir, AttributeKind, Direction, ExprId, FunctionId, Intrinsic, Type, TypeId,
};
use hlslc_source::{Diagnostic, Span};

use super::focus;
use super::precedence::is_comparison;
use crate::checker::Checker;
use crate::codes;

impl Checker<'_, '_> {
    /// `written` has become `value`, which nothing reads.
    #[inline]
    pub fn warn_of_dropped_value(&mut self, written: &ast::Expr, value: ExprId) {
        if !matches!(written.kind, ExprKind::Assign { .. })
            && self.type_of(value) != TypeId::VOID
            && let Some(warning) = self.dropped(written, value)
        {
            self.emit_warning(warning);
        }
    }

    fn dropped(&self, written: &ast::Expr, value: ExprId) -> Option<Diagnostic> {
        use UnaryOp::*;
        let (span, value) = (focus(written), self.program.reference_call(value).unwrap_or(value));
        match (written.kind, &self.program[value].kind) {
            (ExprKind::Assign { .. }, _) => return None,
            (ExprKind::Unary { op: PreInc | PreDec | PostInc | PostDec, .. }, _) => return None,
            (ExprKind::Binary { op, .. }, _) if is_comparison(op) => {
                let warning = Diagnostic::new(
                    &codes::UNUSED_COMPARISON,
                    span,
                    "the result of this comparison is dropped",
                );
                let note = (op == BinaryOp::Eq).then_some("`=` assigns");
                return Some(note.into_iter().fold(warning, Diagnostic::note))
                    .filter(|_| !span.is_in_macro_body());
            }
            (ExprKind::Cast { .. } | ExprKind::Construct { .. }, _) => {}
            (_, &hir::ExprKind::Call(function, _)) => return self.dropped_result(function, span),
            (ExprKind::Comma { right, .. }, &hir::ExprKind::Sequence(_, last)) => {
                let is_zero =
                    matches!(right.kind, ExprKind::Literal(Literal::Int { value: 0, .. }));
                return self.dropped(right, last).filter(|_| !is_zero);
            }
            (ExprKind::Call { .. }, &hir::ExprKind::Sequence(_, call)) => {
                return self.dropped(written, call);
            }
            // `done || retry();` is a way to write `if`.
            (
                ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
                | ExprKind::Conditional { .. },
                _,
            ) if self.program.may_have_effects(value) => return None,
            // To DXC these are calls of an operator.
            (ExprKind::Index { .. }, _) if !self.is_element_of_array(value) => return None,
            _ => {}
        }
        (self.may_run() && !span.is_in_macro_body())
            .then(|| Diagnostic::new(&codes::UNUSED_VALUE, span, "this value is dropped"))
    }

    fn is_element_of_array(&self, element: ExprId) -> bool {
        let (hir::ExprKind::Member(base, _) | hir::ExprKind::Element(base, _)) =
            self.program[element].kind
        else {
            return false;
        };
        matches!(self.types.get(self.type_of(base)), Type::Array(_, Some(_)))
    }

    fn dropped_result(&self, callee: FunctionId, span: Span) -> Option<Diagnostic> {
        let function = &self.program[callee];
        let of_result = self.types.as_struct(function.result).map(|it| &it.annotations);
        let annotations = [&function.annotations].into_iter().chain(of_result);
        let name = self.name(function.name);
        if let Some(mark) = annotations.filter_map(|it| it.get(AttributeKind::NoDiscard)).next() {
            let message =
                format!("the result of `{name}` is dropped, though it is `[[nodiscard]]`");
            let warning = Diagnostic::new(&codes::UNUSED_RESULT, span, message);
            return Some(mark.text(0).into_iter().fold(warning, Diagnostic::note));
        }
        (self.only_reads(function) && !span.is_in_macro_body()).then(|| {
            let message = format!("`{name}` changes nothing, and its result is dropped");
            Diagnostic::new(&codes::UNUSED_VALUE, span, message)
        })
    }

    /// Whether it is an intrinsic that DXC declares to have no effects.
    fn only_reads(&self, function: &hir::Function) -> bool {
        use Intrinsic::*;
        let name = self.name(function.name);
        let is_listed = match function.annotations.intrinsic() {
            Some(IncrementCounter | DecrementCounter | Consume | ReadClock | Stage) => false,
            Some(RayQuery) => return name != "Proceed",
            Some(WaveBuiltIn) => true,
            _ => !["Wave", "Quad", "Subpass"].iter().any(|start| name.starts_with(start)),
        };
        function.is_library
            && is_listed
            && function.parameters.iter().all(|it| it.direction == Direction::In)
    }
}
