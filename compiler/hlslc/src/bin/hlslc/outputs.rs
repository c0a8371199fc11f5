//! Writing a job's outputs, all or none.
//!
//! Each file is first written whole under another name in its folder. Only when all have been are
//! they renamed into place, so a failure or a kill never leaves a partial one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::{codes, diagnostic};
use tempfile::TempPath;

use crate::console::Console;

/// The path that stands for standard output, or standard input.
pub(crate) const STANDARD_STREAM: &str = "-";

/// An output's path and contents.
pub(crate) type Output<'a> = (&'a Path, Vec<u8>);

pub(crate) fn write(outputs: &[Output<'_>], console: &mut Console<'_>) -> Result<(), Error> {
    let (mut staged, mut streams) = (Vec::new(), Vec::new());
    for (path, bytes) in outputs {
        match replaceable_file(path) {
            Some(file) => {
                let temporary = stage(&file, bytes).map_err(|error| unwritable(path, &error))?;
                staged.push((temporary, file));
            }
            None => streams.push((*path, bytes)),
        }
    }
    for (path, bytes) in streams {
        if path == Path::new(STANDARD_STREAM) {
            console.print(bytes)?;
        } else {
            let stream = File::options().append(true).create(true).open(path);
            stream.and_then(|mut it| it.write_all(bytes)).map_err(|it| unwritable(path, &it))?;
        }
    }
    for (temporary, file) in staged {
        temporary.persist(&file).map_err(|failure| unwritable(&file, &failure.error))?;
    }
    Ok(())
}

/// The file that a rename may replace to write `path`. A device or a pipe has none.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    if path == Path::new(STANDARD_STREAM) {
        return None;
    }
    match fs::symlink_metadata(path) {
        Ok(entry) if entry.is_symlink() => {
            // `/dev/stdout` and its kin lead to a file that the caller already has open.
            let names_descriptor = path.starts_with("/dev") || path.starts_with("/proc");
            fs::canonicalize(path).ok().filter(|target| target.is_file() && !names_descriptor)
        }
        Ok(entry) if !entry.is_file() => None,
        _ => Some(path.to_owned()),
    }
}

fn stage(file: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = file.parent().unwrap_or(Path::new(""));
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".hlslc").make_in(folder, create)?;
    temporary.as_file_mut().write_all(bytes)?;
    Ok(temporary.into_temp_path())
}

pub(crate) fn unwritable(path: &Path, reason: &dyn std::fmt::Display) -> Error {
    let message = format!("cannot write `{}`: {reason}", path.display());
    diagnostic(&codes::UNWRITABLE_OUTPUT, message).into()
}
