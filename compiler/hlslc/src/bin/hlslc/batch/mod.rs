//! `--batch`: many jobs in one process, on several threads, sharing their headers.
//!
//! What the jobs print comes out in the order of the list, whichever finishes first.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use hlslc::internal::{self, codes};
use hlslc::{Compiler, DiagnosticFormat, Error};
use hlslc_options::Action;

use crate::console::{self, Console, Style};
use crate::job::{self, Process};
use crate::{Status, arguments};

/// Returns to the start of the line and erases it.
const CLEAR_LINE: &str = "\r\x1b[K";

/// The most jobs that a thread takes at once. Neighbours tend to start with the same header, which each
/// thread checks for itself.
const LONGEST_RUN: usize = 16;

pub(crate) fn run(
    list: &Path,
    common_flags: &[String],
    threads: Option<NonZeroUsize>,
    console: &mut Console<'_>,
) -> Status {
    let text = match arguments::read_text(list) {
        Ok(text) => text,
        Err(error) => return console.fail(&error),
    };
    let is_job = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with('#');
    let batch = Batch {
        compiler: Box::leak(Box::new(Compiler::new())),
        list,
        common_flags,
        style: console.style,
        jobs: (1..).zip(text.lines().map(str::trim)).filter(is_job).collect(),
        next: AtomicUsize::new(0),
    };
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut progress = Progress::new(console, batch.jobs.len());
    batch.run_all(threads.min(batch.jobs.len()), &mut progress);
    progress.finish()
}

struct Batch<'a> {
    compiler: &'a Compiler,
    list: &'a Path,
    common_flags: &'a [String],
    style: Style,
    /// Each job's line number and text.
    jobs: Vec<(usize, &'a str)>,
    /// The index of the first job that no thread has taken.
    next: AtomicUsize,
}

/// What a job printed, and how it ended.
#[derive(Default)]
struct Outcome {
    out: Vec<u8>,
    err: Vec<u8>,
    status: Status,
}

impl Batch<'_> {
    /// This thread works too, and between its jobs prints what the others have finished.
    fn run_all(&self, threads: usize, progress: &mut Progress<'_, '_>) {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 1..threads {
                let sender = sender.clone();
                let work =
                    move || self.outcomes(threads).try_for_each(|outcome| sender.send(outcome));
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
            }
            drop(sender);
            for own in self.outcomes(threads) {
                finished.try_iter().chain([own]).for_each(|outcome| progress.add(outcome));
            }
            finished.iter().for_each(|outcome| progress.add(outcome));
        });
    }

    /// Runs jobs until none is left, and yields each one's index and outcome.
    fn outcomes(&self, threads: usize) -> impl Iterator<Item = (usize, Outcome)> {
        std::iter::from_fn(move || self.take_jobs(threads)).flatten().map(|index| {
            let (line, text) = self.jobs[index];
            (index, self.run_job(&format!("{}, line {line}", self.list.display()), text))
        })
    }

    /// The runs get shorter towards the end of the list, so that the threads finish together.
    fn take_jobs(&self, threads: usize) -> Option<Range<usize>> {
        let total = self.jobs.len();
        let end = |start: usize| start + ((total - start) / (4 * threads)).clamp(1, LONGEST_RUN);
        let advance = |start| (start < total).then(|| end(start));
        let start = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(start..end(start))
    }

    fn run_job(&self, place: &str, text: &str) -> Outcome {
        let (mut out, mut err) = (Vec::new(), Vec::new());
        let mut console = Console { out: &mut out, err: &mut err, style: self.style };
        let status = self.try_job(place, text, &mut console).unwrap_or_else(|it| console.fail(&it));
        if status != Status::Success {
            console.fail(&bad_job(format!("the job at {place} failed")));
        }
        Outcome { out, err, status }
    }

    fn try_job(&self, place: &str, text: &str, console: &mut Console<'_>) -> Result<Status, Error> {
        let mut args = self.common_flags.to_vec();
        args.extend(arguments::expand(arguments::split(text, place)?)?);
        let call = arguments::parse(&args)?;
        console.style = Style { format: call.diagnostic_format, color: call.color };
        if let Action::Batch { .. } | Action::Help | Action::Version = call.action {
            return Err(bad_job("a job cannot use `--batch`, `--help` or `--version`".to_owned()));
        }
        Ok(job::run(self.compiler, &call, Process::GoesOn, console))
    }
}

fn bad_job(message: String) -> Error {
    internal::error(&codes::BAD_JOB, message)
}

/// Prints outcomes in order and, on a terminal, a count below them.
struct Progress<'a, 'c> {
    console: &'a mut Console<'c>,
    interactive: bool,
    total: usize,
    printed: usize,
    /// Outcomes that wait for an earlier job.
    waiting: BTreeMap<usize, Outcome>,
    failed: usize,
    status: Status,
}

impl<'a, 'c> Progress<'a, 'c> {
    fn new(console: &'a mut Console<'c>, total: usize) -> Self {
        let interactive = console::is_interactive();
        let (waiting, status) = Default::default();
        Progress { console, interactive, total, printed: 0, waiting, failed: 0, status }
    }

    fn add(&mut self, (index, outcome): (usize, Outcome)) {
        self.failed += usize::from(outcome.status != Status::Success);
        self.status = self.status.max(outcome.status);
        self.waiting.insert(index, outcome);
        self.clear_count();
        while let Some(Outcome { out, err, .. }) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            self.console.tell(err);
            if let Err(error) = self.console.print(&out) {
                self.status = self.status.max(self.console.fail(&error));
            }
        }
        if self.interactive {
            let done = self.printed + self.waiting.len();
            self.console.tell(format!("[{done}/{}] {} failed", self.total, self.failed));
        }
    }

    fn finish(mut self) -> Status {
        self.clear_count();
        if self.failed > 0 && self.console.style.format != DiagnosticFormat::Json {
            self.console.tell(format!("{} of {} jobs failed\n", self.failed, self.total));
        }
        self.status
    }

    fn clear_count(&mut self) {
        if self.interactive {
            self.console.tell(CLEAR_LINE);
        }
    }
}
