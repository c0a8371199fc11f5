//! What a command line asks for besides [`Options`]: the action, the files and the reports.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::{HostOptions, Options};

/// One parsed command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invocation {
    /// What to do.
    pub action: Action,
    /// The source file. Every action that needs one has one.
    pub input: String,
    /// Other files that the command line names. As in DXC, only the last one counts.
    pub ignored_inputs: Vec<String>,
    /// How to compile it.
    pub options: Options,
    /// What to write.
    pub outputs: Outputs,
    /// How to write host types.
    pub host: HostOptions,
    /// The types that `--explain-layout` names.
    pub explained_types: Vec<String>,
    /// `--diagnostic-format`
    pub diagnostic_format: DiagnosticFormat,
    /// Whether diagnostics have colour, if a flag says.
    pub color: Option<bool>,
    /// `-ftime-report`
    pub time_report: bool,
    /// The pass that `-fprint-ir` names, which is empty for the final IR.
    pub print_ir: Option<String>,
    /// `-H`
    pub show_includes: bool,
    /// `-j`
    pub threads: Option<NonZeroUsize>,
}

impl Invocation {
    /// The outputs that the action writes. With `-M`, for one, `-Fo` only names the rule's target.
    pub fn written_files(&self) -> impl Iterator<Item = &Path> {
        let it = &self.outputs;
        let compiled = [&it.module, &it.assembly, &it.header, &it.reflection];
        let compiled = compiled.into_iter().flatten().chain(&it.host_structs);
        let preprocessed = it.preprocessed.iter().filter(|_| self.action == Action::Preprocess);
        let files = compiled.filter(|_| self.action == Action::Compile).chain(preprocessed);
        let is_checked =
            matches!(self.action, Action::Compile | Action::Check | Action::Batch { .. });
        let files = files.chain(it.host_types.iter().filter(move |_| is_checked));
        let others = [&it.dependencies, &it.diagnostics, &it.records, &it.manifest];
        files.chain(others.into_iter().flatten()).map(PathBuf::as_path)
    }
}

/// What a command line does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Action {
    /// Compile the input.
    #[default]
    Compile,
    /// `-fsyntax-only`, or a command line whose outputs need no module.
    Check,
    /// `-P`
    Preprocess,
    /// `-M`
    ListDependencies,
    /// `--batch`, or another flag that makes a batch.
    Batch {
        /// The list of jobs. Without one, the other flags are the only job.
        file: Option<PathBuf>,
        /// The other flags of the command line, which go before those of each job.
        common_flags: Vec<String>,
    },
    /// `--help`
    Help,
    /// `--version`
    Version,
}

/// The files to write. The path `-` stands for standard output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outputs {
    /// `-Fo`
    pub module: Option<PathBuf>,
    /// `-Fc`
    pub assembly: Option<PathBuf>,
    /// `-Fh`
    pub header: Option<PathBuf>,
    /// `-Vn`
    pub header_variable: Option<String>,
    /// `-Fi`
    pub preprocessed: Option<PathBuf>,
    /// `-Fe`
    pub diagnostics: Option<PathBuf>,
    /// `-MF`
    pub dependencies: Option<PathBuf>,
    /// `-MP`
    pub phony_dependencies: bool,
    /// `--depfile-format`
    pub depfile_format: DepfileFormat,
    /// `--reflect`
    pub reflection: Option<PathBuf>,
    /// `--host-structs`
    pub host_structs: Vec<PathBuf>,
    /// `--host-types`
    pub host_types: Vec<PathBuf>,
    /// `--incremental`
    pub records: Option<PathBuf>,
    /// `--manifest`
    pub manifest: Option<PathBuf>,
}

/// Who reads the depfile. That matters only for a few characters in paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DepfileFormat {
    /// GNU Make.
    #[default]
    Make,
    /// Ninja, or CMake with any generator.
    Ninja,
}

/// How diagnostics are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticFormat {
    /// With the source lines, underlined.
    #[default]
    Rich,
    /// `file:line:column: error: message`, for IDEs.
    Clang,
    /// One JSON object a line.
    Json,
}
