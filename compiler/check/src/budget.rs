//! What bounds the work that a few tokens can ask for: templates repeat code, and a cast or an
//! initializer visits every scalar of a type.

use std::cell::Cell;

use hlslc_source::Span;

use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::{codes, limits};

/// What is checked, by the memory that it takes in expressions.
#[derive(Clone, Copy)]
pub enum Construct {
    Expression = 1,
    Statement = 3,
    Variable = 4,
    Declaration = 16,
}

#[derive(Clone, Default)]
pub struct Budget {
    /// The size of the code in all instances, in expressions.
    instantiated: usize,
    /// Constants are evaluated through a shared reference.
    visited_scalars: Cell<u64>,
    has_reported_scalars: bool,
}

impl Checker<'_, '_> {
    #[inline]
    pub fn count(&mut self, construct: Construct) {
        if self.is_instantiating() {
            self.budget.instantiated += construct as usize;
        }
    }

    /// One instance is no larger than the source, so it is enough to ask before each.
    pub fn require_code_budget(&mut self, span: Span) -> Checked<()> {
        let limit = limits::INSTANTIATED_CODE;
        if self.budget.instantiated <= limit {
            return Ok(());
        }
        self.exhaust(span, format!("this passes the limit of {limit} expressions in all instances"))
    }

    /// Whether so many more scalars may be visited.
    pub fn may_visit_scalars(&self, count: u64) -> bool {
        let total = &self.budget.visited_scalars;
        total.set(total.get().saturating_add(count));
        total.get() <= limits::VISITED_SCALARS
    }

    pub fn visit_scalars(&mut self, count: u64, span: Span) -> Checked<()> {
        if self.may_visit_scalars(count) {
            return Ok(());
        }
        // An attempt has no place to blame, and its caller comes here again.
        if self.templates.attempts > 0 && span.is_none() || self.budget.has_reported_scalars {
            return Err(Reported);
        }
        self.budget.has_reported_scalars = true;
        let (limit, mark) = (limits::VISITED_SCALARS, self.diagnostics.mark());
        let message =
            format!("this passes the limit of {limit} scalars in all initializers and casts");
        let outcome = self.error(&codes::SIZE_LIMIT, span, message);
        self.keep_errors(mark);
        outcome
    }
}
