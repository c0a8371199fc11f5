//! Whether control can run off the end of a block. In doubt the answer is no, since it leads to a
//! warning.

use hlslc_hir::{BinaryOp, ExprId, ExprKind, LogicalOp, Stmt, StmtKind};

use crate::checker::Checker;

impl Checker<'_, '_> {
    /// The value of a `bool` that is a constant, or that a constant decides, as in `x && false`.
    pub fn known_truth(&self, condition: ExprId) -> Option<bool> {
        let (decisive, left, right) = match self.program[condition].kind {
            ExprKind::Number(number) => return Some(number.is_true()),
            ExprKind::Logical(op, left, right) => (op == LogicalOp::Or, left, right),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                (op == BinaryOp::Or, left, right)
            }
            _ => return None,
        };
        [right, left]
            .into_iter()
            .any(|side| self.known_truth(side) == Some(decisive))
            .then_some(decisive)
    }

    pub fn reaches_end(&self, block: &[Stmt]) -> bool {
        block.iter().rev().all(|stmt| self.goes_on_after(stmt))
    }

    fn goes_on_after(&self, stmt: &Stmt) -> bool {
        let known =
            |condition: ExprId| self.evaluate_scalar(condition).map(|number| number.is_true());
        let is_error = |condition: ExprId| matches!(self.program[condition].kind, ExprKind::Error);
        match &stmt.kind {
            StmtKind::Expr(_) | StmtKind::Declare(..) => true,
            StmtKind::Return(_) | StmtKind::Discard | StmtKind::Break | StmtKind::Continue => false,
            StmtKind::Error => false,
            StmtKind::If { condition, .. } if is_error(*condition) => false,
            StmtKind::Loop(inner) if inner.condition.is_some_and(is_error) => false,
            StmtKind::Block(inner) => self.reaches_end(inner),
            StmtKind::If { condition, then, otherwise, .. } => match known(*condition) {
                Some(truth) => self.reaches_end(if truth { then } else { otherwise }),
                None => self.reaches_end(otherwise) || self.reaches_end(then),
            },
            StmtKind::Loop(inner) => {
                inner.condition.is_some_and(|condition| known(condition) != Some(true))
                    && (!inner.tests_last || self.reaches_end(&inner.body))
            }
            // The cases may cover every value of an enum.
            StmtKind::Switch { cases, .. } => {
                let breaks = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Break);
                cases.last().is_none_or(|last| self.reaches_end(&last.body))
                    || cases.iter().any(|case| {
                        case.body
                            .split_last()
                            .is_some_and(|(last, rest)| breaks(last) && self.reaches_end(rest))
                    })
            }
        }
    }
}
