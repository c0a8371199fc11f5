//! From a resource of the IR to its descriptor: a bound variable, or a slot of either form of heap.

mod aliasing;
mod declare;
mod native;

use hlslc_hir::{Access, Dimension, Object, ObjectKind, Type, TypeId};
use hlslc_ir::{Flags, Op, Resource, ResourceId, StageLimit, Value};
use hlslc_source::{Diagnostic, Span};
use spirv::{Capability, Decoration, ImageFormat, StorageClass};

pub(crate) use aliasing::Aliasing;
use declare::Source;
pub(crate) use declare::{Descriptors, View};

use crate::codes;
use crate::emitter::Emitter;
use crate::types::ImageType;
use crate::writer::{Id, ids};

/// Stands for a resource of an inline SPIR-V type, which like a sampler can only be loaded.
const OPAQUE: Object = Object::new(ObjectKind::Sampler, TypeId::VOID);

/// The way to one descriptor.
#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    /// The variable that declares it, which may be a whole heap.
    pub variable: Id,
    /// A pointer that `index` leads on from, if there is one.
    pub base: Id,
    pub index: Option<Id>,
    pub class: StorageClass,
    /// The type of a buffer's block, or of any other descriptor itself.
    pub ty: Id,
    pub object: Object,
    pub format: Option<ImageFormat>,
    pub is_coherent: bool,
    pub is_volatile: bool,
    /// Whether whatever is accessed through it must be decorated `NonUniform`.
    pub is_non_uniform: bool,
    /// Whether `base` is an untyped pointer into a native heap.
    pub is_untyped: bool,
}

impl Emitter<'_, '_> {
    pub fn descriptor(&mut self, resource: Value, view: View) -> Descriptor {
        let inst = &self.function[resource];
        let object = self.globals.types.as_object(inst.ty).unwrap_or(OPAQUE);
        let (source, index) = match inst.op {
            Op::Resource(which) => (Source::Bound(which), self.flat_index(which, &inst.operands)),
            Op::FromHeap { heap, is_coherent } => {
                let index = self.value(inst.operands[0]);
                let is_coherent = is_coherent || self.globals.module.is_ordered_view(inst.ty);
                if self.globals.options.heaps.is_native() && view != View::Counter {
                    self.check_native(object, inst.origin.span);
                    return self.native_descriptor(object, view, index, is_coherent);
                }
                (Source::Heap { heap, ty: inst.ty, is_coherent }, Some(index))
            }
            _ => return self.unresolved(inst.ty, object),
        };
        let declared = self.globals.descriptor_variable(source, view);
        self.usage.others.insert(declared.variable);
        if declared.class == StorageClass::ShaderRecordBufferKHR {
            self.restrict(StageLimit::ShaderRecord);
        }
        // No index into a native heap needs a mark, and its counters are an ordinary array.
        let is_native =
            matches!(source, Source::Heap { .. }) && self.globals.options.heaps.is_native();
        let varies = |value: &Value| self.function[*value].flags.contains(Flags::NON_UNIFORM);
        let is_non_uniform = index.is_some_and(|index| self.globals.constant(index).is_none())
            && (is_native || varies(&resource) || inst.operands.iter().any(varies));
        if is_non_uniform && let Some(capability) = non_uniform_capability(object.kind) {
            self.globals.require(Capability::ShaderNonUniform);
            self.globals.require(capability);
        }
        Descriptor { index, object, is_non_uniform, ..declared }
    }

    /// Reports a resource that was never given a value. The descriptor only lets emission go on.
    fn unresolved(&mut self, ty: TypeId, object: Object) -> Descriptor {
        let message = format!("this `{}` refers to no resource", self.globals.types.name(ty));
        self.globals.error(&codes::NOT_REPRESENTABLE, message);

        Descriptor::new(0, StorageClass::UniformConstant, 0, object)
    }

    fn check_native(&mut self, object: Object, span: Span) {
        if matches!(object.kind, ObjectKind::Texture(texture) if texture.combined) {
            let message = format!("a native descriptor heap cannot hold a `{}`", object.kind);
            let diagnostic = Diagnostic::new(&codes::WRONG_HEAP, span, message);
            self.globals
                .report(diagnostic.note("take the texture and the sampler from their own heaps"));
        }
    }

    /// Vulkan's descriptor arrays have one dimension.
    fn flat_index(&mut self, which: ResourceId, indices: &[Value]) -> Option<Id> {
        let types = self.globals.types;
        let mut ty = self.globals.module.resources[which].ty;
        let mut flat = None;
        for &index in indices {
            let Type::Array(element, length) = types.get(ty) else { break };
            let index = self.index(index);
            flat = Some(match flat {
                None if indices.len() == 1 => index.id,
                None => self.index_as_uint(index),
                Some(outer) => {
                    let (start, index) =
                        (self.scale(outer, length.unwrap_or(1)), self.index_as_uint(index));
                    self.add(start, index)
                }
            });
            ty = element;
        }
        flat
    }

