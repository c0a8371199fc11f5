//! Entry points of modules, and their description to Vulkan.

use std::ffi::CString;

use anyhow::{Result, ensure};
use bytemuck::Pod;
use serde::Deserialize;
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::owned::Owned;

const SPIRV_MAGIC: u32 = 0x0723_0203;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stage {
    Compute,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Amplification,
    Mesh,
    RayGeneration,
    Miss,
    ClosestHit,
    AnyHit,
    Intersection,
    Callable,
}

impl Stage {
    fn flag(self) -> vk::ShaderStageFlags {
        match self {
            Self::Compute => vk::ShaderStageFlags::COMPUTE,
            Self::Vertex => vk::ShaderStageFlags::VERTEX,
            Self::Hull => vk::ShaderStageFlags::TESSELLATION_CONTROL,
            Self::Domain => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
            Self::Geometry => vk::ShaderStageFlags::GEOMETRY,
            Self::Pixel => vk::ShaderStageFlags::FRAGMENT,
            Self::Amplification => vk::ShaderStageFlags::TASK_EXT,
            Self::Mesh => vk::ShaderStageFlags::MESH_EXT,
            Self::RayGeneration => vk::ShaderStageFlags::RAYGEN_KHR,
            Self::Miss => vk::ShaderStageFlags::MISS_KHR,
            Self::ClosestHit => vk::ShaderStageFlags::CLOSEST_HIT_KHR,
            Self::AnyHit => vk::ShaderStageFlags::ANY_HIT_KHR,
            Self::Intersection => vk::ShaderStageFlags::INTERSECTION_KHR,
            Self::Callable => vk::ShaderStageFlags::CALLABLE_KHR,
        }
    }
}

/// An entry point of a module, with values for its specialization constants.
#[derive(Clone)]
pub struct Shader<'a> {
    pub stage: Stage,
    module: &'a [u32],
    entry: &'a str,
    constants: Vec<vk::SpecializationMapEntry>,
    constant_bytes: Vec<u8>,
}

impl<'a> Shader<'a> {
    pub fn new(stage: Stage, module: &'a [u32], entry: &'a str) -> Self {
        Self { stage, module, entry, constants: Vec::new(), constant_bytes: Vec::new() }
    }

    /// The compute shader called `main`.
    pub fn compute(module: &'a [u32]) -> Self {
        Self::new(Stage::Compute, module, "main")
    }

    /// Sets a specialization constant. A `bool` takes a `u32`.
    pub fn specialize<T: Pod>(self, constant_id: u32, value: T) -> Self {
        self.specialize_bytes(constant_id, bytemuck::bytes_of(&value))
    }

    /// Sets a specialization constant of any type.
    pub fn specialize_bytes(mut self, constant_id: u32, bytes: &[u8]) -> Self {
        let offset = self.constant_bytes.len() as u32;
        self.constants.push(vk::SpecializationMapEntry { constant_id, offset, size: bytes.len() });
        self.constant_bytes.extend(bytes);
        self
    }
}

/// A shader that the driver has read, and the data that its stage description points to.
pub(crate) struct LoadedShader<'a> {
    stage: Stage,
    module: Owned<vk::ShaderModule>,
    entry: CString,
    specialization: vk::SpecializationInfoBuilder<'a>,
}

impl<'a> LoadedShader<'a> {
    pub fn new(gpu: &Gpu, shader: &'a Shader) -> Result<Self> {
        ensure!(
            shader.module.first() == Some(&SPIRV_MAGIC),
            "the {:?} shader is not a SPIR-V module",
            shader.stage
        );
        let info = vk::ShaderModuleCreateInfo::builder()
            .code(shader.module)
            .code_size(size_of_val(shader.module));
        Ok(Self {
            stage: shader.stage,
            module: gpu.own(unsafe { gpu.device().create_shader_module(&info, None) }?),
            entry: CString::new(shader.entry)?,
            specialization: vk::SpecializationInfo::builder()
                .map_entries(&shader.constants)
                .data(&shader.constant_bytes),
        })
    }

    pub fn info(&self) -> vk::PipelineShaderStageCreateInfoBuilder<'_> {
        vk::PipelineShaderStageCreateInfo::builder()
            .stage(self.stage.flag())
            .module(*self.module)
            .name(self.entry.as_bytes_with_nul())
            .specialization_info(&self.specialization)
    }
}
