//! The types of images, samplers and acceleration structures.

use hlslc_hir::{Access, Dimension, Numeric, Object, ObjectKind, Scalar, Texture, TypeId};
use rspirv::dr::Operand;
use spirv::{Capability, Dim, ImageFormat, Op};

use crate::globals::Globals;
use crate::writer::{Id, literals};

#[derive(Clone, Copy)]
pub(crate) struct ImageType {
    /// The `OpTypeImage`, also for a texture that brings its sampler.
    pub id: Id,
    pub texture: Texture,
    /// The type of a texel's components in SPIR-V.
    pub component: Scalar,
    pub format: ImageFormat,
}

impl ImageType {
    /// Whether it is read and written without a sampler's help.
    pub fn is_storage(self) -> bool {
        self.texture.access != Access::Read
    }

    /// How many components its texels may have.
    pub fn channels(self) -> u8 {
        use ImageFormat::*;
        match self.format {
            _ if self.component.bits() == 64 => 1,
            R32f | R16f | R16 | R8 | R16Snorm | R8Snorm | R32i | R16i | R8i | R32ui | R16ui
            | R8ui => 1,
            Rg32f | Rg16f | Rg16 | Rg8 | Rg16Snorm | Rg8Snorm | Rg32i | Rg16i | Rg8i | Rg32ui
            | Rg16ui | Rg8ui => 2,
            R11fG11fB10f => 3,
            _ => 4,
        }
    }
}

impl Globals<'_> {
    /// The type of a descriptor that is loaded before use, which a buffer's is not.
    pub fn opaque_type(&mut self, object: Object, format: Option<ImageFormat>) -> Option<Id> {
        Some(match object.kind {
            ObjectKind::Texture(texture) => {
                let image = self.image_type(texture, object.element, format).id;
                if texture.combined { self.sampled_image_type(image) } else { image }
            }
            ObjectKind::Sampler | ObjectKind::ComparisonSampler => {
                self.simple_type(Op::TypeSampler, [])
            }
            ObjectKind::AccelerationStructure => {
                self.simple_type(Op::TypeAccelerationStructureKHR, [])
            }
            _ => return None,
        })
    }

    pub fn sampled_image_type(&mut self, image: Id) -> Id {
        self.simple_type(Op::TypeSampledImage, [Operand::IdRef(image)])
    }

    pub fn image_type(
        &mut self,
        texture: Texture,
        element: TypeId,
        format: Option<ImageFormat>,
    ) -> ImageType {
        let is_storage = texture.access != Access::Read;
        let has_format = is_storage || texture.dimension == Dimension::Buffer;
        let format = format.unwrap_or(match has_format && !self.options.unknown_image_format {
            true => implied_format(element),
            false => ImageFormat::Unknown,
        });
        let component = self.types.texel_scalar(element);
        let dim = self.dimension(texture, is_storage);
        if component.bits() == 64 {
            self.require(Capability::Int64ImageEXT);
        }
        let depth = if texture.combined { 0 } else { 2 };
        let sampled = if is_storage || dim == Dim::DimSubpassData { 2 } else { 1 };
        let traits = [depth, texture.arrayed.into(), texture.multisampled.into(), sampled];
        let head = [Operand::IdRef(self.value_type(TypeId::scalar(component))), Operand::Dim(dim)];
        let operands =
            head.into_iter().chain(literals(&traits)).chain([Operand::ImageFormat(format)]);
        ImageType { id: self.simple_type(Op::TypeImage, operands), texture, component, format }
    }

    fn dimension(&mut self, texture: Texture, is_storage: bool) -> Dim {
        use Capability::*;
        let (dim, needs) = match texture.dimension {
            Dimension::D1 => (Dim::Dim1D, Some([Sampled1D, Image1D])),
            Dimension::D2 => (Dim::Dim2D, None),
            Dimension::D3 => (Dim::Dim3D, None),
            Dimension::Cube => {
                (Dim::DimCube, texture.arrayed.then_some([SampledCubeArray, ImageCubeArray]))
            }
            Dimension::Buffer => (Dim::DimBuffer, Some([SampledBuffer, ImageBuffer])),
            Dimension::Subpass => (Dim::DimSubpassData, Some([InputAttachment; 2])),
        };
        if let Some([if_sampled, if_storage]) = needs {
            self.require(if is_storage { if_storage } else { if_sampled });
        }
        if is_storage && texture.multisampled {
            self.require(StorageImageMultisample);
            if texture.arrayed {
                self.require(ImageMSArray);
            }
        }
        dim
    }
}

/// The format that DXC gives to an image of `element`s.
fn implied_format(element: TypeId) -> ImageFormat {
    use ImageFormat::*;
    let Some(Numeric { scalar, shape, .. }) = element.numeric() else { return Unknown };
    let [one, two, four] = match scalar {
        Scalar::I32 => [R32i, Rg32i, Rgba32i],
        Scalar::U32 => [R32ui, Rg32ui, Rgba32ui],
        Scalar::F32 => [R32f, Rg32f, Rgba32f],
        Scalar::Min12Int | Scalar::Min16Int => [R16i, Rg16i, Rgba16i],
        Scalar::Min16Uint => [R16ui, Rg16ui, Rgba16ui],
        Scalar::WideHalf | Scalar::Min10Float | Scalar::Min16Float => [R16f, Rg16f, Rgba16f],
        Scalar::I64 => [R64i, Unknown, Unknown],
        Scalar::U64 => [R64ui, Unknown, Unknown],
        _ => return Unknown,
    };
    match shape.count() {
        1 => one,
        2 => two,
        4 => four,
        _ => Unknown,
    }
}
