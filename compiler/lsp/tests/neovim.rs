//! A real client: headless Neovim runs `neovim/scenario.lua`, with the settings that the manual shows.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use walkdir::WalkDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

fn has_neovim() -> bool {
    let check = ["--headless", "--clean", "-c", "execute has('nvim-0.11') ? 'quit' : 'cquit'"];
    Command::new("nvim").args(check).output().is_ok_and(|output| output.status.success())
}

fn settings_of_manual() -> String {
    let page = fs::read_to_string(Path::new(PACKAGE).join("../../docs/editors.md")).unwrap();
    page.split("```").filter_map(|block| block.strip_prefix("lua")).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
        let copy = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

#[test]
fn neovim_edits_a_project_with_the_settings_of_the_manual() {
    if !has_neovim() {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI needs Neovim 0.11 or later");
        writeln!(io::stderr(), "\n*** SKIPPED the scenario that needs Neovim 0.11 or later ***")
            .expect("standard error is open");
        return;
    }
    let (files, scratch) = (Path::new(PACKAGE).join("tests/neovim"), tempfile::tempdir().unwrap());
    let project = scratch.path().join("café shaders");
    copy_folder(&files.join("project"), &project);
    fs::create_dir(project.join(".git")).unwrap();
    let settings = scratch.path().join("init.lua");
    fs::write(&settings, settings_of_manual()).unwrap();

    let programs = Path::new(env!("CARGO_BIN_EXE_hlslc-lsp")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let output = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "-u"])
        .arg(settings)
        .arg("-l")
        .arg(files.join("scenario.lua"))
        .current_dir(project)
        .env(
            "PATH",
            env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap(),
        )
        .env("XDG_STATE_HOME", scratch.path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    // It holds what the server has written to standard error.
    let log = fs::read_to_string(scratch.path().join("nvim/lsp.log")).unwrap_or_default();
    assert!(output.status.success(), "{}\n{log}", String::from_utf8_lossy(&output.stderr));
}
