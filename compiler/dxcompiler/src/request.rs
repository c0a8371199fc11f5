//! One call of the compiler: from DXC's arguments to a job, and from the job's outputs to DXC's.

use std::path::Path;
use std::sync::LazyLock;

use hlslc::internal::job::{self, Action, Cache, Invocation, Job};
use hlslc::internal::{self, codes};
use hlslc::{Diagnostic, DiagnosticFormat, Error};
use hlslc_options::{BATCH_FLAGS, Survey};

use crate::blob::Blob;
use crate::com::{Borrowed, status};
use crate::includes::{Headers, spell_for_handler};
use crate::real_dxc;
use crate::result::{Kind, Outcome};
use crate::text::{self, UTF_8, WIDE};

/// Engines make new objects for each shader, so headers are shared by the whole process.
static CACHE: LazyLock<Cache> = LazyLock::new(Cache::new);

const DEFAULT_NAME: &str = "hlsl.hlsl";
/// DXC's library does not know these either.
const PROGRAM_FLAGS: [&str; 4] = ["Fc", "Fh", "help", "version"];
const WIDE_ENCODINGS: [&str; 2] = ["wide", if cfg!(windows) { "utf16" } else { "utf32" }];

pub(crate) struct Request {
    arguments: Vec<String>,
    survey: Survey,
    /// `-encoding`: the code page of text outputs, and of inputs that tell none.
    page: u32,
}

/// The library looks at no file that its client does not hand over.
fn is_file(_: &str) -> bool {
    false
}

impl Request {
    pub(crate) fn new(mut arguments: Vec<String>) -> Request {
        let survey = Survey::of(&arguments, &is_file);
        let encoding = survey.uses("encoding").next_back().and_then(|flag| flag.value.as_ref());
        let is_wide = encoding.is_some_and(|it| WIDE_ENCODINGS.contains(&&*it.to_lowercase()));
        if is_wide {
            // The job itself knows only UTF-8.
            for flag in survey.uses("encoding").rev() {
                arguments.drain(flag.arguments.clone());
            }
        }
        if !survey.has_input {
            arguments.insert(0, DEFAULT_NAME.to_owned());
        }
        Request { arguments, survey, page: if is_wide { WIDE } else { UTF_8 } }
    }

    /// Whether this is a request for the real DXC. hlslc preprocesses for DXIL too, unless a flag
    /// is beyond it.
    pub(crate) fn is_for_dxc(&self) -> bool {
        let is_beyond_us = || self.parse(&[]).is_err() && real_dxc::library().is_ok();
        self.survey.is_for_dxil() && (self.compiles() || is_beyond_us())
    }

    /// DXC compiles nothing when it is asked for dependencies in any way.
    fn compiles(&self) -> bool {
        !self.survey.has_any(&["P", "M", "MD", "MF"])
    }

    fn parse(&self, defaults: &[&str]) -> Result<Invocation, Error> {
        let refused =
            PROGRAM_FLAGS.into_iter().chain(BATCH_FLAGS).find(|flag| self.survey.has_any(&[flag]));
        if let Some(flag) = refused.filter(|_| !self.survey.has_any(&["Qunused-arguments"])) {
            let message = format!("`-{flag}` is a flag of the program, and not of the library");
            return Err(internal::error(&codes::BAD_ARGUMENTS, message));
        }
        let lists_dependencies = !self.compiles() && !self.survey.has_any(&["P"]);
        let defaults = defaults.iter().copied().chain(lists_dependencies.then_some("-M"));
        let arguments = Vec::from_iter(defaults.chain(self.arguments.iter().map(String::as_str)));
        let mut invocation = Invocation::parse(&arguments, &is_file)?;
        invocation.options.omits_spirv_macros = self.survey.is_for_dxil();
        // Without `-Fo` the program would print the disassembly.
        (invocation.outputs.assembly, invocation.outputs.header) = (None, None);
        Ok(invocation)
    }

    pub(crate) fn run(&self, source: &[u8], page: u32, handler: Option<&Borrowed<'_>>) -> Outcome {
        let invocation = match self.parse(&[]) {
            Ok(invocation) => invocation,
            Err(error) => return self.refuse(error),
        };
        let done = match text::to_utf8(source, page, self.page) {
            Ok(source) => {
                let headers = Headers::new(handler, self.page, &invocation.input, &source);
                Job::new(&invocation, &invocation.input, source.to_vec()).run(&CACHE, &headers)
            }
            Err(_) => {
                let message = format!("`{}` is not text of its code page", invocation.input);
                internal::error(&codes::UNREADABLE_INPUT, message).into()
            }
        };
        self.present(&invocation, &done)
    }

    /// To DXC, a missing profile is a fault of the compilation and not of the arguments.
    fn refuse(&self, error: Error) -> Outcome {
        match self.parse(&["-T", "lib_6_9"]) {
            Ok(invocation) if !self.survey.has_any(&["T"]) => {
                self.present(&invocation, &error.into())
            }
            _ => {
                Outcome::refusal(status::INVALID_ARGUMENT, &render(error.diagnostics()), self.page)
            }
        }
    }

    /// The primary output and the messages are always there, even if they are empty.
    fn present(&self, invocation: &Invocation, done: &job::Outcome) -> Outcome {
        let paths = &invocation.outputs;
        let bytes = |kind| done.output(kind).map_or(&[][..], |output| &output.bytes);
        let text = |kind| Blob::string(&String::from_utf8_lossy(bytes(kind)), self.page);
        let (primary, blob, name) = match invocation.action {
            Action::Preprocess => (Kind::HLSL, text(job::Kind::Preprocessed), &paths.preprocessed),
            Action::ListDependencies => (Kind::TEXT, text(job::Kind::Dependencies), &paths.module),
            _ => (Kind::OBJECT, Blob::binary(bytes(job::Kind::Module)), &paths.module),
        };
        let status = if done.error.is_some() { status::FAIL } else { status::OK };
        let messages = Blob::string(&render(&done.diagnostics), self.page);
        let mut outcome = Outcome::new(status, primary)
            .with(primary, blob, name.as_deref())
            .with(Kind::ERRORS, messages, paths.diagnostics.as_deref())
            .with(Kind::REMARKS, Blob::string(&remarks(invocation, done), self.page), None);
        let own_kinds =
            [(job::Kind::Reflection, Kind::REFLECTION), (job::Kind::HostCode, Kind::TEXT)];
        for (made, kind) in own_kinds {
            if let Some(output) = done.output(made) {
                outcome = outcome.with(kind, text(made), output.path.as_deref());
            }
        }
        outcome
    }
}

pub(crate) fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render(DiagnosticFormat::Clang)).collect()
}

/// The lines of `-H`, in DXC's words, since clients parse them.
fn remarks(invocation: &Invocation, done: &job::Outcome) -> String {
    let line = |(index, path): (usize, &Path)| {
        let path = spell_for_handler(&path.to_string_lossy());
        format!("Opening file [{path}], stack top [{index}]\n")
    };
    let shown = done.included_files.iter().filter(|_| invocation.show_includes);
    shown.map(AsRef::as_ref).enumerate().map(line).collect()
}
