//! Renames in a copy of a project, after which all jobs must give the same modules.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lsp_client::{Client, apply_edits, path_of};

use super::Project;
use super::names::names_in;

/// The instructions that hold only names: `OpName` and `OpMemberName`.
const NAMING_OPCODES: [u32; 2] = [5, 6];

pub(super) fn run(original: &Project, seed: u64, count: usize) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let files =
        original.jobs.iter().map(|job| original.files_of(job)).collect::<Result<Vec<_>>>()?;
    for file in files.iter().flatten() {
        let copy = scratch.path().join(file.strip_prefix(&original.folder)?);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(file, copy)?;
    }
    fs::copy(&original.list, scratch.path().join("jobs"))?;
    let project = Project::new(original.compiler, scratch.path(), &scratch.path().join("jobs"))?;
    let (before, mut client) = (modules(&project)?, project.start_server());

    let mut random = fastrand::Rng::with_seed(seed);
    let (mut renamed, mut refused) = (0, 0);
    while renamed < count {
        let file =
            random.choice(&files).and_then(|it| random.choice(it)).context("there is no job")?;
        let file = project.folder.join(file.strip_prefix(&original.folder)?);
        let text = client.text(&file);
        let Some(name) = random.choice(names_in(&text)) else { continue };
        let mut at = client.at(&file, name.start);
        if client.request("textDocument/prepareRename", at.clone()).is_err() {
            continue;
        }
        at["newName"] = format!("renamed_{renamed}").into();
        match client.request("textDocument/rename", at) {
            Ok(answer) => {
                let (edits, files) = save(&client, &answer["changes"])?;
                println!("{}: {edits} edits in {files} files", &text[name]);
                renamed += 1;
            }
            Err(error) => {
                println!("{}: {}", &text[name], error.message);
                refused += 1;
            }
        }
        client.take_shown();
    }
    let after = modules(&project)?;
    let changed = project.jobs.iter().zip(before.iter().zip(&after)).filter(|(_, (a, b))| a != b);
    let changed = Vec::from_iter(changed.map(|(job, _)| &job.source));
    ensure!(changed.is_empty(), "the modules of {changed:?} have changed");
    println!(
        "{renamed} renamed and {refused} refused; {} modules are the same but for names",
        after.len()
    );
    Ok(())
}

fn save(client: &Client, changes: &lsp_client::Value) -> Result<(usize, usize)> {
    let changes = changes.as_object().context("the answer has no changes")?;
    for (uri, edits) in changes {
        fs::write(path_of(uri), apply_edits(&client.text(&path_of(uri)), edits))?;
    }
    Ok((changes.values().filter_map(|edits| edits.as_array()).map(Vec::len).sum(), changes.len()))
}

/// Each job's module, without its names.
fn modules(project: &Project) -> Result<Vec<Vec<u32>>> {
    let outputs = Vec::from_iter((0..project.jobs.len()).map(|index| format!("{index}.spv")));
    let lines = project
        .jobs
        .iter()
        .zip(&outputs)
        .map(|(job, output)| shlex::try_join(job.arguments(output)));
    fs::write(project.folder.join("batch"), lines.collect::<Result<Vec<_>, _>>()?.join("\n"))?;
    let mut command = Command::new(project.compiler);
    command.current_dir(&project.folder).args(["--batch", "batch", "-no-warnings", "-Vd"]);
    ensure!(command.status()?.success(), "the project does not compile");
    outputs.iter().map(|output| without_names(&project.folder.join(output))).collect()
}

fn without_names(module: &Path) -> Result<Vec<u32>> {
    let bytes = fs::read(module)?;
    let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
    let (header, mut rest) = words.split_at(5);
    let mut kept = header.to_vec();
    while let Some(first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at((first >> 16) as usize);
        if !NAMING_OPCODES.contains(&(first & 0xffff)) {
            kept.extend(instruction);
        }
    }
    Ok(kept)
}
