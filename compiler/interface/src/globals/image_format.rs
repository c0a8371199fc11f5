//! `[[vk::image_format]]`.

use hlslc_hir::{AttributeKind, Global, Scalar, Types};
use spirv::ImageFormat;

use crate::{Fallible, codes, error};

/// HLSL spells a format as SPIR-V does, in lower case, with one exception.
fn format_named(name: &str) -> Option<ImageFormat> {
    (0..).map_while(ImageFormat::from_u32).find(|format| match format {
        ImageFormat::R11fG11fB10f => name == "r11g11b10f",
        _ => name == format!("{format:?}").to_lowercase(),
    })
}

/// The scalar that Vulkan wants the texels of a format to be read as.
fn texel_scalar(name: &str) -> Scalar {
    if !name.ends_with('i') {
        return Scalar::F32;
    }
    Scalar::integer(if name.starts_with("r64") { 64 } else { 32 }, !name.ends_with("ui"))
}

/// The format that a resource's attribute gives it, if it has one.
pub(super) fn declared_format(types: &Types, global: &Global) -> Fallible<Option<ImageFormat>> {
    let Some(attribute) = global.annotations.get(AttributeKind::ImageFormat) else {
        return Ok(None);
    };
    let object = types.as_object(types.innermost(global.ty)).expect("its subject has been checked");
    let name = attribute.text(0).unwrap_or_default();
    let Some(format) = format_named(name) else {
        let message = format!("unknown image format `{name}`");
        return error(&codes::ATTRIBUTE_VALUE, attribute.span, message);
    };
    let (scalar, texel) = (texel_scalar(name), types.value_type(object.element));
    if format != ImageFormat::Unknown && texel.component() != Some(scalar) {
        let (wanted, found) = (scalar.name(), types.name(object.element));
        let message =
            format!("the texels of format `{name}` are made of `{wanted}`, not `{found}`");
        return error(&codes::IMAGE_FORMAT, global.span, message);
    }
    Ok(Some(format))
}
