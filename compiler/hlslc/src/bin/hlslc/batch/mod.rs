//! `--batch`: many jobs in one process, on several threads, sharing their headers.

mod conflicts;
mod progress;
mod repeats;
mod threads;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use hlslc::internal::{self, codes};
use hlslc::{Compiler, Diagnostic, Error, Severity};
use hlslc_options::{Action, Invocation};

use self::progress::{Outcome, Progress};
use self::repeats::Warning;
use crate::Status;
use crate::arguments::{self, Arguments};
use crate::console::{Console, Style};
use crate::job::{self, Process};

pub(crate) fn run(
    list: &Path,
    common_flags: &[String],
    threads: Option<NonZeroUsize>,
    response_files: &[PathBuf],
    console: &mut Console<'_>,
) -> Status {
    let text = match arguments::read_text(list) {
        Ok(text) => text,
        Err(error) => return console.fail(&error),
    };
    let is_job = |(_, text): &(usize, &str)| !text.is_empty() && !text.starts_with('#');
    let lines = (1..).zip(text.lines().map(str::trim)).filter(is_job);
    let jobs = lines.map(|(line, text)| Job::read(list, line, text, common_flags));
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    // Freeing the jobs and the cached headers would only delay the exit.
    let batch = Batch { list, jobs: Vec::from_iter(jobs).leak(), threads, style: console.style };
    let compiler = match batch.claim_outputs(response_files) {
        Ok(outputs) => Box::leak(Box::new(internal::compiler_for_unchanging_files(outputs))),
        Err(conflicts) => {
            for conflict in &conflicts {
                console.fail(conflict);
            }
            return console.fail(&bad_job("no job has run, since their files collide".to_owned()));
        }
    };
    let mut progress = Progress::new(console, batch.jobs.len());
    threads::run_all(
        batch.jobs,
        threads,
        |job| batch.run_job(job, compiler),
        |it| progress.add(it),
    );
    progress.finish()
}

struct Batch<'a> {
    list: &'a Path,
    jobs: &'static [Job],
    threads: usize,
    style: Style,
}

/// A line of the list.
struct Job {
    line: usize,
    call: Result<Invocation, Error>,
    response_files: Vec<PathBuf>,
}

impl Job {
    fn read(list: &Path, line: usize, text: &str, common_flags: &[String]) -> Job {
        let (args, response_files) = match Arguments::of_line(text, &place(list, line)) {
            Ok(Arguments { args, response_files }) => (args, response_files),
            Err(error) => return Job { line, call: Err(error), response_files: Vec::new() },
        };
        let call = arguments::parse(&[common_flags, &args].concat()).and_then(|call| {
            if let Action::Batch { .. } | Action::Help | Action::Version = call.action {
                return Err(bad_job("a job cannot use `--batch`, `--help` or `--version`".into()));
            }
            Ok(call)
        });
        Job { line, call, response_files }
    }
}

impl Batch<'_> {
    fn run_job(&self, job: &Job, compiler: &Compiler) -> Outcome {
        let (mut out, mut err, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
        let held = Some(&mut diagnostics);
        let mut console = Console { out: &mut out, err: &mut err, style: self.style, held };
        let status = match &job.call {
            Ok(call) => {
                console.style = Style { format: call.diagnostic_format, color: call.color };
                job::run(compiler, call, &job.response_files, Process::GoesOn, &mut console)
            }
            Err(error) => console.fail(error),
        };
        let (style, name) = (console.style, format!("the job at {}", place(self.list, job.line)));
        let mut warnings = Vec::new();
        let mut errors: Vec<Diagnostic> = Vec::new();
        for mut diagnostic in diagnostics {
            diagnostic.notes.push(format!("in {name}"));
            match diagnostic.severity {
                Severity::Error => errors.push(diagnostic),
                _ => warnings.push(Warning { diagnostic, style }),
            }
        }
        if status != Status::Success {
            errors.extend_from_slice(bad_job(format!("{name} failed")).diagnostics());
        }
        err.extend(style.render(&errors).into_bytes());
        Outcome { out, err, warnings, status }
    }
}

fn place(list: &Path, line: usize) -> String {
    format!("{}, line {line}", list.display())
}

fn bad_job(message: String) -> Error {
    internal::error(&codes::BAD_JOB, message)
}
