//! What a compilation gives back.

use std::fmt;
use std::path::PathBuf;

use crate::guard::with_default_floats;
use crate::reflection::Reflection;
use crate::{Diagnostic, DiagnosticFormat, OptionsError, codes};

/// What every compilation reports, whether or not it succeeds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) included_files: Vec<PathBuf>,
}

/// A compiled shader.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) words: Vec<u32>,
    pub(crate) reflection: Reflection,
    pub(crate) report: Report,
}

impl Shader {
    /// The SPIR-V module, as `vkCreateShaderModule` takes it.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The module as the contents of a `.spv` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// What a host must know to use the module.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// The module as SPIR-V assembly.
    pub fn disassemble(&self) -> String {
        with_default_floats(|| crate::disassemble::disassemble(&self.words))
    }

    /// The warnings that the options and pragmas let through.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was included, once, under the path that it was read from.
    pub fn included_files(&self) -> &[PathBuf] {
        &self.report.included_files
    }
}

/// A source with its includes and macros expanded.
#[derive(Clone, Debug)]
pub struct Preprocessed {
    pub(crate) text: String,
    pub(crate) report: Report,
}

impl Preprocessed {
    /// The text, with `#line` directives that lead back to the files.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The warnings that the options and pragmas let through.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was included, once, under the path that it was read from.
    pub fn included_files(&self) -> &[PathBuf] {
        &self.report.included_files
    }
}

/// Why a shader did not compile. It displays as its diagnostics in the rich format.
#[derive(Clone)]
pub struct Error {
    pub(crate) report: Report,
}

impl Error {
    /// An error that has no place in a source.
    pub(crate) fn unplaced(reported: hlslc_source::Diagnostic) -> Error {
        let diagnostics = vec![Diagnostic::unplaced(reported)];
        Error { report: Report { diagnostics, included_files: Vec::new() } }
    }

    /// The errors, of which there is at least one, and the warnings, in the order of discovery.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// The files that were included before compilation stopped. An edit to one may mend the error.
    pub fn included_files(&self) -> &[PathBuf] {
        &self.report.included_files
    }

    /// Whether the fault is the compiler's, and not the shader's.
    pub fn is_internal(&self) -> bool {
        self.diagnostics().iter().any(|diagnostic| diagnostic.code == codes::INTERNAL.id)
    }
}

impl From<OptionsError> for Error {
    fn from(error: OptionsError) -> Error {
        Error::unplaced(error.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let render = |diagnostic: &Diagnostic| diagnostic.render(DiagnosticFormat::Rich);
        f.write_str(self.diagnostics().iter().map(render).collect::<String>().trim_end())
    }
}

/// The same as `Display`, since `unwrap` and a `main` that returns an error show this.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
