//! The device's copies of a description's buffers. Each is made when first needed, and shared by all its uses.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::data::Blob;
use super::kind::{Kind, TextureUse};
use super::results::Contents;
use super::schema::{Pipeline, Resource, VulkanBinding};
use crate::{
    AccelerationStructure, Bindings, Buffer, Descriptor, Gpu, Sampler, Shape, Texture,
    TextureLayout,
};

/// The sample count of multisampled textures, which every device supports.
const SAMPLES: u32 = 4;

/// How far the binding of a counter lies from its buffer's `Slot`.
const SLOT_COUNTER_SHIFT: u32 = 100;

pub struct Resources<'a> {
    pub gpu: &'a Gpu,
    pipeline: &'a Pipeline,
    buffers: BTreeMap<&'a str, Vec<Buffer>>,
    counters: BTreeMap<&'a str, Vec<Buffer>>,
    textures: BTreeMap<&'a str, Vec<Texture>>,
    structures: BTreeMap<&'a str, Vec<AccelerationStructure>>,
}

impl<'a> Resources<'a> {
    pub fn new(gpu: &'a Gpu, pipeline: &'a Pipeline) -> Result<Self> {
        let [buffers, counters] = Default::default();
        let mut this = Self {
            gpu,
            pipeline,
            buffers,
            counters,
            textures: BTreeMap::new(),
            structures: BTreeMap::new(),
        };
        this.structures = pipeline.acceleration_structures.build(&mut this)?;
        // A buffer that only an expected value points to must exist too.
        for address in pipeline
            .buffers
            .iter()
            .flat_map(|buffer| &buffer.elements)
            .flat_map(|blob| &blob.addresses)
        {
            this.address(&address.buffer)?;
        }
        Ok(this)
    }

    /// The first buffer of that name.
    pub fn buffer(&mut self, name: &str) -> Result<Buffer> {
        Ok(self.buffer_array(name)?.swap_remove(0))
    }

    /// The buffers that have been made so far.
    pub fn named_buffers(&self) -> Vec<(&str, &Buffer)> {
        self.buffers
            .iter()
            .flat_map(|(&name, array)| array.iter().map(move |it| (name, it)))
            .collect()
    }

    fn buffer_array(&mut self, name: &str) -> Result<Vec<Buffer>> {
        if let Some(buffers) = self.buffers.get(name) {
            return Ok(buffers.clone());
        }
        let host = self.pipeline.buffer(name)?;
        let allocate = |blob: &Blob| self.gpu.zeroed_buffer(blob.bytes.len());
        let buffers = host.elements.iter().map(allocate).collect::<Result<Vec<_>>>()?;
        // Entered before it is filled, since it may point to itself.
        self.buffers.insert(&host.name, buffers.clone());
        for (buffer, blob) in buffers.iter().zip(&host.elements) {
            buffer.write(0, &self.resolve(blob)?);
        }
        Ok(buffers)
    }

    fn address(&mut self, name: &str) -> Result<u64> {
        match self.structures.get(name).and_then(|array| array.first()) {
            Some(structure) => Ok(structure.address()),
            None => Ok(self.buffer(name)?.address()),
        }
    }

    /// The bytes of `blob` with its addresses filled in.
    pub fn resolve(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        let mut bytes = blob.bytes.clone();
        for place in &blob.addresses {
            let address = self.address(&place.buffer)?.wrapping_add_signed(place.offset);
            bytes[place.position..][..size_of::<u64>()].copy_from_slice(&address.to_le_bytes());
        }
        Ok(bytes)
    }

    fn counter_array(&mut self, name: &str) -> Result<Vec<Buffer>> {
        let host = self.pipeline.buffer(name)?;
        if !self.counters.contains_key(name) {
            let counter =
                |index| self.gpu.buffer(&[host.counters.get(index).copied().unwrap_or(0u32)]);
            self.counters
                .insert(&host.name, (0..host.elements.len()).map(counter).collect::<Result<_>>()?);
        }
        Ok(self.counters[name].clone())
    }

    pub fn render_target(&mut self, name: &str) -> Result<Texture> {
        let layered = self.pipeline.buffer(name)?.extent.is_some_and(|extent| extent.layers > 1);
        Ok(self
            .texture_array(name, if layered { Shape::D2Array } else { Shape::D2 }, false)?
            .swap_remove(0))
    }

    fn texture_array(
        &mut self,
        name: &str,
        shape: Shape,
        multisampled: bool,
    ) -> Result<Vec<Texture>> {
        let host = self.pipeline.buffer(name)?;
        let extent =
            host.extent.with_context(|| format!("the texture '{name}' needs OutputProps"))?;
        let faces = if matches!(shape, Shape::Cube | Shape::CubeArray) { 6 } else { 1 };
        let layout = TextureLayout {
            shape,
            format: host.texel_format()?,
            extent: [extent.width, extent.height, extent.depth],
            layers: extent.layers * faces,
            mip_levels: extent.mip_levels,
            samples: if multisampled { SAMPLES } else { 1 },
        };
        if !self.textures.contains_key(name) {
            let textures = host.elements.iter().map(|blob| self.gpu.texture(layout, &blob.bytes));
            self.textures.insert(&host.name, textures.collect::<Result<_>>()?);
        }
        ensure!(
            *self.textures[name][0].layout() == layout,
            "the texture '{name}' is used with two shapes"
        );
        Ok(self.textures[name].clone())
    }

