//! Collects warnings, and shows the calls that lead to each.

use hlslc_ir::{Function, Origin};
use hlslc_source::{Code, Diagnostic, Span};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// How many of the calls around a warning it shows.
const MAX_SHOWN_CALLS: usize = 6;

/// Inlining and unrolling repeat code, so only the first warning of each kind at a place is kept.
#[derive(Default)]
pub struct Reports(IndexMap<(Span, &'static str), Diagnostic, FxBuildHasher>);

impl Reports {
    pub fn add(&mut self, warning: Diagnostic) {
        self.0.entry((warning.span, warning.code.id)).or_insert(warning);
    }

    pub fn into_sorted(self) -> impl Iterator<Item = Diagnostic> {
        self.0.sorted_by(|a, _, b, _| a.0.start().cmp(&b.0.start())).map(|(_, warning)| warning)
    }
}

/// The user's calls that were inlined around `origin`, the innermost first.
pub fn calls(function: &Function, origin: Origin) -> impl Iterator<Item = Span> {
    function.calls_around(origin).map(|(_, call)| call)
}

/// A warning at `origin`, with its calls.
pub fn warning_at(
    function: &Function,
    code: &'static Code,
    origin: Origin,
    message: impl Into<String>,
) -> Diagnostic {
    let warning = Diagnostic::new(code, origin.span, message);
    let shown = calls(function, origin).take(MAX_SHOWN_CALLS);
    shown.fold(warning, |warning, call| warning.label(call, "called from here"))
}
