//! Paths and types.

use hlslc_ast::{
    Attribute, Dim, Ident, Modifiers, Path, PathParts, Segment, Type, TypeKind, TypeOrExpr,
};
use hlslc_source::Span;

use super::{ArenaList, Builder, Operand};
use crate::codes;
use crate::scopes::{ScopeId, Want};

/// What stands before the last word of a path.
pub struct Qualifiers<'a> {
    pub global: bool,
    pub segments: ArenaList<'a, Segment<'a>>,
    pub start: Span,
}

/// Attributes and modifiers, in any order.
#[derive(Default)]
pub struct Specifiers<'a> {
    pub attrs: ArenaList<'a, Attribute<'a>>,
    pub modifiers: Modifiers,
}

/// A type without its modifiers.
#[derive(Clone, Copy)]
pub struct Core<'a> {
    pub kind: TypeKind<'a>,
    pub span: Span,
}

/// A type with its specifiers.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub attrs: &'a [Attribute<'a>],
    pub modifiers: Modifiers,
    pub core: Core<'a>,
}

impl<'a> From<Path<'a>> for Core<'a> {
    #[inline]
    fn from(path: Path<'a>) -> Core<'a> {
        Core { kind: TypeKind::Named(path), span: path.span() }
    }
}

impl<'a> From<Core<'a>> for Typed<'a> {
    #[inline]
    fn from(core: Core<'a>) -> Typed<'a> {
        Typed { attrs: &[], modifiers: Modifiers::empty(), core }
    }
}

impl<'a> Builder<'_, 'a> {
    pub fn template_id(&self, name: Ident, args: &'a [TypeOrExpr<'a>], span: Span) -> Path<'a> {
        let parts = PathParts { qualifiers: &[], args: Some(args), span };
        Path { name, global: false, parts: Some(self.alloc(parts)) }
    }

    pub fn qualified(&self, qualifiers: Qualifiers<'a>, last: Path<'a>) -> Path<'a> {
        let span = qualifiers.start.to(last.span());
        let parts = PathParts { qualifiers: qualifiers.segments.finish(), args: last.args(), span };
        Path { name: last.name, global: qualifiers.global, parts: Some(self.alloc(parts)) }
    }

    /// `decltype(operand)::`.
    pub fn decltype_segment(&self, keyword: Span, operand: Operand<'a>) -> Segment<'a> {
        let core = Core { kind: TypeKind::DeclaredType(self.embed(operand)), span: keyword };
        let args = self.slice(&[TypeOrExpr::Type(self.ty(&core.into(), &[]))]);
        let symbol = self.input().scopes.symbols.intern("");
        Segment { name: Ident { symbol, span: keyword }, args: Some(args) }
    }

    pub fn type_expansion(&self, pattern: &'a Type<'a>) -> &'a Type<'a> {
        let kind = TypeKind::Expansion(pattern);
        self.alloc(Type { kind, modifiers: Modifiers::empty(), dims: &[], ..*pattern })
    }

    #[inline]
    pub fn specified(&self, specifiers: Specifiers<'a>, core: Core<'a>) -> Typed<'a> {
        Typed { attrs: specifiers.attrs.finish(), modifiers: specifiers.modifiers, core }
    }

    /// The node of a type whose attributes belong to a declaration.
    #[inline]
    pub fn ty(&self, typed: &Typed<'a>, dims: &'a [Dim<'a>]) -> &'a Type<'a> {
        let kind = match typed.core.kind {
            TypeKind::Struct(&hlslc_ast::Struct { name: Some(name), members: None, .. }) => {
                TypeKind::Elaborated(name)
            }
            kind => kind,
        };
        let pack_matrix = self.input().pack_matrix();
        self.alloc(Type {
            kind,
            modifiers: typed.modifiers,
            pack_matrix,
            dims,
            span: typed.core.span,
        })
    }

    /// The node of a type outside a declaration.
    pub fn type_id(&self, typed: &Typed<'a>, dims: &'a [Dim<'a>]) -> &'a Type<'a> {
        self.refuse_attributes(typed.attrs);
        if typed.modifiers.contains(Modifiers::CONSTEXPR) {
            self.refuse_modifiers(Modifiers::CONSTEXPR, typed.core.span);
        }
        self.ty(typed, dims)
    }

    pub(super) fn refuse_attributes(&self, attrs: &[Attribute<'a>]) {
        if let Some(first) = attrs.first() {
            self.report(&codes::MISPLACED, first.span, "an attribute is not allowed here");
        }
    }

    pub(super) fn refuse_modifiers(&self, modifiers: Modifiers, span: Span) {
        if let Some(keyword) = modifiers.keywords().next() {
            self.report(&codes::MISPLACED, span, format!("`{keyword}` is not allowed here"));
        }
    }

    /// The scope of the members of `ty`, if it is known.
    pub(super) fn members_of(&self, ty: &Type<'a>) -> Option<ScopeId> {
        let mut input = self.input();
        match ty.kind {
            TypeKind::Named(path) | TypeKind::Elaborated(path) => {
                input.scopes.resolve(&path, Want::TypeOrNamespace)?.scope()
            }
            TypeKind::Struct(_) => self.latest_struct.get(),
            _ => None,
        }
    }
}
