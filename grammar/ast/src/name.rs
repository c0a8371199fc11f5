//! Names, plain and qualified.

use hlslc_source::{Span, Symbol};

use crate::{Expr, Type};

/// One word. The name of an operator function is one word too, without spaces: see
/// [`Operator::name`](crate::Operator::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ident {
    /// Its text.
    pub symbol: Symbol,
    /// Where it stands.
    pub span: Span,
}

/// A name with its qualifiers and template arguments: `x`, `::x`, `f<int>` or `ns::S<T>::x`.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    /// The last word.
    pub name: Ident,
    /// Whether it starts with `::`.
    pub global: bool,
    /// What few paths have. Read it through the methods.
    pub parts: Option<&'a PathParts<'a>>,
}

/// The parts of a [`Path`] that is more than one word.
#[derive(Clone, Copy, Debug)]
pub struct PathParts<'a> {
    /// See [`Path::qualifiers`].
    pub qualifiers: &'a [Segment<'a>],
    /// See [`Path::args`].
    pub args: Option<&'a [TypeOrExpr<'a>]>,
    /// The whole path.
    pub span: Span,
}

/// A namespace or type before `::`.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    /// Its name. That of `decltype(x)::` is the empty string, and its one argument is the type.
    pub name: Ident,
    /// Its template arguments, if it has angle brackets.
    pub args: Option<&'a [TypeOrExpr<'a>]>,
}

/// A template argument, or the operand of `sizeof`.
///
/// A name that the parser could not look up, such as `T::x`, arrives as an expression even if it
/// turns out to be a type.
#[derive(Clone, Copy, Debug)]
pub enum TypeOrExpr<'a> {
    /// A type, or the name of a type template.
    Type(&'a Type<'a>),
    /// An expression.
    Expr(&'a Expr<'a>),
}

impl<'a> Path<'a> {
    /// The path, if it is just one word.
    pub fn as_ident(&self) -> Option<Ident> {
        (!self.global && self.parts.is_none()).then_some(self.name)
    }

    /// Whether it holds a `::`.
    pub fn is_qualified(&self) -> bool {
        self.global || !self.qualifiers().is_empty()
    }

    /// What stands before the last word, outermost first.
    pub fn qualifiers(&self) -> &'a [Segment<'a>] {
        self.parts.map_or(&[], |parts| parts.qualifiers)
    }

    /// The template arguments of the last word, if it has angle brackets.
    pub fn args(&self) -> Option<&'a [TypeOrExpr<'a>]> {
        self.parts?.args
    }

    /// Where the whole path stands.
    pub fn span(&self) -> Span {
        self.parts.map_or(self.name.span, |parts| parts.span)
    }
}

impl From<Ident> for Path<'_> {
    fn from(name: Ident) -> Self {
        Path { name, global: false, parts: None }
    }
}

impl TypeOrExpr<'_> {
    /// Where it stands.
    pub fn span(&self) -> Span {
        match self {
            TypeOrExpr::Type(ty) => ty.span,
            TypeOrExpr::Expr(expr) => expr.span,
        }
    }
}
