//! Offers bindings through VK_EXT_descriptor_heap.
//!
//! Each heap holds the slots that shaders index, then the bound arrays, then the range that the driver reserves.

use anyhow::{Result, ensure};
use vulkanalia::prelude::v1_3::*;
use vulkanalia::vk::ExtDescriptorHeapExtensionDeviceCommands;

use crate::Gpu;
use crate::bindings::{Bindings, Descriptor, HeapForm, Place, Slots, slot_count};
use crate::buffer::Buffer;

pub struct NativeHeaps {
    /// Where each set and binding lies in the heaps.
    pub mappings: Vec<vk::DescriptorSetAndBindingMappingEXT>,
    resources: Heap,
    samplers: Heap,
}

struct Heap {
    info: vk::BindHeapInfoEXT,
    _storage: Buffer,
}

/// A heap's slots while they are being written.
struct Contents {
    bytes: Vec<u8>,
    stride: u32,
}

impl Contents {
    fn new(stride: Option<u32>, descriptor_size: u64) -> Result<Self> {
        let stride = stride.unwrap_or(descriptor_size as u32);
        ensure!(
            u64::from(stride) >= descriptor_size,
            "a stride of {stride} cannot hold {descriptor_size} bytes"
        );
        Ok(Self { bytes: Vec::new(), stride })
    }

    /// Adds room for `slots`, and returns its offset.
    fn reserve(&mut self, slots: &Slots) -> u32 {
        let offset = self.bytes.len();
        self.bytes.resize(offset + (slot_count(slots) * self.stride) as usize, 0);
        offset as u32
    }

    fn slot(&mut self, offset: u32, index: u32) -> [vk::HostAddressRangeEXT; 1] {
        let slot =
            &mut self.bytes[(offset + index * self.stride) as usize..][..self.stride as usize];
        [vk::HostAddressRangeEXT { address: slot.as_mut_ptr().cast(), size: slot.len() }]
    }

    fn upload(&self, gpu: &Gpu, alignment: u64, reserved_range_size: u64) -> Result<Heap> {
        let reserved_range_offset =
            (self.bytes.len() as u64).max(1).next_multiple_of(alignment.max(self.stride.into()));
        let size = reserved_range_offset + reserved_range_size;
        let storage = gpu.special_buffer(
            (size + alignment) as usize,
            vk::BufferUsageFlags::DESCRIPTOR_HEAP_EXT,
        )?;
        let address = storage.address().next_multiple_of(alignment);
        storage.write((address - storage.address()) as usize, &self.bytes);
        let heap_range = vk::DeviceAddressRangeEXT { address, size };
        let info = vk::BindHeapInfoEXT {
            heap_range,
            reserved_range_offset,
            reserved_range_size,
            ..Default::default()
        };
        Ok(Heap { info, _storage: storage })
    }
}

struct Writer<'a> {
    device: &'a Device,
    resources: Contents,
    samplers: Contents,
}

impl NativeHeaps {
    pub fn new(gpu: &Gpu, bindings: &Bindings) -> Result<Self> {
        gpu.require(HeapForm::Native.extension())?;
        let limits: vk::PhysicalDeviceDescriptorHeapPropertiesEXT = gpu.extended_properties();
        let push_limit = limits.max_push_data_size;
        ensure!(
            bindings.push_constants.len() as u64 <= push_limit,
            "push constants are limited to {push_limit} bytes"
        );
        let resource_size = limits.image_descriptor_size.max(limits.buffer_descriptor_size);
        let mut writer = Writer {
            device: gpu.device(),
            resources: Contents::new(bindings.layout.resource_stride, resource_size)?,
            samplers: Contents::new(
                bindings.layout.sampler_stride,
                limits.sampler_descriptor_size,
            )?,
        };
        writer.append_resources(&bindings.resource_heap)?;
        writer.append_samplers(&bindings.sampler_heap)?;
        let arrays = bindings.arrays()?.into_iter();
        let mappings = arrays
            .map(|(place, slots)| writer.append_bound(place, slots))
            .collect::<Result<_>>()?;
        let Writer { resources, samplers, .. } = writer;
        Ok(Self {
            mappings,
            resources: resources.upload(
                gpu,
                limits.resource_heap_alignment,
                limits.min_resource_heap_reserved_range,
            )?,
            samplers: samplers.upload(
                gpu,
                limits.sampler_heap_alignment,
                limits.min_sampler_heap_reserved_range,
            )?,
        })
    }

