//! Trials of the language server on real projects.

mod names;
mod renames;
mod typing;

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use lsp_client::{Client, Value, json, probe_cut_file};

use crate::job::Job;

pub fn run(trial: &str, compiler: &Path, arguments: &[&str]) -> Result<()> {
    let project = |folder: &str, list: &str| Project::new(compiler, folder.as_ref(), list.as_ref());
    match (trial, arguments) {
        ("typing", [folder, list, shader, file, edits @ ..]) => {
            let edits = edits.first().map_or(Ok(0), |it| it.parse())?;
            typing::run(&project(folder, list)?, shader, file, edits)
        }
        ("names", [folder, list, shader]) => names::run(&project(folder, list)?, shader),
        ("renames", [folder, list, seed, count]) => {
            renames::run(&project(folder, list)?, seed.parse()?, count.parse()?)
        }
        ("cuts", [step, files @ ..]) => cut_files(compiler, step.parse()?, files),
        _ => bail!("wrong arguments\n{}", crate::USAGE),
    }
}

fn server_beside(compiler: &Path) -> PathBuf {
    compiler.with_file_name(format!("hlslc-lsp{}", env::consts::EXE_SUFFIX))
}

fn cut_files(compiler: &Path, step: usize, files: &[&str]) -> Result<()> {
    let empty = tempfile::tempdir()?;
    let mut client = Client::start(&server_beside(compiler), empty.path(), Value::Null);
    let (mut cuts, mut requests) = (0, 0);
    for file in files {
        let path = fs::canonicalize(file)?;
        let text = client.text(&path);
        let ends = Vec::from_iter((step..text.len()).step_by(step).chain([text.len()]));
        cuts += ends.len();
        requests += probe_cut_file(&mut client, &path, &text, ends.into_iter());
    }
    println!("{requests} requests on {cuts} cuts of {} files, and no fault", files.len());
    Ok(())
}

struct Project<'a> {
    compiler: &'a Path,
    folder: PathBuf,
    list: PathBuf,
    jobs: Vec<Job>,
}

impl<'a> Project<'a> {
    fn new(compiler: &'a Path, folder: &Path, list: &Path) -> Result<Project<'a>> {
        let (folder, list) = (fs::canonicalize(folder)?, path::absolute(list)?);
        Ok(Project { compiler, jobs: Job::read_list(&list)?, folder, list })
    }

    fn start_server(&self) -> Client {
        Client::start(
            &server_beside(self.compiler),
            &self.folder,
            json!({ "jobLists": [self.list] }),
        )
    }

    fn job(&self, shader: &str) -> Result<&Job> {
        self.jobs
            .iter()
            .find(|job| job.source == shader)
            .with_context(|| format!("no job compiles {shader}"))
    }

    fn command(&self, job: &Job, output: &str) -> Command {
        let mut command = Command::new(self.compiler);
        command.current_dir(&self.folder).args(job.arguments(output));
        command
    }

    /// Its source first.
    fn files_of(&self, job: &Job) -> Result<Vec<PathBuf>> {
        let output =
            self.command(job, "-").args(["-H", "-fsyntax-only", "-no-warnings"]).output()?;
        ensure!(output.status.success(), "{} does not compile", job.source);
        let notes = String::from_utf8(output.stderr)?;
        let headers = notes.lines().filter_map(|line| line.strip_prefix("Note: including file: "));
        let names = [&*job.source].into_iter().chain(headers);
        Ok(names.map(|name| fs::canonicalize(self.folder.join(name))).collect::<Result<_, _>>()?)
    }
}
