//! Where included files come from.

use std::io;
use std::path::{Path, PathBuf};

use hlslc_preprocessor::Includer;

use crate::guard::as_host;

/// A source of included files. A closure with the signature of [`read`](Includes::read) is one.
///
/// For `#include "name"` the compiler asks for `name` in the folder of each including file,
/// innermost first, and then in each of [`Options::include_paths`](crate::Options::include_paths).
///
/// Each compilation asks anew, once for each path. The calls come on the thread and the stack of the
/// compilation's caller, and may themselves compile.
pub trait Includes: Send + Sync {
    /// The contents of the file at `path`.
    ///
    /// An error of the kind [`io::ErrorKind::NotFound`] makes the compiler try the next folder.
    /// Any other is reported at the `#include`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether two paths lead to one file, for `#pragma once`. It is asked only of files with equal
    /// contents, whose paths differ by more than `.` and `..`.
    fn is_same_file(&self, _path: &Path, _other: &Path) -> bool {
        false
    }

    /// What all paths to the file at `path` have in common, if that can be told. It spares the
    /// comparisons of [`is_same_file`](Includes::is_same_file), whose number is quadratic.
    #[doc(hidden)]
    fn canonical_path(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync> Includes for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }

    fn canonical_path(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }
}

/// Reads included files from the file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Includes for FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path).map_err(|error| match error.kind() {
            // Windows has no error of its own for a folder.
            io::ErrorKind::PermissionDenied if path.is_dir() => io::ErrorKind::IsADirectory.into(),
            _ => error,
        })
    }

    fn is_same_file(&self, path: &Path, other: &Path) -> bool {
        matches!((path.canonicalize(), other.canonicalize()), (Ok(a), Ok(b)) if a == b)
    }

    fn canonical_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
}

/// [`Includes`] as the preprocessor takes them.
pub(crate) struct Adapter<'a>(pub(crate) &'a dyn Includes);

impl Includer for Adapter<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(Path::new(path))
    }

    fn is_same_file(&self, path: &str, other: &str) -> bool {
        self.0.is_same_file(Path::new(path), Path::new(other))
    }

    fn canonical_path(&self, path: &str) -> Option<PathBuf> {
        self.0.canonical_path(Path::new(path))
    }
}

/// An includer that runs as the host's own code, not as a part of the stages.
pub(crate) struct Hosted<'a>(pub(crate) &'a dyn Includer);

impl Includer for Hosted<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        as_host(|| self.0.read(path))
    }

    fn is_same_file(&self, path: &str, other: &str) -> bool {
        as_host(|| self.0.is_same_file(path, other))
    }

    fn canonical_path(&self, path: &str) -> Option<PathBuf> {
        as_host(|| self.0.canonical_path(path))
    }
}
