//! The job runner, which gives the flags that choose outputs their meaning. The program, the C API
//! and the DXC-compatible library all call it. It does no I/O.
//!
//! ```
//! use hlslc::internal::job::{Cache, Includer, Invocation, Job, Kind};
//!
//! struct Headers;
//! impl Includer for Headers {
//!     fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
//!         match path {
//!             "src/a.h" => Ok(b"#define A 1".to_vec()),
//!             _ => Err(std::io::ErrorKind::NotFound.into()),
//!         }
//!     }
//! }
//!
//! let cache = Cache::new();
//! let args = ["-T", "ps_6_0", "-Fc", "a.txt", "src/a.hlsl"].map(String::from);
//! let invocation = Invocation::parse(&args, &|_| false)?;
//! let source = b"#include \"a.h\"\nfloat4 main() : SV_Target { return A; }".to_vec();
//! let outcome = Job::new(&invocation, "src/a.hlsl", source).run(&cache, &Headers);
//! assert!(outcome.output(Kind::Module).is_some() && outcome.output(Kind::Disassembly).is_some());
//! assert_eq!(outcome.messages(hlslc::DiagnosticFormat::Clang), "");
//! # Ok::<(), hlslc::Error>(())
//! ```
//!
//! The [`Includer`] is borrowed for the call, and is called only on the calling thread, with the
//! stack and the floating-point environment that the host had before any `catch_fault`. A job
//! preprocesses once, and asks for the candidates of each `#include` in the order of
//! [`Includes`](crate::Includes): a folder joined with a name, with `..` kept and no `./` added.
//! It asks for each path once, whether that is found or not and whatever the [`Cache`] holds.
//! The includer may run other jobs, with the same cache too.
//!
//! A job never panics. What its caller does around it, such as parsing the flags, belongs in
//! [`catch_fault`](super::catch_fault).

mod depfile;
mod header;
mod outputs;
mod plan;

use std::path::PathBuf;

pub use hlslc_options::{Action, Invocation};
pub use hlslc_preprocessor::Includer;

pub use self::outputs::{Kind, Output, STANDARD_STREAM, dependencies, unwritable};
pub use self::plan::{Likeness, Plan};
pub use crate::cache::Cache;
use crate::compilation::Compilation;
pub use crate::host_types::{Declarations, HostTypes};
use crate::includes::Adapter;
use crate::internal::{self, Settings, Trace, codes};
use crate::output::Report;
use crate::{Compiler, Diagnostic, DiagnosticFormat, Error, Preprocessed, Shader, host_types};

/// A source, and what to make of it.
pub struct Job<'a> {
    /// The flags. Its input only names the source in a depfile.
    pub invocation: &'a Invocation,
    /// The source's path. Diagnostics show it, and includes are first sought beside it.
    pub name: &'a str,
    /// UTF-8, or UTF-16 after a byte-order mark.
    pub source: Vec<u8>,
    /// Whether [`Outcome::shader`] has its reflection even if no flag needs it.
    pub keeps_reflection: bool,
    /// Whether [`Outcome::trace`] has the source's declarations even if no flag needs them.
    pub keeps_declarations: bool,
    /// Whether the caller has a standard output, where a command line without other outputs wants
    /// the disassembly. If not, that is not made.
    pub prints: bool,
    /// The process is about to end, so memory need not be freed.
    pub leaks: bool,
    /// What later jobs with the same cache can take over.
    pub plan: Plan,
}

/// What a job gave.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The outputs, of which a job that failed has none. The module is last.
    pub outputs: Vec<Output>,
    /// The shader, if the job compiled one.
    pub shader: Option<Shader>,
    /// The errors and warnings, in the order of discovery.
    pub diagnostics: Vec<Diagnostic>,
    /// Each file that was included, once. A job that failed lists those that it got to.
    pub included_files: Vec<PathBuf>,
    /// Why the job failed, if it did. The two fields above have all that it has.
    pub error: Option<Error>,
    /// The times of the stages, the text of `-fprint-ir`, and the declarations.
    pub trace: Trace,
}