    /// Samplers that share a name form an array.
    fn sampler_array(&self, name: &str) -> Result<Vec<Sampler>> {
        let entries = self.pipeline.samplers.iter().filter(|entry| entry.name == name);
        let samplers =
            entries.map(|entry| self.gpu.sampler(entry.state())).collect::<Result<Vec<_>>>()?;
        ensure!(!samplers.is_empty(), "no sampler is named '{name}'");
        Ok(samplers)
    }

    fn descriptors(&mut self, Resource { name, kind, .. }: &Resource) -> Result<Vec<Descriptor>> {
        Ok(match *kind {
            Kind::ConstantBuffer => self.buffer_array(name)?.iter().map(Buffer::uniform).collect(),
            Kind::StorageBuffer => self.buffer_array(name)?.iter().map(Buffer::storage).collect(),
            Kind::TexelBuffer | Kind::StorageTexelBuffer => {
                let format = self.pipeline.buffer(name)?.texel_format()?;
                let describe = if matches!(kind, Kind::TexelBuffer) {
                    Buffer::texels
                } else {
                    Buffer::storage_texels
                };
                self.buffer_array(name)?.iter().map(|buffer| describe(buffer, format)).collect()
            }
            Kind::Texture { usage, shape, multisampled } => {
                let textures = self.texture_array(name, shape, multisampled)?;
                match usage {
                    TextureUse::Sampled => textures.iter().map(Texture::sampled).collect(),
                    TextureUse::Storage => textures.iter().map(Texture::storage).collect(),
                    TextureUse::Combined => {
                        let samplers = self.sampler_array(name)?;
                        let pairs = textures.iter().zip(samplers.iter().cycle());
                        pairs.map(|(texture, sampler)| texture.combined(sampler)).collect()
                    }
                }
            }
            Kind::Sampler => self.sampler_array(name)?.iter().map(Sampler::descriptor).collect(),
            Kind::AccelerationStructure => {
                let array = self
                    .structures
                    .get(name.as_str())
                    .with_context(|| format!("no TLAS is named '{name}'"))?;
                array.iter().map(AccelerationStructure::descriptor).collect()
            }
        })
    }

    pub fn bindings(&mut self) -> Result<Bindings> {
        let mut bindings =
            Bindings::new().heap_layout(self.pipeline.heaps).push(&self.push_constants()?);
        for (set, entry) in (0..).zip(&self.pipeline.descriptor_sets) {
            for resource in &entry.resources {
                bindings = self
                    .offer(bindings, set, resource)
                    .with_context(|| format!("resource '{}'", resource.name))?;
            }
        }
        Ok(bindings)
    }

    fn offer(&mut self, mut bindings: Bindings, set: u32, resource: &Resource) -> Result<Bindings> {
        let from_slot = |binding| VulkanBinding {
            binding,
            counter_binding: Some(binding + SLOT_COUNTER_SHIFT),
        };
        let bound = resource.vulkan_binding.or(resource.slot.map(from_slot));
        let heap_index = resource.heap_index.or(resource.slot);
        ensure!(
            bound.is_some() || heap_index.is_some(),
            "give a VulkanBinding, a HeapIndex or a Slot"
        );
        let descriptors = self.descriptors(resource)?;
        let counters =
            if resource.has_counter { self.counter_array(&resource.name)? } else { Vec::new() };
        if let Some(first) = heap_index {
            for (index, descriptor) in (first..).zip(&descriptors) {
                bindings = bindings.heap(index, descriptor.clone());
            }
            for (index, counter) in (first..).zip(&counters) {
                bindings = bindings.heap_counter(index, counter);
            }
        }
        if let Some(VulkanBinding { binding, counter_binding }) = bound {
            bindings = bindings.bind_array(set, binding, descriptors);
            if resource.has_counter {
                let binding = counter_binding.context("a counter needs a CounterBinding")?;
                bindings = bindings.bind_array(set, binding, counters.iter().map(Buffer::storage));
            }
        }
        Ok(bindings)
    }

    fn push_constants(&mut self) -> Result<Vec<u8>> {
        let mut block = Vec::new();
        for values in self.pipeline.push_constants.iter().flat_map(|block| &block.values) {
            let bytes =
                self.resolve(&Blob::encode(values.format, &values.data).context("PushConstants")?)?;
            let end = values.offset + bytes.len();
            block.resize(block.len().max(end), 0);
            block[values.offset..end].copy_from_slice(&bytes);
        }
        Ok(block)
    }

    /// What the named buffer holds now: the device's copy if it has one.
    pub fn read_back(&mut self, name: &str) -> Result<Contents> {
        let host = self.pipeline.buffer(name)?;
        let elements = match (self.textures.get(name), self.buffers.get(name)) {
            (Some(textures), _) if textures[0].layout().samples == 1 => {
                textures.iter().map(Texture::read).collect::<Result<_>>()?
            }
            (_, Some(buffers)) => buffers.iter().map(Buffer::read).collect(),
            _ => host.elements.iter().map(|blob| self.resolve(blob)).collect::<Result<_>>()?,
        };
        let counters = match self.counters.get(name) {
            Some(counters) => counters.iter().flat_map(Buffer::read::<u32>).collect(),
            None => host.counters.clone(),
        };
        Ok(Contents { elements, counters })
    }
}
