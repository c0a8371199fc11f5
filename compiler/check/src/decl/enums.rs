//! Enums.

use hlslc_ast as ast;
use hlslc_hir::{Enum, EnumId, Number, Scalar, Subjects, Type, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::ty::Qualified;

/// What the checker knows of an enum besides its type.
#[derive(Clone, Copy)]
pub struct EnumState {
    pub scope: ScopeId,
    /// Where it got its enumerators.
    definition: Option<Span>,
}

impl<'a> Checker<'a, '_> {
    pub fn declare_enum(&mut self, decl: &'a ast::Enum<'a>) -> Checked<TypeId> {
        self.require_version(HlslVersion::V2017, decl.span, "enums")?;
        let attributes = self.attributes(decl.attrs, Subjects::TYPE).unwrap_or_default();
        let _ = self.refuse_decorations(&attributes, "an enum");
        let (id, ty) = match self.earlier_enum(decl) {
            Some(id) => (id, self.types.intern(Type::Enum(id))),
            None => self.add_enum(decl)?,
        };
        if let Some(enumerators) = decl.enumerators {
            if let (Some(name), Some(earlier)) = (decl.name, self.enums[id].definition) {
                return self.redefinition(name, earlier);
            }
            self.enums[id].definition = Some(decl.span);
            self.declare_enumerators(id, ty, enumerators);
        }
        Ok(ty)
    }

    fn declare_enumerators(&mut self, id: EnumId, ty: TypeId, list: &[ast::Enumerator<'a>]) {
        let (outer, inner) = (self.frame.scope, self.enums[id].scope);
        let Enum { underlying, is_scoped, .. } = self.types[id];
        // Up to the closing brace enumerators are plain integers, so that scoped ones can be combined.
        let body = self.scopes.add(inner, ScopeKind::Block);
        let mut next = 0;
        for &ast::Enumerator { name, value } in list {
            let value = value.map_or(Ok(next), |value| {
                self.in_scope(body, |checker| {
                    checker.constant_integer(value, "an enumerator's value")
                })
            });
            next = value.unwrap_or(next) + 1;
            let constant = |ty: TypeId| {
                value.map_or(Entity::Poisoned, |value| {
                    Entity::Constant(Number::from_integer(underlying, value), ty)
                })
            };
            self.scopes.set(body, name, constant(TypeId::scalar(underlying)));
            if self.declare_in(inner, name, constant(ty)).is_ok() && !is_scoped {
                let _ = self.declare_in(outer, name, constant(ty));
            }
        }
    }

    fn earlier_enum(&self, decl: &ast::Enum) -> Option<EnumId> {
        let (Entity::Type(earlier), _) = self.scopes.get(self.frame.scope, decl.name?.symbol)?
        else {
            return None;
        };
        let Type::Enum(id) = self.types.get(earlier.ty) else { return None };
        Some(id)
    }

    fn add_enum(&mut self, decl: &ast::Enum<'a>) -> Checked<(EnumId, TypeId)> {
        let underlying = decl.underlying.and_then(|written| self.underlying_type(written).ok());
        let underlying = underlying.unwrap_or(Scalar::I32);
        let name = decl.name.map_or(String::new(), |name| self.name(name.symbol).to_owned());
        let (id, ty) = self.types.add_enum(Enum { name, underlying, is_scoped: decl.scoped });
        let scope = self.scopes.add(self.frame.scope, ScopeKind::Enum);
        self.enums.push(EnumState { scope, definition: None });
        if let Some(name) = decl.name {
            self.declare(name, Entity::Type(Qualified::plain(ty)))?;
        }
        Ok((id, ty))
    }

    fn underlying_type(&mut self, written: &ast::Type<'a>) -> Checked<Scalar> {
        match self.resolve_type(written)?.ty.as_scalar() {
            Some(scalar) if !scalar.is_float() => Ok(scalar),
            _ => self.error(&codes::INVALID_TYPE, written.span, "an enum needs an integer type"),
        }
    }
}
