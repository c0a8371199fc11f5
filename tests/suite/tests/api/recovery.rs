//! Damage to a file hides no error that comes before it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};
use hlslc::{Compiler, Options};
use walkdir::WalkDir;

const FILES: usize = 48;
const CUTS_PER_FILE: usize = 4;

/// `source` with a faulty function at its start, and after each line that is only a `}`.
fn plant_errors(source: &str) -> Result<String> {
    let mut planted = String::new();
    for (index, part) in source.split_inclusive("\n}\n").enumerate() {
        write!(planted, "void planted{index}() {{ mistake{index}; }}\n{part}")?;
    }
    Ok(planted)
}

/// The planted errors that are reported up to the line `last_line`.
fn planted_errors(compiler: &Compiler, source: &str, last_line: usize) -> Result<BTreeSet<String>> {
    let options = Options::from_args(["-T", "lib_6_6", "-I", "include", "-enable-16bit-types"])?;
    let Err(error) = compiler.compile("test.hlsl", source, &options) else {
        return Ok(BTreeSet::new());
    };
    ensure!(!error.is_internal(), "{error}\n{source}");
    let planted = error.diagnostics().iter().filter(|it| {
        it.message.contains("`mistake")
            && it.location.as_ref().is_some_and(|at| at.line as usize <= last_line)
    });
    Ok(planted.map(|it| it.message.clone()).collect())
}

#[test]
fn cutting_a_shader_loses_no_earlier_error() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let entries = WalkDir::new("execute").sort_by_file_name().into_iter();
    let mut files = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "hlsl"));
    random.shuffle(&mut files);

    let (compiler, mut compared) = (Compiler::new(), 0);
    for file in &files[..FILES] {
        let source = plant_errors(&fs::read_to_string(file)?)?;
        let places: Vec<usize> = source.char_indices().map(|(at, _)| at).collect();
        for cut in 0..CUTS_PER_FILE {
            let from = random.usize(..places.len());
            let before = &source[..places[from]];
            // Every other cut takes only a piece, as an edit does.
            let resumed = places.get(from + random.usize(1..80)).filter(|_| cut % 2 == 1);
            let damaged = [before, resumed.map_or("", |&at| &source[at..])].concat();

            let whole_lines = before.matches('\n').count();
            let expected = planted_errors(&compiler, &source, whole_lines)?;
            let reported = planted_errors(&compiler, &damaged, whole_lines)?;
            ensure!(reported == expected, "{reported:?} is not {expected:?} in:\n{damaged}");
            compared += expected.len();
        }
    }
    ensure!(compared >= FILES * CUTS_PER_FILE, "only {compared} planted errors were reported");
    Ok(())
}
