//! The files that a batch reads, as it has seen them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::hash::Hash as _;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hlslc::Includes;
use xxhash_rust::xxh3::Xxh3;

use super::Hash;
use crate::batch::conflicts::Outputs;

/// The compiler reads through this, so the hashes are those of the very bytes that it has compiled.
pub(in crate::batch) struct Inputs {
    files: Outputs,
    /// `None` for a path that has given two answers.
    seen: Mutex<HashMap<OsString, Option<Hash>>>,
}

impl Inputs {
    pub(in crate::batch) fn new(files: Outputs) -> Inputs {
        Inputs { files, seen: Mutex::default() }
    }

    /// Takes note of what reading `path` has given.
    pub(in crate::batch) fn note(&self, path: &Path, contents: Result<&Vec<u8>, &io::Error>) {
        let mut hasher = Xxh3::new();
        match contents {
            // For `#pragma once` it also matters which paths lead to one file.
            Ok(bytes) => (bytes, self.files.canonical_path(path)).hash(&mut hasher),
            Err(error) => error.kind().hash(&mut hasher),
        }
        let hash = Some(hasher.digest128());
        let mut seen = self.seen();
        let earlier = seen.entry(path.into()).or_insert(hash);
        *earlier = earlier.filter(|&it| Some(it) == hash);
    }

    /// A hash of what is at `paths`, or `None` if that has changed while the batch ran.
    pub(super) fn hash_of(&self, paths: &[Arc<str>]) -> Option<Hash> {
        combined(paths.iter().map(|path| {
            let path = Path::new(&**path);
            let known = || self.seen().get(path.as_os_str()).copied();
            known().or_else(|| {
                drop(self.read(path));
                known()
            })?
        }))
    }

    /// All that have been read or looked for.
    pub(in crate::batch) fn paths(&self) -> Vec<PathBuf> {
        self.seen().keys().map(PathBuf::from).collect()
    }

    fn seen(&self) -> MutexGuard<'_, HashMap<OsString, Option<Hash>>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn combined(hashes: impl IntoIterator<Item = Option<Hash>>) -> Option<Hash> {
    let mut hasher = Xxh3::new();
    for hash in hashes {
        hash?.hash(&mut hasher);
    }
    Some(hasher.digest128())
}

impl Includes for &Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = self.files.read(path);
        self.note(path, contents.as_ref());
        contents
    }

    fn is_same_file(&self, path: &Path, other: &Path) -> bool {
        self.files.is_same_file(path, other)
    }

    fn canonical_path(&self, path: &Path) -> Option<PathBuf> {
        self.files.canonical_path(path)
    }
}
