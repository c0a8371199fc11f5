//! What one process costs.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use wait4::Wait4;

/// Disturbances only ever add to a cost, so each is the least of this many runs.
const RUNS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// In the program and in the kernel, over all threads.
    pub cpu_ms: f64,
    pub clock_ms: f64,
    /// The largest resident set, in units of 2^20 bytes.
    pub peak_mb: f64,
}

impl Cost {
    fn least(self, other: Cost) -> Cost {
        Cost {
            cpu_ms: self.cpu_ms.min(other.cpu_ms),
            clock_ms: self.clock_ms.min(other.clock_ms),
            peak_mb: self.peak_mb.min(other.peak_mb),
        }
    }
}

/// The costs of `commands`, which take turns. There are none if any of them fails.
pub fn measure<const N: usize>(mut commands: [Command; N]) -> Result<Option<[Cost; N]>> {
    let unknown = Cost { cpu_ms: f64::MAX, clock_ms: f64::MAX, peak_mb: f64::MAX };
    let mut costs = [unknown; N];
    for _ in 0..RUNS {
        for (command, least) in commands.iter_mut().zip(&mut costs) {
            let (cost, true) = run_once(command)? else { return Ok(None) };
            *least = least.least(cost);
        }
    }
    Ok(Some(costs))
}

/// The cost of `command`, and whether it succeeded.
pub fn run_once(command: &mut Command) -> Result<(Cost, bool)> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let child = command.spawn();
    let child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let end = child.wait4()?;
    let cost = Cost {
        cpu_ms: (end.rusage.utime + end.rusage.stime).as_secs_f64() * 1000.0,
        clock_ms: start.elapsed().as_secs_f64() * 1000.0,
        peak_mb: end.rusage.maxrss as f64 / f64::from(1 << 20),
    };
    Ok((cost, end.status.success()))
}
