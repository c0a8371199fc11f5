//! Runs modules that are compiled with `-fsanitize`, as an engine would.

use anyhow::{Result, ensure};
use hlslc::Diagnostic;
use hlslc::checks::Monitor;

use crate::{Buffer, Gpu, ReportBuffer, Shader};

/// The size of each allocation that only lengthens the table.
const FILLER_SIZE: usize = 16;

/// How to listen to checked modules.
#[derive(Clone)]
pub struct Checks {
    /// Knows the modules' reflection. Without that, failures are reported without their places.
    pub monitor: Monitor,
    /// The specialization constants that take the report buffer's address.
    pub address_ids: [u32; 2],
    /// The least length of the table of allocations. What the buffers leave is filled with others.
    pub allocations: usize,
}

/// A report buffer that is ready for work.
pub struct Listener {
    report: ReportBuffer,
    address_ids: [u32; 2],
    _filler: Buffer,
}

impl Checks {
    /// The checks of shaders that agree on their constants' ids, or `None` if they have no checks.
    pub fn of<'a>(shaders: impl IntoIterator<Item = &'a hlslc::Shader>) -> Option<Checks> {
        let mut monitor = Monitor::new();
        let ids = shaders.into_iter().map(|it| monitor.add_reflection(it.reflection()));
        let address_ids = ids.fold(None, Option::or)?;
        Some(Checks { monitor, address_ids, allocations: 0 })
    }

    /// Makes a report buffer in which each of `buffers` is an allocation with that name.
    pub fn listen(mut self, gpu: &Gpu, buffers: &[(&str, &Buffer)]) -> Result<Listener> {
        for (name, buffer) in buffers {
            self.monitor.allocate(buffer.address(), buffer.size() as u64, name)?;
        }
        let filler_count = self.allocations.saturating_sub(buffers.len());
        let filler = gpu.zeroed_buffer(filler_count.max(1).saturating_mul(FILLER_SIZE))?;
        for start in (filler.address()..).step_by(FILLER_SIZE).take(filler_count) {
            self.monitor.allocate(start, FILLER_SIZE as u64, "filler")?;
        }
        let report = gpu.report_buffer(self.monitor, buffers.len() + filler_count)?;
        Ok(Listener { report, address_ids: self.address_ids, _filler: filler })
    }
}

impl Listener {
    /// Makes `shader` report here.
    pub fn attach<'a>(&self, shader: Shader<'a>) -> Shader<'a> {
        self.report.attach(shader, self.address_ids)
    }

    /// The checks that have failed so far.
    pub fn failures(&self) -> Result<Vec<Diagnostic>> {
        self.report.failures()
    }

    /// Fails with their text if any have.
    pub fn check(&self) -> Result<()> {
        ensure_none(&self.failures()?)
    }
}

pub(crate) fn ensure_none(failures: &[Diagnostic]) -> Result<()> {
    let texts = Vec::from_iter(failures.iter().map(Diagnostic::to_string));
    ensure!(texts.is_empty(), "checks failed:\n{}", texts.join("\n\n"));
    Ok(())
}
