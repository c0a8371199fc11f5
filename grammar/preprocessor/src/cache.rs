//! The files that compilations share, so that each is read and lexed once.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::files::{Includer, Loaded, load};
use crate::limits::MAX_CACHE_BYTES;

/// About what an entry takes besides its path and its file.
const ENTRY_BYTES: usize = 160;

/// Files that have been read and lexed, and paths that lead to none. Compilations on any threads may
/// share one, for as long as their includers would give the same answers.
///
/// When it is full it forgets those that were used least recently.
pub struct FileCache {
    capacity: usize,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    entries: FxHashMap<String, Entry>,
    /// The sum over the entries.
    bytes: usize,
    /// How many times an entry has been used.
    clock: u64,
}

#[derive(Default)]
struct Entry {
    loaded: Arc<OnceLock<Loaded>>,
    /// 0 until it is loaded.
    bytes: usize,
    last_use: u64,
}

impl FileCache {
    /// An empty cache that keeps up to [`MAX_CACHE_BYTES`].
    pub fn new() -> FileCache {
        FileCache::with_capacity(MAX_CACHE_BYTES)
    }

    /// An empty cache that keeps up to `bytes`.
    pub fn with_capacity(bytes: usize) -> FileCache {
        FileCache { capacity: bytes, table: Mutex::default() }
    }

    pub(crate) fn load(&self, path: &str, includer: &dyn Includer) -> Loaded {
        let slot = self.lock().use_entry(path);
        // Other threads may load other files meanwhile.
        let load_and_weigh = || {
            let loaded = load(path, includer);
            let file_bytes = loaded.iter().flatten().map(|file| file.bytes()).sum::<usize>();
            self.lock().add_bytes(path, ENTRY_BYTES + path.len() + file_bytes, self.capacity);
            loaded
        };
        slot.get_or_init(load_and_weigh).clone()
    }

    fn lock(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Table {
    fn use_entry(&mut self, path: &str) -> Arc<OnceLock<Loaded>> {
        self.clock += 1;
        let entry = self.entries.entry(path.to_owned()).or_default();
        entry.last_use = self.clock;
        entry.loaded.clone()
    }

    /// Records the size of the entry of `path`, and makes room for it.
    fn add_bytes(&mut self, path: &str, bytes: usize, capacity: usize) {
        if bytes > capacity {
            self.entries.remove(path);
        } else if let Some(entry) = self.entries.get_mut(path) {
            entry.bytes = bytes;
            self.bytes += bytes;
        }
        if self.bytes > capacity {
            // Freeing a quarter at once keeps the sorting rare.
            self.shrink_to(capacity / 4 * 3);
        }
    }

    fn shrink_to(&mut self, bytes: usize) {
        let mut uses = Vec::from_iter(self.entries.values().map(|it| (it.last_use, it.bytes)));
        uses.sort_unstable();
        let mut forgotten_until = 0;
        for (last_use, entry_bytes) in uses {
            if self.bytes <= bytes {
                break;
            }
            self.bytes -= entry_bytes;
            forgotten_until = last_use;
        }
        self.entries.retain(|_, entry| entry.last_use > forgotten_until || entry.bytes == 0);
    }
}

impl Default for FileCache {
    fn default() -> FileCache {
        FileCache::new()
    }
}

impl std::fmt::Debug for FileCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FileCache").finish_non_exhaustive()
    }
}
