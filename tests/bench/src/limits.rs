//! The check that input past a limit is refused soon, and in little memory.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::excesses::EXCESSES;
use crate::process::{self, Cost};
use crate::shader::PROFILE;

const ALLOWED_MS: f64 = 2000.0;
const ALLOWED_MB: f64 = 512.0;

pub fn run(compiler: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut too_costly = Vec::new();
    println!("{:<24}{:>10}{:>10}", "limit", "CPU ms", "peak MB");
    for excess in EXCESSES {
        let mut command = Command::new(compiler);
        command.args(["-T", PROFILE, "-HV", excess.version]).arg(excess.write(scratch.path())?);
        let answer = command.output()?.stderr;
        let answer = String::from_utf8_lossy(&answer);
        ensure!(answer.contains(excess.words), "`{}` gets: {answer:.1000}", excess.name);
        let (Cost { cpu_ms, peak_mb, .. }, _) = process::run_once(&mut command)?;
        println!("{:<24}{cpu_ms:>10.0}{peak_mb:>10.0}", excess.name);
        if cpu_ms > ALLOWED_MS || peak_mb > ALLOWED_MB {
            too_costly.push(excess.name);
        }
    }
    ensure!(too_costly.is_empty(), "over {ALLOWED_MS} ms or {ALLOWED_MB} MB: {too_costly:?}");
    Ok(())
}