impl<'a> Job<'a> {
    /// A job that makes what `invocation` asks for, and no more.
    pub fn new(invocation: &'a Invocation, name: &'a str, source: Vec<u8>) -> Job<'a> {
        Job {
            invocation,
            name,
            source,
            keeps_reflection: false,
            keeps_declarations: false,
            prints: false,
            leaks: false,
            plan: Plan::default(),
        }
    }

    /// Runs the job with the files of `includer`.
    pub fn run(self, cache: &Cache, includer: &dyn Includer) -> Outcome {
        let mut outcome = Outcome::default();
        let produced = internal::catch_fault(|| self.produce(cache, includer, &mut outcome));
        if let Err(error) = produced.flatten() {
            outcome.fail(error);
        }
        outcome
    }

    /// Runs the job with the files and the cache of `compiler`.
    pub fn run_on(self, compiler: &Compiler) -> Outcome {
        self.run(&compiler.cache, &Adapter(&*compiler.includes))
    }

    /// Only preprocesses, to tell in which order jobs share the most. One with errors has none.
    pub fn likeness(self, compiler: &Compiler) -> Option<Likeness> {
        let (includer, options) = (Adapter(&*compiler.includes), &self.invocation.options);
        let compilation =
            Compilation::new(&compiler.cache, &includer, options, Settings::default());
        let (likeness, _) = compilation.run(|compilation| {
            compilation.preprocess(self.name, self.source)?;
            compilation.skip_unused_functions();
            // Placing its warnings would take longer than all this.
            compilation.diagnostics = Default::default();
            Some(Likeness::of(compilation))
        });
        likeness.ok().map(|it| it.0)
    }

    fn produce(
        mut self,
        cache: &Cache,
        includer: &dyn Includer,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        let Invocation { action, options, outputs: paths, .. } = self.invocation;
        let needs_reflection = paths.reflection.is_some() || !paths.host_structs.is_empty();
        let skip_reflection = !needs_reflection && !self.keeps_reflection;
        let print_ir = self.invocation.print_ir.as_deref().map(find_pass).transpose()?;
        let mut settings =
            Settings { skip_reflection, leak: self.leaks, print_ir, ..Settings::default() };
        if matches!(action, Action::Compile | Action::Check) {
            let asked = &self.invocation.explained_types;
            settings.wants_host_types = self.keeps_declarations || !paths.host_types.is_empty();
            settings.questions = asked.len();
            self.source = host_types::with_questions(self.source, asked);
        }
        let compilation =
            || Compilation::new(cache, includer, options, settings).with_plan(self.plan);
        match action {
            Action::Compile => {
                let (shader, trace) = compilation().into_shader(self.name, self.source);
                outcome.trace = trace;
                let shader = shader?;
                outcome.note(self.invocation, &shader.report)?;
                outcome.add_host_outputs(self.invocation)?;
                outcome.outputs.extend(outputs::of_shader(self.invocation, &shader, self.prints)?);
                outcome.shader = Some(shader);
            }
            Action::Check => {
                let (report, trace) = compilation().into_checked(self.name, self.source);
                outcome.trace = trace;
                outcome.note(self.invocation, &report?)?;
                outcome.add_host_outputs(self.invocation)?;
            }
            Action::Preprocess => {
                let (expanded, trace) = compilation().into_preprocessed(self.name, self.source);
                outcome.trace = trace;
                let Preprocessed { text, report } = expanded?;
                outcome.note(self.invocation, &report)?;
                let path = paths.preprocessed.as_ref();
                outcome.outputs.push(Output::new(Kind::Preprocessed, path, text));
            }
            Action::ListDependencies => {
                let (report, trace) = compilation().into_report(self.name, self.source);
                outcome.trace = trace;
                outcome.note(self.invocation, &report?)?;
            }
            Action::Batch { .. } | Action::Help | Action::Version => {
                return Err(no_job());
            }
        }
        Ok(())
    }
}

/// The error of a job whose flags are those of a whole command line.
pub fn no_job() -> Error {
    let message =
        "a job cannot use `--batch`, `--incremental`, `--manifest`, `--help` or `--version`";
    internal::error(&codes::BAD_JOB, message)
}

/// The pass that `-fprint-ir` names. Without a name, it is the last.
fn find_pass(name: &str) -> Result<&'static str, Error> {
    let passes = internal::pass_names();
    passes.iter().copied().rfind(|&pass| name.is_empty() || name == pass).ok_or_else(|| {
        let message = format!("`-fprint-ir` takes one of {}, not `{name}`", passes.join(", "));
        internal::error(&hlslc_options::codes::INVALID_VALUE, message)
    })
}

impl Outcome {
    /// The first output of this kind.
    pub fn output(&self, kind: Kind) -> Option<&Output> {
        self.outputs.iter().find(|output| output.kind == kind)
    }

    /// The diagnostics as text without colour.
    pub fn messages(&self, format: DiagnosticFormat) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(format)).collect()
    }

    /// Takes what every action learns of the sources.
    fn note(&mut self, invocation: &Invocation, report: &Report) -> Result<(), Error> {
        self.diagnostics.clone_from(&report.diagnostics);
        self.included_files.clone_from(&report.included_files);
        self.outputs.extend(outputs::dependencies(invocation, &report.included_files)?);
        Ok(())
    }

    fn add_host_outputs(&mut self, invocation: &Invocation) -> Result<(), Error> {
        let declarations = &self.trace.declarations;
        if !invocation.outputs.host_types.is_empty() {
            let mut types = HostTypes::default();
            types.add(declarations, None);
            self.outputs.extend(types.outputs(invocation)?);
        }
        if !invocation.explained_types.is_empty() {
            let (path, text) = (STANDARD_STREAM.into(), declarations.explanation.clone());
            self.outputs.push(Output::new(Kind::Explanation, Some(&path), text));
        }
        Ok(())
    }

    fn fail(&mut self, error: Error) {
        self.outputs.clear();
        self.diagnostics.extend_from_slice(error.diagnostics());
        self.included_files.extend_from_slice(error.included_files());
        self.error = Some(error);
    }
}

/// The outcome of a job that could not start.
impl From<Error> for Outcome {
    fn from(error: Error) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.fail(error);
        outcome
    }
}
