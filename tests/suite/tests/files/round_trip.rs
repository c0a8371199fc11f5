//! The output of `-P`, compiled with the same flags and without headers, gives what its source gives.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hlslc::{Compiler, Diagnostic, Error, Options};
use libtest_mimic::Completion;

use crate::case::{Case, options};

pub fn run(case: &Case) -> Result<Completion> {
    for run in case.runs() {
        for debug_flag in ["", "-fspv-debug=vulkan"] {
            let flags = format!("{} {debug_flag}", run.flags);
            let mut options = options(&flags)?;
            // These two put the text of lines into the module, which `-P` has changed.
            (options.debug.source, options.sanitize) = Default::default();
            // Some warnings are not given in macros or headers, which the text no longer has.
            options.warnings = Default::default();
            options.validate = false;
            if !compare(case, &options).with_context(|| format!("RUN: {flags}"))? {
                break;
            }
        }
    }
    Ok(Completion::Completed)
}

/// Returns whether there is a module.
fn compare(case: &Case, options: &Options) -> Result<bool> {
    let direct = hlslc::compile(&case.name, &case.source, options);
    let Ok(text) = Compiler::new().preprocess(&case.name, &case.source, options) else {
        ensure!(direct.is_err(), "only preprocessing fails");
        return Ok(false);
    };
    let without_headers = Compiler::with_includes(|_: &Path| Err(io::ErrorKind::NotFound.into()));
    let indirect = without_headers.compile("elsewhere.i", text.text(), options);
    match (&direct, &indirect) {
        (Ok(direct), Ok(indirect)) => {
            ensure!(direct.words() == indirect.words(), "the modules differ");
            ensure!(direct.reflection() == indirect.reflection(), "their reflection differs");
        }
        (Err(direct), Err(indirect)) => {
            ensure!(first_error(direct) == first_error(indirect), "{direct}became\n{indirect}");
        }
        (Ok(_), Err(error)) => bail!("only the preprocessed text fails:\n{error}"),
        (Err(error), Ok(_)) => bail!("only the source fails:\n{error}"),
    }
    Ok(direct.is_ok())
}

/// Its code, file and line.
fn first_error(error: &Error) -> Option<(&str, Option<(&str, u32)>)> {
    let is_error = |it: &&Diagnostic| it.severity == hlslc::Severity::Error;
    let first = error.diagnostics().iter().find(is_error)?;
    Some((first.code, first.location.as_ref().map(|at| (&*at.file, at.line))))
}
