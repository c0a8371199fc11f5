//! Reporting errors, and attempts, in which an error only makes the attempt fail.

use hlslc_options::HlslVersion;
use hlslc_source::{Code, Diagnostic, Label, Mark, Span};

use crate::checker::Checker;
use crate::codes;

/// Proof that an error has been reported.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

/// Why an attempt has failed, as far as is known. The first reason counts.
#[derive(Clone, PartialEq)]
pub enum Refusal {
    Unexplained,
    /// The message of the error that would have been reported.
    Error(String),
    /// It has met something whose own error has been reported.
    EarlierError,
}

impl Checker<'_, '_> {
    #[cold]
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        match &mut self.attempt {
            None => self.context.diagnostics.report(diagnostic),
            Some(refusal @ Refusal::Unexplained) if diagnostic.is_error() => {
                *refusal = Refusal::Error(diagnostic.message);
            }
            Some(_) => {}
        }
    }

    #[cold]
    pub fn report<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        self.emit(diagnostic);
        Err(Reported)
    }

    /// Fails without a message, since the cause has had its own.
    #[cold]
    pub fn follow_on_error<T>(&mut self) -> Checked<T> {
        if let Some(refusal @ Refusal::Unexplained) = &mut self.attempt {
            *refusal = Refusal::EarlierError;
        }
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

    /// Reports that `subject` has more than `limit` of `unit`.
    #[cold]
    pub fn too_large<T>(
        &mut self,
        span: Span,
        subject: &str,
        limit: u64,
        unit: &str,
    ) -> Checked<T> {
        self.error(
            &codes::SIZE_LIMIT,
            span,
            format!("{subject} passes the limit of {limit} {unit}"),
        )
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

    /// Runs `work`, whose failure is no error, as that of a deduction is not.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Result<T, Refusal> {
        let outer = self.attempt.replace(Refusal::Unexplained);
        let result = work(self);
        let refusal = std::mem::replace(&mut self.attempt, outer);
        result.map_err(|Reported| refusal.unwrap_or(Refusal::Unexplained))
    }

    /// Runs `work`, whose errors count even in an attempt: later code will find what it declares.
    pub fn outside_attempts<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.attempt.take();
        let result = work(self);
        self.attempt = outer;
        result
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
