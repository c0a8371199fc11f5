//! The files that compilations share, so that each is lexed once.
//!
//! A compilation reads each header anew, and the cache gives the tokens of the version at that path
//! whose text is equal. Comparing texts costs about a hundredth of lexing them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::files::{Includer, LexedFile, Loaded, decode_borrowed, read};
use crate::limits::{MAX_CACHE_BYTES, MAX_CACHED_VERSIONS};

/// About what an entry takes besides its path and its files.
pub(crate) const ENTRY_BYTES: usize = 160;

/// Files that have been lexed. Any compilations on any threads may share one.
///
/// When it is full it forgets those that were used least recently.
pub struct FileCache {
    capacity: usize,
    files_can_change: bool,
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
    /// It has a lock of its own, so that other threads may load other files meanwhile.
    versions: Arc<Mutex<Versions>>,
    bytes: usize,
    last_use: u64,
}

/// What has been read at one path, in the order of last use.
type Versions = Vec<Loaded>;

impl FileCache {
    /// An empty cache that keeps up to [`MAX_CACHE_BYTES`].
    pub fn new() -> FileCache {
        FileCache::with_capacity(MAX_CACHE_BYTES)
    }

    /// An empty cache that keeps up to `bytes`.
    pub fn with_capacity(bytes: usize) -> FileCache {
        FileCache { capacity: bytes, files_can_change: true, table: Mutex::default() }
    }

    /// Makes the cache keep the first answer for each path, even that there is no file, and not
    /// read it again. The includer is then called under a lock, and must not use this cache.
    pub fn for_unchanging_files(self) -> FileCache {
        FileCache { files_can_change: false, ..self }
    }

    pub(crate) fn load(&self, path: &str, includer: &dyn Includer) -> Loaded {
        match self.files_can_change {
            true => self.load_current(path, includer),
            false => self.load_once(path, includer),
        }
    }

    fn load_current(&self, path: &str, includer: &dyn Includer) -> Loaded {
        // No lock is held, since the includer may compile something itself.
        let Some(bytes) = read(path, includer)? else { return Ok(None) };
        let text = decode_borrowed(&bytes);
        let slot = lock(&self.table).use_entry(path);
        let mut versions = lock(&slot);
        let has_text = |it: &Loaded| matches!(it, Ok(Some(file)) if *file.text == *text);
        if let Some(index) = versions.iter().rposition(has_text) {
            versions[index..].rotate_left(1);
            return versions[versions.len() - 1].clone();
        }
        let file = Arc::new(LexedFile::new(path, text.into_owned().into()));
        self.add(path, &slot, &mut versions, Ok(Some(file)))
    }

    fn load_once(&self, path: &str, includer: &dyn Includer) -> Loaded {
        let slot = lock(&self.table).use_entry(path);
        let mut versions = lock(&slot);
        if let Some(loaded) = versions.first() {
            return loaded.clone();
        }
        let lex = |bytes| Arc::new(LexedFile::new(path, crate::decode(bytes)));
        self.add(path, &slot, &mut versions, read(path, includer).map(|bytes| bytes.map(lex)))
    }

    /// Adds `loaded` to `versions`, which are those in `slot`, and gives it back.
    fn add(
        &self,
        path: &str,
        slot: &Arc<Mutex<Versions>>,
        versions: &mut Versions,
        loaded: Loaded,
    ) -> Loaded {
        if versions.len() == MAX_CACHED_VERSIONS {
            drop(versions.remove(0));
        }
        versions.push(loaded.clone());
        let file_bytes: usize = versions.iter().flatten().flatten().map(|it| it.bytes()).sum();
        let bytes = ENTRY_BYTES + path.len() + file_bytes;
        lock(&self.table).set_bytes(path, slot, bytes, self.capacity);
        loaded
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    fn use_entry(&mut self, path: &str) -> Arc<Mutex<Versions>> {
        self.clock += 1;
        let entry = self.entries.entry(path.to_owned()).or_default();
        entry.last_use = self.clock;
        entry.versions.clone()
    }

    /// Records the size of the entry that has `slot`, unless that is forgotten, and makes room for
    /// it.
    fn set_bytes(
        &mut self,
        path: &str,
        slot: &Arc<Mutex<Versions>>,
        bytes: usize,
        capacity: usize,
    ) {
        let entry = self.entries.get_mut(path).filter(|it| Arc::ptr_eq(&it.versions, slot));
        let Some(entry) = entry else { return };
        self.bytes -= entry.bytes;
        if bytes > capacity {
            self.entries.remove(path);
            return;
        }
        entry.bytes = bytes;
        self.bytes += bytes;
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
