//! The calls of the stages, in order. A stage runs only if those before it reported no error.

use hlslc_source::{Code, Diagnostic, Span};

use crate::session::Session;
use crate::{codes, predefined, validate};

/// The diagnostic codes of each stage.
pub(crate) static CODES: &[&[&Code]] = &[hlslc_options::codes::ALL, codes::ALL];

impl Session<'_> {
    pub(crate) fn compile(&mut self, name: &str, source: Vec<u8>) -> Option<Vec<u32>> {
        self.expand(name, source)?;
        let words: Vec<u32> = self.missing_stage("parser")?;
        if self.options.validate {
            validate::validate(&words, self.options, &mut self.diagnostics);
            self.end_stage("validate")?;
        }
        Some(words)
    }

    pub(crate) fn expand(&mut self, name: &str, source: Vec<u8>) -> Option<String> {
        let _ = (name, source, predefined::macros(self.options), predefined::FEATURES);
        let _ = &self.compiler.includes;
        self.missing_stage("preprocessor")
    }

    fn missing_stage<T>(&mut self, name: &str) -> Option<T> {
        let message = format!("the {name} is not implemented");
        self.diagnostics.report(Diagnostic::new(&codes::NOT_IMPLEMENTED, Span::NONE, message));
        None
    }
}