    pub fn bind(&self, device: &Device, commands: vk::CommandBuffer, push_constants: &[u8]) {
        unsafe { device.cmd_bind_resource_heap_ext(commands, &self.resources.info) };
        unsafe { device.cmd_bind_sampler_heap_ext(commands, &self.samplers.info) };
        if !push_constants.is_empty() {
            let data = vk::HostAddressRangeConstEXT {
                address: push_constants.as_ptr().cast(),
                size: push_constants.len(),
            };
            unsafe {
                device.cmd_push_data_ext(
                    commands,
                    &vk::PushDataInfoEXT { data, ..Default::default() },
                )
            };
        }
    }
}

impl Writer<'_> {
    fn append_bound(
        &mut self,
        place: Place,
        slots: &Slots,
    ) -> Result<vk::DescriptorSetAndBindingMappingEXT> {
        let samplers = (self.append_samplers(slots)?, self.samplers.stride);
        let (heap_offset, heap_array_stride) = match slots.values().next() {
            Some(Descriptor::Sampler(_)) => samplers,
            _ => (self.append_resources(slots)?, self.resources.stride),
        };
        let constant_offset = vk::DescriptorMappingSourceConstantOffsetEXT {
            heap_offset,
            heap_array_stride,
            sampler_heap_offset: samplers.0,
            sampler_heap_array_stride: samplers.1,
            ..Default::default()
        };
        Ok(vk::DescriptorSetAndBindingMappingEXT {
            descriptor_set: place.set,
            first_binding: place.binding,
            binding_count: 1,
            resource_mask: vk::SpirvResourceTypeFlagsEXT::ALL,
            source: vk::DescriptorMappingSourceEXT::HEAP_WITH_CONSTANT_OFFSET,
            source_data: vk::DescriptorMappingSourceDataEXT { constant_offset },
            ..Default::default()
        })
    }

    fn append_samplers(&mut self, slots: &Slots) -> Result<u32> {
        let offset = self.samplers.reserve(slots);
        for (&index, descriptor) in slots {
            if let Descriptor::Sampler(sampler) | Descriptor::CombinedImageSampler(_, sampler) =
                descriptor
            {
                let slot = self.samplers.slot(offset, index);
                unsafe { self.device.write_sampler_descriptors_ext(&[sampler.info()], &slot) }?;
            }
        }
        Ok(offset)
    }

    fn append_resources(&mut self, slots: &Slots) -> Result<u32> {
        let offset = self.resources.reserve(slots);
        for (&index, descriptor) in slots {
            write_resource(self.device, descriptor, &self.resources.slot(offset, index))?;
        }
        Ok(offset)
    }
}

fn write_resource(
    device: &Device,
    descriptor: &Descriptor,
    slot: &[vk::HostAddressRangeEXT],
) -> VkResult<()> {
    use vk::ResourceDescriptorDataEXT as Data;
    let type_ = match descriptor {
        Descriptor::CombinedImageSampler(..) => vk::DescriptorType::SAMPLED_IMAGE,
        _ => descriptor.vulkan_type(),
    };
    let write = |data| unsafe {
        let info = vk::ResourceDescriptorInfoEXT { type_, data, ..Default::default() };
        device.write_resource_descriptors_ext(&[info], slot)
    };
    match descriptor {
        Descriptor::UniformBuffer(buffer) | Descriptor::StorageBuffer(buffer) => {
            let range = buffer.range();
            write(Data { address_range: &range })
        }
        Descriptor::AccelerationStructure(structure) => {
            let range = structure.range();
            write(Data { address_range: &range })
        }
        Descriptor::UniformTexelBuffer(buffer, format)
        | Descriptor::StorageTexelBuffer(buffer, format) => {
            let info = *vk::TexelBufferDescriptorInfoEXT::builder()
                .format(format.vulkan())
                .address_range(buffer.range());
            write(Data { texel_buffer: &info })
        }
        Descriptor::SampledImage(texture)
        | Descriptor::StorageImage(texture)
        | Descriptor::CombinedImageSampler(texture, _) => {
            let view = texture.view_info();
            let info =
                *vk::ImageDescriptorInfoEXT::builder().view(&view).layout(vk::ImageLayout::GENERAL);
            write(Data { image: &info })
        }
        Descriptor::Sampler(_) => Ok(()),
    }
}
