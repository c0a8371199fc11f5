//! `base.name`.

use hlslc_ast::{self as ast, Path};
use hlslc_hir::{ExprId, ExprKind, Number, StructId, Type};
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, FieldRef, Role, ScopeId};

impl<'a> Checker<'a, '_> {
    /// The `base` of `base.name`. It fails if the parser has found no name.
    pub fn object_of(&mut self, base: &ast::Expr<'a>, name: &Path<'a>) -> Checked<ExprId> {
        let object = self
            .expr(base)
            .inspect_err(|_| self.index_arguments(name.args().unwrap_or_default()))?;
        self.index_access(object, name.name);
        if name.name.symbol == self.unnamed { self.follow_on_error() } else { Ok(object) }
    }

    pub fn member(&mut self, base: ExprId, name: &Path<'a>, span: Span) -> Checked<ExprId> {
        if let Some(numeric) = self.arithmetic(self.type_of(base)) {
            let base = match self.type_of(base) == numeric.id() {
                true => base,
                false => self.convert_arithmetic(base, numeric.id(), self.span_of(base)),
            };
            return self.swizzle(base, numeric.shape, name.name, span);
        }
        let length = match self.types.get(self.type_of(base)) {
            Type::Object(patch) if patch.kind.is_patch() => Some(patch.count),
            Type::Array(_, length) if self.version() == HlslVersion::V2016 => length,
            _ => None,
        };
        if let Some(length) = length.filter(|_| self.name(name.name.symbol) == "Length") {
            if self.types.as_object(self.type_of(base)).is_none() {
                self.warn(
                    &codes::DEPRECATED,
                    name.name.span,
                    "the `Length` of an array is deprecated",
                );
            }
            return Ok(self.add_number(Number::uint(length), span));
        }
        let (object, member) = self.find_member(base, name)?;
        self.member_value(object, member, name, span)
    }

    /// What `name` is in `base`, and the object that has it: for a constant buffer, its contents.
    pub fn find_member(&mut self, mut base: ExprId, name: &Path<'a>) -> Checked<(ExprId, Entity)> {
        let span = name.name.span;
        base = self.materialize(base)?;
        if self.types.as_object(self.type_of(base)).is_some_and(|object| object.kind.is_block()) {
            base = self.contents(base, self.span_of(base));
        }
        let ty = self.type_of(base);
        self.require_complete(ty, span)?;
        let Some(scope) = self.member_scope(ty, span)? else {
            let message = format!(
                "`{}` has no member named `{}`",
                self.types.name(ty),
                self.name(name.name.symbol)
            );
            let diagnostic = Diagnostic::new(&codes::UNKNOWN_MEMBER, span, message);
            return self.report(match self.types.get(ty) {
                Type::Pointer(_) => diagnostic.note("`->` or `.Get()` reaches the pointee"),
                _ => diagnostic,
            });
        };
        let member = match name.is_qualified() {
            true => Some(self.qualified_member(scope, name)?),
            false => self
                .lookup_in(scope, name.name.symbol)
                .inspect(|&member| self.index_use(name.name, Some(scope), member)),
        };
        match member {
            Some(Entity::Error) => self.follow_on_error(),
            Some(member) => Ok((base, member)),
            None => self.unknown_name(name.name, Role::Any, scope, Some(&self.types.name(ty))),
        }
    }

    /// The qualifier of `object.Base::name` is looked up in the object's class, and then here.
    fn qualified_member(&mut self, class: ScopeId, name: &Path<'a>) -> Checked<Entity> {
        self.in_block(Span::NONE, |checker| {
            checker.scopes.import(checker.frame.scope, class);
            checker.resolve_name(name)
        })
    }

    pub fn member_value(
        &mut self,
        object: ExprId,
        member: Entity,
        name: &Path<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let Entity::Field(owner, field) = member else {
            let value = self.entity_value(member, name)?;
            let effects =
                if self.program.may_have_effects(object) { vec![object] } else { Vec::new() };
            return Ok(self.after_effects(effects, value));
        };
        self.warn_if_deprecated(name.name.symbol, name.name.span, |checker| {
            Some(&checker.types[owner].fields[field.index as usize].annotations)
        });
        let object = self.part_of(object, owner, span)?;
        let field = self.field_of(object, owner, field, span);
        self.index_field(name.name.span, field);
        Ok(field)
    }

    /// `object` itself, or the base or anonymous struct in it that is `part`.
    fn part_of(&mut self, object: ExprId, part: StructId, span: Span) -> Checked<ExprId> {
        let Some((holder, index)) = self.classes[part].holder else {
            return self.upcast(object, self.types.intern(Type::Struct(part)), span);
        };
        let holder = self.part_of(object, holder, span)?;
        Ok(self.member_at(holder, index, span))
    }

    pub(super) fn field_of(
        &mut self,
        object: ExprId,
        owner: StructId,
        field: FieldRef,
        span: Span,
    ) -> ExprId {
        let storage = self.member_at(object, field.index, span);
        let Some(index) = field.bit_field else { return storage };
        let bits = self.types[owner].fields[field.index as usize].bit_fields[index as usize];
        self.add(
            ExprKind::BitField { storage, offset: bits.offset, width: bits.width },
            bits.ty,
            span,
        )
    }

    /// A member that `base` is known to have.
    pub fn member_at(&mut self, base: ExprId, index: u32, span: Span) -> ExprId {
        let ty = self.types.member_type(self.type_of(base), index);
        self.add(ExprKind::Member(base, index), ty, span)
    }
}
