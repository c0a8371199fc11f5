//! The heaps of `SPV_EXT_descriptor_heap`.

use hlslc_hir::{Access, Dimension, Heap, Object, ObjectKind, Texture, TypeId};
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{Descriptor, View};
use crate::emitter::Emitter;
use crate::globals::Globals;
use crate::writer::{Id, Section, ids};

/// All image descriptors have one size.
const ANY_TEXTURE: Texture = Texture {
    dimension: Dimension::D2,
    access: Access::Read,
    arrayed: false,
    multisampled: false,
    combined: false,
};

#[derive(Default)]
pub(super) struct NativeHeaps {
    variables: FxHashMap<Heap, Id>,
    /// The heap as an array of each type of descriptor.
    arrays: FxHashMap<Id, Id>,
    blocks: FxHashMap<(Object, View), (StorageClass, Id)>,
}

impl Emitter<'_, '_> {
    /// No access through a native heap needs `NonUniform`.
    pub(super) fn native_descriptor(
        &mut self,
        object: Object,
        view: View,
        index: Id,
        is_coherent: bool,
    ) -> Descriptor {
        let heap = if object.kind.is_sampler() { Heap::Sampler } else { Heap::Resource };
        let variable = self.globals.heap_variable(heap);
        let is_decorated = is_coherent && !self.globals.has_vulkan_memory_model;
        let (base, class, ty) = match self.globals.opaque_type(object, None) {
            Some(ty) => {
                // An image has nowhere of its own to be decorated.
                if is_decorated {
                    self.globals.decorate(variable, Decoration::Coherent, &[]);
                }
                (self.slot(heap, ty, index), StorageClass::UniformConstant, ty)
            }
            None => self.buffer_pointer(object, view, index, is_decorated),
        };
        let is_untyped = class == StorageClass::UniformConstant;
        Descriptor { base, is_coherent, is_untyped, ..Descriptor::new(variable, class, ty, object) }
    }

    fn buffer_pointer(
        &mut self,
        buffer: Object,
        view: View,
        index: Id,
        is_coherent: bool,
    ) -> (Id, StorageClass, Id) {
        let (class, block) = self.globals.native_block(buffer, view);
        let descriptor = self.globals.buffer_descriptor_type(class);
        let slot = self.slot(Heap::Resource, descriptor, index);
        let ty = self.globals.pointer_type(class, block);
        let pointer = self.pure(Op::BufferPointerEXT, ty, &[slot]);
        // Each result declares a memory object, and several may be the same buffer.
        if buffer.kind.is_writable() || self.globals.aliasing.overlaps_pointee(buffer.kind) {
            self.globals.writer.decorate_result(pointer, Decoration::Aliased);
        }
        if class == StorageClass::StorageBuffer && !buffer.kind.is_writable() {
            self.globals.writer.decorate_result(pointer, Decoration::NonWritable);
        }
        if is_coherent {
            self.globals.writer.decorate_result(pointer, Decoration::Coherent);
        }
        (pointer, class, block)
    }

    fn slot(&mut self, heap: Heap, descriptor: Id, index: Id) -> Id {
        let variable = self.globals.heap_variable(heap);
        self.usage.others.insert(variable);
        let array = self.globals.heap_as_array(heap, descriptor);
        let ty = self.globals.untyped_pointer_type(StorageClass::UniformConstant);
        self.pure(Op::UntypedAccessChainKHR, ty, &[array, variable, index])
    }
}

impl Globals<'_> {
    pub fn untyped_pointer_type(&mut self, class: StorageClass) -> Id {
        self.simple_type(Op::TypeUntypedPointerKHR, [Operand::StorageClass(class)])
    }

    fn buffer_descriptor_type(&mut self, class: StorageClass) -> Id {
        self.simple_type(Op::TypeBufferEXT, [Operand::StorageClass(class)])
    }

    fn native_block(&mut self, buffer: Object, view: View) -> (StorageClass, Id) {
        if let Some(&block) = self.descriptors.native.blocks.get(&(buffer, view)) {
            return block;
        }
        let block = self.block_type(buffer, None, view);
        self.descriptors.native.blocks.insert((buffer, view), block);
        block
    }

    fn heap_variable(&mut self, heap: Heap) -> Id {
        if let Some(&id) = self.descriptors.native.variables.get(&heap) {
            return id;
        }
        self.require(Capability::DescriptorHeapEXT);
        self.require(Capability::UntypedPointersKHR);
        let class = StorageClass::UniformConstant;
        let ty = Some(self.untyped_pointer_type(class));
        let id = self.writer.define(
            Section::Globals,
            Op::UntypedVariableKHR,
            ty,
            [Operand::StorageClass(class)],
        );
        let built_in = match heap {
            Heap::Resource => BuiltIn::ResourceHeapEXT,
            Heap::Sampler => BuiltIn::SamplerHeapEXT,
        };
        self.name(id, &ObjectKind::Heap(heap).to_string());
        self.decorate(id, Decoration::BuiltIn, &[built_in as u32]);
        self.descriptors.native.variables.insert(heap, id);
        id
    }

    fn heap_as_array(&mut self, heap: Heap, descriptor: Id) -> Id {
        if let Some(&id) = self.descriptors.native.arrays.get(&descriptor) {
            return id;
        }
        let heaps = &self.options.heaps;
        let id =
            match if heap == Heap::Resource { heaps.resource_stride } else { heaps.sampler_stride }
            {
                Some(stride) => self.strided_array(descriptor, None, stride),
                None => {
                    // The stride must be defined before the array that it decorates.
                    let stride = match heap {
                        Heap::Resource => self.resource_stride(),
                        Heap::Sampler => self.size_of(descriptor),
                    };
                    let id = self.writer.define(
                        Section::Globals,
                        Op::TypeRuntimeArray,
                        None,
                        ids(&[descriptor]),
                    );
                    self.decorate_by(id, Decoration::ArrayStrideIdEXT, &[Operand::IdRef(stride)]);
                    id
                }
            };
        self.descriptors.native.arrays.insert(descriptor, id);
        id
    }

    /// The larger of the driver's image and buffer descriptors, whichever the shader itself uses, since
    /// all shaders must agree on where a slot is.
    fn resource_stride(&mut self) -> Id {
        let image = self.image_type(ANY_TEXTURE, TypeId::FLOAT, None).id;
        let buffer = self.buffer_descriptor_type(StorageClass::StorageBuffer);
        let (image, buffer) = (self.size_of(image), self.size_of(buffer));
        let image_is_larger = self.specialized(Op::UGreaterThan, TypeId::BOOL, &[image, buffer]);
        self.specialized(Op::Select, TypeId::UINT, &[image_is_larger, image, buffer])
    }

    fn size_of(&mut self, descriptor: Id) -> Id {
        let uint = self.value_type(TypeId::UINT);
        self.writer.intern(Section::Globals, Op::ConstantSizeOfEXT, Some(uint), ids(&[descriptor]))
    }
}
