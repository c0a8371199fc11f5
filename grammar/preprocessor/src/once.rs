//! The files that `#pragma once` has marked, under whichever path they are met again.
//!
//! Two paths are one file if the contents are equal, and either the paths differ only by `.` and
//! `..` or the includer says so. Asking the includer may cost system calls, so that comes last.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Includer;
use crate::files::LexedFile;

#[derive(Default)]
pub(crate) struct OnceFiles {
    /// The paths that are known to lead to a marked file.
    paths: FxHashSet<Arc<str>>,
    by_contents: FxHashMap<Contents, Copies>,
}

struct Contents(Arc<LexedFile>);

impl Hash for Contents {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.text_hash);
    }
}

impl PartialEq for Contents {
    fn eq(&self, other: &Contents) -> bool {
        *self.0.text == *other.0.text
    }
}

impl Eq for Contents {}

/// Marked files with equal contents.
#[derive(Default)]
struct Copies {
    normalized_paths: FxHashSet<String>,
    /// Those about which the includer has not been asked yet.
    unasked: Vec<Arc<str>>,
    canonical_paths: FxHashSet<PathBuf>,
    /// Those for which it has no canonical path, and which it must compare in pairs.
    others: Vec<Arc<str>>,
}

impl OnceFiles {
    pub fn insert(&mut self, file: &Arc<LexedFile>) {
        if self.paths.insert(file.path.clone()) {
            let copies = self.by_contents.entry(Contents(file.clone())).or_default();
            copies.normalized_paths.insert(normalize(&file.path));
            copies.unasked.push(file.path.clone());
        }
    }

    pub fn contains(&mut self, file: &Arc<LexedFile>, includer: &dyn Includer) -> bool {
        if self.paths.contains(&file.path) {
            return true;
        }
        let copies = self.by_contents.get_mut(&Contents(file.clone()));
        let is_marked = copies.is_some_and(|copies| copies.contains(&file.path, includer));
        if is_marked {
            self.paths.insert(file.path.clone());
        }
        is_marked
    }
}

impl Copies {
    fn contains(&mut self, path: &str, includer: &dyn Includer) -> bool {
        if self.normalized_paths.contains(&normalize(path)) {
            return true;
        }
        for other in self.unasked.drain(..) {
            match includer.canonical_path(&other) {
                Some(canonical) => self.canonical_paths.extend([canonical]),
                None => self.others.push(other),
            }
        }
        includer.canonical_path(path).is_some_and(|it| self.canonical_paths.contains(&it))
            || self.others.iter().any(|other| includer.is_same_file(other, path))
    }
}

/// `path` with `.` and `..` resolved as if there were no links.
fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            "" if !parts.is_empty() => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
