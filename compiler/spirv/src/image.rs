//! Instructions that take an image, or an image and a sampler.

use hlslc_hir::Dimension;
use hlslc_ir::{ImageAccess, Inst, StageLimit, Traits, Value};
use rspirv::dr::Operand;
use spirv::{Capability, ImageFormat, ImageOperands, Op};

use crate::codes;
use crate::decorations::Operands;
use crate::descriptor::{Descriptor, View};
use crate::emitter::Emitter;
use crate::instruction::core_opcode;
use crate::types::ImageType;
use crate::writer::{Id, ids};

impl Emitter<'_, '_> {
    pub fn image(&mut self, access: ImageAccess, inst: &Inst) -> Id {
        let opcode = core_opcode(access.op.opcode());
        let descriptor = self.descriptor(inst.operands[0], View::Declared);
        let ty = self.image_type_of(&descriptor);
        let sampler = inst.operands.get(1).copied().filter(|&operand| self.is_sampler(operand));
        let rest = self.values(&inst.operands[1 + usize::from(sampler.is_some())..]);
        let image = match sampler {
            Some(sampler) => self.sampled_image(&descriptor, ty, sampler),
            None if access.op.properties().has(Traits::SAMPLES) => {
                self.load_descriptor(&descriptor)
            }
            None => self.load_image(&descriptor, ty),
        };
        let (required, optional) = rest.split_at(rest.len() - operand_count(access.operands));
        let mask = self.final_mask(access, optional);
        let mut operands: Operands = ids(&[image]).chain(ids(required)).collect();
        operands.extend(self.image_operands(opcode, &descriptor, ty, mask, optional));
        self.inst_with(opcode, inst.ty, operands)
    }

    fn is_sampler(&self, value: Value) -> bool {
        let object = self.globals.types.as_object(self.function[value].ty);
        object.is_some_and(|object| object.kind.is_sampler())
    }

    /// The image alone, even of a texture that brings its sampler.
    pub fn load_image(&mut self, descriptor: &Descriptor, ty: ImageType) -> Id {
        let loaded = self.load_descriptor(descriptor);
        match ty.texture.combined {
            true => self.opaque_value(Op::Image, ty.id, &[loaded], descriptor.is_non_uniform),
            false => loaded,
        }
    }

    fn sampled_image(&mut self, texture: &Descriptor, ty: ImageType, sampler: Value) -> Id {
        let sampler = self.descriptor(sampler, View::Declared);
        let parts = [self.load_image(texture, ty), self.load_descriptor(&sampler)];
        let combined = self.globals.sampled_image_type(ty.id);
        let is_non_uniform = texture.is_non_uniform || sampler.is_non_uniform;
        self.opaque_value(Op::SampledImage, combined, &parts, is_non_uniform)
    }

    /// The optional operands, with a constant offset marked as one. Only gathers may have another.
    fn final_mask(&mut self, access: ImageAccess, optional: &[Id]) -> ImageOperands {
        let mask = access.operands;
        let Some(offset) = access.offset(optional) else { return mask };
        if self.globals.is_defined_constant(offset) {
            return mask.difference(ImageOperands::OFFSET) | ImageOperands::CONST_OFFSET;
        }
        if !access.op.properties().has(Traits::ANY_OFFSET) {
            let message = "this offset is not a constant; only `Gather` methods take any other";
            self.globals.error(&codes::VARIABLE_OFFSET, message);
        }
        mask
    }

    /// The operands that end an access to an image: those given, and those that its descriptor calls for.
    pub fn image_operands(
        &mut self,
        op: Op,
        descriptor: &Descriptor,
        ty: ImageType,
        mut mask: ImageOperands,
        optional: &[Id],
    ) -> Operands {
        let mut operands: Operands = ids(optional).collect();
        let storage_access = match op {
            Op::ImageRead if ty.texture.dimension == Dimension::Subpass => {
                self.restrict(StageLimit::SubpassRead);
                None
            }
            Op::ImageRead | Op::ImageSparseRead => {
                Some((Capability::StorageImageReadWithoutFormat, ImageOperands::MAKE_TEXEL_VISIBLE))
            }
            Op::ImageWrite => Some((
                Capability::StorageImageWriteWithoutFormat,
                ImageOperands::MAKE_TEXEL_AVAILABLE,
            )),
            _ => None,
        };
        if let Some((without_format, coherence)) = storage_access {
            if ty.format == ImageFormat::Unknown {
                self.globals.require(without_format);
            }
            if self.globals.has_vulkan_memory_model {
                mask |= ImageOperands::NON_PRIVATE_TEXEL;
                mask.set(coherence, descriptor.is_coherent);
                mask.set(ImageOperands::VOLATILE_TEXEL, descriptor.is_volatile);
                operands
                    .extend(descriptor.is_coherent.then(|| Operand::IdScope(self.device_scope())));
            }
        }
        if !mask.is_empty() {
            operands.insert(0, Operand::ImageOperands(mask));
        }
        operands
    }
}

fn operand_count(mask: ImageOperands) -> usize {
    mask.bits().count_ones() as usize + usize::from(mask.contains(ImageOperands::GRAD))
}
