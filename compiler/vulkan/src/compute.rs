//! Compute dispatches.

use std::slice;
use std::time::Duration;

use anyhow::{Result, ensure};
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

    /// Fails if `[numthreads]` with these numbers is beyond the device.
    pub fn check_workgroup_size(&self, size: [u32; 3]) -> Result<()> {
        let limits = &self.0.properties.limits;
        let (sides, total) =
            (limits.max_compute_work_group_size, limits.max_compute_work_group_invocations);
        ensure!(
            size.iter().zip(sides).all(|(&side, limit)| side <= limit)
                && size.into_iter().fold(1, u32::saturating_mul) <= total,
            "a workgroup of {size:?} is too large for {}, which allows {sides:?} and {total} threads in all",
            self.name()
        );
        Ok(())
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
