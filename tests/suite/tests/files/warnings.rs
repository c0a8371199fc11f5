//! Shaders that compile with exactly the warnings that their lines name, as in `// <- W0301`.

use anyhow::{Context, Result, ensure};
use hlslc_suite::{marks, spirv_tools};
use libtest_mimic::Completion;

use crate::case::{Case, options};

pub fn run(case: &Case) -> Result<Completion> {
    case.allow_directives(&[])?;
    ensure!(!marks::expected(&case.source).is_empty(), "no line names a warning");
    for run in case.runs() {
        let options = options(run.flags)?;
        let shader = hlslc::compile(&case.name, &case.source, &options)
            .with_context(|| format!("RUN: {}", run.flags))?;
        spirv_tools::validate(&shader, &options)?;
        marks::compare(&case.name, &case.source, shader.warnings())
            .with_context(|| format!("RUN: {}", run.flags))?;
    }
    Ok(Completion::Completed)
}
