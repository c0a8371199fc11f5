//! One compilation, from its input file to its outputs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use hlslc::internal::job::{Job, Outcome, Output};
use hlslc::internal::{self, Trace, codes};
use hlslc::{Compiler, Diagnostic, Error};
use hlslc_options::{Action, Invocation};

use crate::Status;
use crate::console::{Console, Style};
use crate::files::{self, Contents, Rewrite, STANDARD_STREAM};

/// What a job's surroundings decide.
pub(crate) trait Setting {
    fn read_source(&self, path: &Path) -> Result<Vec<u8>, Error> {
        files::read(path)
    }

    fn adjust<'a>(&self, job: Job<'a>) -> Job<'a>;

    fn rewrite(&self) -> Rewrite {
        Rewrite::Always
    }
}

/// The only job of its process.
pub(crate) struct Alone;

impl Setting for Alone {
    fn adjust<'a>(&self, job: Job<'a>) -> Job<'a> {
        Job { leaks: true, ..job }
    }
}

/// What a job has done, if it has succeeded.
pub(crate) struct Done {
    pub(crate) trace: Trace,
    /// The files that it has read.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) outputs: Vec<Output>,
    /// What it has written into the file of `-Fe`.
    pub(crate) log: Option<String>,
}

pub(crate) fn run(
    compiler: &Compiler,
    call: &Invocation,
    response_files: &[PathBuf],
    setting: &dyn Setting,
    console: &mut Console<'_>,
) -> Result<Done, Status> {
    let mut sources = [response_files, &[PathBuf::from(&call.input)]].concat();
    // Even a compilation that fails writes the file of `-Fe`.
    if call.outputs.diagnostics.is_some()
        && let Err(error) = files::check(call.written_files(), &sources)
    {
        return Err(console.fail(&error));
    }
    let outcome = produce(compiler, call, setting, console);
    for header in outcome.included_files.iter().filter(|_| call.show_includes) {
        console.tell(format!("Note: including file: {}\n", header.display()));
    }
    sources.extend(outcome.included_files);
    let mut diagnostics = flag_warnings(call);
    diagnostics.extend(outcome.diagnostics);

    let error = match outcome.error {
        Some(error) => error,
        None => {
            let named = files::named(&outcome.outputs);
            match write(call, &named, &diagnostics, &sources, setting.rewrite(), console) {
                Ok(log) => {
                    let Outcome { trace, outputs, .. } = outcome;
                    return Ok(Done { trace, sources, outputs, log });
                }
                Err(error) => {
                    diagnostics.extend_from_slice(error.diagnostics());
                    error
                }
            }
        }
    };
    if let Err(unwritten) = write(call, &[], &diagnostics, &sources, setting.rewrite(), console) {
        console.show(&diagnostics);
        if unwritten.to_string() != error.to_string() {
            console.fail(&unwritten);
        }
    }
    Err(Status::of(&error))
}

fn produce(
    compiler: &Compiler,
    call: &Invocation,
    setting: &dyn Setting,
    console: &mut Console<'_>,
) -> Outcome {
    let name = if call.input == STANDARD_STREAM { "<stdin>" } else { &call.input };
    let source = match setting.read_source(call.input.as_ref()) {
        Ok(source) => source,
        Err(error) => return error.into(),
    };
    let job = setting.adjust(Job { prints: true, ..Job::new(call, name, source) });
    let outcome = job.run_on(compiler);
    if call.print_ir.is_some() {
        console.tell(outcome.trace.ir_text.clone());
    }
    if call.time_report && call.action == Action::Compile {
        console.tell(time_report(name, &outcome.trace.times));
    }
    outcome
}

/// Writes `outputs`, and the diagnostics where the flags want them. `sources` are the response files,
/// the input, and the files that it includes. Returns the text of `-Fe`.
fn write(
    call: &Invocation,
    outputs: &[Contents<'_>],
    diagnostics: &[Diagnostic],
    sources: &[PathBuf],
    rewrite: Rewrite,
    console: &mut Console<'_>,
) -> Result<Option<String>, Error> {
    let Some(path) = &call.outputs.diagnostics else {
        files::write(outputs, sources, rewrite, console)?;
        console.show(diagnostics);
        return Ok(None);
    };
    let text = Style { color: Some(false), ..console.style }.render(diagnostics);
    files::write(
        &[outputs, &[(path.as_path(), text.as_bytes())]].concat(),
        sources,
        rewrite,
        console,
    )?;
    Ok(Some(text))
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

fn time_report(name: &str, times: &[(&str, Duration)]) -> String {
    let total: Duration = times.iter().map(|&(_, time)| time).sum();
    let mut text = format!("Time of each stage for {name}:\n");
    for (stage, time) in times.iter().chain([&("total", total)]) {
        let share = 100.0 * time.div_duration_f64(total);
        text += &format!("  {stage:<12}{:>10.3} ms{share:>7.1}%\n", time.as_secs_f64() * 1000.0);
    }
    text
}
