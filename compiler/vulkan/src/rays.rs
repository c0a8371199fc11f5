//! Ray-tracing pipelines and their shader binding tables.

use std::slice;
use std::time::Duration;

use anyhow::{Result, ensure};
use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::KhrRayTracingPipelineExtensionDeviceCommands;

use crate::Gpu;
use crate::bindings::Bindings;
use crate::buffer::Buffer;
use crate::job::BoundPipeline;
use crate::shader::Shader;

/// The shaders that a record calls, as indices into those of the pipeline.
#[derive(Clone, Copy, Debug)]
pub enum RayGroup {
    /// A ray-generation, miss or callable shader.
    General(u32),
    /// A hit group, which is procedural if it has an intersection shader.
    Hit { closest: Option<u32>, any: Option<u32>, intersection: Option<u32> },
}

impl RayGroup {
    fn info(self) -> vk::RayTracingShaderGroupCreateInfoKHR {
        use vk::RayTracingShaderGroupTypeKHR as Type;
        let (type_, shaders) = match self {
            Self::General(shader) => (Type::GENERAL, [Some(shader), None, None, None]),
            Self::Hit { closest, any, intersection: None } => {
                (Type::TRIANGLES_HIT_GROUP, [None, closest, any, None])
            }
            Self::Hit { closest, any, intersection } => {
                (Type::PROCEDURAL_HIT_GROUP, [None, closest, any, intersection])
            }
        };
        let [general, closest, any, intersection] =
            shaders.map(|shader| shader.unwrap_or(vk::SHADER_UNUSED_KHR));
        *vk::RayTracingShaderGroupCreateInfoKHR::builder()
            .type_(type_)
            .general_shader(general)
            .closest_hit_shader(closest)
            .any_hit_shader(any)
            .intersection_shader(intersection)
    }
}

/// An entry of the shader binding table.
#[derive(Clone, Debug)]
pub struct Record {
    pub group: RayGroup,
    /// What the shaders see as their shader record buffer.
    pub data: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Trace {
    pub generation: Record,
    pub misses: Vec<Record>,
    pub hits: Vec<Record>,
    pub callables: Vec<Record>,
    pub recursion_depth: u32,
    pub extent: [u32; 3],
}

impl Gpu {
    /// Traces rays, and returns the time that it took on the device.
    pub fn trace(
        &self,
        shaders: &[Shader],
        bindings: &Bindings,
        trace: &Trace,
    ) -> Result<Duration> {
        self.require(vk::KHR_RAY_TRACING_PIPELINE_EXTENSION)?;
        let limits: vk::PhysicalDeviceRayTracingPipelinePropertiesKHR = self.extended_properties();
        let deepest = limits.max_ray_recursion_depth;
        ensure!(
            trace.recursion_depth <= deepest,
            "{} recurses at most {deepest} deep",
            self.name()
        );
        let tables =
            [slice::from_ref(&trace.generation), &trace.misses, &trace.hits, &trace.callables];
        let groups: Vec<_> =
            tables.iter().copied().flatten().map(|record| record.group.info()).collect();
        let pipeline = BoundPipeline::new(
            self,
            vk::PipelineBindPoint::RAY_TRACING_KHR,
            shaders,
            bindings,
            |parts| {
                let mut info = vk::RayTracingPipelineCreateInfoKHR::builder()
                    .stages(parts.stages)
                    .layout(parts.layout)
                    .groups(&groups)
                    .max_pipeline_ray_recursion_depth(trace.recursion_depth);
                info.next = parts.next;
                let (at_once, uncached) =
                    (vk::DeferredOperationKHR::null(), vk::PipelineCache::null());
                unsafe {
                    self.device().create_ray_tracing_pipelines_khr(at_once, uncached, &[info], None)
                }
            },
        )?;

        let (mut buffers, mut regions, mut first_group) = (Vec::new(), Vec::new(), 0);
        for records in tables {
            let (buffer, region) =
                self.binding_table(&limits, *pipeline.pipeline, first_group, records)?;
            buffers.push(buffer.storage());
            regions.push(region);
            first_group += records.len() as u32;
        }
        let [x, y, z] = trace.extent;
        let job = pipeline.into_job(buffers, |device, commands| unsafe {
            device.cmd_trace_rays_khr(
                commands,
                &regions[0],
                &regions[1],
                &regions[2],
                &regions[3],
                x,
                y,
                z,
            );
        })?;
        job.run()
    }

    /// Lays out `records`, whose groups are those of `pipeline` from `first_group` on.
    fn binding_table(
        &self,
        limits: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR,
        pipeline: vk::Pipeline,
        first_group: u32,
        records: &[Record],
    ) -> Result<(Buffer, vk::StridedDeviceAddressRegionKHR)> {
        let mut handle = vec![0; limits.shader_group_handle_size as usize];
        let longest = records.iter().map(|record| record.data.len()).max().unwrap_or(0);
        let stride = (handle.len() + longest)
            .next_multiple_of(limits.shader_group_handle_alignment as usize);
        let (size, alignment) =
            (stride * records.len(), limits.shader_group_base_alignment as usize);
        let buffer =
            self.special_buffer(size + alignment, vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR)?;
        let device_address = buffer.address().next_multiple_of(alignment as u64);
        let offsets = ((device_address - buffer.address()) as usize..).step_by(stride);
        for ((record, group), offset) in records.iter().zip(first_group..).zip(offsets) {
            unsafe {
                self.device().get_ray_tracing_shader_group_handles_khr(
                    pipeline,
                    group,
                    1,
                    &mut handle,
                )
            }?;
            buffer.write(offset, &handle);
            buffer.write(offset + handle.len(), &record.data);
        }
        Ok((
            buffer,
            vk::StridedDeviceAddressRegionKHR {
                device_address,
                stride: stride as u64,
                size: size as u64,
            },
        ))
    }
}
