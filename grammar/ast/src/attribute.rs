//! Attributes in brackets, and annotations after a colon.

use hlslc_source::Span;

use crate::{Expr, Ident};

/// `[name(args)]` or `[[namespace::name(args)]]`. DXC ignores case in the first form's name.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// What stands before `::`.
    pub namespace: Option<Ident>,
    /// The name as written.
    pub name: Ident,
    /// The arguments. A bare word is an [`ExprKind::Name`](crate::ExprKind::Name), even if it names
    /// a type or nothing.
    pub args: &'a [&'a Expr<'a>],
    /// Whether the brackets are doubled.
    pub double_brackets: bool,
    /// From the name to the last argument.
    pub span: Span,
}

/// What follows a colon after a declared name.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    /// Which it is.
    pub kind: AnnotationKind<'a>,
    /// All of it but the colon.
    pub span: Span,
}

/// The forms of an [`Annotation`].
#[derive(Clone, Copy, Debug)]
pub enum AnnotationKind<'a> {
    /// `TEXCOORD3`, as written.
    Semantic(Ident),
    /// `register(t3, space1)`.
    Register(Register<'a>),
    /// `packoffset(c2.y)`.
    PackOffset {
        /// The 16-byte register.
        register: u32,
        /// The 4-byte component, from 0 to 3.
        component: u32,
    },
    /// `read(caller, miss)` or `write(anyhit)` on a member of a ray payload. The stages are among
    /// `caller`, `anyhit`, `closesthit` and `miss`.
    Payload(PayloadAccess, &'a [Ident]),
}

/// `register(ps_5_0, t3[2], space1)`, most of which is optional.
#[derive(Clone, Copy, Debug)]
pub struct Register<'a> {
    /// The profile to which it is limited.
    pub profile: Option<Ident>,
    /// The register's letter, in lower case, and its number. `register(space1)` has none.
    pub slot: Option<(char, u32)>,
    /// What the brackets add to the number.
    pub offset: Option<&'a Expr<'a>>,
    /// The space.
    pub space: Option<u32>,
}

/// What a payload access qualifier allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PayloadAccess {
    /// `read`.
    Read,
    /// `write`.
    Write,
}
