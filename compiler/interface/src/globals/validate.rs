//! What a global's attributes and type must satisfy.

use hlslc_hir::{
    Access, AttributeKind, Dimension, Global, GlobalId, GlobalKind, ObjectKind, Register, Scalar,
    Shape, Texture, Type, Types,
};
use hlslc_ir::Module;
use hlslc_source::{Diagnostic, Diagnostics};

use super::image_format::declared_format;
use super::{holds, inline_built_in};
use crate::{Fallible, Interface, codes, error, reported};

impl Interface<'_> {
    pub(super) fn validate(&self, module: &Module, id: GlobalId, diagnostics: &mut Diagnostics) {
        let (types, global) = (&module.types, &self.program[id]);
        let has_subjects = reported(check_subjects(types, global), diagnostics).is_some();
        reported(check_register(types, global), diagnostics);
        if has_subjects && global.kind == GlobalKind::Bound {
            reported(declared_format(types, global), diagnostics);
        }
        let earlier = self.program.globals.values().take(id.as_u32() as usize);
        let by_kind = match global.kind {
            GlobalKind::PushConstant => check_push_constant(global, earlier),
            GlobalKind::Inline => check_built_in(global, earlier),
            GlobalKind::Bound => self.check_resource(types, global),
            _ => Ok(()),
        };
        reported(by_kind, diagnostics);
    }

    fn check_resource(&self, types: &Types, global: &Global) -> Fallible {
        let refuse = |message: &str| error(&codes::GLOBAL_TYPE, global.span, message);
        let Some(object) = types.as_object(types.innermost(global.ty)) else {
            if types.contains(global.ty, &|ty| is_unsized_array_of_structs(types, ty)) {
                return refuse(
                    "an array of structs of resources needs a length, since each member takes a binding",
                );
            }
            return Ok(());
        };

        let ObjectKind::Texture(texture) = object.kind else { return Ok(()) };
        let texel = types.value_type(object.element);
        if texture.dimension == Dimension::Subpass {
            if !matches!(texel.shape(), Some(Shape::Scalar | Shape::Vector(_))) {
                return refuse("the texel of a subpass input must be a scalar or a vector");
            }
        } else if texel.component().map(Scalar::stored) == Some(Scalar::F16)
            && self.options.target_env.is_vulkan()
        {
            return refuse("Vulkan has no textures of 16-bit floats; declare the texel as `float`");
        }
        Ok(())
    }
}

fn is_unsized_array_of_structs(types: &Types, ty: Type) -> bool {
    let Type::Array(element, None) = ty else { return false };
    types.as_struct(types.innermost(element)).is_some()
}

/// Refuses a register of the wrong class. Like DXC, it lets textures and samplers trade theirs.
fn check_register(types: &Types, global: &Global) -> Fallible {
    let Some(Register { slot: Some((letter, _)), span, .. }) = global.annotations.register else {
        return Ok(());
    };
    let object = types.as_object(types.innermost(global.ty));
    let Some(object) =
        object.filter(|_| matches!(global.kind, GlobalKind::Bound | GlobalKind::Block))
    else {
        return Ok(());
    };
    let letters = match object.kind {
        ObjectKind::Texture(texture)
            if texture.combined || texture.dimension == Dimension::Subpass =>
        {
            return Ok(());
        }
        ObjectKind::AccelerationStructure => return Ok(()),
        ObjectKind::ConstantBuffer => "b",
        kind if kind.is_writable() => "u",
        kind if kind.is_sampler() => "st",
        ObjectKind::Texture(texture) if texture.dimension != Dimension::Buffer => "ts",
        _ => "t",
    };
    if letters.contains(letter) {
        return Ok(());
    }
    let message = format!("this resource needs a `{}` register, not `{letter}`", &letters[..1]);
    error(&codes::GLOBAL_TYPE, span, message)
}

/// Refuses the attributes that only one kind of resource can have, on any other.
fn check_subjects(types: &Types, global: &Global) -> Fallible {
    let kind = types.as_object(types.innermost(global.ty)).map(|object| object.kind);
    let texture = kind.and_then(ObjectKind::texture);
    let is_subpass = texture.is_some_and(|it| it.dimension == Dimension::Subpass);
    let is_constant = kind == Some(ObjectKind::ConstantBuffer);
    let has_format = |it: Texture| it.access != Access::Read || it.dimension == Dimension::Buffer;
    let is_sampled = texture.is_some_and(|it| !has_format(it) && !is_subpass);
    let subjects = [
        (
            AttributeKind::ImageFormat,
            texture.is_some_and(has_format),
            "a writable texture or a typed buffer",
        ),
        (
            AttributeKind::CombinedImageSampler,
            is_sampled || kind.is_some_and(ObjectKind::is_sampler),
            "a read-only texture or a sampler",
        ),
        (AttributeKind::InputAttachmentIndex, is_subpass, "a subpass input"),
        (
            AttributeKind::CounterBinding,
            holds(types, global.ty, ObjectKind::has_counter),
            "a buffer with a counter",
        ),
        (AttributeKind::ShaderRecordExt, is_constant, "a constant buffer"),
        (AttributeKind::ShaderRecordNv, is_constant, "a constant buffer"),
    ];
    for (attribute, suits, subject) in subjects {
        if let Some(attribute) = global.annotations.get(attribute).filter(|_| !suits) {
            let message = format!("only {subject} can have `{}`", attribute.kind.name());
            return error(&codes::GLOBAL_TYPE, attribute.span, message);
        }
    }
    if global.kind != GlobalKind::Bound
        && global.annotations.has(AttributeKind::InputAttachmentIndex)
    {
        return error(&codes::GLOBAL_TYPE, global.span, "an input attachment cannot be `static`");
    }
    Ok(())
}

fn check_push_constant<'g>(
    global: &Global,
    mut earlier: impl Iterator<Item = &'g Global>,
) -> Fallible {
    let Some(first) = earlier.find(|other| other.kind == GlobalKind::PushConstant) else {
        return Ok(());
    };
    let span =
        global.annotations.get(AttributeKind::PushConstant).map_or(global.span, |it| it.span);
    let message = "a module can have only one block of push constants";
    Err(Diagnostic::new(&codes::CONFLICTING_ATTRIBUTES, span, message)
        .label(first.span, "the first"))
}

fn check_built_in<'g>(global: &Global, mut earlier: impl Iterator<Item = &'g Global>) -> Fallible {
    let Some((built_in, class)) = inline_built_in(global) else { return Ok(()) };
    let is_opposite = |other: &&Global| {
        inline_built_in(other).is_some_and(|other| other.0 == built_in && other.1 != class)
    };
    let Some(first) = earlier.find(is_opposite) else { return Ok(()) };
    let attribute = |kind| global.annotations.get(kind);
    let attribute =
        attribute(AttributeKind::ExtBuiltInInput).or(attribute(AttributeKind::ExtBuiltInOutput));
    let span = attribute.map_or(global.span, |attribute| attribute.span);
    let message = format!("built-in {built_in} cannot be both an input and an output");
    let diagnostic = Diagnostic::new(&codes::CONFLICTING_ATTRIBUTES, span, message);
    Err(diagnostic.label(first.span, "its first declaration"))
}
