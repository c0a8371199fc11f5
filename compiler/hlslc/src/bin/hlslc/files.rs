//! Reading inputs, and writing a job's outputs, all or none.
//!
//! Each file is first written whole under another name in its folder. Only when all have been are
//! they renamed into place, so a failure or a kill never leaves a partial one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hlslc::Error;
use hlslc::internal;
pub(crate) use hlslc::internal::arguments::read;
pub(crate) use hlslc::internal::job::{STANDARD_STREAM, unwritable};
use tempfile::TempPath;

use crate::console::Console;
use crate::destination::{Claims, Destination, folder_of};
use crate::interrupt;

/// An output's path and contents.
pub(crate) type Contents<'a> = (&'a Path, &'a [u8]);

/// When an output that exists is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrite {
    /// Make takes an output that is older than its sources to be out of date.
    Always,
    IfChanged,
}

/// Those of a job's outputs for which a flag names a file.
pub(crate) fn named(outputs: &[internal::job::Output]) -> Vec<Contents<'_>> {
    outputs.iter().filter_map(|it| Some((it.path.as_deref()?, &*it.bytes))).collect()
}

/// Fails if one of `outputs` would replace another, or one of `sources`.
pub(crate) fn check<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    sources: &[PathBuf],
) -> Result<(), Error> {
    let mut claims = Claims::new();
    for output in outputs {
        if claims.claim(output, output).is_some() {
            return Err(unwritable(output, &"two outputs have this name"));
        }
    }
    match sources.iter().find_map(|source| claims.overwriter_of(source)) {
        Some(output) => Err(unwritable(output, &"it is a source of this compilation")),
        None => Ok(()),
    }
}

/// Writes `outputs`, if they pass [`check`].
pub(crate) fn write(
    outputs: &[Contents<'_>],
    sources: &[PathBuf],
    rewrite: Rewrite,
    console: &mut Console<'_>,
) -> Result<(), Error> {
    check(outputs.iter().map(|&(path, _)| path), sources)?;
    let mut files = Vec::new();
    // A reader can hold up a stream until we are killed, so no temporary file exists yet.
    for (path, bytes) in outputs {
        match Destination::of(path) {
            Destination::StandardOutput => console.print(bytes)?,
            Destination::Stream => append(path, bytes).map_err(|it| unwritable(path, &it))?,
            Destination::File(file) if rewrite == Rewrite::IfChanged && holds(&file, bytes) => {}
            Destination::File(file) => files.push((file, *bytes)),
        }
    }
    if files.is_empty() { Ok(()) } else { interrupt::uninterrupted(|| replace_all(&files)) }
}

fn holds(file: &Path, bytes: &[u8]) -> bool {
    fs::read(file).is_ok_and(|contents| contents == bytes)
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // On a pipe of Windows, the right to append is another right, and does not allow writing.
    File::options().write(true).append(cfg!(unix)).open(path)?.write_all(bytes)
}

fn replace_all(files: &[(PathBuf, &[u8])]) -> Result<(), Error> {
    let staged =
        files.iter().map(|(file, bytes)| stage(file, bytes).map_err(|it| unwritable(file, &it)));
    for (mut temporary, output) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files) {
        // tempfile's `persist` cannot take the long paths of Windows.
        #[cfg(unix)]
        let moved = fs::rename(&temporary, &output.0);
        #[cfg(windows)]
        let moved = crate::open_files::replace(&temporary, &output.0, output.1);
        moved.map_err(|error| unwritable(&output.0, &error))?;
        temporary.disable_cleanup(true);
    }
    Ok(())
}

fn stage(file: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    #[cfg(windows)]
    crate::open_files::check_replaceable(file)?;
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    let create = |path: &Path| File::create_new(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".hlslc").make_in(folder_of(file), create)?;
    #[cfg(unix)]
    if let Ok(replaced) = fs::metadata(file) {
        copy_owner_and_mode(&replaced, temporary.as_file());
    }
    temporary.as_file_mut().write_all(bytes)?;
    Ok(temporary.into_temp_path())
}

/// Copies as much as the user's rights and the file system allow.
#[cfg(unix)]
fn copy_owner_and_mode(from: &fs::Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let group = Some(from.gid());
    let _ = fchown(to, Some(from.uid()), group).or_else(|_| fchown(to, None, group));
    let _ = to.set_permissions(from.permissions());
}

/// If this fails, so does the writing of that output, which says why.
pub(crate) fn make_folders(outputs: impl Iterator<Item = impl AsRef<Path>>) {
    outputs.for_each(|output| drop(output.as_ref().parent().map(fs::create_dir_all)));
}
