//! Reporting errors, and taking them back.

use std::mem;

use hlslc_options::HlslVersion;
use hlslc_source::{Code, Diagnostic, Label, Mark, Span};

use crate::checker::Checker;
use crate::codes;

/// Proof that an error has been reported.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

impl Checker<'_, '_> {
    #[cold]
    pub fn report<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        self.context.diagnostics.report(diagnostic);
        Err(Reported)
    }

    #[cold]
    pub fn error<T>(
        &mut self,
        code: &'static Code,
        span: Span,
        message: impl Into<String>,
    ) -> Checked<T> {
        self.report(Diagnostic::new(code, span, message))
    }

    pub fn warn(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        if !self.in_library() {
            self.context.diagnostics.report(Diagnostic::new(code, span, message));
        }
    }

    /// Notes the use of something that only hlslc accepts.
    pub fn extension(&mut self, span: Span, what: &str) {
        self.warn(&codes::EXTENSION, span, format!("{what} is an hlslc extension"));
    }

    pub fn require_version(&mut self, version: HlslVersion, span: Span, what: &str) -> Checked<()> {
        if self.version() >= version {
            return Ok(());
        }
        self.error(
            &codes::LANGUAGE_VERSION,
            span,
            format!("{what} need `-HV {}` or later", version.year()),
        )
    }

    /// Runs `work`, whose failure is no error: it gives the message that would have been reported.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Result<T, String> {
        let mark = self.context.diagnostics.mark();
        self.attempts += 1;
        let result = work(self);
        self.attempts -= 1;
        let error = self.context.diagnostics.split_off(mark).into_iter().find(Diagnostic::is_error);
        if self.attempts == 0 {
            for diagnostic in mem::take(&mut self.lasting_errors) {
                self.context.diagnostics.report(diagnostic);
            }
        }
        result.map_err(|Reported| error.map_or_else(String::new, |error| error.message))
    }

    /// Keeps what was reported since `mark` even if an enclosing attempt fails: it has left its
    /// trace in a declaration that later code will find.
    pub fn keep_errors(&mut self, mark: Mark) {
        if self.attempts > 0 {
            self.lasting_errors.extend(self.context.diagnostics.split_off(mark));
        }
    }

    /// Adds to each diagnostic since `mark` the place that asked for the code it is about.
    pub fn add_backtrace(&mut self, mark: Mark, span: Span, text: impl Fn(&Self) -> String) {
        const SHOWN: usize = 8;
        if self.context.diagnostics.mark() == mark || span.is_none() {
            return;
        }
        let text = text(self);
        for diagnostic in self.context.diagnostics.since(mark) {
            if self.library.holds(diagnostic.span) {
                // The user cannot mend the library, so the error belongs to its use.
                diagnostic.span = span;
            } else if diagnostic.labels.len() < SHOWN {
                diagnostic.labels.push(Label { span, text: text.clone() });
            }
        }
    }
}

/// `count` with `noun`, which takes an `s` where it must.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
