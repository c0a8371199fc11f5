//! What the jobs print comes out in the order of the list, whichever finishes first. Warnings
//! wait for the end, when their counts are known.

use std::collections::BTreeMap;

use hlslc::DiagnosticFormat;

use super::repeats::{Repeats, Warning};
use crate::Status;
use crate::console::{self, Console};

/// Returns to the start of the line and erases it.
const CLEAR_LINE: &str = "\r\x1b[K";

/// What a job printed, and how it ended.
pub(super) struct Outcome {
    pub(super) out: Vec<u8>,
    pub(super) err: Vec<u8>,
    pub(super) warnings: Vec<Warning>,
    pub(super) status: Status,
}

/// Prints outcomes in order and, on a terminal, a count below them.
pub(super) struct Progress<'a, 'c> {
    console: &'a mut Console<'c>,
    interactive: bool,
    total: usize,
    printed: usize,
    /// Outcomes that wait for an earlier job.
    waiting: BTreeMap<usize, Outcome>,
    warnings: Repeats,
    failed: usize,
    status: Status,
}

impl<'a, 'c> Progress<'a, 'c> {
    pub(super) fn new(console: &'a mut Console<'c>, total: usize) -> Self {
        let interactive = console::is_interactive();
        let (waiting, warnings, status) = Default::default();
        Progress { console, interactive, total, printed: 0, waiting, warnings, failed: 0, status }
    }

    pub(super) fn add(&mut self, (index, outcome): (usize, Outcome)) {
        self.failed += usize::from(outcome.status != Status::Success);
        self.status = self.status.max(outcome.status);
        self.waiting.insert(index, outcome);
        self.clear_count();
        while let Some(Outcome { out, err, warnings, .. }) = self.waiting.remove(&self.printed) {
            warnings.into_iter().for_each(|warning| self.warnings.add(self.printed, warning));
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

    pub(super) fn finish(mut self) -> Status {
        self.clear_count();
        self.console.tell(self.warnings.render());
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
