//! What bound resources need: indices into their arrays, shared bindings, and unknown formats.
//!
//! A native heap is no array of one kind of descriptor, and may be indexed freely.

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::module::{Id, Instruction, Module};
use crate::needs::Needs;
use crate::registry::Feature;

/// The `Sampled` operand of an image type that is used without a sampler.
const NOT_SAMPLED: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    UniformBuffer,
    StorageBuffer,
    /// An image, a sampler or both. One combined descriptor serves all three.
    Sampled,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    InputAttachment,
    AccelerationStructure,
}

/// A descriptor or an array of them, as a pointer type describes it.
struct Descriptors<'m> {
    kind: Kind,
    /// The type of one.
    element: &'m Instruction<'m>,
    arrays: Vec<&'m Instruction<'m>>,
}

pub fn apply(module: &Module, needs: &mut Needs) {
    let mut unsized_kinds = FxHashMap::default();
    for variable in module.all(Op::Variable) {
        let Some(descriptors) = Descriptors::behind(module, variable.ty) else { continue };
        descriptors.add_variable_needs(module, variable.id, needs);
        // Hosts often renumber single resources whose bindings clash, so only heaps count.
        if descriptors.arrays.first().is_some_and(|array| array.op == Op::TypeRuntimeArray) {
            needs.capability(Capability::RuntimeDescriptorArray);
            let slot = [Decoration::DescriptorSet, Decoration::Binding]
                .map(|kind| module.decoration(variable.id, kind));
            if *unsized_kinds.entry(slot).or_insert(descriptors.kind) != descriptors.kind {
                needs.feature(Feature::mutableDescriptorType);
            }
        }
    }
    for instruction in &module.instructions {
        if matches!(instruction.op, Op::AccessChain | Op::InBoundsAccessChain) {
            add_index_needs(module, instruction, needs);
        }
    }
}

/// Whether `variable` is a storage buffer or image that lacks `NonWritable`.
pub fn is_writable(module: &Module, variable: &Instruction) -> bool {
    let Some(Descriptors { kind, element, .. }) = Descriptors::behind(module, variable.ty) else {
        return false;
    };
    let is_writable_member =
        |member| module.member_decoration(element.id, member, Decoration::NonWritable).is_none();
    !module.is_decorated(variable.id, Decoration::NonWritable)
        && match kind {
            Kind::StorageBuffer => (0..element.operands.len()).any(is_writable_member),
            Kind::StorageImage | Kind::StorageTexelBuffer => true,
            _ => false,
        }
}

/// 10127 to 10140. An index that is not uniform is not constant either, and so needs both features.
fn add_index_needs(module: &Module, chain: &Instruction, needs: &mut Needs) {
    if let [base, indices @ ..] = chain.operands
        && let Some(descriptors) =
            module.type_of(*base).and_then(|ty| Descriptors::behind(module, ty))
        && indices.iter().take(descriptors.arrays.len()).any(|&index| !module.is_constant(index))
        && let Some([dynamic, non_uniform]) = descriptors.kind.indexing()
    {
        needs.capability(dynamic);
        if module.is_decorated(chain.id, Decoration::NonUniform) {
            needs.capability(non_uniform);
        }
    }
}

impl<'m> Descriptors<'m> {
    fn behind(module: &'m Module, pointer_type: Id) -> Option<Self> {
        use StorageClass::*;
        let (class @ (Uniform | UniformConstant | StorageBuffer), pointee) =
            module.pointer(pointer_type)?
        else {
            return None;
        };
        let (arrays, element) = module.unwrap_arrays(pointee);
        let element = module.definition(element)?;
        let is_decorated = |kind| module.is_decorated(element.id, kind);
        let kind = match element.op {
            Op::TypeStruct if is_decorated(Decoration::BufferBlock) => Kind::StorageBuffer,
            Op::TypeStruct if !is_decorated(Decoration::Block) => return None,
            Op::TypeStruct if class == Uniform => Kind::UniformBuffer,
            Op::TypeStruct => Kind::StorageBuffer,
            Op::TypeSampler => Kind::Sampled,
            Op::TypeImage => Kind::of_image(element)?,
            Op::TypeSampledImage => Kind::of_image(module.definition(element.operand(0)?)?)?,
            Op::TypeAccelerationStructureKHR => Kind::AccelerationStructure,
            _ => return None,
        };
        Some(Descriptors { kind, element, arrays })
    }

    fn add_variable_needs(&self, module: &Module, variable: Id, needs: &mut Needs) {
        let lacks = |kind| !module.is_decorated(variable, kind);
        let is_unsized =
            |&ty: &Id| module.definition(ty).is_some_and(|it| it.op == Op::TypeRuntimeArray);
        match self.kind {
            // 07954 and 07955 go by the decorations, and not by what the code does.
            Kind::StorageImage | Kind::StorageTexelBuffer
                if self.element.operand(6) == Some(ImageFormat::Unknown as u32) =>
            {
                if lacks(Decoration::NonWritable) {
                    needs.capability(Capability::StorageImageWriteWithoutFormat);
                }
                if lacks(Decoration::NonReadable) {
                    needs.capability(Capability::StorageImageReadWithoutFormat);
                }
            }
            // 09558
            Kind::InputAttachment if lacks(Decoration::InputAttachmentIndex) => {
                needs.feature(Feature::dynamicRenderingLocalRead);
            }
            // 11806
            Kind::UniformBuffer if self.element.operands.last().is_some_and(is_unsized) => {
                needs.feature(Feature::shaderUniformBufferUnsizedArray);
            }
            _ => {}
        }
    }
}

impl Kind {
    fn of_image(image: &Instruction) -> Option<Kind> {
        let is_storage = image.operand(5)? == NOT_SAMPLED;
        Some(match Dim::from_u32(image.operand(1)?)? {
            Dim::DimSubpassData => Kind::InputAttachment,
            Dim::DimTileImageDataEXT => return None,
            Dim::DimBuffer if is_storage => Kind::StorageTexelBuffer,
            Dim::DimBuffer => Kind::UniformTexelBuffer,
            _ if is_storage => Kind::StorageImage,
            _ => Kind::Sampled,
        })
    }

    /// The capabilities for a dynamic index, and for one that differs between invocations.
    fn indexing(self) -> Option<[Capability; 2]> {
        use Capability::*;
        Some(match self {
            Kind::UniformBuffer => {
                [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing]
            }
            Kind::StorageBuffer => {
                [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing]
            }
            Kind::Sampled => {
                [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing]
            }
            Kind::StorageImage => {
                [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing]
            }
            Kind::UniformTexelBuffer => {
                [UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing]
            }
            Kind::StorageTexelBuffer => {
                [StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing]
            }
            Kind::InputAttachment => {
                [InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing]
            }
            Kind::AccelerationStructure => return None,
        })
    }
}
