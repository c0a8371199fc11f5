//! The calls of the stages, in order. A stage runs only if those before it reported no error.

use hlslc_preprocessor::{Config, Input};
use hlslc_source::{Code, Diagnostic, Span};

use crate::includes::Adapter;
use crate::session::Session;
use crate::{codes, predefined, validate};

/// The diagnostic codes of each stage.
pub(crate) static CODES: &[&[&Code]] =
    &[hlslc_options::codes::ALL, codes::ALL, hlslc_preprocessor::codes::ALL];

impl Session<'_> {
    pub(crate) fn compile(&mut self, name: &str, source: Vec<u8>) -> Option<Vec<u32>> {
        self.preprocess(name, source)?;
        let words: Vec<u32> = self.missing_stage("parser")?;
        if self.options.validate {
            validate::validate(&words, self.options, &mut self.diagnostics);
            self.end_stage("validate")?;
        }
        Some(words)
    }

    pub(crate) fn expand(&mut self, name: &str, source: Vec<u8>) -> Option<String> {
        self.preprocess(name, source)?;
        Some(self.unit.text(&self.sources, &self.symbols))
    }

    fn preprocess(&mut self, name: &str, source: Vec<u8>) -> Option<()> {
        let folders = self.options.include_paths.iter();
        let config = Config {
            defines: predefined::macros(self.options),
            include_dirs: folders.map(|folder| folder.to_string_lossy().into_owned()).collect(),
            built_in_header: Some(hlslc_stdlib::header),
            features: predefined::FEATURES.map(str::to_owned).into(),
        };
        self.unit = hlslc_preprocessor::preprocess(
            Input { name, text: hlslc_preprocessor::decode(source) },
            &config,
            &Adapter(&*self.compiler.includes),
            &self.compiler.cache,
            &mut self.sources,
            &mut self.symbols,
            &mut self.diagnostics,
        );
        self.end_stage("preprocess")
    }

    fn missing_stage<T>(&mut self, name: &str) -> Option<T> {
        let message = format!("the {name} is not implemented");
        self.diagnostics.report(Diagnostic::new(&codes::NOT_IMPLEMENTED, Span::NONE, message));
        None
    }
}
