//! Reading inputs, and writing a job's outputs, all or none.
//!
//! Each file is first written whole under another name in its folder. Only when all have been are
//! they renamed into place, so a failure or a kill never leaves a partial one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal::{self, codes};
use tempfile::TempPath;

use crate::console::Console;

/// The path that stands for standard output, or standard input.
pub(crate) const STANDARD_STREAM: &str = "-";

/// An output's path and contents.
pub(crate) type Output<'a> = (&'a Path, Vec<u8>);

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match path == Path::new(STANDARD_STREAM) {
        true => io::stdin().read_to_end(&mut bytes).map(|_| bytes),
        false => fs::read(path),
    }
    .map_err(|error| internal::unreadable(path, &error))
}

/// Writes `outputs`, unless one would replace another, or one of `sources`.
pub(crate) fn write(
    outputs: &[Output<'_>],
    sources: &[PathBuf],
    console: &mut Console<'_>,
) -> Result<(), Error> {
    let (mut files, mut streams) = (Vec::<(PathBuf, _)>::new(), Vec::new());
    for (path, bytes) in outputs {
        match replaceable_file(path) {
            None => streams.push((path, bytes)),
            Some(file) if sources.iter().any(|source| is_same_entry(source, &file)) => {
                return Err(unwritable(path, &"it is a source of this compilation"));
            }
            Some(file) if files.iter().any(|(other, _)| is_same_entry(other, &file)) => {
                return Err(unwritable(path, &"two outputs have this name"));
            }
            Some(file) => files.push((file, bytes)),
        }
    }
    // A reader can hold up a stream until we are killed, so no temporary file exists yet.
    for (path, bytes) in streams {
        write_stream(path, bytes, console)?;
    }
    let staged =
        files.iter().map(|(file, bytes)| stage(file, bytes).map_err(|it| unwritable(file, &it)));
    for (temporary, (file, _)) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&files) {
        temporary.persist(file).map_err(|failure| unwritable(file, &failure.error))?;
    }
    Ok(())
}

fn write_stream(path: &Path, bytes: &[u8], console: &mut Console<'_>) -> Result<(), Error> {
    if path == Path::new(STANDARD_STREAM) {
        return console.print(bytes);
    }
    let stream = File::options().append(true).create(true).open(path);
    stream.and_then(|mut it| it.write_all(bytes)).map_err(|error| unwritable(path, &error))
}

/// Whether two paths name one entry of one folder. The entry need not exist.
fn is_same_entry(a: &Path, b: &Path) -> bool {
    let folder = |path: &Path| path.with_file_name(".").canonicalize().ok();
    a.file_name() == b.file_name() && folder(a).is_some_and(|it| Some(it) == folder(b))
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
    internal::error(&codes::UNWRITABLE_OUTPUT, message)
}
