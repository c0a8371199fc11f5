//! What the programs and the project's tests need beyond the public API. None of it is promised.

pub mod analysis;
pub mod arguments;
pub mod job;
pub mod tests;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hlslc_preprocessor::FileCache;
use hlslc_source::Span;
pub use hlslc_source::{Code, Policy};

use crate::output::Report;
pub use crate::pipeline::pass_names;
use crate::{Compiler, Diagnostic, Error, Includes};

/// The codes that this crate reports.
pub mod codes {
    pub use crate::codes::*;
}

/// Every diagnostic code of every stage.
pub fn all_codes() -> Vec<&'static Code> {
    crate::pipeline::CODES.concat()
}

/// Work that a compilation does or skips, with no effect on the module.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// Collect the types and constants that the source declares.
    pub wants_host_types: bool,
    /// How many [questions](crate::host_types::with_questions) follow the source.
    pub questions: usize,
    /// Leave the shader's reflection empty.
    pub skip_reflection: bool,
    /// Validate only a module that has inline SPIR-V.
    pub trusts_emitter: bool,
    /// Keep what an editor needs to know.
    pub is_indexed: bool,
    /// Keep the text of the IR after this pass.
    pub print_ir: Option<&'static str>,
    /// The process is about to end, so memory need not be freed.
    pub leak: bool,
}

/// What a compilation shows of its inner workings.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Each stage that ran, and how long it took.
    pub times: Vec<(&'static str, Duration)>,
    /// The IR, if `-fprint-ir` asked for it and compilation got that far.
    pub ir_text: String,
    /// What the source declares, if a flag asked and it has no errors.
    pub declarations: job::Declarations,
    /// Each path at which a header was looked for, whether or not one was there.
    pub sought_files: Vec<Arc<str>>,
}

/// A compiler for files that do not change while it lives, which reads each of them only once.
/// `includes` must not use the compiler.
pub fn compiler_for_unchanging_files(includes: impl Includes + 'static) -> Compiler {
    let mut compiler = Compiler::with_includes(includes);
    compiler.cache.files = FileCache::new().for_unchanging_files();
    compiler
}

/// An error that has no place in a source.
pub fn error(code: &'static Code, message: impl Into<String>) -> Error {
    Error::unplaced(hlslc_source::Diagnostic::new(code, Span::NONE, message))
}

/// An error that consists of `diagnostics`, if there are any.
pub fn fail_with(diagnostics: Vec<Diagnostic>) -> Result<(), Error> {
    match diagnostics.is_empty() {
        true => Ok(()),
        false => Err(Error { report: Report { diagnostics, included_files: Vec::new() } }),
    }
}

/// The error of a file that cannot be read.
pub fn unreadable(path: &Path, reason: &io::Error) -> Error {
    error(&codes::UNREADABLE_INPUT, format!("cannot read `{}`: {reason}", path.display()))
}

/// A warning that has no place in a source.
pub fn warning(code: &'static Code, message: impl Into<String>) -> Diagnostic {
    Diagnostic::unplaced(hlslc_source::Diagnostic::new(code, Span::NONE, message))
}

/// Runs `work` as the stages are run: on their stack, in the default floating-point environment, and
/// with a panic turned into an internal error. Nested calls share one stack.
pub fn catch_fault<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    crate::guard::guarded(work).map_err(Error::unplaced)
}
