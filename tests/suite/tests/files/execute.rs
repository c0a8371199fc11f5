//! Execution tests: each file runs at -O0 and -O3, under each `RUN` and in each of its binding forms.
//! Each run has a device with only the features that it needs, under the validation layer.
//!
//! A wrong module can crash or hang the driver, so each file gets a process of its own.

#![allow(clippy::print_stderr, reason = "the child reports through its standard error")]

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use hlslc_suite::{Peer, marks, spirv_tools};
use libtest_mimic::Completion;
use shader_run::pipeline::Pipeline;
use shader_run::{Adapter, Checks, HeapForm, Stage};
use wait_timeout::ChildExt;

use crate::case::{Case, arguments};
use crate::description;

/// These variables tell a child process which file to run, and where to leave its pipeline and modules.
const CHILD_CASE: &str = "HLSLC_SUITE_CASE";
const CHILD_FOLDER: &str = "HLSLC_SUITE_FOLDER";

/// The directives without a name. Those with one are `description::KEYWORDS`.
const SETTINGS: [&str; 5] = ["PUSH", "GROUPS", "FORMS", "REQUIRES", "DEVICE"];

/// The memory of `vk::test::allocate`.
const ARENA_BYTES: u32 = 1 << 16;

/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn in_child_process(case: &Case) -> Result<Completion> {
    case.allow_directives(&[&SETTINGS[..], &description::KEYWORDS].concat())?;
    let Some(gpu) = hlslc_suite::gpu() else {
        return Ok(Completion::ignored_with("needs a Vulkan device"));
    };
    if let Some(extension) =
        case.words("REQUIRES").into_iter().find(|extension| !gpu.supports(extension))
    {
        hlslc_suite::announce_skip(&case.name, &format!("{} lacks {extension}", gpu.name()));
        return Ok(Completion::ignored_with(format!("needs {extension}")));
    }
    if let Some(name) = case.words("DEVICE").into_iter().find(|name| !gpu.name().contains(name)) {
        hlslc_suite::announce_skip(&case.name, &format!("it is written for {name}"));
        return Ok(Completion::ignored_with(format!("needs {name}")));
    }
    // The child's output is shown only on failure, so what it will skip is announced here.
    spirv_tools::installed();
    hlslc_suite::has_validation_layer();
    for form in forms(case)?.into_iter().flatten().filter(|&form| !gpu.supports_heaps(form)) {
        hlslc_suite::announce_skip(
            &case.name,
            &format!("{} lacks {form:?} heaps; other forms still run", gpu.name()),
        );
    }
    let folder = tempfile::Builder::new().prefix("hlslc-suite-").tempdir()?;
    let log_path = folder.path().join("log");
    let mut child = Command::new(env::current_exe()?)
        .env(CHILD_CASE, &case.path)
        .env(CHILD_FOLDER, folder.path())
        .stderr(fs::File::create(&log_path)?)
        .spawn()?;
    let ending = match child.wait_timeout(PATIENCE)? {
        Some(status) if status.success() => return Ok(Completion::Completed),
        Some(status) => status.to_string(),
        None => {
            child.kill()?;
            child.wait()?;
            format!("no end after {PATIENCE:?}")
        }
    };
    let log = fs::read_to_string(log_path)?;
    bail!("{log}{ending}; the pipeline and the last modules are in {}", folder.keep().display())
}

/// Runs one file, if this process was started to do that.
pub fn as_child_process() -> Option<ExitCode> {
    let (path, folder) = env::var_os(CHILD_CASE).zip(env::var_os(CHILD_FOLDER))?;
    match Case::read(path.as_ref()).and_then(|case| run(&case, folder.as_ref())) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(error) => {
            eprintln!("{error:#}");
            Some(ExitCode::FAILURE)
        }
    }
}

/// The forms that `FORMS` names, in which `None` is the bound one.
fn forms(case: &Case) -> Result<Vec<Option<HeapForm>>> {
    let names = case.words("FORMS");
    let form = |name: &str| if name == "bound" { Ok(None) } else { name.parse().map(Some) };
    if names.is_empty() { Ok(vec![None]) } else { names.into_iter().map(form).collect() }
}

fn run(case: &Case, folder: &Path) -> Result<()> {
    let yaml = description::yaml(case)?;
    fs::write(folder.join("pipeline.yaml"), &yaml)?;
    let mut pipeline: Pipeline = yaml.parse()?;
    ensure!(pipeline.has_results(), "the test expects nothing");
    let validates = Peer::from_environment().is_none() && hlslc_suite::has_validation_layer();
    let adapter = Adapter::find(None, validates)?;
    let more_flags = env::var("HLSLC_FLAGS").unwrap_or_default();
    for form in
        forms(case)?.into_iter().filter(|form| form.is_none_or(|form| adapter.supports_heaps(form)))
    {
        let layout = pipeline.heap_layout_mut();
        layout.form = form.unwrap_or(HeapForm::Emulated);
        let heap_flags = form
            .map(|_| format!("-DHEAPS {}", layout.compiler_flags().join(" ")))
            .unwrap_or_default();
        for run in case.runs() {
            for level in ["-O0", "-O3"] {
                let flags = format!("{level} {heap_flags} {} {more_flags}", run.flags);
                eprintln!("running with {flags}");
                let (modules, checks) = compile(case, &pipeline, &flags)?;
                // Without the extensions that a run names, its modules are only validated.
                if !run.prefixes.iter().all(|extension| adapter.supports(extension)) {
                    continue;
                }
                pipeline.set_checks(checks);
                for (index, module) in modules.iter().enumerate() {
                    fs::write(folder.join(format!("{index}.spv")), bytemuck::cast_slice(module))?;
                }
                let mut outcome = pipeline.run_alone(&adapter, &modules)?;
                marks::compare(&case.name, &case.source, &std::mem::take(&mut outcome.failures))?;
                outcome.check()?;
            }
        }
    }
    Ok(())
}

/// Compiles one module for each shader, or one library for all the shaders of a ray-tracing pipeline.
fn compile(
    case: &Case,
    pipeline: &Pipeline,
    flags: &str,
) -> Result<(Vec<Vec<u32>>, Option<Checks>)> {
    let target = |(stage, entry)| match profile(stage) {
        Some(profile) => format!("-T {profile}_6_6 -E {entry}"),
        None => "-T lib_6_6".to_owned(),
    };
    let mut targets: Vec<_> = pipeline.entry_points().map(target).collect();
    targets.dedup();
    let mut shaders = Vec::new();
    let module = |target: String| {
        let flags = format!("{target} -fspv-target-env=vulkan1.3 {flags}");
        match Peer::from_environment() {
            Some(peer) => peer.compile_file(&case.path, arguments(&flags)),
            None => case.compile(&flags).map(|shader| shaders.push_mut(shader).words().to_vec()),
        }
        .context(target)
    };
    let modules = targets.into_iter().map(module).collect::<Result<_>>()?;
    let mut checks = Checks::of(&shaders);
    if let Some(checks) = checks.as_mut().filter(|_| case.source.contains("vk::test::")) {
        checks.monitor.set_arena(ARENA_BYTES);
    }
    Ok((modules, checks))
}

fn profile(stage: Stage) -> Option<&'static str> {
    Some(match stage {
        Stage::Compute => "cs",
        Stage::Vertex => "vs",
        Stage::Hull => "hs",
        Stage::Domain => "ds",
        Stage::Geometry => "gs",
        Stage::Pixel => "ps",
        Stage::Amplification => "as",
        Stage::Mesh => "ms",
        _ => return None,
    })
}
