//! Offers bindings through descriptor sets.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use vulkanalia::prelude::v1_3::*;

use crate::Gpu;
use crate::bindings::{Bindings, Descriptor, HeapForm, Place, Slots, slot_count};
use crate::owned::Owned;

pub struct DescriptorSets {
    pub pipeline_layout: Owned<vk::PipelineLayout>,
    sets: Vec<Set>,
}

struct Set {
    handle: vk::DescriptorSet,
    pool: Owned<vk::DescriptorPool>,
    layout: Owned<vk::DescriptorSetLayout>,
    texel_views: Vec<Owned<vk::BufferView>>,
}

/// One binding of a set.
struct Array<'a> {
    binding: u32,
    slots: &'a Slots,
    /// The types that the binding can change between. Empty unless it is a resource heap with several.
    mutable_types: Vec<vk::DescriptorType>,
}

impl Array<'_> {
    fn vulkan_type(&self) -> vk::DescriptorType {
        match self.slots.values().next() {
            Some(first) if self.mutable_types.is_empty() => first.vulkan_type(),
            _ => vk::DescriptorType::MUTABLE_EXT,
        }
    }
}

impl DescriptorSets {
    pub fn new(gpu: &Gpu, bindings: &Bindings) -> Result<Self> {
        let arrays = bindings.arrays()?;
        let set_count = arrays.last_key_value().map_or(0, |(place, _)| place.set + 1);
        let make_set = |set| Set::new(gpu, &arrays_of_set(bindings, &arrays, set));
        let sets = (0..set_count).map(make_set).collect::<Result<Vec<_>>>()?;
        let layouts: Vec<_> = sets.iter().map(|set| *set.layout).collect();
        let size = gpu.0.properties.limits.max_push_constants_size;
        ensure!(
            bindings.push_constants.len() <= size as usize,
            "push constants are limited to {size} bytes"
        );
        let ranges =
            [vk::PushConstantRange { stage_flags: vk::ShaderStageFlags::ALL, offset: 0, size }];
        let info = vk::PipelineLayoutCreateInfo::builder()
            .set_layouts(&layouts)
            .push_constant_ranges(&ranges);
        let pipeline_layout = gpu.own(unsafe { gpu.device().create_pipeline_layout(&info, None) }?);
        Ok(Self { pipeline_layout, sets })
    }

    pub fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        push_constants: &[u8],
    ) {
        let (device, layout) = (self.pipeline_layout.gpu.device(), *self.pipeline_layout);
        for (index, set) in (0..).zip(&self.sets) {
            unsafe {
                device.cmd_bind_descriptor_sets(commands, point, layout, index, &[set.handle], &[])
            };
        }
        if !push_constants.is_empty() {
            unsafe {
                device.cmd_push_constants(
                    commands,
                    layout,
                    vk::ShaderStageFlags::ALL,
                    0,
                    push_constants,
                )
            };
        }
    }
}

fn arrays_of_set<'a>(
    bindings: &Bindings,
    arrays: &BTreeMap<Place, &'a Slots>,
    set: u32,
) -> Vec<Array<'a>> {
    let array = |(place, slots): (&Place, &&'a Slots)| {
        let mut mutable_types = Vec::new();
        if *place == bindings.layout.resource {
            mutable_types.extend(bindings.resource_heap.values().map(Descriptor::vulkan_type));
            mutable_types.sort();
            mutable_types.dedup();
        }
        if mutable_types.len() == 1 {
            mutable_types.clear();
        }
        Array { binding: place.binding, slots, mutable_types }
    };
    arrays.iter().filter(|(place, _)| place.set == set).map(array).collect()
}

impl Set {
    fn new(gpu: &Gpu, arrays: &[Array]) -> Result<Self> {
        let device = gpu.device();
        let type_lists: Vec<_> = arrays
            .iter()
            .map(|array| {
                vk::MutableDescriptorTypeListEXT::builder().descriptor_types(&array.mutable_types)
            })
            .collect();
        let mutable = vk::MutableDescriptorTypeCreateInfoEXT::builder()
            .mutable_descriptor_type_lists(&type_lists);
        let has_heap = arrays.iter().any(|array| !array.mutable_types.is_empty());
        if has_heap {
            gpu.require(HeapForm::Emulated.extension())?;
        }
        let layout = create_layout(gpu, arrays, has_heap.then_some(*mutable))?;
        let pool = create_pool(gpu, arrays, has_heap.then_some(*mutable))?;
        let layouts = [*layout];
        let info =
            vk::DescriptorSetAllocateInfo::builder().descriptor_pool(*pool).set_layouts(&layouts);
        let handle = unsafe { device.allocate_descriptor_sets(&info) }?[0];
        let mut set = Self { handle, pool, layout, texel_views: Vec::new() };
        for array in arrays {
            for (&index, descriptor) in array.slots {
                set.write(array.binding, index, descriptor)?;
            }
        }
        Ok(set)
    }

