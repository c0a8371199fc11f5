//! Bindings, push constants, shader records and heaps.

use hlslc_hir::{self as hir, Access, Dimension, ObjectKind, TypeId};
use hlslc_ir::{self as ir, ResourceId, ResourceKind};
use hlslc_layout::Rule;

use super::{Collector, decoration, pushed_bytes};
use crate::model::{
    Binding, Block, DescriptorType, Heap, HeapKind, Reflection, Resource, Slot, Type,
};

impl Collector<'_> {
    pub(super) fn add_resources(&mut self, reflection: &mut Reflection) {
        for (id, resource) in &self.module.resources {
            let is_used = self.reached.iter().any(|reached| reached.resources.contains(&id));
            match resource.kind {
                ResourceKind::Descriptor(place) => {
                    // Code that only counts declares the counter without its buffer.
                    let mut slots = [Some(place), resource.counter].into_iter();
                    let is_declared = slots.any(|slot| self.declared_slot(slot).is_some());
                    if is_declared && (is_used || self.options.bindings.preserve) {
                        reflection.bindings.extend(self.binding(id, place));
                    }
                }
                _ if !is_used => {}
                ResourceKind::PushConstant => reflection.push_constants.extend(self.block(id)),
                ResourceKind::ShaderRecord => reflection.shader_records.extend(self.block(id)),
            }
        }
        reflection.bindings.sort_by_key(|binding| (binding.set, binding.binding));
    }

    pub(super) fn heaps(&mut self) -> Vec<Heap> {
        let (places, options) = (self.module.heaps, &self.options.heaps);
        let mut heaps = Vec::new();
        for (heap, kind, place, stride) in [
            (hir::Heap::Resource, HeapKind::Resource, places.resources, options.resource_stride),
            (hir::Heap::Sampler, HeapKind::Sampler, places.samplers, options.sampler_stride),
        ] {
            let resources = self.heap_resources(heap);
            let (slot, stride) = match options.is_native() {
                true => (None, stride),
                false => (self.declared_slot(place), None),
            };
            if !resources.is_empty() {
                heaps.push(Heap { kind, slot, stride, resources });
            }
        }
        if let Some(slot) = self.declared_slot(places.counters).filter(|_| !heaps.is_empty()) {
            let (kind, resources) = (HeapKind::Counter, Vec::new());
            heaps.push(Heap { kind, slot: Some(slot), stride: None, resources });
        }
        heaps
    }

    /// Adds the types that no resource declares: those behind an address, or in a byte buffer.
    pub(super) fn add_addressed_types(&mut self) {
        let storage = self.module.layouts.storage_rule();
        for reached in &self.reached {
            reached.pointees.iter().for_each(|&ty| _ = self.types.in_buffer(ty, storage));
            reached.in_bytes.iter().for_each(|&ty| _ = self.types.describe(ty, Rule::Bytes));
        }
    }

    /// A header of host structs should not change when the optimizer removes a use.
    pub(super) fn add_unused_buffer_types(&mut self) {
        for resource in self.module.resources.values() {
            self.contents(self.module.types.innermost(resource.ty), resource.rule);
        }
    }

    fn heap_resources(&mut self, heap: hir::Heap) -> Vec<Resource> {
        let uses = self.reached.iter().flat_map(|reached| &reached.from_heaps);
        let mut types: Vec<TypeId> = uses.filter(|it| it.0 == heap).map(|it| it.1).collect();
        types.sort();
        types.dedup();
        types
            .into_iter()
            .filter_map(|ty| self.resource(ty, self.module.descriptor_rule(ty)))
            .collect()
    }

    fn declared_slot(&self, place: Option<ir::BindingPoint>) -> Option<Slot> {
        let slot = place.map(|ir::BindingPoint { set, binding }| Slot { set, binding });
        slot.filter(|slot| self.declared.slots.contains(slot))
    }

    fn users(&self, id: ResourceId) -> Vec<usize> {
        let entries = 0..self.module.entry_points.len();
        entries.filter(|&index| self.reached[index].resources.contains(&id)).collect()
    }

    fn binding(&mut self, id: ResourceId, place: ir::BindingPoint) -> Option<Binding> {
        let declared = &self.module.resources[id];
        let attachment = spirv::Decoration::InputAttachmentIndex;
        Some(Binding {
            name: declared.name.clone(),
            set: place.set,
            binding: place.binding,
            count: self.module.types.flat_length(declared.ty),
            resource: self.resource(self.module.types.innermost(declared.ty), declared.rule)?,
            counter: self.declared_slot(declared.counter),
            input_attachment_index: decoration(&declared.decorations, attachment),
            entry_points: self.users(id),
        })
    }

    fn block(&mut self, id: ResourceId) -> Option<Block> {
        let declared = &self.module.resources[id];
        let contents = self.contents(declared.ty, declared.rule)?;
        let ty = self.module.types.contents(declared.ty)?;
        let bytes = pushed_bytes(&self.module.types, &self.module.layouts, ty, declared.rule);
        Some(Block {
            name: declared.name.clone(),
            offset: bytes.start,
            size: bytes.end - bytes.start,
            contents,
            entry_points: self.users(id),
        })
    }

    fn resource(&mut self, ty: TypeId, rule: Rule) -> Option<Resource> {
        let kind = self.module.types.as_object(ty)?.kind;
        Some(Resource {
            descriptor_type: descriptor_type(kind)?,
            hlsl_type: self.module.types.name(ty),
            writable: kind.is_writable(),
            contents: self.contents(ty, rule),
        })
    }

    fn contents(&mut self, buffer: TypeId, rule: Rule) -> Option<Type> {
        Some(self.types.in_buffer(self.module.types.contents(buffer)?, rule))
    }
}

/// The type of the descriptor behind an object, if it has one.
pub fn descriptor_type(kind: ObjectKind) -> Option<DescriptorType> {
    Some(match kind {
        ObjectKind::Texture(texture) => match (texture.dimension, texture.access) {
            (Dimension::Subpass, _) => DescriptorType::InputAttachment,
            (Dimension::Buffer, Access::Read) => DescriptorType::UniformTexelBuffer,
            (Dimension::Buffer, _) => DescriptorType::StorageTexelBuffer,
            _ if texture.combined => DescriptorType::CombinedImageSampler,
            (_, Access::Read) => DescriptorType::SampledImage,
            _ => DescriptorType::StorageImage,
        },
        ObjectKind::Sampler | ObjectKind::ComparisonSampler => DescriptorType::Sampler,
        ObjectKind::ConstantBuffer => DescriptorType::UniformBuffer,
        ObjectKind::AccelerationStructure => DescriptorType::AccelerationStructure,
        _ if kind.is_resource() => DescriptorType::StorageBuffer,
        _ => return None,
    })
}
