//! A thin layer over Vulkan 1.3, on which `hlslc-test` and `shader-run` run modules.
//!
//! Invariants, on which the `unsafe` calls of all submodules rest:
//! - Every Vulkan object is `Owned`, which keeps the device alive and destroys the object once.
//! - Submission waits for the queue to drain, so no object is in use by the device when it is dropped.
//! - Every buffer is mapped and coherent, and every image stays in the general layout.

mod acceleration;
mod adapter;
mod bindings;
mod buffer;
mod commands;
mod compute;
mod features;
mod format;
mod heaps;
mod job;
mod needs;
mod owned;
mod raster;
mod rays;
mod report;
mod sampler;
mod sets;
mod shader;
mod texture;
mod validation;

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use vulkanalia::prelude::v1_3::*;

use owned::Owned;

pub use acceleration::{AccelerationStructure, Geometry, IDENTITY, Instance, Primitives};
pub use adapter::{Adapter, has_validation_layer};
pub use bindings::{Bindings, Descriptor, HeapForm, HeapLayout, Place};
pub use buffer::Buffer;
pub use format::{Format, Numeric};
pub use job::Job;
pub use needs::Needs;
pub use raster::{Draw, Topology, Vertices};
pub use rays::{RayGroup, Record, Trace};
pub use report::ReportBuffer;
pub use sampler::{AddressMode, Comparison, Filter, Sampler, SamplerState};
pub use shader::{Shader, Stage};
pub use texture::{Shape, Texture, TextureLayout};

/// An open device.
#[derive(Clone)]
pub struct Gpu(Arc<Connection>);

struct Connection {
    device: Device,
    queue: Mutex<vk::Queue>,
    queue_family: u32,
    properties: vk::PhysicalDeviceProperties,
    memory: vk::PhysicalDeviceMemoryProperties,
    /// What is enabled, unless it is everything.
    needs: Option<Needs>,
    adapter: Adapter,
}

impl Drop for Connection {
    fn drop(&mut self) {
        unsafe { self.device.destroy_device(None) }
    }
}

impl Gpu {
    /// Opens the device that the variable `SHADER_RUN_DEVICE` names, or else the first, with every shader
    /// feature that it has. [`Adapter::open`] enables less.
    pub fn open() -> Result<Self> {
        Adapter::find(None, false)?.open_fully()
    }

    /// Opens the first device whose name contains `name` in the same way.
    pub fn open_named(name: &str) -> Result<Self> {
        Adapter::find(Some(name), false)?.open_fully()
    }

    /// The device's name.
    pub fn name(&self) -> String {
        self.0.properties.device_name.to_string()
    }

    /// Whether an extension such as `VK_KHR_ray_query` is enabled.
    pub fn supports(&self, extension: &str) -> bool {
        self.device().extensions().iter().any(|name| name.to_string_lossy() == extension)
    }

    /// Whether the device has heaps of that form.
    pub fn supports_heaps(&self, form: HeapForm) -> bool {
        self.require(form.extension()).is_ok()
    }

    /// Whether a hang or a fault has ended the device, so that all further work fails.
    pub fn is_lost(&self) -> bool {
        self.run_once(|_, _| {})
            .is_err_and(|error| error.downcast_ref() == Some(&vk::ErrorCode::DEVICE_LOST))
    }

    fn require(&self, extension: vk::Extension) -> Result<()> {
        ensure!(
            self.device().extensions().contains(&extension.name),
            "{} lacks {}",
            self.name(),
            extension.name
        );
        Ok(())
    }

    /// Whether a feature was asked for, by name or by opening the device fully.
    fn enables(&self, feature: &str) -> bool {
        self.0.needs.as_ref().is_none_or(|needs| needs.contains(feature))
    }

    fn device(&self) -> &Device {
        &self.0.device
    }

    fn extended_properties<T>(&self) -> T
    where
        T: Default + vk::Cast<Target = T> + vk::ExtendsPhysicalDeviceProperties2,
    {
        let mut extended = T::default();
        let mut all = vk::PhysicalDeviceProperties2::builder().push_next(&mut extended);
        unsafe {
            self.0
                .adapter
                .instance()
                .get_physical_device_properties2(self.0.adapter.handle, &mut all)
        };
        extended
    }

    fn image_features(&self, format: vk::Format) -> vk::FormatFeatureFlags {
        let physical = self.device().physical_device();
        unsafe { self.0.adapter.instance().get_physical_device_format_properties(physical, format) }
            .optimal_tiling_features
    }

    /// Allocates memory with the `needed` properties, on the device itself if there is such a kind.
    fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        needed: vk::MemoryPropertyFlags,
    ) -> Result<Owned<vk::DeviceMemory>> {
        let find = |flags| {
            (0..self.0.memory.memory_type_count).find(|&index| {
                requirements.memory_type_bits & (1 << index) != 0
                    && self.0.memory.memory_types[index as usize].property_flags.contains(flags)
            })
        };
        let index = find(needed | vk::MemoryPropertyFlags::DEVICE_LOCAL)
            .or_else(|| find(needed))
            .with_context(|| format!("the device has no {needed:?} memory"))?;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        flags
            .flags
            .set(vk::MemoryAllocateFlags::DEVICE_ADDRESS, self.enables("bufferDeviceAddress"));
        let info = vk::MemoryAllocateInfo::builder()
            .allocation_size(requirements.size)
            .memory_type_index(index)
            .push_next(&mut flags);
        Ok(self.own(unsafe { self.device().allocate_memory(&info, None) }?))
    }
}
