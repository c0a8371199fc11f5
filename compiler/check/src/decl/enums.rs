//! Enums.
//!
//! As in DXC, a variable of an enum without a stated type is an `int`. Its constants keep the
//! values that they were given, in a wider or unsigned type if need be, until they are stored or
//! computed with.

use hlslc_ast as ast;
use hlslc_hir::{Enum, EnumId, Number, Scalar, Subjects, Type, TypeId};
use hlslc_options::HlslVersion;
use hlslc_source::Span;

use crate::budget::Construct;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};
use crate::ty::Qualified;

/// What the checker knows of an enum besides its type.
#[derive(Clone, Copy)]
pub struct EnumState {
    pub scope: ScopeId,
    /// The type of its constants.
    pub constant: Scalar,
    /// Whether all its enumerators are values of an `int`, and it has no more bits.
    pub fits_int: bool,
    /// Where it got its enumerators.
    pub definition: Option<Span>,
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
            self.declare_enumerators(id, ty, enumerators, decl.underlying.is_some() || decl.scoped);
        }
        Ok(ty)
    }

    fn declare_enumerators(
        &mut self,
        id: EnumId,
        ty: TypeId,
        list: &[ast::Enumerator<'a>],
        is_fixed: bool,
    ) {
        let (outer, inner) = (self.frame.scope, self.enums[id].scope);
        let Enum { underlying, is_scoped, .. } = self.types[id];
        let values = self.enumerator_values(inner, list, is_fixed.then_some(underlying));
        let integers = || values.iter().flatten().filter_map(|value| value.as_integer());
        let holds_all = |scalar: &Scalar| integers().all(|value| scalar.holds(value));
        let candidates = [underlying, Scalar::U32, Scalar::U64];
        let constant = candidates.into_iter().find(holds_all).unwrap_or(Scalar::I64);
        self.enums[id].constant = constant;
        self.enums[id].fits_int = holds_all(&Scalar::I32) && underlying.bits() <= 32;
        self.types[id].is_signed &= is_fixed || integers().any(|value| value < 0);
        for (&ast::Enumerator { name, .. }, value) in list.iter().zip(values) {
            self.types[id]
                .enumerators
                .extend(value.map(|value| (name.symbol, value.convert(constant))));
            let entity =
                value.map_or(Entity::Error, |value| Entity::Constant(value.convert(constant), ty));
            if self.declare_in(inner, name, entity).is_ok() && !is_scoped {
                let _ = self.declare_in(outer, name, entity);
            }
        }
    }

    /// Up to the closing brace enumerators are plain integers, so that scoped ones can be combined.
    /// Unless the enum's type is `fixed`, each has the type of its initializer.
    fn enumerator_values(
        &mut self,
        scope: ScopeId,
        list: &[ast::Enumerator<'a>],
        fixed: Option<Scalar>,
    ) -> Vec<Checked<Number>> {
        let body = self.scopes.add(scope, ScopeKind::Block);
        let mut next = Number::int(0);
        let value_of = |&ast::Enumerator { name, value }: &ast::Enumerator<'a>| {
            self.count(Construct::Variable);
            let value = value.map_or(Ok(next), |value| {
                self.in_scope(body, |checker| {
                    checker.integer_number(value, "an enumerator's value")
                })
            });
            let value = value.map(|value| match fixed {
                Some(scalar) => value.convert(scalar),
                None if value.scalar() == Scalar::Bool => value.convert(Scalar::I32),
                None => value,
            });
            next = successor(value.unwrap_or(next));
            let constant = |value: Number| Entity::Constant(value, TypeId::scalar(value.scalar()));
            self.scopes.set(body, name, value.map_or(Entity::Error, constant));
            value
        };
        list.iter().map(value_of).collect()
    }

    /// `number` as a constant of `ty`, which may be an enum.
    pub fn constant_of(&self, number: Number, ty: TypeId) -> Number {
        match self.types.get(ty) {
            Type::Enum(id) => number.convert(self.enums[id].constant),
            _ => ty.component().map_or(number, |scalar| number.convert(scalar)),
        }
    }

    fn earlier_enum(&mut self, decl: &ast::Enum) -> Option<EnumId> {
        let (Entity::Type(earlier), span) = self.scopes.get(self.frame.scope, decl.name?.symbol)?
        else {
            return None;
        };
        let Type::Enum(id) = self.types.get(earlier.ty) else { return None };
        self.index_redeclaration(decl.name?, span);
        Some(id)
    }

    fn add_enum(&mut self, decl: &ast::Enum<'a>) -> Checked<(EnumId, TypeId)> {
        let underlying = decl.underlying.and_then(|written| self.underlying_type(written).ok());
        let underlying = underlying.unwrap_or(Scalar::I32);
        let name = decl.name.map_or(String::new(), |name| self.name(name.symbol).to_owned());
        let (id, ty) = self.types.add_enum(Enum {
            name,
            underlying,
            is_scoped: decl.scoped,
            is_signed: underlying.is_signed_integer(),
            enumerators: Vec::new(),
        });
        let scope = self.scopes.add(self.frame.scope, ScopeKind::Enum);
        self.enums.push(EnumState {
            scope,
            constant: underlying,
            fits_int: false,
            definition: None,
        });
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

/// One more than `number`, in a wider type if its own overflows.
fn successor(number: Number) -> Number {
    let value = number.as_integer().unwrap_or(0) + 1;
    let scalar = if number.scalar().holds(value) { number.scalar() } else { Scalar::I64 };
    Number::from_integer(scalar, value)
}
