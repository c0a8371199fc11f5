//! Runs several modules of a kernel on the same buffers, checks that they agree, and times them.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use shader_run::{Bindings, Buffer, Gpu, Job, Shader};

use crate::kernels::{GROUP_SIZE, Kernel};

/// Untimed rounds, in which the device's clocks rise.
const WARM_UP_ROUNDS: usize = 50;
const TIMED_ROUNDS: usize = 201;

/// The buffers of a kernel.
pub struct Workload<'a> {
    pub gpu: &'a Gpu,
    pub kernel: &'a Kernel,
    side: u32,
    pub input: Buffer,
    pub output: Buffer,
}

impl<'a> Workload<'a> {
    pub fn new(gpu: &'a Gpu, kernel: &'a Kernel, side: u32) -> Result<Self> {
        ensure!(side.is_power_of_two() && (16..=2048).contains(&side), "SIDE is 16, 32... or 2048");
        let invocations = (side * side) as usize;
        let input = (kernel.input)(gpu, &mut Rng::with_seed(0), invocations)?;
        let output = gpu.zeroed_buffer(invocations * size_of::<u32>())?;
        Ok(Workload { gpu, kernel, side, input, output })
    }

    /// A job for each shader. Each has run once, and has given the result of the first.
    pub fn prepare(&self, shaders: &[Shader]) -> Result<Vec<Job>> {
        let bindings = Bindings::new()
            .bind(0, 0, self.input.storage())
            .bind(0, 1, self.output.storage())
            .push(&[self.input.address()])
            .push(&[self.side]);
        let groups = [self.side * self.side / GROUP_SIZE, 1, 1];
        let jobs =
            shaders.iter().map(|shader| self.gpu.prepare_dispatch(shader, &bindings, groups));
        let jobs = jobs.collect::<Result<Vec<_>>>()?;
        let expected = self.result(&jobs[0])?;
        for job in &jobs[1..] {
            check_agreement(self.kernel, &expected, &self.result(job)?)?;
        }
        Ok(jobs)
    }

    fn result(&self, job: &Job) -> Result<Vec<u32>> {
        self.output.write(0, &vec![0u8; self.output.size()]);
        job.run()?;
        Ok(self.output.read())
    }
}

/// The median time that each job takes on the device.
pub fn medians(jobs: &[Job]) -> Result<Vec<Duration>> {
    let mut times = vec![Vec::new(); jobs.len()];
    for round in 0..WARM_UP_ROUNDS + TIMED_ROUNDS {
        // They take turns to go first, so that the order favours none.
        for index in (round..).take(jobs.len()).map(|index| index % jobs.len()) {
            times[index].push(jobs[index].run()?);
        }
    }
    let median =
        |mut times: Vec<_>| *times[WARM_UP_ROUNDS..].select_nth_unstable(TIMED_ROUNDS / 2).1;
    Ok(times.into_iter().map(median).collect())
}

fn check_agreement(kernel: &Kernel, ours: &[u32], theirs: &[u32]) -> Result<()> {
    ensure!(ours.iter().any(|&word| word != 0), "the kernel wrote nothing");
    match ours.iter().zip(theirs).position(|(&a, &b)| !kernel.output.agrees(a, b)) {
        Some(at) => {
            bail!("word {at} is {:#x}, but another module's is {:#x}", ours[at], theirs[at])
        }
        None => Ok(()),
    }
}
