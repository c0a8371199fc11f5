//! The terminals of the grammar.

use hlslc_ast::{Access, BinaryOp, Ident, StructKeyword, UnaryOp};
use hlslc_source::Symbol;

use crate::words::{Keyword, Modifier};

/// One token, or a few that the classifier has joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)] // A plain tag is quicker to match than one that hides in a field.
pub enum Terminal {
    /// A name that is not a type's.
    Name(Ident),
    Type(Ident),
    /// A name and `::`.
    Scope(Ident),
    /// The name of a function or variable template, and `<`.
    ValueTemplate(Ident),
    /// The name of a type template, and `<`.
    TypeTemplate(Ident),
    /// `template <`.
    TemplateHeader,
    /// A `>` that closes a list.
    CloseAngle,
    /// The same or the `)` of a `decltype`, and `::`.
    CloseAngleScope,
    /// A `::` that starts a path.
    Global,

    Keyword(Keyword),
    Modifier(Modifier),
    Struct(StructKeyword),
    Access(Access),
    /// `sizeof` before anything but `(`.
    BareSizeOf,
    /// `sampler_state` and its block.
    SamplerState,
    Literal(LiteralToken),
    String(Symbol),

    /// An operator that is only ever binary.
    Binary(BinaryOp),
    /// `+`, `-`, `*` or `&`.
    PrefixOrBinary((UnaryOp, BinaryOp)),
    /// `!` or `~`.
    Prefix(UnaryOp),
    /// `++` or `--`, as a prefix and as a suffix.
    Step((UnaryOp, UnaryOp)),
    Compound(BinaryOp),

    OpenParen,
    CloseParen,
    OpenBracket,
    /// `[[`, which two `]` close.
    OpenAttribute,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Colon,
    Dot,
    Arrow,
    /// What an [`Arrow`](Self::Arrow) has become once it is known to precede a function's result.
    ResultArrow,
    Ellipsis,
    Question,
    Equals,

    /// Before a struct's `}`: the body of the next of its methods follows.
    Resume,
    /// A token that is allowed nowhere.
    Invalid,
}

/// A literal whose value has yet to be worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LiteralToken {
    Bool(bool),
    Number(Symbol),
    Char(Symbol),
    /// An operand that an error has cost.
    Missing,
}
