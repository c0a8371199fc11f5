//! Goldens: the disassembly of each `RUN` must satisfy the file's `CHECK` lines.

use anyhow::{Context, Result, anyhow, ensure};
use hlslc_suite::{filecheck, spirv_tools};
use libtest_mimic::Completion;

use crate::case::{Case, Run};

pub fn run(case: &Case) -> Result<Completion> {
    let runs = case.runs();
    let prefixes = runs.iter().flat_map(|run| run.prefixes.iter().copied());
    case.allow_directives(&Vec::from_iter(prefixes.chain(["CHECK"])))?;
    if !spirv_tools::installed() {
        return Ok(Completion::ignored_with("needs SPIRV-Tools"));
    }
    for run in &runs {
        check(case, run).with_context(|| format!("RUN: {}", run.flags))?;
    }
    Ok(Completion::Completed)
}

fn check(case: &Case, run: &Run) -> Result<()> {
    for prefix in &run.prefixes {
        let starts = [format!("// {prefix}:"), format!("// {prefix}-")];
        ensure!(
            starts.iter().any(|start| case.source.contains(start)),
            "no line has the prefix {prefix}"
        );
    }
    let text = spirv_tools::disassemble(&case.compile(run.flags)?)?;
    let prefixes = [&["CHECK"], &run.prefixes[..]].concat();
    filecheck::check(&case.source, &prefixes, &text).map_err(|error| anyhow!("{error:#}\n\n{text}"))
}
