//! The buffer to which shaders that are compiled with `-fsanitize` report.

use anyhow::Result;
use hlslc::Diagnostic;
use hlslc::checks::Monitor;

use crate::{Buffer, Gpu, Shader};

/// A report buffer, and the monitor that has written it.
pub struct ReportBuffer {
    monitor: Monitor,
    buffer: Buffer,
}

impl Gpu {
    /// Makes a report buffer for `monitor`, which has at most this many allocations.
    pub fn report_buffer(&self, monitor: Monitor, allocations: usize) -> Result<ReportBuffer> {
        let buffer = self.zeroed_buffer(monitor.buffer_size(allocations))?;
        buffer.with_bytes(|bytes| monitor.write(bytes))?;
        Ok(ReportBuffer { monitor, buffer })
    }
}

impl ReportBuffer {
    /// Makes `shader` report here. `address_ids` come from its reflection.
    pub fn attach<'a>(&self, shader: Shader<'a>, [low, high]: [u32; 2]) -> Shader<'a> {
        let address = self.buffer.address();
        shader.specialize(low, address as u32).specialize(high, (address >> 32) as u32)
    }

    /// The checks that have failed so far.
    pub fn failures(&self) -> Result<Vec<Diagnostic>> {
        Ok(self.buffer.with_bytes(|bytes| self.monitor.read(bytes))?)
    }
}
