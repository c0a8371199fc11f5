//! The errors after which the mid-end goes on.

use std::cell::RefCell;

use hlslc_source::{Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Inlining and unrolling repeat code, so only the first error at each place is kept.
#[derive(Default)]
pub struct Errors(RefCell<IndexMap<Span, Diagnostic, FxBuildHasher>>);

impl Errors {
    #[cold]
    pub fn report(&self, error: Diagnostic) {
        self.0.borrow_mut().entry(error.span).or_insert(error);
    }

    pub fn take(&self) -> Vec<Diagnostic> {
        self.0.take().into_values().collect()
    }
}
