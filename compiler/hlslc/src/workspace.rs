//! What one compilation leaves for the next on its thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hlslc_source::Symbols;

use crate::preamble::Preambles;
use crate::variants::LastVariant;

/// A workspace with more symbols than this is dropped, since several tables have a slot for each.
const MOST_SYMBOLS: usize = 1 << 15;

/// Nor is one kept whose symbols take more bytes than this.
const MOST_SYMBOL_BYTES: usize = 8 << 20;

/// About what all idle workspaces may take. Those that have waited longest are dropped first.
const KEPT_BYTES: usize = 256 << 20;

/// Tells running threads apart. `thread::current` would allocate for a thread of a C host, and its
/// leak checker would find that.
#[derive(PartialEq)]
struct Thread(usize);

impl Thread {
    fn current() -> Thread {
        thread_local!(static MARK: u8 = const { 0 });
        Thread(MARK.with(|mark| std::ptr::from_ref(mark).addr()))
    }
}

/// Earlier work, and the interner that gives its symbols a meaning.
#[derive(Default)]
pub(crate) struct Workspace {
    pub symbols: Symbols,
    pub preambles: Preambles,
    pub last_variant: Option<LastVariant>,
}

/// The workspaces that no compilation is using, each with the thread that used it last. There come
/// to be as many as there are threads.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<(Thread, Workspace)>>);

impl Workspaces {
    /// A thread prefers its own, since its jobs tend to be alike.
    pub fn take(&self) -> Option<Workspace> {
        let (mut idle, thread) = (self.lock(), Thread::current());
        let index = idle.iter().rposition(|it| it.0 == thread).or(idle.len().checked_sub(1))?;
        Some(idle.remove(index).1)
    }

    pub fn put_back(&self, workspace: Workspace) {
        if workspace.symbols.len() > MOST_SYMBOLS || workspace.symbols.bytes() > MOST_SYMBOL_BYTES {
            return;
        }
        let mut idle = self.lock();
        idle.push((Thread::current(), workspace));
        let bytes = |it: &Workspace| it.symbols.bytes() + it.preambles.bytes();
        while idle.iter().map(|it| bytes(&it.1)).sum::<usize>() > KEPT_BYTES {
            idle.remove(0);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<(Thread, Workspace)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
