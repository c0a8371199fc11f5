//! The globals that the host provides: resources, `cbuffer`s, `$Globals`, push constants and shader
//! records.

use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{
    Annotations, AttributeKind, Global, GlobalId, GlobalKind, ObjectKind, StructId, Subjects, Type,
    TypeId,
};
use hlslc_source::{Span, Symbol};

use super::attribute::Written;
use super::global::Declared;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::Entity;
use crate::ty::Qualified;

/// What only a texture, a sampler or a structured buffer can have.
const RESOURCE_ATTRIBUTES: [AttributeKind; 4] = [
    AttributeKind::CombinedImageSampler,
    AttributeKind::CounterBinding,
    AttributeKind::ImageFormat,
    AttributeKind::InputAttachmentIndex,
];

impl<'a> Checker<'a, '_> {
    /// Push constants or a shader record.
    pub(super) fn pushed_block(&mut self, mut declared: Declared<'a>) -> Checked<Entity> {
        let kind = self.block_kind(&declared.annotations)?;
        let span = declared.declarator.name.span();
        self.ignore_initializer(&mut declared, "the host gives the value")?;
        match self.types.get(declared.ty) {
            Type::Object(object) if object.kind == ObjectKind::ConstantBuffer => {
                Ok(Entity::Global(self.add_declared(declared, kind)))
            }
            Type::Struct(_) => {
                self.require_buffer_data(declared.ty, span, "a push constant or shader record")?;
                self.require_sized(declared.ty, span, "be a push constant or shader record")?;
                if kind == GlobalKind::ShaderRecord {
                    self.extension(span, "a plain struct as a shader record");
                }
                declared.ty = self.types.object(ObjectKind::ConstantBuffer, declared.ty);
                Ok(Entity::Contents(self.add_declared(declared, kind)))
            }
            _ => {
                let attribute = declared
                    .annotations
                    .attributes
                    .first()
                    .map_or(span, |attribute| attribute.span);
                let message =
                    "push constants and shader records must be a struct or a `ConstantBuffer`";
                self.error(&codes::ATTRIBUTE_SUBJECT, attribute, message)
            }
        }
    }

    fn block_kind(&mut self, annotations: &Annotations) -> Checked<GlobalKind> {
        use AttributeKind::*;
        let Some(attribute) = [PushConstant, ShaderRecordExt, ShaderRecordNv]
            .into_iter()
            .find_map(|kind| annotations.get(kind))
        else {
            return Ok(GlobalKind::Block);
        };
        if annotations.has(Binding) {
            let message = format!(
                "`{}` takes no descriptor, so it cannot have `vk::binding`",
                attribute.kind.name()
            );
            return self.error(&codes::INVALID_GLOBAL, attribute.span, message);
        }
        Ok(if attribute.kind == PushConstant {
            GlobalKind::PushConstant
        } else {
            GlobalKind::ShaderRecord
        })
    }

    /// A resource, or a member of `buffer` or of `$Globals`.
    pub(super) fn uniform(
        &mut self,
        mut declared: Declared<'a>,
        buffer: Option<GlobalId>,
    ) -> Checked<Entity> {
        let name = declared.declarator.name.name;
        let is_opaque = |ty: Type| match ty {
            Type::Spirv(id) => self.types[id].layout.is_none(),
            _ => matches!(ty, Type::Object(object) if object.kind.is_resource()),
        };
        let is_data =
            |ty| !is_opaque(ty) && !matches!(ty, Type::Array(..) | Type::Struct(_) | Type::Error);
        // As in DXC, an empty struct is one of resources, and so takes no room in `$Globals`.
        let is_empty = || {
            buffer.is_none()
                && !self.types.is_unsized(declared.ty)
                && !self.types.contains(declared.ty, &is_data)
        };
        if declared.ty.numeric().is_none()
            && (self.types.contains(declared.ty, &is_opaque) || is_empty())
        {
            if self.types.contains(declared.ty, &is_data) {
                return self.error(
                    &codes::INVALID_GLOBAL,
                    name.span,
                    "a global struct cannot hold both resources and data",
                );
            }
            self.ignore_initializer(&mut declared, "the host binds this resource")?;
            return Ok(Entity::Global(self.add_declared(declared, GlobalKind::Bound)));
        }
        self.refuse_attributes(&declared.annotations, &RESOURCE_ATTRIBUTES)?;
        self.require_buffer_data(declared.ty, name.span, "a global that is not `static`")?;
        self.ignore_initializer(
            &mut declared,
            "a global that is not `static` gets its value from the host",
        )?;
        self.require_sized(declared.ty, name.span, "lie in a constant buffer")?;
        if let (None, Some(binding)) = (buffer, declared.annotations.get(AttributeKind::Binding)) {
            let message = format!(
                "`{}` lies in `$Globals`, so it cannot have `vk::binding`",
                self.name(name.symbol)
            );
            return self.error(&codes::INVALID_GLOBAL, binding.span, message);
        }
        if buffer.is_some() {
            // `register(c#)` places only the members of `$Globals`.
            declared.annotations.register = None;
        }
        let buffer = buffer.unwrap_or_else(|| self.loose_uniforms(name.span));
        let field = self.add_field(
            self.block_struct(buffer),
            declared.declarator,
            declared.ty,
            declared.annotations,
        )?;
        Ok(Entity::Uniform(buffer, field))
    }

    fn refuse_attributes(
        &mut self,
        annotations: &Annotations,
        kinds: &[AttributeKind],
    ) -> Checked<()> {
        let Some(attribute) = annotations.attributes.iter().find(|it| kinds.contains(&it.kind))
        else {
            return Ok(());
        };
        let message = format!("the attribute `{}` does not apply here", attribute.kind.name());
        self.error(&codes::ATTRIBUTE_SUBJECT, attribute.span, message)
    }

    fn loose_uniforms(&mut self, span: Span) -> GlobalId {
        self.loose_uniforms.unwrap_or_else(|| {
            let name = self.context.symbols.intern("$Globals");
            let (object, kind) = (ObjectKind::ConstantBuffer, GlobalKind::LooseUniforms);
            let global = self.add_block(name, span, object, kind, Annotations::default());
            *self.loose_uniforms.insert(global)
        })
    }

    fn add_block(
        &mut self,
        name: Symbol,
        span: Span,
        object: ObjectKind,
        kind: GlobalKind,
        annotations: Annotations,
    ) -> GlobalId {
        let (id, members) = self.add_struct(self.name(name).to_owned(), span, self.frame.scope);
        self.types[id].is_complete = true;
        let ty = self.types.object(object, members);
        self.program.globals.push(Global { annotations, ..Global::new(name, ty, span, kind) })
    }

    pub fn block_struct(&self, buffer: GlobalId) -> StructId {
        match self.types.contents(self.program[buffer].ty).map(|members| self.types.get(members)) {
            Some(Type::Struct(id)) => id,
            _ => unreachable!("a block is a buffer of a struct"),
        }
    }

    pub(super) fn declare_buffer(&mut self, buffer: &'a ast::Buffer<'a>) -> Checked<()> {
        let Ident { symbol: name, span } = buffer.name;
        let written = Written {
            modifiers: ast::Modifiers::empty(),
            attrs: [buffer.attrs, &[]],
            annotations: buffer.annotations,
            span,
        };
        let annotations = self
            .annotations(written, Qualified::plain(TypeId::VOID), Subjects::GLOBAL)
            .unwrap_or_default();
        let _ = self.refuse_attributes(
            &annotations,
            &[AttributeKind::ConstantId, AttributeKind::CombinedImageSampler],
        );
        let kind = self.block_kind(&annotations).unwrap_or(GlobalKind::Block);
        let object =
            if buffer.is_tbuffer { ObjectKind::TextureBuffer } else { ObjectKind::ConstantBuffer };
        let global = self.add_block(name, span, object, kind, annotations);
        self.declare_all(buffer.members, Some(global));
        self.warn_of_mixed_offsets(self.block_struct(global), span);
        if kind == GlobalKind::PushConstant {
            self.extension(span, "a `cbuffer` of push constants");
        }
        if let Some(last) = self.program.globals.keys().next_back().filter(|&last| last != global) {
            self.program.block_ends.push((global, last));
        }
        Ok(())
    }
}
