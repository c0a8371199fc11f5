//! Enums.

use hlslc_ast as ast;
use hlslc_hir::{Enum, EnumId, Number, Scalar, Type, TypeId};
use hlslc_options::HlslVersion;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeKind};
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    pub fn declare_enum(&mut self, decl: &'a ast::Enum<'a>) -> Checked<TypeId> {
        self.require_version(HlslVersion::V2017, decl.span, "enums")?;
        let (id, ty) = match self.earlier_enum(decl) {
            Some(id) => (id, self.types.intern(Type::Enum(id))),
            None => self.add_enum(decl)?,
        };
        let (outer, inner) = (self.frame.scope, self.enum_scopes[id]);
        let underlying = self.types[id].underlying;
        let mut next = 0;
        for enumerator in decl.enumerators.unwrap_or_default() {
            let value = enumerator.value.map_or(Ok(next), |value| {
                self.in_scope(inner, |checker| {
                    checker.constant_integer(value, "an enumerator's value")
                })
            });
            let entity = value.map_or(Entity::Poisoned, |value| {
                next = value + 1;
                Entity::Constant(Number::from_integer(underlying, value), ty)
            });
            if self.declare_in(inner, enumerator.name, entity).is_ok() && !decl.scoped {
                let _ = self.declare_in(outer, enumerator.name, entity);
            }
        }
        Ok(ty)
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
        let underlying = match decl.underlying {
            None => Scalar::I32,
            Some(written) => match self.resolve_type(written)?.ty.as_scalar() {
                Some(scalar) if !scalar.is_float() => scalar,
                _ => {
                    return self.error(
                        &codes::INVALID_TYPE,
                        written.span,
                        "an enum needs an integer type",
                    );
                }
            },
        };
        let name = decl.name.map_or(String::new(), |name| self.name(name.symbol).to_owned());
        let (id, ty) = self.types.add_enum(Enum { name, underlying, is_scoped: decl.scoped });
        self.enum_scopes.push(self.scopes.add(self.frame.scope, ScopeKind::Enum));
        if let Some(name) = decl.name {
            self.declare(name, Entity::Type(Qualified::plain(ty)))?;
        }
        Ok((id, ty))
    }
}
