//! Statements at compile time.

use hlslc_hir::{Case, ExprId, Loop, Stmt, StmtKind};
use hlslc_source::Span;

use super::{Machine, Reason};
use crate::constant::Leaves;

/// How a statement has ended.
pub enum Flow {
    Next,
    Break,
    Continue,
    Return(Leaves),
}

impl Machine<'_, '_> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> Option<Flow> {
        for stmt in block {
            match self.nested(stmt.span, |machine| machine.statement(stmt))? {
                Flow::Next => {}
                jump => return Some(jump),
            }
        }
        Some(Flow::Next)
    }

    fn statement(&mut self, stmt: &Stmt) -> Option<Flow> {
        match stmt.kind {
            StmtKind::Expr(expr) => self.value(expr).map(|_| Flow::Next),
            StmtKind::Declare(local, value) => {
                let place = self.declare(local, stmt.span)?;
                if let Some(value) = value {
                    let value = self.value(value)?;
                    self.store(place, &value);
                }
                Some(Flow::Next)
            }
            StmtKind::Block(ref block) => self.block(block),
            StmtKind::If { condition, ref then, ref otherwise, .. } => {
                let is_true = self.truth(condition)?;
                self.block(if is_true { then } else { otherwise })
            }
            StmtKind::Loop(ref repeated) => self.repeat(repeated, stmt.span),
            StmtKind::Switch { selector, ref cases, .. } => self.switch(selector, cases, stmt.span),
            StmtKind::Break => Some(Flow::Break),
            StmtKind::Continue => Some(Flow::Continue),
            StmtKind::Return(None) => Some(Flow::Return(Leaves::default())),
            StmtKind::Return(Some(value)) => self.value(value).map(Flow::Return),
            StmtKind::Discard => self.refuse("only the device can discard", stmt.span),
            StmtKind::Error => self.fail(Reason::EarlierError, stmt.span),
        }
    }

    fn repeat(&mut self, repeated: &Loop, span: Span) -> Option<Flow> {
        let mut is_tested = !repeated.tests_last;
        loop {
            self.spend(1, span)?;
            if std::mem::replace(&mut is_tested, true) {
                self.block(&repeated.before_test)?;
                if !repeated.condition.map_or(Some(true), |it| self.truth(it))? {
                    return Some(Flow::Next);
                }
            }
            match self.block(&repeated.body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Some(Flow::Next),
                returned => return Some(returned),
            }
            if let Some(step) = repeated.step {
                self.value(step)?;
            }
        }
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case], span: Span) -> Option<Flow> {
        const LABELS_PER_STEP: usize = 16;
        let selector = *self.value(selector)?.first()?;
        let labels: usize = cases.iter().map(|case| case.labels.len()).sum();
        self.spend((labels / LABELS_PER_STEP) as u64, span)?;
        let chosen = cases.iter().position(|case| case.labels.contains(&selector));
        let chosen = chosen.or_else(|| cases.iter().position(|case| case.is_default));
        for case in &cases[chosen.unwrap_or(cases.len())..] {
            match self.block(&case.body)? {
                Flow::Next => {}
                Flow::Break => break,
                jump => return Some(jump),
            }
        }
        Some(Flow::Next)
    }
}
