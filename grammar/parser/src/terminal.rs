//! The terminals of the grammar.

use hlslc_ast::{Access, BinaryOp, Ident, Modifiers, StructKeyword, UnaryOp};
use hlslc_source::{Span, Symbol};

use crate::words::{Keyword, Modifier};

/// One token, or a few that the classifier has joined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8, align(4))] // It is copied as one word, and its tag hides in no field.
pub enum Terminal {
    /// A name that is not a type's.
    Name,
    Type,
    /// A name and `::`.
    Scope,
    /// The name of a function or variable template, and `<`.
    ValueTemplate,
    /// The name of a type template, and `<`.
    TypeTemplate,
    /// A `>` that closes a list.
    CloseAngle,
    /// The same or the `)` of a `decltype`, and `::`.
    CloseAngleScope,
    /// A `::` that starts a path.
    Global,

    Modifier(Modifier),
    Struct(StructKeyword),
    Access(Access),
    /// `sizeof` before anything but `(`.
    BareSizeOf,
    /// `sampler_state` and its block.
    SamplerState,
    Literal(LiteralToken),
    String,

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
    Comma,
    Colon,
    Dot,
    Arrow,
    /// What an [`Arrow`](Self::Arrow) has become once it is known to precede a function's result.
    ResultArrow,
    Ellipsis,
    Question,
    Equals,

    /// A token that is allowed nowhere.
    Invalid,

    // Those that may change the scope stand together, so that one comparison passes all others.
    Keyword(Keyword),
    /// `template <`.
    TemplateHeader,
    OpenBrace,
    CloseBrace,
    Semicolon,
    /// Before a struct's `}`: the body of the next of its methods follows.
    Resume,
}

/// A literal whose value has yet to be worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LiteralToken {
    Bool(bool),
    Number,
    Char,
    /// An operand that an error has cost.
    Missing,
}

/// A terminal with its text. All terminals give the grammar this one type, so shifting needs no branch.
#[derive(Clone, Copy)]
pub struct Lexeme(pub Terminal, pub Symbol);

/// Defines the methods that read what a terminal holds. The grammar has matched its kind.
macro_rules! contents {
    ($($method:ident: $ty:ty = $pattern:pat => $value:expr;)*) => {$(
        #[inline]
        pub fn $method(self) -> $ty {
            match self.0 {
                $pattern => $value,
                _ => unreachable!(),
            }
        }
    )*};
}

impl Lexeme {
    #[inline]
    pub fn ident(self, span: Span) -> Ident {
        Ident { symbol: self.1, span }
    }

    contents! {
        modifiers: Modifiers = Terminal::Modifier(modifier) => modifier.flags();
        struct_keyword: StructKeyword = Terminal::Struct(keyword) => keyword;
        access: Access = Terminal::Access(access) => access;
        literal: LiteralToken = Terminal::Literal(literal) => literal;
        binary: BinaryOp =
            Terminal::Binary(op) | Terminal::Compound(op) | Terminal::PrefixOrBinary((_, op)) => op;
        prefix: UnaryOp =
            Terminal::Prefix(op) | Terminal::PrefixOrBinary((op, _)) | Terminal::Step((op, _)) => op;
        suffix: UnaryOp = Terminal::Step((_, op)) => op;
    }
}
