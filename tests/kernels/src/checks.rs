//! Each kernel without checks, and with two sets of them.

use anyhow::{Context, Result};
use shader_run::{Checks, Job, Listener, Shader};

use crate::modules::compile;
use crate::timing::Workload;

const ALL_BUT_ADDRESS: &str = "-fsanitize=assert,null,align,bounds,uninit,nonuniform";

/// The jobs without checks, with all but `address`, and with all, and the buffer to which they report.
pub fn prepare(work: &Workload, allocations: usize) -> Result<(Vec<Job>, Listener)> {
    let kernel = work.kernel;
    let plain = compile(kernel, &[])?;
    let checked = [compile(kernel, &[ALL_BUT_ADDRESS])?, compile(kernel, &["-fsanitize=all"])?];
    let checks = Checks { allocations, ..Checks::of(&checked).context("there are no checks")? };
    let listener = checks.listen(work.gpu, &[("input", &work.input), ("output", &work.output)])?;
    let [most, all] = checked.each_ref().map(|it| listener.attach(Shader::compute(it.words())));
    let jobs = work.prepare(&[Shader::compute(plain.words()), most, all]);
    // A failed check explains a changed result.
    listener.check()?;
    Ok((jobs?, listener))
}

#[test]
fn the_checks_report_nothing_and_change_no_result() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    for kernel in &crate::KERNELS {
        prepare(&Workload::new(gpu, kernel, 16)?, 1000).context(kernel.name)?;
    }
    Ok(())
}
