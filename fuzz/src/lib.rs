//! What the fuzz targets share.

use std::io;
use std::path::Path;

use hlslc::{Compiler, Error};

/// A compiler for which every header whose name starts with `s` is the source itself.
pub fn compiler(source: &[u8]) -> Compiler {
    let source = source.to_vec();
    Compiler::with_includes(move |path: &Path| match path.to_string_lossy().starts_with('s') {
        true => Ok(source.clone()),
        false => Err(io::ErrorKind::NotFound.into()),
    })
}

/// Any input may be refused, but never as a fault of the compiler's.
pub fn assert_not_internal<T>(result: Result<T, Error>) {
    if let Err(error) = result {
        let rendered = error.to_string();
        assert!(!error.is_internal(), "{rendered}");
    }
}
