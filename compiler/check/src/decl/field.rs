//! The fields of structs and buffers.

use hlslc_ast::{self as ast, Modifiers};
use hlslc_hir::{
    Annotations, AttributeKind, BitField, Field, Number, Scalar, StructId, Subjects, Type, TypeId,
};
use hlslc_options::HlslVersion;
use hlslc_parser::codes::EFFECT_SYNTAX;

use super::attribute::Written;
use crate::checker::Checker;
use crate::report::{Checked, Reported};
use crate::scope::{Entity, FieldRef};
use crate::{codes, limits};

impl<'a> Checker<'a, '_> {
    /// Variables that are declared in a struct.
    pub(super) fn declare_members(
        &mut self,
        id: StructId,
        variables: &'a ast::Variables<'a>,
    ) -> Checked<()> {
        if variables.ty.modifiers.contains(Modifiers::STATIC) {
            // A static member that fails takes nothing from the struct's layout.
            let _ = self.declare_globals(variables, None);
            return Ok(());
        }
        self.each_declarator(variables, |checker, declarator, qualified, _| {
            if checker.classes[id].is_interface() {
                let span = declarator.name.span();
                return checker.error(
                    &codes::MISPLACED_DECLARATION,
                    span,
                    "an interface cannot have fields",
                );
            }
            if let Some(init) = declarator.init {
                let message = "a field cannot have an initializer";
                if !declarator.has_bare_braces {
                    return checker.error(&codes::NOT_SUPPORTED, init.span, message);
                }
                checker.warn(
                    &EFFECT_SYNTAX,
                    init.span,
                    format!("these braces are ignored: {message}"),
                );
            }
            let annotations = checker.annotations(
                Written::declarator(variables, declarator),
                qualified,
                Subjects::FIELD,
            )?;
            checker.warn_of_coherent_field(qualified.ty, annotations.modifiers, variables.ty.span);
            let field = checker.add_field(id, declarator, qualified.ty, annotations)?;
            checker.declare(declarator.name.name, Entity::Field(id, field))
        })
    }

    pub(super) fn add_field(
        &mut self,
        id: StructId,
        declarator: &ast::Declarator<'a>,
        ty: TypeId,
        annotations: Annotations,
    ) -> Checked<FieldRef> {
        let ast::Ident { symbol: name, span } = declarator.name.name;
        self.require_storable(ty, span)?;
        if ty == TypeId::STRING {
            return self.error(&codes::INVALID_TYPE, span, "a field cannot be a string");
        }
        if let Some(last) =
            self.types[id].fields.last().filter(|last| self.types.is_unsized(last.ty))
        {
            let span = last.span;
            return self.error(
                &codes::UNSIZED_COPY,
                span,
                "only the last field of a struct can be an unsized array",
            );
        }
        match self.types.get(ty) {
            Type::Array(_, None) => self.extension(span, "an unsized array in a struct"),
            _ if let Some(attribute) = annotations.get(AttributeKind::CountedBy) => {
                let message = "only an unsized array can have `vk::counted_by`";
                return self.error(&codes::ATTRIBUTE_SUBJECT, attribute.span, message);
            }
            _ => self.require_sized(ty, span, "be a field")?,
        }
        let field = Field { name, ty, span, annotations, bit_fields: Vec::new() };
        match declarator.bit_width {
            Some(width) => self.add_bit_field(id, field, width),
            None => Ok(FieldRef { index: self.push_field(id, field)?, bit_field: None }),
        }
    }

    /// The index of the field that the argument of `vk::counted_by` names.
    pub(super) fn counting_field(&mut self, argument: &ast::Expr<'a>) -> Checked<Number> {
        if let ast::ExprKind::Name(path) = argument.kind
            && let Entity::Field(id, FieldRef { index, bit_field: None }) =
                self.resolve_path(&path)?
            && self.classes[id].scope == self.frame.scope
            && self.types[id].fields[index as usize].ty.as_scalar().is_some_and(Scalar::is_integer)
        {
            return Ok(Number::uint(index));
        }
        let message = "`vk::counted_by` needs an integer field of this struct that is no bit-field";
        self.error(&codes::ATTRIBUTE_ARGUMENTS, argument.span, message)
    }

    pub(super) fn push_field(&mut self, id: StructId, field: Field) -> Checked<u32> {
        let depth = self.nest_type(field.ty, field.span)?;
        self.count_field(id, &field)?;
        let leaves = self.leaf_count(field.ty);
        let class = &mut self.classes[id];
        (class.depth, class.leaf_count) =
            (class.depth.max(depth), class.leaf_count.saturating_add(leaves));
        self.types[id].fields.push(field);
        Ok(self.types[id].fields.len() as u32 - 1)
    }

    fn count_field(&mut self, id: StructId, field: &Field) -> Checked<()> {
        let inner = match self.types.get(self.types.innermost(field.ty)) {
            Type::Struct(inner) => self.classes[inner].nested_fields,
            _ => 0,
        };
        let before = self.classes[id].nested_fields;
        self.classes[id].nested_fields = (before + 1 + inner).min(limits::NESTED_FIELDS + 1);
        if self.classes[id].nested_fields <= limits::NESTED_FIELDS {
            return Ok(());
        }
        if before.max(inner) > limits::NESTED_FIELDS {
            return Err(Reported);
        }
        let unit = "fields, counting those of the structs in it";
        self.too_large(field.span, "this struct", limits::NESTED_FIELDS.into(), unit)
    }

    pub(super) fn refuse_bit_width(&mut self, declarator: &ast::Declarator) -> Checked<()> {
        declarator.bit_width.map_or(Ok(()), |width| {
            self.error(&codes::BIT_FIELD, width.span, "only a field can have a width")
        })
    }

    /// As in DXC, a bit-field joins the one before it only if their integers are of one type, and
    /// one of zero width ends nothing.
    fn add_bit_field(
        &mut self,
        id: StructId,
        field: Field,
        written: &ast::Expr<'a>,
    ) -> Checked<FieldRef> {
        self.require_version(HlslVersion::V2021, field.span, "bit-fields")?;
        if field.annotations.semantic.is_some() || field.annotations.pack_offset.is_some() {
            let message = "a bit-field cannot have a semantic or a `packoffset`";
            return self.error(&codes::BIT_FIELD, field.span, message);
        }
        self.refuse_decorations(&field.annotations.attributes, "a bit-field")?;
        let storage = match self.types.value_type(field.ty).as_scalar() {
            Some(scalar)
                if scalar.is_integer()
                    && field.ty.shape().is_none_or(|_| field.ty.as_scalar().is_some()) =>
            {
                scalar
            }
            _ if field.ty == TypeId::BOOL => Scalar::U32,
            _ => {
                let message = format!(
                    "a bit-field needs an integer type, not `{}`",
                    self.types.name(field.ty)
                );
                return self.error(&codes::BIT_FIELD, field.span, message);
            }
        };
        let width = self.constant_integer(written, "a bit-field's width")?;
        let least = i128::from(field.name != self.unnamed);
        if !(least..=storage.bits().into()).contains(&width) {
            let message =
                format!("this bit-field can have {least} to {} bits, not {width}", storage.bits());
            return self.error(&codes::BIT_FIELD, written.span, message);
        }
        let mut bits = BitField { name: field.name, ty: field.ty, offset: 0, width: width as u8 };
        let ty = TypeId::scalar(storage);
        let fields = &mut self.types[id].fields;
        let index = fields.len().saturating_sub(1) as u32;
        if let Some(last) = fields.last_mut().filter(|last| last.ty == ty)
            && let Some(end) = last.bit_fields.last().map(|before| before.offset + before.width)
            && u32::from(end) + u32::from(bits.width) <= storage.bits()
        {
            bits.offset = end;
            last.bit_fields.push(bits);
            let bit_field = Some(last.bit_fields.len() as u32 - 1);
            self.classes[id].leaf_count += 1;
            return Ok(FieldRef { index, bit_field });
        }
        let index = self.push_field(id, Field { ty, bit_fields: vec![bits], ..field })?;
        Ok(FieldRef { index, bit_field: Some(0) })
    }
}
