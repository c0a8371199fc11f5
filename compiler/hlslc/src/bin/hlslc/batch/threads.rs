//! Spreads the jobs of a batch over threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// The most jobs that a thread takes at once. Neighbours tend to start with the same header, which each
/// thread checks for itself.
const LONGEST_RUN: usize = 16;

/// Calls `work` for each of `jobs` on up to `threads` threads, and `finish` on this one with each
/// job's index and result. This thread works too, and between its jobs finishes those of the others.
pub(super) fn run_all<Job: Sync, T: Send>(
    jobs: &[Job],
    threads: usize,
    work: impl Fn(&Job) -> T + Sync,
    mut finish: impl FnMut((usize, T)),
) {
    let queue = Queue { total: jobs.len(), threads: threads.min(jobs.len()), next: 0.into() };
    let results = || std::iter::from_fn(|| queue.take()).flatten().map(|it| (it, work(&jobs[it])));
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 1..queue.threads {
            let sender = sender.clone();
            let send_all = move || results().try_for_each(|result| sender.send(result));
            if thread::Builder::new().spawn_scoped(scope, send_all).is_err() {
                break;
            }
        }
        drop(sender);
        for own in results() {
            finished.try_iter().chain([own]).for_each(&mut finish);
        }
        finished.iter().for_each(&mut finish);
    });
}

struct Queue {
    total: usize,
    threads: usize,
    /// The index of the first job that no thread has taken.
    next: AtomicUsize,
}

impl Queue {
    /// The runs get shorter towards the end of the list, so that the threads finish together.
    fn take(&self) -> Option<Range<usize>> {
        let Queue { total, threads, .. } = *self;
        let end = |start: usize| start + ((total - start) / (4 * threads)).clamp(1, LONGEST_RUN);
        let advance = |start| (start < total).then(|| end(start));
        let start = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(start..end(start))
    }
}
