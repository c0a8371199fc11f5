//! The benchmark. It times whole processes, and reports ratios of figures from one run, since those
//! change far less between machines than the figures do.
#![forbid(unsafe_code)]
#![allow(clippy::print_stderr, clippy::print_stdout)]

mod axes;
mod editor;
mod excesses;
mod growth;
mod job;
mod limits;
mod process;
mod race;
mod shader;
mod table;
mod variants;

use std::process::ExitCode;
use std::{env, path};

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: hlslc-bench race HLSLC YARDSTICK FOLDER JOBS
       hlslc-bench variants HLSLC YARDSTICK FOLDER JOB MACRO...
       hlslc-bench growth HLSLC [AXIS...]
       hlslc-bench limits HLSLC
       hlslc-bench typing HLSLC FOLDER JOBS SHADER FILE [EDITS]
       hlslc-bench names HLSLC FOLDER JOBS SHADER
       hlslc-bench renames HLSLC FOLDER JOBS SEED COUNT
       hlslc-bench cuts HLSLC STEP FILE...

race      Compiles each line of JOBS in FOLDER, beside YARDSTICK: `cpp`, `glslang`, or any program that
          takes DXC's flags. A line is one job's flags, with the source last.
variants  The same for the one line JOB, with each MACRO defined or not.
growth    Compiles generated shaders of two sizes, and fails if the cost grows faster than the size.
limits    Compiles a shader past each limit, and fails if a refusal takes too long or too much memory.

The others try the hlslc-lsp that lies beside HLSLC.
typing   Types a function into FILE, which is SHADER or one of its headers, and fails if an answer
         takes longer than a compilation of SHADER, or if EDITS further edits make memory grow.
names    Fails if a job shows an error, or if a name in SHADER or its headers leads nowhere.
renames  Renames COUNT names that SEED picks, and fails if a module changes by more than its names.
cuts     Cuts each FILE off after every STEP bytes, and sends requests at every position.";

fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["race", compiler, yardstick, folder, jobs] => {
            race::run(&path::absolute(compiler)?, yardstick, folder.as_ref(), jobs.as_ref())
        }
        ["variants", compiler, yardstick, folder, job, ref macros @ ..] if macros.len() <= 16 => {
            variants::run(&path::absolute(compiler)?, yardstick, folder.as_ref(), job, macros)
        }
        ["growth", compiler, ref axes @ ..] => growth::run(&path::absolute(compiler)?, axes),
        ["limits", compiler] => limits::run(&path::absolute(compiler)?),
        [trial, compiler, ref rest @ ..] => editor::run(trial, &path::absolute(compiler)?, rest),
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
