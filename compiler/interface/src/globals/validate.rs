//! What a global's attributes and type must satisfy.

use hlslc_hir::{
    AttributeKind, Dimension, Global, GlobalId, GlobalKind, ObjectKind, Scalar, Shape, Type, Types,
};
use hlslc_ir::Module;
use hlslc_source::Diagnostic;

use super::inline_built_in;
use crate::{Fallible, Interface, codes, error};

/// Pairs of attributes that exclude each other. The error points at the first.
const CONFLICTS: [(AttributeKind, AttributeKind); 4] = [
    (AttributeKind::PushConstant, AttributeKind::Binding),
    (AttributeKind::ShaderRecordExt, AttributeKind::Binding),
    (AttributeKind::ShaderRecordNv, AttributeKind::Binding),
    (AttributeKind::ExtBuiltInOutput, AttributeKind::ExtBuiltInInput),
];

impl Interface<'_> {
    pub(super) fn validate(&self, module: &Module, id: GlobalId) -> Fallible {
        let global = &self.program[id];
        check_conflicts(global)?;
        let earlier = self.program.globals.values().take(id.as_u32() as usize);
        match global.kind {
            GlobalKind::PushConstant => check_push_constant(global, earlier),
            GlobalKind::Inline => check_built_in(global, earlier),
            GlobalKind::Bound => self.check_resource(&module.types, global),
            _ => Ok(()),
        }
    }

    fn check_resource(&self, types: &Types, global: &Global) -> Fallible {
        let refuse = |message: &str| error(&codes::GLOBAL_TYPE, global.span, message);
        let Some(object) = types.as_object(types.innermost(global.ty)) else {
            let is_buffer = |ty| matches!(ty, Type::Object(object) if is_buffer(object.kind));
            if types.contains(global.ty, &is_buffer) {
                return refuse("a global struct of resources cannot hold buffers");
            }
            return Ok(());
        };
        let is_nested =
            types.member(global.ty, 0).is_some_and(|inner| inner != types.innermost(inner));
        if object.kind.has_counter() && is_nested {
            return refuse("an array of buffers with counters can have only one dimension");
        }
        let ObjectKind::Texture(texture) = object.kind else { return Ok(()) };
        let texel = types.value_type(object.element);
        if texture.dimension == Dimension::Subpass {
            if !matches!(texel.shape(), Some(Shape::Scalar | Shape::Vector(_))) {
                return refuse("the texel of a subpass input must be a scalar or a vector");
            }
            if !global.annotations.has(AttributeKind::InputAttachmentIndex) {
                return refuse("a subpass input needs `[[vk::input_attachment_index]]`");
            }
        } else if texel.component() == Some(Scalar::F16) && self.options.target_env.is_vulkan() {
            return refuse("Vulkan has no textures of 16-bit floats; declare the texel as `float`");
        }
        Ok(())
    }
}

fn is_buffer(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    matches!(kind, StructuredBuffer(_) | AppendBuffer | ConsumeBuffer | ByteBuffer(_))
        || matches!(kind, ConstantBuffer | TextureBuffer)
}

fn check_conflicts(global: &Global) -> Fallible {
    for (kind, other) in CONFLICTS {
        if let Some(attribute) = global.annotations.get(kind)
            && global.annotations.has(other)
        {
            let message =
                format!("`{}` cannot be used together with `{}`", kind.name(), other.name());
            return error(&codes::CONFLICTING_ATTRIBUTES, attribute.span, message);
        }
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
