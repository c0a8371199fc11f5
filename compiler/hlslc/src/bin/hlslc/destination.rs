//! Where the path of an output leads, and which outputs and inputs would meet there.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{self, Component, Path, PathBuf, Prefix};

use file_id::{FileId, get_file_id};

use crate::files::STANDARD_STREAM;

/// How many symbolic links Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) enum Destination {
    StandardOutput,
    /// A device, a pipe, or a file that the caller has open. It is written in place.
    Stream,
    /// The file, at the end of any links, that a rename may create or replace.
    File(PathBuf),
}

impl Destination {
    pub(crate) fn of(path: &Path) -> Destination {
        if path == Path::new(STANDARD_STREAM) {
            return Destination::StandardOutput;
        }
        if is_windows_device(path) {
            return Destination::Stream;
        }
        // `canonicalize` would fail on a link to a file that does not exist yet.
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let Ok(entry) = fs::symlink_metadata(&path) else { return Destination::File(path) };
            if is_descriptor(&path) {
                break;
            }
            if entry.is_file() {
                return Destination::File(path);
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = path.with_file_name(target);
        }
        Destination::Stream
    }
}

/// Whether `path` is an entry of `/dev/fd`, where `/dev/stdout` and its kin lead.
fn is_descriptor(path: &Path) -> bool {
    let is_number = path.file_name().and_then(|it| it.to_str()?.parse::<u32>().ok()).is_some();
    is_number
        && folder_of(path).canonicalize().is_ok_and(|folder| {
            folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
        })
}

/// Whether `path` is `NUL`, `CON`, `\\.\pipe\name` or the like. Only the name can tell, since asking
/// the system about a pipe would use up its one connection.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows) && path::absolute(path).is_ok_and(|path| {
        let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
        // `\\.\C:\name` is an ordinary file.
        matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
    })
}

/// Whether `output` names a file that exists.
pub(crate) fn is_existing_file(output: &Path) -> bool {
    output != Path::new(STANDARD_STREAM) && !is_windows_device(output) && output.is_file()
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A name in a folder, whether or not a file has it.
#[derive(PartialEq, Eq, Hash)]
struct Entry {
    folder: FileId,
    name: OsString,
}

impl Entry {
    fn of(path: &Path) -> Option<Entry> {
        let Destination::File(file) = Destination::of(path) else { return None };
        // Windows drops the dots and spaces that end a name.
        let file = if cfg!(windows) { path::absolute(file).ok()? } else { file };
        let mut name = file.file_name()?.to_owned();
        if cfg!(any(windows, target_os = "macos")) {
            name = name.to_string_lossy().to_lowercase().into();
        }
        Some(Entry { folder: get_file_id(folder_of(&file)).ok()?, name })
    }
}

/// The files that are going to be written, each with its `Writer`.
///
/// Two outputs meet only in one entry of a folder, since a rename parts two hard links. An output and
/// an input also meet in a file that has several names.
pub(crate) struct Claims<Writer> {
    entries: HashMap<Entry, Writer>,
    existing_files: HashMap<FileId, Writer>,
}

impl<Writer: Copy> Claims<Writer> {
    pub(crate) fn new() -> Self {
        Claims { entries: HashMap::new(), existing_files: HashMap::new() }
    }

    /// Adds an output, and returns the last writer that has claimed the same one.
    pub(crate) fn claim(&mut self, output: &Path, writer: Writer) -> Option<Writer> {
        if is_existing_file(output) {
            self.existing_files.extend(get_file_id(output).map(|id| (id, writer)));
        }
        self.entries.insert(Entry::of(output)?, writer)
    }

    /// Who would overwrite the file `input`.
    pub(crate) fn overwriter_of(&self, input: &Path) -> Option<Writer> {
        if self.existing_files.is_empty() {
            return None;
        }
        let input = if input == Path::new(STANDARD_STREAM) { "/dev/stdin".as_ref() } else { input };
        self.existing_files.get(&get_file_id(input).ok()?).copied()
    }

    /// Who would overwrite or create the file `input`.
    pub(crate) fn writer_of(&self, input: &Path) -> Option<Writer> {
        self.overwriter_of(input).or_else(|| self.entries.get(&Entry::of(input)?).copied())
    }
}
