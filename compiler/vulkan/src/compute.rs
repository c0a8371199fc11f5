//! Compute dispatches.

use std::slice;
use std::time::Duration;

use anyhow::Result;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::Bindings;
use crate::job::{BoundPipeline, Job};
use crate::shader::Shader;

impl Gpu {
    /// Runs a compute shader once, and returns the time that it took on the device.
    pub fn dispatch(
        &self,
        shader: &Shader,
        bindings: &Bindings,
        groups: [u32; 3],
    ) -> Result<Duration> {
        self.prepare_dispatch(shader, bindings, groups)?.run()
    }

    /// Prepares a dispatch that is to run several times.
    pub fn prepare_dispatch(
        &self,
        shader: &Shader,
        bindings: &Bindings,
        [x, y, z]: [u32; 3],
    ) -> Result<Job> {
        let point = vk::PipelineBindPoint::COMPUTE;
        let pipeline =
            BoundPipeline::new(self, point, slice::from_ref(shader), bindings, |parts| {
                let (next, stage, layout) = (parts.next, parts.stages[0], parts.layout);
                let info =
                    vk::ComputePipelineCreateInfo { next, stage, layout, ..Default::default() };
                unsafe {
                    self.device().create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                }
            })?;
        pipeline.into_job(Vec::new(), |device, commands| unsafe {
            device.cmd_dispatch(commands, x, y, z)
        })
    }
}
