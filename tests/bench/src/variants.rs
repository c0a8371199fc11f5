//! The variants of one shader, with each of some macros defined or not.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::job::Job;
use crate::process::{self, Cost};
use crate::table::{print_heading, print_line, total};

/// How many variants get a process of their own. Their mean stands for all.
const SAMPLES: usize = 32;

pub fn run(
    compiler: &Path,
    yardstick: &str,
    folder: &Path,
    line: &str,
    macros: &[&str],
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path().to_str().context("the temporary folder's path is not UTF-8")?;
    let hlslc = |job: &Job, output: &str| {
        let mut command = Command::new(compiler);
        command.current_dir(folder).args(job.arguments(output));
        command
    };

    let (mut random, output) = (fastrand::Rng::with_seed(1), format!("{scratch}/out"));
    let mut samples = Vec::new();
    for _ in 0..SAMPLES {
        let defines: String =
            macros.iter().filter(|_| random.bool()).map(|it| format!("-D{it}=1 ")).collect();
        let job = Job::parse(&(defines + line))?;
        let mut other = job.for_yardstick(yardstick, &output).context("the stage is unknown")?;
        other.current_dir(folder);
        samples.push(process::measure([other, hlslc(&job, &output)])?.context("a variant failed")?);
    }
    let count = 1usize << macros.len();
    let [yardstick, alone] = [0, 1].map(|program| {
        let sum = total(samples.iter().map(|costs| costs[program]));
        Cost { cpu_ms: sum.cpu_ms * count as f64 / SAMPLES as f64, ..sum }
    });

    let axes: String = macros.iter().map(|it| format!("--permute {it}=,1 ")).collect();
    let names: String = macros.iter().map(|it| format!("_{{{it}}}")).collect();
    let (job, output) =
        (Job::parse(&format!("-j1 {axes}{line}"))?, format!("{scratch}/all/{names}.spv"));
    // The least of its runs is one in which nothing has changed.
    let mut again = hlslc(&job, &output);
    again.args(["--incremental", &format!("{scratch}/cache")]);
    let [permuted, again] =
        process::measure([hlslc(&job, &output), again])?.context("the batch failed")?;

    let mut modules = HashSet::new();
    for entry in fs::read_dir(format!("{scratch}/all"))? {
        modules.insert(fs::read(entry?.path())?);
    }
    println!("{count} variants give {} modules\n", modules.len());
    print_heading();
    print_line("yardstick", yardstick, yardstick);
    print_line("a process per variant", alone, yardstick);
    print_line("--permute, one thread", permuted, yardstick);
    print_line("again, incrementally", again, yardstick);
    Ok(())
}
