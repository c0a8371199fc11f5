//! Ownership of Vulkan objects.

use std::ops::Deref;

use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::KhrAccelerationStructureExtensionDeviceCommands;

use crate::Gpu;

/// A Vulkan object that is destroyed when this is dropped.
pub struct Owned<T: Destroy> {
    pub gpu: Gpu,
    handle: T,
}

pub trait Destroy: Copy {
    /// # Safety
    /// The object belongs to `device`, and nothing uses it now or later.
    unsafe fn destroy(self, device: &Device);
}

impl Gpu {
    pub(crate) fn own<T: Destroy>(&self, handle: T) -> Owned<T> {
        Owned { gpu: self.clone(), handle }
    }
}

impl<T: Destroy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { self.handle.destroy(self.gpu.device()) }
    }
}

macro_rules! destructors {
    ($($handle:ident => $destructor:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, device: &Device) {
                unsafe { device.$destructor(self, None) }
            }
        }
    )*};
}

destructors! {
    AccelerationStructureKHR => destroy_acceleration_structure_khr,
    Buffer => destroy_buffer,
    BufferView => destroy_buffer_view,
    CommandPool => destroy_command_pool,
    DescriptorPool => destroy_descriptor_pool,
    DescriptorSetLayout => destroy_descriptor_set_layout,
    DeviceMemory => free_memory,
    Image => destroy_image,
    ImageView => destroy_image_view,
    Pipeline => destroy_pipeline,
    PipelineLayout => destroy_pipeline_layout,
    QueryPool => destroy_query_pool,
    Sampler => destroy_sampler,
    ShaderModule => destroy_shader_module,
}
