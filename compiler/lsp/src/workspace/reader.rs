//! Gives the compiler the files of a unit, and remembers what it has asked for.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use hlslc::internal::analysis::Request;
use hlslc::internal::job::{Cache, Includer};

use super::documents::{Documents, Stamp, canonical};
use crate::project::Unit;

/// The files that some result has been made from, with those that were sought in vain.
#[derive(Clone, Default)]
pub struct Sources(pub Vec<(PathBuf, Stamp)>);

impl Sources {
    pub fn are_unchanged(&self, mut stamp_of: impl FnMut(&Path) -> Stamp) -> bool {
        self.0.iter().all(|(path, stamp)| stamp_of(path) == *stamp)
    }

    pub fn remove_repeats(&mut self) {
        self.0.sort_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        self.0.dedup();
    }

    pub fn found(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, stamp)| *stamp != Stamp::Missing).map(|(path, _)| &**path)
    }

    /// Whether the open document with this serial number is among them.
    pub fn have_document(&self, serial: u64) -> bool {
        self.0.iter().any(|(_, stamp)| *stamp == Stamp::Open(serial))
    }
}

struct Reader<'a> {
    documents: &'a Documents,
    unit: &'a Unit,
    sources: RefCell<Sources>,
}

impl Includer for Reader<'_> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let path = self.unit.path_of(name);
        // The stamp comes first, so that a change during the reading is noticed later.
        let stamp = self.documents.stamp(&path);
        let bytes = self.documents.read(&path);
        self.sources.borrow_mut().0.push((path, stamp));
        bytes
    }

    fn canonical_path(&self, name: &str) -> Option<PathBuf> {
        Some(canonical(&self.unit.path_of(name)).to_path_buf())
    }
}

impl Documents {
    /// Has `work` put a question about `unit` to the compiler. A source that is gone counts as empty.
    pub fn ask<T>(
        &self,
        unit: &Unit,
        cache: &Cache,
        work: impl FnOnce(Request) -> T,
    ) -> (T, Sources) {
        let includer = Reader { documents: self, unit, sources: RefCell::default() };
        let (name, options) = (&unit.name, &unit.options);
        let source = includer.read(name).unwrap_or_default();
        let answer = work(Request { cache, includer: &includer, options, name, source });
        (answer, includer.sources.into_inner())
    }
}
