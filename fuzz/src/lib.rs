//! What the fuzz targets share.

mod mutate;

use std::io;
use std::path::Path;

use hlslc::{Compiler, Error};

pub use mutate::{cross, mutate};

/// A compiler with the headers of the tests, for which `self.hlsl` is the source itself.
pub fn compiler(source: &[u8]) -> Compiler {
    let source = source.to_vec();
    Compiler::with_includes(move |path: &Path| match path.to_str() {
        Some("self.hlsl") => Ok(source.clone()),
        Some("forms.hlsli") => Ok(include_bytes!("../../tests/suite/include/forms.hlsli").into()),
        Some("rays.hlsli") => Ok(include_bytes!("../../tests/suite/include/rays.hlsli").into()),
        Some("results.hlsli") => {
            Ok(include_bytes!("../../tests/suite/include/results.hlsli").into())
        }
        _ => Err(io::ErrorKind::NotFound.into()),
    })
}

/// Any input may be refused, but never as a fault of the compiler's.
pub fn assert_not_internal<T>(result: Result<T, Error>) {
    if let Err(error) = result {
        let rendered = error.to_string();
        assert!(!error.is_internal(), "{rendered}");
    }
}
