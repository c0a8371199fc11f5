//! Which files are compiled, and with which flags. The build's own commands are best: its job lists
//! and its `compile_commands.json`. For any other file the flags are guessed.

mod commands;
mod config;
mod guess;
mod jobs;
mod unit;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use self::jobs::Jobs;
pub use self::unit::Unit;
use crate::workspace::{Sources, Stamp, canonical, lock};

const SHADER_EXTENSIONS: [&str; 3] = ["hlsl", "fx", "usf"];
const HEADER_EXTENSIONS: [&str; 3] = ["hlsli", "fxh", "ush"];
/// Headers with these may be for C++ alone, so they count only where a shader includes them.
const SHARED_EXTENSIONS: [&str; 4] = ["h", "hpp", "inc", "inl"];
/// The files of these kinds are job lists if they start with a job.
const LIST_EXTENSIONS: [&str; 4] = ["txt", "jobs", "list", "lst"];

/// How many files and folders are looked at. An editor may be started in the user's home.
const MOST_ENTRIES: usize = 200_000;

/// What the user tells the server through the editor.
#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// Flags that go before those of every unit.
    pub flags: Vec<String>,
    /// If there are any, no others are sought.
    pub job_lists: Vec<PathBuf>,
}

pub struct Project {
    roots: Vec<PathBuf>,
    settings: Settings,
    jobs: Vec<Arc<Unit>>,
    /// The files that have a shader's or a header's extension, and no job.
    other_files: Vec<Arc<Path>>,
    guessed: Mutex<FxHashMap<Arc<Path>, Arc<Unit>>>,
    /// Where the flags have been read from.
    sources: Mutex<Sources>,
    /// The jobs that could not be read.
    pub problems: Vec<String>,
}

impl Project {
    pub fn load(roots: &[PathBuf], settings: &Settings) -> Project {
        let files = Vec::from_iter(roots.iter().flat_map(|root| files_under(root)));
        let mut jobs = Jobs::new(roots, &settings.flags);
        for file in files.iter().filter(|it| it.ends_with(commands::FILE_NAME)) {
            jobs.add_commands(file);
        }
        for list in &settings.job_lists {
            jobs.add_named_list(list);
        }
        if settings.job_lists.is_empty() {
            files.iter().filter(|it| may_be_list(it)).for_each(|list| jobs.add_if_list(list));
        }
        let (jobs, sources, problems) = jobs.finish();

        let compiled: FxHashSet<_> = jobs.iter().map(|job| &job.source).collect();
        let shaders = files.iter().filter(|file| is_shader_file(file)).map(|file| canonical(file));
        Project {
            roots: roots.to_vec(),
            settings: settings.clone(),
            other_files: shaders.filter(|path| !compiled.contains(path)).collect(),
            jobs,
            guessed: Mutex::default(),
            sources: Mutex::new(sources),
            problems,
        }
    }

    /// Whether any file with flags has changed since it was read.
    pub fn is_stale(&self) -> bool {
        !lock(&self.sources).are_unchanged(Stamp::on_disk)
    }

    /// Whether the project would be another if it were loaded again, now that `path` has been made,
    /// changed or deleted.
    pub fn is_changed_by(&self, path: &Arc<Path>) -> bool {
        if is_shader_file(path) {
            let is_listed = self.other_files.contains(path) || self.jobs_of(path).next().is_some();
            return is_listed != path.is_file() && self.roots.iter().any(|it| path.starts_with(it));
        }
        path.ends_with(commands::FILE_NAME)
            || may_be_list(path) && Jobs::new(&self.roots, &[]).folder_of_list(path).is_some()
    }

    pub fn jobs_of(&self, path: &Path) -> impl Iterator<Item = &Arc<Unit>> {
        self.jobs.iter().filter(move |job| *job.source == *path)
    }

    /// The jobs, and then a unit for each other shader.
    pub fn units(&self) -> impl Iterator<Item = Arc<Unit>> {
        let others = self.other_files.iter().filter(|path| !is_header(path));
        self.jobs.iter().cloned().chain(others.map(|path| self.guessed_unit(path)))
    }

    pub fn headers(&self) -> impl Iterator<Item = &Arc<Path>> {
        self.other_files.iter().filter(|path| is_header(path))
    }
}

/// The patterns of the files whose making or deletion matters.
pub fn watched_patterns() -> [String; 2] {
    let extensions = [&SHADER_EXTENSIONS[..], &HEADER_EXTENSIONS, &LIST_EXTENSIONS].concat();
    [format!("**/*.{{{}}}", extensions.join(",")), format!("**/{}", commands::FILE_NAME)]
}

pub fn is_header(path: &Path) -> bool {
    has_extension(path, &HEADER_EXTENSIONS) || has_extension(path, &SHARED_EXTENSIONS)
}

/// Whether a shader might include it.
pub fn is_includable(path: &Path) -> bool {
    is_header(path) || is_shader_file(path)
}

fn is_shader_file(path: &Path) -> bool {
    has_extension(path, &SHADER_EXTENSIONS) || has_extension(path, &HEADER_EXTENSIONS)
}

fn may_be_list(path: &Path) -> bool {
    path.extension().is_none() || has_extension(path, &LIST_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// `path` as the user would name it.
fn shown(path: &Path, roots: &[PathBuf]) -> String {
    let relative = match roots {
        [root] => path.strip_prefix(root).ok(),
        _ => roots
            .iter()
            .filter(|it| path.starts_with(it))
            .find_map(|it| path.strip_prefix(it.parent()?).ok()),
    };
    relative.unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Ignored folders are searched too, since a build writes its commands into one.
fn files_under(root: &Path) -> impl Iterator<Item = PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "node_modules"
    };
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_searched);
    let files = entries.take(MOST_ENTRIES).flatten().filter(|entry| {
        entry.file_type().is_file() || entry.path_is_symlink() && entry.path().is_file()
    });
    files.map(DirEntry::into_path)
}
