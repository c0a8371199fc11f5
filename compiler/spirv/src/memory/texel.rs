//! Texels as places.

use hlslc_hir::{Dimension, Shape, TypeId};
use hlslc_ir::Inst;
use rspirv::dr::Operand;
use spirv::{ImageOperands, Op, StorageClass};

use crate::arithmetic::scalar_of;
use crate::composite::Derivation;
use crate::decorations::Operands;
use crate::descriptor::{Descriptor, View};
use crate::emitter::Emitter;
use crate::types::ImageType;
use crate::writer::{Id, Ids, ids};

#[derive(Clone)]
pub(crate) struct Texel {
    pub descriptor: Descriptor,
    pub image: ImageType,
    coordinates: Id,
    /// The mip level or the sample.
    level: Option<Id>,
}

impl Emitter<'_, '_> {
    pub(super) fn texel(&mut self, inst: &Inst) -> Texel {
        let descriptor = self.descriptor(inst.operands[0], View::Declared);
        Texel {
            image: self.image_type_of(&descriptor),
            descriptor,
            coordinates: self.value(inst.operands[1]),
            level: inst.operands.get(2).map(|&level| self.value(level)),
        }
    }

    pub(super) fn load_texel(&mut self, texel: &Texel) -> Id {
        let is_fetched =
            !texel.image.is_storage() && texel.image.texture.dimension != Dimension::Subpass;
        let op = if is_fetched { Op::ImageFetch } else { Op::ImageRead };
        let four = TypeId::vector(texel.image.component, 4);
        let operands = self.access_texel(texel, op, None);
        let components = self.inst_with(op, four, operands);

        let ty = self.globals.types.value_type(texel.descriptor.object.element);
        let narrow = ty.with_component(texel.image.component);
        let leading = self.leading_components(components, narrow);
        self.convert(leading, narrow, scalar_of(ty))
    }

    pub(super) fn store_texel(&mut self, texel: &Texel, value: Id) {
        let ty = self.globals.types.value_type(texel.descriptor.object.element);
        let value = self.convert(value, ty, texel.image.component);
        let value = self.widen_texel(value, ty, texel.image);
        let operands = self.access_texel(texel, Op::ImageWrite, Some(value));
        self.write(Op::ImageWrite, operands);
    }

    /// A written texel needs all components of the image's format (VUID 07112). Those that `ty` lacks are 0.
    fn widen_texel(&mut self, value: Id, ty: TypeId, image: ImageType) -> Id {
        let (given, needed) = (ty.shape().map_or(1, Shape::count), image.channels());
        if given >= needed.into() {
            return value;
        }
        let zero = self.globals.splat(TypeId::scalar(image.component), 0);
        let parts: Ids = [value].into_iter().chain((given..needed.into()).map(|_| zero)).collect();
        let wide = self.ty(TypeId::vector(image.component, needed));
        self.pure(Op::CompositeConstruct, wide, &parts)
    }

    fn access_texel(&mut self, texel: &Texel, op: Op, value: Option<Id>) -> Operands {
        let texture = texel.image.texture;
        let (mask, level) = match op {
            _ if texture.multisampled => (ImageOperands::SAMPLE, true),
            Op::ImageFetch if texture.dimension != Dimension::Buffer => (ImageOperands::LOD, true),
            _ => (ImageOperands::NONE, false),
        };
        let level = level.then(|| texel.level.unwrap_or_else(|| self.uint(0)));
        let image = self.load_image(&texel.descriptor, texel.image);
        let mut operands: Operands = ids(&[image, texel.coordinates]).collect();
        operands.extend(value.map(Operand::IdRef));
        operands.extend(self.image_operands(
            op,
            &texel.descriptor,
            texel.image,
            mask,
            level.as_slice(),
        ));
        operands
    }

    fn leading_components(&mut self, four: Id, narrow: TypeId) -> Id {
        let (ty, both) = (self.ty(narrow), [four, four]);
        let count = match narrow.shape().map_or(1, Shape::count) {
            1 => return self.extract(four, 0, ty),
            4 => return four,
            count => count,
        };
        let operands = ids(&both).chain((0..count).map(Operand::LiteralBit32));
        let id = self.globals.writer.shared(Op::VectorShuffle, ty, operands, None);
        self.derivations.insert(id, Derivation::Prefix(four));
        id
    }

    pub(super) fn texel_pointer(&mut self, texel: &Texel) -> Id {
        let sample = texel.level.unwrap_or_else(|| self.uint(0));
        let image = self.descriptor_pointer(&texel.descriptor);
        if texel.descriptor.is_untyped {
            let ty = self.globals.untyped_pointer_type(StorageClass::Image);
            let operands = [texel.image.id, image, texel.coordinates, sample];
            return self.pure(Op::UntypedImageTexelPointerEXT, ty, &operands);
        }
        let component = self.ty(TypeId::scalar(texel.image.component));
        let ty = self.globals.pointer_type(StorageClass::Image, component);
        let pointer = self.pure(Op::ImageTexelPointer, ty, &[image, texel.coordinates, sample]);
        self.mark_non_uniform(pointer, texel.descriptor.is_non_uniform)
    }
}