    fn write(&mut self, binding: u32, index: u32, descriptor: &Descriptor) -> Result<()> {
        let gpu = &self.pool.gpu;
        let write = vk::WriteDescriptorSet::builder()
            .dst_set(self.handle)
            .dst_binding(binding)
            .dst_array_element(index)
            .descriptor_type(descriptor.vulkan_type());
        let update = |write: vk::WriteDescriptorSetBuilder| unsafe {
            let write = vk::WriteDescriptorSet { descriptor_count: 1, ..*write };
            gpu.device().update_descriptor_sets(&[write], &[] as &[vk::CopyDescriptorSet]);
        };
        let update_image = |image_view, sampler| {
            let info = vk::DescriptorImageInfo {
                sampler,
                image_view,
                image_layout: vk::ImageLayout::GENERAL,
            };
            update(write.image_info(&[info]));
        };
        match descriptor {
            Descriptor::UniformBuffer(buffer) | Descriptor::StorageBuffer(buffer) => {
                let info = vk::DescriptorBufferInfo {
                    buffer: buffer.handle(),
                    offset: 0,
                    range: buffer.size() as u64,
                };
                update(write.buffer_info(&[info]));
            }
            Descriptor::UniformTexelBuffer(buffer, format)
            | Descriptor::StorageTexelBuffer(buffer, format) => {
                let info = vk::BufferViewCreateInfo::builder()
                    .buffer(buffer.handle())
                    .format(format.vulkan())
                    .range(vk::WHOLE_SIZE);
                let view = gpu.own(unsafe { gpu.device().create_buffer_view(&info, None) }?);
                update(write.texel_buffer_view(&[*view]));
                self.texel_views.push(view);
            }
            Descriptor::SampledImage(texture) | Descriptor::StorageImage(texture) => {
                update_image(texture.view(), vk::Sampler::null());
            }
            Descriptor::Sampler(sampler) => update_image(vk::ImageView::null(), sampler.handle()),
            Descriptor::CombinedImageSampler(texture, sampler) => {
                update_image(texture.view(), sampler.handle())
            }
            Descriptor::AccelerationStructure(structure) => {
                let handles = [structure.handle()];
                let mut info = vk::WriteDescriptorSetAccelerationStructureKHR::builder()
                    .acceleration_structures(&handles);
                update(write.push_next(&mut info));
            }
        }
        Ok(())
    }
}

fn create_layout(
    gpu: &Gpu,
    arrays: &[Array],
    mut mutable: Option<vk::MutableDescriptorTypeCreateInfoEXT>,
) -> Result<Owned<vk::DescriptorSetLayout>> {
    let binding = |array: &Array| {
        vk::DescriptorSetLayoutBinding::builder()
            .binding(array.binding)
            .descriptor_type(array.vulkan_type())
            .descriptor_count(slot_count(array.slots))
            .stage_flags(vk::ShaderStageFlags::ALL)
    };
    let bindings: Vec<_> = arrays.iter().map(binding).collect();
    let flags = |array: &Array| match slot_count(array.slots) as usize == array.slots.len() {
        true => vk::DescriptorBindingFlags::empty(),
        false => vk::DescriptorBindingFlags::PARTIALLY_BOUND,
    };
    let flags: Vec<_> = arrays.iter().map(flags).collect();
    let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::builder().binding_flags(&flags);
    let mut info =
        vk::DescriptorSetLayoutCreateInfo::builder().bindings(&bindings).push_next(&mut flags);
    if let Some(mutable) = &mut mutable {
        info = info.push_next(mutable);
    }
    Ok(gpu.own(unsafe { gpu.device().create_descriptor_set_layout(&info, None) }?))
}

fn create_pool(
    gpu: &Gpu,
    arrays: &[Array],
    mut mutable: Option<vk::MutableDescriptorTypeCreateInfoEXT>,
) -> Result<Owned<vk::DescriptorPool>> {
    let size = |array: &Array| vk::DescriptorPoolSize {
        type_: array.vulkan_type(),
        descriptor_count: slot_count(array.slots),
    };
    let sizes: Vec<_> = arrays.iter().map(size).collect();
    let mut info = vk::DescriptorPoolCreateInfo::builder().max_sets(1).pool_sizes(&sizes);
    if let Some(mutable) = &mut mutable {
        info = info.push_next(mutable);
    }
    Ok(gpu.own(unsafe { gpu.device().create_descriptor_pool(&info, None) }?))
}
