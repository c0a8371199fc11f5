//! The benchmark. It times whole processes, and reports ratios of figures from one run, since those
//! change far less between machines than the figures do.
#![forbid(unsafe_code)]
#![allow(clippy::print_stderr, clippy::print_stdout)]

mod axes;
mod excesses;
mod growth;
mod job;
mod limits;
mod process;
mod race;
mod shader;

use std::process::ExitCode;
use std::{env, path};

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: hlslc-bench race HLSLC YARDSTICK FOLDER JOBS
       hlslc-bench growth HLSLC [AXIS...]
       hlslc-bench limits HLSLC

race    Compiles each line of JOBS in FOLDER, beside YARDSTICK: `cpp`, `glslang`, or any program that
        takes DXC's flags. A line is one job's flags, with the source last.
growth  Compiles generated shaders of two sizes, and fails if the cost grows faster than the size.
limits  Compiles a shader past each limit, and fails if a refusal takes too long or too much memory.";

fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["race", compiler, yardstick, folder, jobs] => {
            race::run(&path::absolute(compiler)?, yardstick, folder.as_ref(), jobs.as_ref())
        }
        ["growth", compiler, ref axes @ ..] => growth::run(&path::absolute(compiler)?, axes),
        ["limits", compiler] => limits::run(&path::absolute(compiler)?),
        _ => bail!("wrong arguments\n{USAGE}"),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hlslc-bench: {error:#}");
            ExitCode::FAILURE
        }
    }
}
