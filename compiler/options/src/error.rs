//! The error of a bad flag or option.

use std::fmt;

use hlslc_source::{Code, Diagnostic, Span};

/// A flag is unknown, a value is invalid, or options contradict each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError {
    code: &'static Code,
    message: String,
}

impl OptionsError {
    pub(crate) fn new(code: &'static Code, message: impl Into<String>) -> OptionsError {
        OptionsError { code, message: message.into() }
    }
}

impl fmt::Display for OptionsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for OptionsError {}

#[doc(hidden)]
impl From<OptionsError> for Diagnostic {
    fn from(error: OptionsError) -> Diagnostic {
        Diagnostic::new(error.code, Span::NONE, error.message)
    }
}
