//! What the jobs print comes out in the order of the list, whichever finishes first.

use std::collections::BTreeMap;

use hlslc::DiagnosticFormat;

use super::gathered::Product;
use super::work::Outcome;
use crate::Status;
use crate::console::{self, Console};

/// Returns to the start of the line and erases it.
const CLEAR_LINE: &str = "\r\x1b[K";

/// Prints outcomes in order and, on a terminal, a count below them.
pub(super) struct Progress<'a, 'c> {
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
    pub(super) fn new(console: &'a mut Console<'c>, total: usize) -> Self {
        let interactive = console::is_interactive();
        let (waiting, status) = Default::default();
        Progress { console, interactive, total, printed: 0, waiting, failed: 0, status }
    }

    /// Returns what the jobs have left whose turn has now come, each with its index.
    pub(super) fn add(&mut self, index: usize, outcome: Outcome) -> Vec<(usize, Product)> {
        let mut due = Vec::new();
        self.failed += usize::from(outcome.status != Status::Success);
        self.status = self.status.max(outcome.status);
        self.waiting.insert(index, outcome);
        self.clear_count();
        while let Some(Outcome { out, err, product, .. }) = self.waiting.remove(&self.printed) {
            due.push((self.printed, product));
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
        due
    }

    /// `warnings` have waited for the end, when their counts are known.
    pub(super) fn finish(mut self, warnings: &str) -> Status {
        self.clear_count();
        self.console.tell(warnings);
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
