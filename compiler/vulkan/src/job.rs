//! What compute, raster and ray-tracing work have in common: a pipeline, its bindings, and timed commands.

use std::ffi::c_void;
use std::ptr;
use std::time::Duration;

use anyhow::{Context, Result};
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::{Bindings, Descriptor, HeapForm};
use crate::commands::Commands;
use crate::heaps::NativeHeaps;
use crate::owned::Owned;
use crate::sets::DescriptorSets;
use crate::shader::{LoadedShader, Shader};

/// Work that is compiled and recorded, and can run any number of times.
pub struct Job {
    commands: Commands,
    timestamps: Owned<vk::QueryPool>,
    _pipeline: BoundPipeline,
    /// What the commands use besides the bindings.
    _resources: Vec<Descriptor>,
}

impl Job {
    /// Runs the work, waits for it, and returns the time that it took on the device.
    pub fn run(&self) -> Result<Duration> {
        self.commands.submit_and_wait()?;
        let gpu = &self.timestamps.gpu;
        let mut ticks = [0u64; 2];
        let flags = vk::QueryResultFlags::_64 | vk::QueryResultFlags::WAIT;
        let bytes = bytemuck::bytes_of_mut(&mut ticks);
        unsafe {
            gpu.device().get_query_pool_results(
                *self.timestamps,
                0,
                2,
                bytes,
                size_of::<u64>() as u64,
                flags,
            )
        }?;
        let period = f64::from(gpu.0.properties.limits.timestamp_period);
        Ok(Duration::from_nanos((ticks[1].saturating_sub(ticks[0]) as f64 * period) as u64))
    }
}

enum Descriptors {
    Sets(DescriptorSets),
    Native(NativeHeaps),
}

/// The fields that every kind of pipeline's creation structure has.
pub(crate) struct PipelineParts<'a> {
    pub stages: &'a [vk::PipelineShaderStageCreateInfo],
    pub layout: vk::PipelineLayout,
    pub next: *const c_void,
}

pub(crate) struct BoundPipeline {
    pub pipeline: Owned<vk::Pipeline>,
    point: vk::PipelineBindPoint,
    descriptors: Descriptors,
    bindings: Bindings,
}

impl BoundPipeline {
    pub fn new(
        gpu: &Gpu,
        point: vk::PipelineBindPoint,
        shaders: &[Shader],
        bindings: &Bindings,
        create: impl FnOnce(PipelineParts) -> VkSuccessResult<Vec<vk::Pipeline>>,
    ) -> Result<Self> {
        let descriptors = match bindings.layout.form {
            HeapForm::Emulated => Descriptors::Sets(DescriptorSets::new(gpu, bindings)?),
            HeapForm::Native => Descriptors::Native(NativeHeaps::new(gpu, bindings)?),
        };
        let loaded = shaders
            .iter()
            .map(|shader| LoadedShader::new(gpu, shader))
            .collect::<Result<Vec<_>>>()?;
        gpu.0.adapter.check_messages()?;
        let mut stages: Vec<_> = loaded.iter().map(|shader| *shader.info()).collect();
        let created = match &descriptors {
            Descriptors::Sets(sets) => create(PipelineParts {
                stages: &stages,
                layout: *sets.pipeline_layout,
                next: ptr::null(),
            }),
            Descriptors::Native(heaps) => {
                let mappings = *vk::ShaderDescriptorSetAndBindingMappingInfoEXT::builder()
                    .mappings(&heaps.mappings);
                stages.iter_mut().for_each(|stage| stage.next = (&raw const mappings).cast());
                let flags = *vk::PipelineCreateFlags2CreateInfo::builder()
                    .flags(vk::PipelineCreateFlags2::DESCRIPTOR_HEAP_EXT);
                let next = (&raw const flags).cast();
                create(PipelineParts { stages: &stages, layout: vk::PipelineLayout::null(), next })
            }
        };
        let (pipelines, _) = created.context("the driver refused the pipeline")?;
        Ok(Self { pipeline: gpu.own(pipelines[0]), point, descriptors, bindings: bindings.clone() })
    }

    /// Records `work` between two timestamps, with the pipeline bound. The job keeps `resources` alive.
    pub fn into_job(
        self,
        resources: Vec<Descriptor>,
        work: impl FnOnce(&Device, vk::CommandBuffer),
    ) -> Result<Job> {
        let gpu = &self.pipeline.gpu;
        let info =
            vk::QueryPoolCreateInfo::builder().query_type(vk::QueryType::TIMESTAMP).query_count(2);
        let timestamps = gpu.own(unsafe { gpu.device().create_query_pool(&info, None) }?);
        let commands = gpu.record(|device, commands| unsafe {
            device.cmd_reset_query_pool(commands, *timestamps, 0, 2);
            device.cmd_bind_pipeline(commands, self.point, *self.pipeline);
            match &self.descriptors {
                Descriptors::Sets(sets) => {
                    sets.bind(commands, self.point, &self.bindings.push_constants)
                }
                Descriptors::Native(heaps) => {
                    heaps.bind(device, commands, &self.bindings.push_constants)
                }
            }
            device.cmd_write_timestamp2(
                commands,
                vk::PipelineStageFlags2::ALL_COMMANDS,
                *timestamps,
                0,
            );
            work(device, commands);
            device.cmd_write_timestamp2(
                commands,
                vk::PipelineStageFlags2::ALL_COMMANDS,
                *timestamps,
                1,
            );
        })?;
        Ok(Job { commands, timestamps, _pipeline: self, _resources: resources })
    }
}
