//! What a shader is given: bound descriptors, descriptor heaps and push constants.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use bytemuck::Pod;
use serde::Deserialize;
use vulkanalia::vk;

use crate::acceleration::AccelerationStructure;
use crate::buffer::Buffer;
use crate::format::Format;
use crate::sampler::Sampler;
use crate::texture::Texture;

/// A resource and the way that a shader sees it.
#[derive(Clone)]
pub enum Descriptor {
    UniformBuffer(Buffer),
    StorageBuffer(Buffer),
    UniformTexelBuffer(Buffer, Format),
    StorageTexelBuffer(Buffer, Format),
    SampledImage(Texture),
    StorageImage(Texture),
    Sampler(Sampler),
    CombinedImageSampler(Texture, Sampler),
    AccelerationStructure(AccelerationStructure),
}

impl Descriptor {
    pub(crate) fn vulkan_type(&self) -> vk::DescriptorType {
        match self {
            Self::UniformBuffer(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::StorageBuffer(_) => vk::DescriptorType::STORAGE_BUFFER,
            Self::UniformTexelBuffer(..) => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
            Self::StorageTexelBuffer(..) => vk::DescriptorType::STORAGE_TEXEL_BUFFER,
            Self::SampledImage(_) => vk::DescriptorType::SAMPLED_IMAGE,
            Self::StorageImage(_) => vk::DescriptorType::STORAGE_IMAGE,
            Self::Sampler(_) => vk::DescriptorType::SAMPLER,
            Self::CombinedImageSampler(..) => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
            Self::AccelerationStructure(_) => vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
        }
    }
}

/// A descriptor set and a binding in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Place {
    pub set: u32,
    pub binding: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HeapForm {
    /// Arrays in descriptor sets, through VK_EXT_mutable_descriptor_type.
    Emulated,
    /// VK_EXT_descriptor_heap. Bound descriptors are mapped into the heaps, after the last slot in use.
    Native,
}

impl HeapForm {
    pub(crate) fn extension(self) -> vk::Extension {
        match self {
            Self::Emulated => vk::EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION,
            Self::Native => vk::EXT_DESCRIPTOR_HEAP_EXTENSION,
        }
    }
}

impl FromStr for HeapForm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "emulated" => Ok(Self::Emulated),
            "native" => Ok(Self::Native),
            _ => bail!("a heap is 'emulated' or 'native', not '{name}'"),
        }
    }
}

/// Where shaders find the heaps. By default they are emulated, at bindings 0, 1 and 2 of set 3.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct HeapLayout {
    pub form: HeapForm,
    pub resource: Place,
    pub sampler: Place,
    /// Counters are a bound array in both forms.
    pub counter: Place,
    /// The distance between native slots, if it is not the size of the largest descriptor.
    pub resource_stride: Option<u32>,
    pub sampler_stride: Option<u32>,
}

impl Default for HeapLayout {
    fn default() -> Self {
        let [resource, sampler, counter] = [0, 1, 2].map(|binding| Place { set: 3, binding });
        Self {
            form: HeapForm::Emulated,
            resource,
            sampler,
            counter,
            resource_stride: None,
            sampler_stride: None,
        }
    }
}

impl HeapLayout {
    /// The compiler flags that make a shader agree with this layout.
    pub fn compiler_flags(&self) -> Vec<String> {
        let bind = |heap, Place { set, binding }| format!("-fvk-bind-{heap}-heap {binding} {set}");
        let stride = |heap, stride: Option<u32>| {
            stride.map(|stride| format!("-fvk-{heap}-heap-stride {stride}"))
        };
        let mut flags = vec![bind("counter", self.counter)];
        match self.form {
            HeapForm::Emulated => {
                flags.extend([bind("resource", self.resource), bind("sampler", self.sampler)])
            }
            HeapForm::Native => {
                flags.push("-fspv-use-descriptor-heap".into());
                flags.extend(stride("resource", self.resource_stride));
                flags.extend(stride("sampler", self.sampler_stride));
            }
        }
        flags.iter().flat_map(|flag| flag.split(' ')).map(String::from).collect()
    }
}

/// Descriptors by index, with gaps allowed.
pub(crate) type Slots = BTreeMap<u32, Descriptor>;

/// The length of the array that holds `slots`.
pub(crate) fn slot_count(slots: &Slots) -> u32 {
    slots.last_key_value().map_or(0, |(index, _)| index + 1)
}

/// Everything that the shaders of one job can reach, but for buffers that they know by address alone.
#[derive(Clone, Default)]
pub struct Bindings {
    bound: BTreeMap<Place, Slots>,
    pub(crate) resource_heap: Slots,
    pub(crate) sampler_heap: Slots,
    counter_heap: Slots,
    pub(crate) layout: HeapLayout,
    pub(crate) push_constants: Vec<u8>,
}

impl Bindings {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn bind(self, set: u32, binding: u32, descriptor: Descriptor) -> Self {
        self.bind_array(set, binding, [descriptor])
    }

    pub fn bind_array(
        mut self,
        set: u32,
        binding: u32,
        descriptors: impl IntoIterator<Item = Descriptor>,
    ) -> Self {
        self.bound.insert(Place { set, binding }, (0..).zip(descriptors).collect());
        self
    }

    /// Fills a slot of `SamplerDescriptorHeap` if the descriptor is a sampler, or else of `ResourceDescriptorHeap`.
    pub fn heap(mut self, index: u32, descriptor: Descriptor) -> Self {
        match descriptor {
            Descriptor::Sampler(_) => self.sampler_heap.insert(index, descriptor),
            _ => self.resource_heap.insert(index, descriptor),
        };
        self
    }

    /// Gives a counter to the buffer in slot `index` of the resource heap.
    pub fn heap_counter(mut self, index: u32, counter: &Buffer) -> Self {
        self.counter_heap.insert(index, counter.storage());
        self
    }

    pub fn heap_layout(mut self, layout: HeapLayout) -> Self {
        self.layout = layout;
        self
    }

    /// Appends to the push constants, which every stage sees. Values are padded with zeros to whole words.
    pub fn push<T: Pod>(mut self, values: &[T]) -> Self {
        self.push_constants.extend(bytemuck::cast_slice::<T, u8>(values));
        self.push_constants.resize(self.push_constants.len().next_multiple_of(4), 0);
        self
    }

    /// The number of slots of the resource heap and of the sampler heap.
    pub fn heap_sizes(&self) -> [u32; 2] {
        [&self.resource_heap, &self.sampler_heap].map(slot_count)
    }

    /// Every array that has a set and a binding, which includes the heaps that are not native.
    pub(crate) fn arrays(&self) -> Result<BTreeMap<Place, &Slots>> {
        let mut heaps = vec![(self.layout.counter, &self.counter_heap)];
        if self.layout.form == HeapForm::Emulated {
            heaps.extend([
                (self.layout.resource, &self.resource_heap),
                (self.layout.sampler, &self.sampler_heap),
            ]);
        }
        let mut arrays = BTreeMap::new();
        let bound = self.bound.iter().map(|(&place, slots)| (place, slots));
        for (place, slots) in bound.chain(heaps).filter(|(_, slots)| !slots.is_empty()) {
            let Place { set, binding } = place;
            ensure!(
                arrays.insert(place, slots).is_none(),
                "a heap shares binding {binding} of set {set}"
            );
        }
        Ok(arrays)
    }
}
