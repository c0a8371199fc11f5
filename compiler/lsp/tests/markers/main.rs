//! Each file in `fixtures` is a project, whose comments say what the server must answer where.
//! docs/testing.md lists the markers.

mod checks;
mod fixture;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use lsp_client::{Client, Value};

use crate::checks::Checks;
use crate::fixture::Fixture;

fn main() -> std::process::ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let trials = fs::read_dir(folder).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        Trial::test(path.file_stem().unwrap().to_str().unwrap().to_owned(), move || run(&path))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn run(path: &Path) -> Result<(), Failed> {
    let folder = tempfile::Builder::new().prefix("my shäders #").tempdir()?;
    let root = dunce::canonicalize(folder.path())?;
    let fixture = Fixture::write(&fs::read_to_string(path)?, &root);
    let client = Client::start(env!("CARGO_BIN_EXE_hlslc-lsp").as_ref(), &root, Value::Null);
    let mut checks = Checks { client, fixture: &fixture, failures: Vec::new() };
    fixture.shaders.iter().for_each(|shader| checks.check_file(shader));
    assert!(!fixture.markers.is_empty() && checks.client.shut_down().success());
    if checks.failures.is_empty() { Ok(()) } else { Err(checks.failures.join("\n").into()) }
}
