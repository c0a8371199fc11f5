//! One compilation, from its input file to its outputs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use hlslc::internal::job::{Declarations, Job, Outcome};
use hlslc::internal::{self, codes};
use hlslc::{Compiler, Diagnostic, Error};
use hlslc_options::{Action, Invocation};

use crate::Status;
use crate::console::{Console, Style};
use crate::files::{self, Output, STANDARD_STREAM};

/// What follows a job, which decides whether its memory is worth freeing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Process {
    EndsAfterJob,
    GoesOn,
    /// It goes on, and then writes the host types of all its jobs.
    GathersTypes,
}

/// What a job leaves for the host types of its batch.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(crate) declarations: Declarations,
    /// The files that it has read.
    pub(crate) sources: Vec<PathBuf>,
}

pub(crate) fn run(
    compiler: &Compiler,
    call: &Invocation,
    response_files: &[PathBuf],
    process: Process,
    console: &mut Console<'_>,
) -> Result<Gathered, Status> {
    let mut sources = [response_files, &[PathBuf::from(&call.input)]].concat();
    // Even a compilation that fails writes the file of `-Fe`.
    if call.outputs.diagnostics.is_some()
        && let Err(error) = files::check(call.written_files(), &sources)
    {
        return Err(console.fail(&error));
    }
    let outcome = produce(compiler, call, process, console);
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
            let Err(error) = write(call, &named, &diagnostics, &sources, console) else {
                return Ok(Gathered { declarations: outcome.trace.declarations, sources });
            };
            diagnostics.extend_from_slice(error.diagnostics());
            error
        }
    };
    if let Err(unwritten) = write(call, &[], &diagnostics, &sources, console) {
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
    process: Process,
    console: &mut Console<'_>,
) -> Outcome {
    let name = if call.input == STANDARD_STREAM { "<stdin>" } else { &call.input };
    let source = match files::read(call.input.as_ref()) {
        Ok(source) => source,
        Err(error) => return error.into(),
    };
    let leaks = process == Process::EndsAfterJob;
    let keeps_declarations = process == Process::GathersTypes;
    let job = Job { prints: true, leaks, keeps_declarations, ..Job::new(call, name, source) };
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
/// the input, and the files that it includes.
fn write(
    call: &Invocation,
    outputs: &[Output<'_>],
    diagnostics: &[Diagnostic],
    sources: &[PathBuf],
    console: &mut Console<'_>,
) -> Result<(), Error> {
    let Some(path) = &call.outputs.diagnostics else {
        files::write(outputs, sources, console)?;
        console.show(diagnostics);
        return Ok(());
    };
    let text = Style { color: Some(false), ..console.style }.render(diagnostics);
    files::write(&[outputs, &[(path.as_path(), text.as_bytes())]].concat(), sources, console)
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
