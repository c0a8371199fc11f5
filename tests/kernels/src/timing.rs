//! Runs the two modules of a kernel on the same buffers, checks that they agree, and times them.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use shader_run::{Bindings, Buffer, Gpu, Job, Shader};

use crate::kernels::{GROUP_SIZE, Kernel};

/// Untimed rounds, in which the device's clocks rise.
const WARM_UP_ROUNDS: usize = 50;
const TIMED_ROUNDS: usize = 201;

/// The median time that each module takes on the device.
pub fn medians(
    gpu: &Gpu,
    kernel: &Kernel,
    modules: &[Vec<u32>; 2],
    side: u32,
) -> Result<[Duration; 2]> {
    let invocations = side * side;
    let input = (kernel.input)(gpu, &mut Rng::with_seed(0), invocations as usize)?;
    let output = gpu.zeroed_buffer(invocations as usize * size_of::<u32>())?;
    let bindings = Bindings::new()
        .bind(0, 0, input.storage())
        .bind(0, 1, output.storage())
        .push(&[input.address()])
        .push(&[side]);
    let [ours, theirs] = modules.each_ref().map(|module| {
        gpu.prepare_dispatch(&Shader::compute(module), &bindings, [invocations / GROUP_SIZE, 1, 1])
    });
    let jobs = [ours?, theirs?];
    check_agreement(kernel, &result(&jobs[0], &output)?, &result(&jobs[1], &output)?)?;

    let mut times = [Vec::new(), Vec::new()];
    for round in 0..WARM_UP_ROUNDS + TIMED_ROUNDS {
        // Each goes first in every other round, so that the order favours neither.
        for index in [round % 2, 1 - round % 2] {
            times[index].push(jobs[index].run()?);
        }
    }
    Ok(times.map(|mut times| *times[WARM_UP_ROUNDS..].select_nth_unstable(TIMED_ROUNDS / 2).1))
}

fn result(job: &Job, output: &Buffer) -> Result<Vec<u32>> {
    output.write(0, &vec![0u8; output.size()]);
    job.run()?;
    Ok(output.read())
}

fn check_agreement(kernel: &Kernel, ours: &[u32], theirs: &[u32]) -> Result<()> {
    ensure!(ours.iter().any(|&word| word != 0), "the kernel wrote nothing");
    match ours.iter().zip(theirs).position(|(&a, &b)| !kernel.output.agrees(a, b)) {
        Some(at) => bail!("word {at} is {:#x}, but the twin's is {:#x}", ours[at], theirs[at]),
        None => Ok(()),
    }
}