    /// Only under the Vulkan memory model can one access to an image be volatile, and not all of
    /// them.
    pub fn make_volatile(&mut self, image: &mut Descriptor) {
        image.is_volatile = true;
        if !self.globals.has_vulkan_memory_model {
            self.globals.decorate(image.variable, Decoration::Volatile, &[]);
        }
    }

    /// The bound resource that `resource` is, if it is one.
    pub fn bound_resource(&self, resource: Value) -> Option<&Resource> {
        let Op::Resource(which) = self.function[resource].op else { return None };
        Some(&self.globals.module.resources[which])
    }

    pub fn descriptor_pointer(&mut self, descriptor: &Descriptor) -> Id {
        let Some(index) = descriptor.index else { return descriptor.base };
        let ty = self.globals.pointer_type(descriptor.class, descriptor.ty);
        let pointer = self.pure(spirv::Op::AccessChain, ty, &[descriptor.base, index]);
        self.mark_non_uniform(pointer, descriptor.is_non_uniform)
    }

    /// Loads an image, a sampler or an acceleration structure, which only the open block may use.
    pub fn load_descriptor(&mut self, descriptor: &Descriptor) -> Id {
        let pointer = self.descriptor_pointer(descriptor);
        self.opaque_value(spirv::Op::Load, descriptor.ty, &[pointer], descriptor.is_non_uniform)
    }

    /// An instruction whose result is an image or a sampler, and so cannot leave the open block.
    pub fn opaque_value(
        &mut self,
        op: spirv::Op,
        ty: Id,
        operands: &[Id],
        is_non_uniform: bool,
    ) -> Id {
        let block = self.current_label();
        let id = self.globals.writer.shared(op, ty, ids(operands), Some(block));
        self.mark_non_uniform(id, is_non_uniform)
    }

    /// Decorates `id` if it stands for a descriptor that differs between invocations.
    pub fn mark_non_uniform(&mut self, id: Id, is_non_uniform: bool) -> Id {
        if is_non_uniform {
            self.globals.writer.decorate_result(id, Decoration::NonUniform);
        }
        id
    }

    /// A resource as the operand of any instruction: its descriptor, or the pointer to its block.
    pub fn resource_operand(&mut self, resource: Value) -> Id {
        let descriptor = self.descriptor(resource, View::Declared);
        match descriptor.class {
            StorageClass::UniformConstant => self.load_descriptor(&descriptor),
            _ => self.descriptor_pointer(&descriptor),
        }
    }

    pub fn image_type_of(&mut self, descriptor: &Descriptor) -> ImageType {
        let texture = descriptor.object.kind.texture().expect("the resource is a texture");
        self.globals.image_type(texture, descriptor.object.element, descriptor.format)
    }
}

impl Descriptor {
    /// A variable that is just one descriptor.
    fn new(variable: Id, class: StorageClass, ty: Id, object: Object) -> Descriptor {
        Descriptor {
            variable,
            base: variable,
            index: None,
            class,
            ty,
            object,
            format: None,
            is_coherent: false,
            is_volatile: false,
            is_non_uniform: false,
            is_untyped: false,
        }
    }
}

fn is_storage_buffer(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    matches!(
        kind,
        StructuredBuffer(_) | AppendBuffer | ConsumeBuffer | ByteBuffer(_) | TextureBuffer
    )
}

fn non_uniform_capability(kind: ObjectKind) -> Option<Capability> {
    use Capability::*;
    Some(match kind {
        ObjectKind::Texture(texture) => match (texture.dimension, texture.access) {
            (Dimension::Subpass, _) => InputAttachmentArrayNonUniformIndexing,
            (Dimension::Buffer, Access::Read) => UniformTexelBufferArrayNonUniformIndexing,
            (Dimension::Buffer, _) => StorageTexelBufferArrayNonUniformIndexing,
            (_, Access::Read) => SampledImageArrayNonUniformIndexing,
            _ => StorageImageArrayNonUniformIndexing,
        },
        ObjectKind::Sampler | ObjectKind::ComparisonSampler => SampledImageArrayNonUniformIndexing,
        ObjectKind::ConstantBuffer => UniformBufferArrayNonUniformIndexing,
        ObjectKind::AccelerationStructure => return None,
        _ => StorageBufferArrayNonUniformIndexing,
    })
}
