//! The command line: runs one pipeline description, and exits 0 only if its results hold.

#![allow(clippy::print_stderr, clippy::print_stdout)]

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use hlslc::checks::Monitor;
use hlslc::options::SanitizeOptions;
use shader_run::pipeline::Pipeline;
use shader_run::{Adapter, Checks, HeapForm};

const USAGE: &str = "\
usage: shader-run [OPTIONS] PIPELINE.yaml MODULE.spv...

Give one module for each entry of Shaders, or one module that holds them all.

  --checks                 Give modules with -fsanitize a report buffer, and fail on any report
  --reflection FILE        The same, with a module's reflection, which places the reports
  --allocations N          Fill the checks' table of allocations up to N entries
  --heaps emulated|native  How resources with a HeapIndex are offered
  --device NAME            Use the first device whose name contains NAME
  --print                  Print every buffer after the run
  --validate               Fail on any message of the Vulkan validation layer";

#[derive(Default)]
struct Arguments {
    checks: bool,
    reflections: Vec<PathBuf>,
    allocations: usize,
    heaps: Option<HeapForm>,
    device: Option<String>,
    print: bool,
    validate: bool,
    help: bool,
    files: Vec<PathBuf>,
}

fn parse_arguments() -> Result<Arguments> {
    let mut parsed = Arguments::default();
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().with_context(|| format!("{argument} needs a value"));
        match argument.as_str() {
            "--checks" => parsed.checks = true,
            "--reflection" => parsed.reflections.push(value()?.into()),
            "--allocations" => parsed.allocations = value()?.parse().context("--allocations")?,
            "--heaps" => parsed.heaps = Some(value()?.parse()?),
            "--device" => parsed.device = Some(value()?),
            "--print" => parsed.print = true,
            "--validate" => parsed.validate = true,
            "--help" | "-h" => parsed.help = true,
            option if option.starts_with('-') => bail!("unknown option {option}\n{USAGE}"),
            _ => parsed.files.push(argument.into()),
        }
    }
    Ok(parsed)
}

fn read_module(path: &PathBuf) -> Result<Vec<u32>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len().is_multiple_of(4), "{} is not a SPIR-V module", path.display());
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}

fn checks(arguments: &Arguments) -> Result<Option<Checks>> {
    let mut monitor = Monitor::new();
    let mut ids = arguments.checks.then(|| SanitizeOptions::default().address_ids);
    for path in &arguments.reflections {
        let json =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        ids = monitor.add_json(&json)?.or(ids);
    }
    Ok(ids.map(|address_ids| Checks { monitor, address_ids, allocations: arguments.allocations }))
}

fn run() -> Result<()> {
    let arguments = parse_arguments()?;
    if arguments.help {
        println!("{USAGE}");
        return Ok(());
    }
    let (path, modules) = arguments.files.split_first().context(USAGE)?;
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut pipeline: Pipeline = text.parse().with_context(|| path.display().to_string())?;
    if let Some(form) = arguments.heaps {
        pipeline.heap_layout_mut().form = form;
    }
    pipeline.set_checks(checks(&arguments)?);
    let modules = modules.iter().map(read_module).collect::<Result<Vec<_>>>()?;
    let adapter = Adapter::find(arguments.device.as_deref(), arguments.validate)?;
    for name in adapter.lacks(&pipeline.needs(&modules)) {
        eprintln!("shader-run: warning: the pipeline needs {name}, which cannot be enabled");
    }
    let outcome = pipeline.run_alone(&adapter, &modules)?;
    if arguments.print {
        print!("{outcome}");
    }
    outcome.check()
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("shader-run: {error:#}");
            ExitCode::FAILURE
        }
    }
}
