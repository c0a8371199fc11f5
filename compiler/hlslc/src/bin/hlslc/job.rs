//! One compilation, from its input file to its outputs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use hlslc::internal::{self, Settings, codes};
use hlslc::reflection::HostLanguage;
use hlslc::{Compiler, Diagnostic, Error, Shader};
use hlslc_options::{Action, Invocation};

use crate::console::{Console, Style};
use crate::files::{self, Output, STANDARD_STREAM};
use crate::{Status, depfile, header};

/// What follows a job, which decides whether its memory is worth freeing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Process {
    EndsAfterJob,
    GoesOn,
}

pub(crate) fn run(
    compiler: &Compiler,
    call: &Invocation,
    process: Process,
    console: &mut Console<'_>,
) -> Status {
    let sources =
        Vec::from_iter((call.input != STANDARD_STREAM).then(|| PathBuf::from(&call.input)));
    let mut job =
        Job { compiler, call, process, console, sources, diagnostics: extra_inputs(call) };
    let mut status = Status::Success;
    if let Err(error) =
        job.produce().and_then(|outputs| files::write(&outputs, &job.sources, job.console))
    {
        job.diagnostics.extend_from_slice(error.diagnostics());
        job.note_headers(error.included_files());
        status = Status::of(&error);
    }
    status.max(job.report())
}

struct Job<'a, 'c> {
    compiler: &'a Compiler,
    call: &'a Invocation,
    process: Process,
    console: &'a mut Console<'c>,
    /// The input, unless it is standard input, and then the files that it includes.
    sources: Vec<PathBuf>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Job<'a, '_> {
    fn produce(&mut self) -> Result<Vec<Output<'a>>, Error> {
        let Invocation { action, input, options, outputs, .. } = self.call;
        let name = if input == STANDARD_STREAM { "<stdin>" } else { input };
        let source = files::read(input.as_ref())?;
        if *action == Action::Compile {
            let shader = self.compile(name, source)?;
            let mut files = self.note_sources(shader.warnings(), shader.included_files())?;
            files.extend(self.shader_files(&shader)?);
            return Ok(files);
        }
        let expanded = self.compiler.preprocess(name, source, options)?;
        let mut files = self.note_sources(expanded.warnings(), expanded.included_files())?;
        if let (Action::Preprocess, Some(path)) = (action, &outputs.preprocessed) {
            files.push((path, expanded.text().into()));
        }
        Ok(files)
    }

    fn compile(&mut self, name: &str, source: Vec<u8>) -> Result<Shader, Error> {
        let Invocation { options, outputs, .. } = self.call;
        let settings = Settings {
            skip_reflection: outputs.reflection.is_none() && outputs.host_structs.is_empty(),
            leak: self.process == Process::EndsAfterJob,
            ir_text: false,
        };
        let (result, trace) = internal::compile(self.compiler, name, source, options, settings);
        if self.call.time_report {
            self.console.tell(time_report(name, &trace.times));
        }
        result
    }

    /// Takes what every action learns of the sources, and gives the depfile if one is wanted.
    fn note_sources(
        &mut self,
        warnings: &[Diagnostic],
        headers: &[PathBuf],
    ) -> Result<Vec<Output<'a>>, Error> {
        let Invocation { input, outputs, .. } = self.call;
        self.diagnostics.extend_from_slice(warnings);
        self.note_headers(headers);
        let Some(path) = &outputs.dependencies else { return Ok(Vec::new()) };
        let source = (input != STANDARD_STREAM).then_some(Path::new(input));
        let rule =
            depfile::rule(self.main_output(), source, headers, outputs.phony_dependencies)
                .map_err(|name| files::unwritable(path, &format!("Make cannot read {name:?}")))?;
        Ok(vec![(path, rule.into())])
    }

    fn note_headers(&mut self, headers: &[PathBuf]) {
        self.sources.extend_from_slice(headers);
        for header in headers.iter().filter(|_| self.call.show_includes) {
            self.console.tell(format!("Note: including file: {}\n", header.display()));
        }
    }

    /// The target of the depfile's rule. As in DXC, it is the input if no file is written.
    fn main_output(&self) -> &'a Path {
        let it = &self.call.outputs;
        let named = [&it.module, &it.header, &it.assembly, &it.preprocessed, &it.reflection];
        let mut files = named.into_iter().flatten().chain(&it.host_structs);
        let file = files.find(|path| *path != Path::new(STANDARD_STREAM));
        file.map_or(Path::new(&self.call.input), PathBuf::as_path)
    }

    fn shader_files(&self, shader: &Shader) -> Result<Vec<Output<'a>>, Error> {
        let Invocation { options, outputs, .. } = self.call;
        let mut files: Vec<Output<'a>> = Vec::new();
        if let Some(path) = &outputs.assembly {
            files.push((path, shader.disassemble().into()));
        }
        if let Some(path) = &outputs.header {
            let default = header::default_variable(&options.entry_point);
            let variable = outputs.header_variable.as_ref().unwrap_or(&default);
            files.push((path, header::c_array(variable, &shader.to_bytes()).into()));
        }
        if let Some(path) = &outputs.reflection {
            files.push((path, shader.reflection().to_json().into()));
        }
        for path in &outputs.host_structs {
            files.push((path, shader.reflection().host_structs(host_language(path)?).into()));
        }
        // Last, so that a build system that sees the module finds the others in place.
        if let Some(path) = &outputs.module {
            files.push((path, shader.to_bytes()));
        }
        Ok(files)
    }

    /// Writes the diagnostics where the flags want them.
    fn report(&mut self) -> Status {
        let Some(path) = &self.call.outputs.diagnostics else {
            self.console.tell(self.console.style.render(&self.diagnostics));
            return Status::Success;
        };
        let text = Style { color: Some(false), ..self.console.style }.render(&self.diagnostics);
        match files::write(&[(path, text.clone().into())], &self.sources, self.console) {
            Ok(()) => Status::Success,
            Err(error) => {
                self.console.tell(text);
                self.console.fail(&error)
            }
        }
    }
}

fn extra_inputs(call: &Invocation) -> Vec<Diagnostic> {
    let shown = call.options.warnings.shows(&codes::EXTRA_INPUT);
    let warn = |name| {
        let message = format!("`{name}` is ignored, since only the last input is compiled");
        internal::warning(&codes::EXTRA_INPUT, message)
    };
    call.ignored_inputs.iter().filter(|_| shown).map(warn).collect()
}

fn host_language(path: &Path) -> Result<HostLanguage, Error> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => Ok(HostLanguage::Rust),
        Some("h" | "hh" | "hpp" | "hxx" | "c" | "cpp") => Ok(HostLanguage::C),
        _ => Err(files::unwritable(path, &"host structs go into a `.rs` or a `.h` file")),
    }
}

fn time_report(name: &str, times: &[(&str, Duration)]) -> String {
    let total: Duration = times.iter().map(|&(_, time)| time).sum();
    let mut text = format!("Time of each stage for {name}:\n");
    for (stage, time) in times.iter().chain([&("total", total)]) {
        let share = 100.0 * time.div_duration_f64(total);
        text += &format!("  {stage:<12}{:>10.3} ms{share:>7.1}%\n", time.as_secs_f64() * 1000.0);
    }
    text
}
