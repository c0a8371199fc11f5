//! What bounds the work that a few tokens can ask for: templates repeat code, and a cast or an
//! initializer visits every scalar of a type.

use std::cell::Cell;

use hlslc_source::Span;

use crate::checker::Checker;
use crate::limits;
use crate::report::{Checked, Reported};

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
    /// Constants are evaluated through a shared reference.
    visited_scalars: Cell<u64>,
    has_reported_scalars: bool,
}

impl Budget {
    /// Whether so many more scalars may be visited.
    pub fn may_visit_scalars(&self, count: u64) -> bool {
        let total = &self.visited_scalars;
        total.set(total.get().saturating_add(count));
        total.get() <= limits::VISITED_SCALARS
    }
}

impl Checker<'_, '_> {
    #[inline]
    pub fn count(&mut self, construct: Construct) {
        if self.is_instantiating() {
            self.templates.count_code(construct as usize);
        }
    }

    pub fn visit_scalars(&mut self, count: u64, span: Span) -> Checked<()> {
        if self.budget.may_visit_scalars(count) {
            return Ok(());
        }
        // An attempt has no place to blame, and its caller comes here again.
        if self.attempt.is_some() && span.is_none() || self.budget.has_reported_scalars {
            return Err(Reported);
        }
        self.budget.has_reported_scalars = true;
        let unit = "scalars in all initializers and casts";
        self.outside_attempts(|it| it.too_large(span, "this", limits::VISITED_SCALARS, unit))
    }
}
