//! Snapshots of diagnostics and of the IR. Each lies beside its source.

use std::path;

use anyhow::{Context, Result, ensure};
use hlslc::internal::Settings;
use hlslc::{Compiler, Diagnostic, DiagnosticFormat};
use hlslc_suite::spirv_tools;
use libtest_mimic::Completion;

use crate::case::{Case, options};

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
        let (source, options) = (case.source.clone().into_bytes(), options(flags)?);
        let settings = Settings { ir_text: true, ..Settings::default() };
        let (shader, trace) =
            hlslc::internal::compile(&Compiler::new(), &case.name, source, &options, settings);
        spirv_tools::validate(&shader?, &options)?;
        trace.ir_text.context("the compiler gave no IR")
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
