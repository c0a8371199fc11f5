//! `[[vk::image_format]]`.

use hlslc_hir::Scalar::{self, F32, I32, I64, U32, U64};
use hlslc_hir::{AttributeKind, Global, Types};
use spirv::ImageFormat;

use crate::{Fallible, codes, error};

/// Each format's name, and the scalar that Vulkan wants its texels to be read as.
const FORMATS: [(&str, ImageFormat, Scalar); 41] = [
    ("rgba32f", ImageFormat::Rgba32f, F32),
    ("rgba16f", ImageFormat::Rgba16f, F32),
    ("r32f", ImageFormat::R32f, F32),
    ("rgba8", ImageFormat::Rgba8, F32),
    ("rgba8snorm", ImageFormat::Rgba8Snorm, F32),
    ("rg32f", ImageFormat::Rg32f, F32),
    ("rg16f", ImageFormat::Rg16f, F32),
    ("r11g11b10f", ImageFormat::R11fG11fB10f, F32),
    ("r16f", ImageFormat::R16f, F32),
    ("rgba16", ImageFormat::Rgba16, F32),
    ("rgb10a2", ImageFormat::Rgb10A2, F32),
    ("rg16", ImageFormat::Rg16, F32),
    ("rg8", ImageFormat::Rg8, F32),
    ("r16", ImageFormat::R16, F32),
    ("r8", ImageFormat::R8, F32),
    ("rgba16snorm", ImageFormat::Rgba16Snorm, F32),
    ("rg16snorm", ImageFormat::Rg16Snorm, F32),
    ("rg8snorm", ImageFormat::Rg8Snorm, F32),
    ("r16snorm", ImageFormat::R16Snorm, F32),
    ("r8snorm", ImageFormat::R8Snorm, F32),
    ("rgba32i", ImageFormat::Rgba32i, I32),
    ("rgba16i", ImageFormat::Rgba16i, I32),
    ("rgba8i", ImageFormat::Rgba8i, I32),
    ("rg32i", ImageFormat::Rg32i, I32),
    ("rg16i", ImageFormat::Rg16i, I32),
    ("rg8i", ImageFormat::Rg8i, I32),
    ("r32i", ImageFormat::R32i, I32),
    ("r16i", ImageFormat::R16i, I32),
    ("r8i", ImageFormat::R8i, I32),
    ("rgba32ui", ImageFormat::Rgba32ui, U32),
    ("rgba16ui", ImageFormat::Rgba16ui, U32),
    ("rgba8ui", ImageFormat::Rgba8ui, U32),
    ("rg32ui", ImageFormat::Rg32ui, U32),
    ("rg16ui", ImageFormat::Rg16ui, U32),
    ("rg8ui", ImageFormat::Rg8ui, U32),
    ("r32ui", ImageFormat::R32ui, U32),
    ("r16ui", ImageFormat::R16ui, U32),
    ("r8ui", ImageFormat::R8ui, U32),
    ("rgb10a2ui", ImageFormat::Rgb10a2ui, U32),
    ("r64i", ImageFormat::R64i, I64),
    ("r64ui", ImageFormat::R64ui, U64),
];

/// The format that a resource's attribute gives it, if it has one.
pub(super) fn declared_format(types: &Types, global: &Global) -> Fallible<Option<ImageFormat>> {
    let Some(attribute) = global.annotations.get(AttributeKind::ImageFormat) else {
        return Ok(None);
    };
    let object = types.as_object(types.innermost(global.ty)).expect("its subject has been checked");
    let name = attribute.text(0).unwrap_or_default();
    if name == "unknown" {
        return Ok(Some(ImageFormat::Unknown));
    }
    let Some(&(_, format, scalar)) = FORMATS.iter().find(|format| format.0 == name) else {
        return error(
            &codes::ATTRIBUTE_VALUE,
            attribute.span,
            format!("unknown image format `{name}`"),
        );
    };
    if types.value_type(object.element).component() != Some(scalar) {
        let (wanted, found) = (scalar.name(), types.name(object.element));
        let message =
            format!("the texels of format `{name}` are made of `{wanted}`, not `{found}`");
        return error(&codes::IMAGE_FORMAT, global.span, message);
    }
    Ok(Some(format))
}
