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
    response_files: &[PathBuf],
    process: Process,
    console: &mut Console<'_>,
) -> Status {
    let sources = [response_files, &[PathBuf::from(&call.input)]].concat();
    // Even a compilation that fails writes the file of `-Fe`.
    if call.outputs.diagnostics.is_some()
        && let Err(error) = files::check(call.written_files(), &sources)
    {
        return console.fail(&error);
    }
    let mut job =
        Job { compiler, call, process, console, sources, diagnostics: flag_warnings(call) };
    let Err(error) = job.produce().and_then(|outputs| job.write(outputs)) else {
        return Status::Success;
    };
    job.diagnostics.extend_from_slice(error.diagnostics());
    job.note_headers(error.included_files());
    if let Err(unwritten) = job.write(Vec::new()) {
        job.console.tell(job.console.style.render(&job.diagnostics));
        if unwritten.to_string() != error.to_string() {
            job.console.fail(&unwritten);
        }
    }
    Status::of(&error)
}

struct Job<'a, 'c> {
    compiler: &'a Compiler,
    call: &'a Invocation,
    process: Process,
    console: &'a mut Console<'c>,
    /// The response files, the input, and the files that it includes.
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
        let rule = depfile::rule(self.main_output(), source, headers, outputs)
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

    /// Writes `outputs`, and the diagnostics where the flags want them.
    fn write(&mut self, mut outputs: Vec<Output<'a>>) -> Result<(), Error> {
        let Some(path) = &self.call.outputs.diagnostics else {
            files::write(&outputs, &self.sources, self.console)?;
            self.console.tell(self.console.style.render(&self.diagnostics));
            return Ok(());
        };
        let text = Style { color: Some(false), ..self.console.style }.render(&self.diagnostics);
        outputs.push((path, text.into()));
        files::write(&outputs, &self.sources, self.console)
    }
}

/// What is suspect in the names of the files.
fn flag_warnings(call: &Invocation) -> Vec<Diagnostic> {
    let ignored = call.ignored_inputs.iter().map(|name| {
        (&codes::EXTRA_INPUT, format!("`{name}` is ignored, since only the last input is compiled"))
    });
    let has_backslash =
        |path: &&Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().contains(&b'\\'));
    let odd_names = call.written_files().filter(has_backslash).map(|path| {
        let name = path.display();
        let message = format!("`{name}` is taken as one name, since there is no such folder");
        (&codes::BACKSLASH_IN_NAME, message)
    });
    let shown = ignored.chain(odd_names).filter(|(code, _)| call.options.warnings.shows(code));
    shown.map(|(code, message)| internal::warning(code, message)).collect()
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
