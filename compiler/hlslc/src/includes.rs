//! Where included files come from.

use std::io;
use std::path::Path;

/// A source of included files. A closure with the signature of [`read`](Includes::read) is one.
///
/// For `#include "name"` the compiler asks for `name` in the folder of each including file,
/// innermost first, and then in each of [`Options::include_paths`](crate::Options::include_paths).
pub trait Includes: Send + Sync {
    /// The contents of the file at `path`.
    ///
    /// An error of the kind [`io::ErrorKind::NotFound`] makes the compiler try the next folder.
    /// Any other is reported at the `#include`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync> Includes for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// Reads included files from the file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Includes for FileSystem {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path).map_err(|error| match error.kind() {
            // A folder with a header's name must not end the search.
            io::ErrorKind::IsADirectory | io::ErrorKind::NotADirectory => {
                io::ErrorKind::NotFound.into()
            }
            _ => error,
        })
    }
}
