//! Shaders that compile with exactly the warnings that their lines name, as in `// <- W0301`.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use hlslc_suite::spirv_tools;
use libtest_mimic::Completion;

use crate::case::{Case, options};

pub fn run(case: &Case) -> Result<Completion> {
    case.allow_directives(&[])?;
    let mut expected = BTreeSet::new();
    for (line, text) in (1..).zip(case.source.lines()) {
        let codes = text.split_once("// <- ").map_or("", |(_, codes)| codes);
        expected.extend(codes.split_whitespace().map(|code| (line, code.to_owned())));
    }
    ensure!(!expected.is_empty(), "no line names a warning");
    for run in case.runs() {
        let options = options(run.flags)?;
        let shader = hlslc::compile(&case.name, &case.source, &options)
            .with_context(|| format!("RUN: {}", run.flags))?;
        spirv_tools::validate(&shader, &options)?;
        let placed = shader.warnings().iter().filter_map(|warning| {
            Some((warning.location.as_ref()?.line, warning.code.to_string()))
        });
        let found = BTreeSet::from_iter(placed);
        let (missing, extra) = (&expected - &found, &found - &expected);
        ensure!(found == expected, "RUN: {}\nmissing: {missing:?}\nextra: {extra:?}", run.flags);
    }
    Ok(Completion::Completed)
}
