//! The check that cost is linear in the size of a shader. It leaves out the validator, whose cost is not.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::axes::{AXES, Axis};
use crate::process;
use crate::shader::PROFILE;

/// How much larger the second shader of each axis is.
const SCALE: usize = 10;

/// How much more time and memory it may take.
const ALLOWED_GROWTH: f64 = 12.0;

/// Checks the axes that are `chosen`, or all if none is.
pub fn run(compiler: &Path, chosen: &[&str]) -> Result<()> {
    for name in chosen {
        ensure!(AXES.iter().any(|axis| axis.name == *name), "there is no axis `{name}`");
    }
    let scratch = tempfile::tempdir()?;
    let mut too_steep = Vec::new();
    println!("{:<20}{:>8}{:>24}{:>24}", "axis", "size", "CPU ms and growth", "peak MB and growth");
    for axis in AXES.iter().filter(|axis| chosen.is_empty() || chosen.contains(&axis.name)) {
        if growth(compiler, scratch.path(), axis)? > ALLOWED_GROWTH {
            too_steep.push(axis.name);
        }
    }
    ensure!(too_steep.is_empty(), "more than {ALLOWED_GROWTH} times: {}", too_steep.join(", "));
    Ok(())
}

/// Prints a line for `axis`, and returns the greater of the growths of time and of memory.
fn growth(compiler: &Path, folder: &Path, axis: &Axis) -> Result<f64> {
    let compile = |size: usize| -> Result<Command> {
        let source = folder.join(format!("{}-{size}.hlsl", axis.name));
        fs::write(&source, axis.shader(size))?;
        let mut command = Command::new(compiler);
        command.args(["-T", PROFILE, "-Vd", "-Fo"]).arg(folder.join("out")).arg(source);
        Ok(command)
    };
    let costs = process::measure([compile(axis.size)?, compile(axis.size * SCALE)?])?;
    let [small, large] = costs.with_context(|| format!("`{}` does not compile", axis.name))?;
    let (time, memory) = (large.cpu_ms / small.cpu_ms, large.peak_mb / small.peak_mb);
    println!(
        "{:<20}{:>8}{:>9.1}{:>8.1}{time:>7.1}{:>9.1}{:>8.1}{memory:>7.1}",
        axis.name, axis.size, small.cpu_ms, large.cpu_ms, small.peak_mb, large.peak_mb
    );
    Ok(time.max(memory))
}
