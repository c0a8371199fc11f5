//! `--batch`: many jobs in one process, on several threads, sharing their headers.

mod conflicts;
mod host_types;
mod progress;
mod repeats;
mod threads;

use std::path::{Path, PathBuf};
use std::thread;

use hlslc::internal::arguments::{self, Arguments, Folder};
use hlslc::internal::{self, codes};
use hlslc::{Compiler, Diagnostic, Error, Severity};
use hlslc_options::{Action, Invocation};

use self::host_types::SharedTypes;
use self::progress::{Outcome, Progress};
use self::repeats::Warning;
use crate::Status;
use crate::console::{Console, Style};
use crate::job::{self, Gathered, Process};

pub(crate) fn run(
    call: &Invocation,
    list: &Path,
    common_flags: &[String],
    response_files: &[PathBuf],
    console: &mut Console<'_>,
) -> Status {
    let text = match arguments::read_text(list) {
        Ok(text) => text,
        Err(error) => return console.fail(&error),
    };
    let lines = arguments::job_lines(&text);
    let jobs = lines.map(|(line, text)| Job::read(list, line, text, common_flags));
    let shared_files = call.outputs.host_types.len();
    let jobs = jobs.map(|job| job.without_host_types(shared_files));
    let threads =
        call.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    // Freeing the jobs and the cached headers would only delay the exit.
    let batch =
        Batch { call, list, jobs: Vec::from_iter(jobs).leak(), threads, style: console.style };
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
    let mut shared = (shared_files > 0).then(|| SharedTypes::new(list, response_files));
    let finish = |finished| {
        for (index, gathered) in progress.add(finished) {
            if let Some(shared) = &mut shared {
                shared.add(&batch.name(&batch.jobs[index]), gathered);
            }
        }
    };
    threads::run_all(batch.jobs, threads, |job| batch.run_job(job, compiler), finish);
    match (progress.finish(), shared) {
        (Status::Success, Some(shared)) => {
            shared.write(call, console).map_or_else(|it| console.fail(&it), |()| Status::Success)
        }
        (status, _) => status,
    }
}

struct Batch<'a> {
    call: &'a Invocation,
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
        let (args, response_files) =
            match Folder::current().arguments_of_line(text, &place(list, line)) {
                Ok(Arguments { args, response_files }) => (args, response_files),
                Err(error) => return Job { line, call: Err(error), response_files: Vec::new() },
            };
        let call = Folder::current().parse(&[common_flags, &args].concat()).and_then(|call| {
            if let Action::Batch { .. } | Action::Help | Action::Version = call.action {
                return Err(bad_job("a job cannot use `--batch`, `--help` or `--version`".into()));
            }
            Ok(call)
        });
        Job { line, call, response_files }
    }

    /// A job inherits the batch's `--host-types`, after which it needs no other output. But those
    /// first `count` files are not its own to write.
    fn without_host_types(mut self, count: usize) -> Job {
        if let Ok(call) = &mut self.call {
            call.outputs.host_types.drain(..count);
        }
        self
    }
}

impl Batch<'_> {
    fn name(&self, job: &Job) -> String {
        format!("the job at {}", place(self.list, job.line))
    }

    fn run_job(&self, job: &Job, compiler: &Compiler) -> Outcome {
        let (mut out, mut err, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
        let held = Some(&mut diagnostics);
        let mut console = Console { out: &mut out, err: &mut err, style: self.style, held };
        let gathers_types = !self.call.outputs.host_types.is_empty();
        let process = if gathers_types { Process::GathersTypes } else { Process::GoesOn };
        let done = match &job.call {
            Ok(call) => {
                console.style = Style { format: call.diagnostic_format, color: call.color };
                job::run(compiler, call, &job.response_files, process, &mut console)
            }
            Err(error) => Err(console.fail(error)),
        };
        let (status, gathered) = match done {
            Ok(gathered) => (Status::Success, gathered),
            Err(status) => (status, Gathered::default()),
        };
        let (style, name) = (console.style, self.name(job));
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
        Outcome { out, err, warnings, status, gathered }
    }
}

fn place(list: &Path, line: usize) -> String {
    format!("{}, line {line}", list.display())
}

fn bad_job(message: String) -> Error {
    internal::error(&codes::BAD_JOB, message)
}
