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
    /// How often a default argument has been checked.
    default_uses: u32,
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
    /// Defaults that call functions with such defaults multiply at each level.
    pub fn count_default_use(&mut self, span: Span) -> Checked<()> {
        self.budget.default_uses = self.budget.default_uses.saturating_add(1);
        match self.budget.default_uses.checked_sub(limits::DEFAULT_USES + 1) {
            None => Ok(()),
            Some(0) => {
                let limit = limits::DEFAULT_USES;
                let message = format!("this passes the limit of {limit} uses of default arguments");
                self.error(&codes::TEMPLATE_LIMIT, span, message)
            }
            Some(_) => Err(Reported),
        }
    }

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
        let limit = limits::VISITED_SCALARS;
        let message =
            format!("this passes the limit of {limit} scalars in all initializers and casts");
        self.outside_attempts(|checker| checker.error(&codes::SIZE_LIMIT, span, message))
    }
}
