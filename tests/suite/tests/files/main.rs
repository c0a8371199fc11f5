//! Makes a test of every `.hlsl` file in the suite's folders, which are found from the working directory.

mod case;
mod description;
mod execute;
mod golden;
mod round_trip;
mod snapshot;
mod warnings;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::{Arguments, Completion, Trial};
use walkdir::WalkDir;

use case::Case;

type Runner = fn(&Case) -> Result<Completion>;

const FOLDERS: [(&str, Runner); 5] = [
    ("diagnostics", snapshot::diagnostics),
    ("execute", execute::in_child_process),
    ("golden", golden::run),
    ("ir", snapshot::ir),
    ("warnings", warnings::run),
];

fn sources(folder: &str) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        sources.push(entry?.into_path());
    }
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "hlsl"));
    Ok(sources)
}

fn trial(prefix: &str, path: &Path, runner: Runner) -> Result<Trial> {
    let case = Case::read(path)?;
    let name = [prefix, case.name.trim_end_matches(".hlsl")].concat();
    Ok(Trial::ignorable_test(name, move || {
        runner(&case).map_err(|error| format!("{error:#}").into())
    }))
}

fn main() -> Result<ExitCode> {
    if let Some(code) = execute::as_child_process() {
        return Ok(code);
    }
    let mut trials = Vec::new();
    for (folder, runner) in FOLDERS {
        for path in sources(folder)? {
            trials.push(trial("", &path, runner)?);
            // Few of these give a module, and those that reach a limit are slow.
            if folder != "diagnostics" {
                trials.push(trial("round_trip/", &path, round_trip::run)?);
            }
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
