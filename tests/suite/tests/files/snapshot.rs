//! Snapshots of diagnostics and of the IR. Each lies beside its source.

use std::path;

use anyhow::{Context, Result, ensure};
use hlslc::internal::job::{Invocation, Job, Outcome};
use hlslc::{Compiler, Diagnostic, DiagnosticFormat};
use hlslc_suite::spirv_tools;
use libtest_mimic::Completion;

use crate::case::{Case, arguments, options};

pub fn diagnostics(case: &Case) -> Result<Completion> {
    let render = |diagnostics: &[Diagnostic]| -> String {
        diagnostics.iter().map(|diagnostic| diagnostic.render(DiagnosticFormat::Rich)).collect()
    };
    let sections = for_each_run(case, |flags| {
        let options = options(flags)?;
        match hlslc::compile(&case.name, &case.source, &options) {
            Ok(shader) => {
                spirv_tools::validate(&shader, &options).map(|()| render(shader.warnings()))
            }
            Err(error) if error.is_internal() => Err(error.into()),
            Err(error) => Ok(render(error.diagnostics())),
        }
    })?;
    ensure!(
        sections.iter().any(|(_, text)| !text.is_empty()),
        "the file compiles without a diagnostic"
    );
    compare(case, &sections)
}

pub fn ir(case: &Case) -> Result<Completion> {
    let sections = for_each_run(case, |flags| {
        // A `-fprint-ir=pass` among the flags comes later, and so wins.
        let arguments = Vec::from_iter(["-fprint-ir"].into_iter().chain(arguments(flags)));
        let invocation = Invocation::for_source(&case.name, &arguments)?;
        let job = Job::new(&invocation, &case.name, case.source.clone().into_bytes());
        let Outcome { shader, error, trace, .. } = job.run_on(&Compiler::new());
        let shader = shader.with_context(|| format!("{error:?}"))?;
        spirv_tools::validate(&shader, &invocation.options)?;
        ensure!(!trace.ir_text.is_empty(), "the compiler gave no IR");
        Ok(trace.ir_text)
    })?;
    compare(case, &sections)
}

/// The flags and the output of each `RUN`.
fn for_each_run(
    case: &Case,
    output: impl Fn(&str) -> Result<String>,
) -> Result<Vec<(&str, String)>> {
    case.allow_directives(&[])?;
    let section = |flags| Ok((flags, output(flags).with_context(|| format!("RUN: {flags}"))?));
    case.runs().iter().map(|run| section(run.flags)).collect()
}

fn compare(case: &Case, sections: &[(&str, String)]) -> Result<Completion> {
    let text = match sections {
        [(_, text)] => text.clone(),
        _ => sections.iter().map(|(flags, text)| format!("== {flags}\n{text}")).collect(),
    };
    let path = path::absolute(&case.path)?;
    let name = path.file_stem().context("the file has no name")?.to_string_lossy();
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.with_file_name(""));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(&*name, text));
    Ok(Completion::Completed)
}
