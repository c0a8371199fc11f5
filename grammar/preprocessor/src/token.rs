//! Tokens, and the automaton that finds them.

use cranelift_entity::packed_option::ReservedValue;
use hlslc_ast::{BinaryOp, MatrixOrder, Operator};
use hlslc_source::{Span, Symbol, Symbols};
use logos::Logos;

use crate::lexer::scan;

/// The kinds of token. Keywords are identifiers until the parser sees them.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0B\x0C\x00\x1A]+")]
pub enum TokenKind {
    #[regex(r"[A-Za-z_$][A-Za-z0-9_$]*", scan::ascii_word)]
    #[regex(r"[^\x00-\x7F]", scan::international_word)]
    Identifier,
    /// A preprocessing number, which need not be a valid literal.
    #[regex(r"\.?[0-9]", scan::number)]
    Number,
    #[token("\"", |lexer| scan::quoted(lexer, b'"'))]
    String,
    #[token("'", |lexer| scan::quoted(lexer, b'\''))]
    Char,
    /// A stray character, or a quotation without an end. Only the parser minds.
    Unknown,

    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("::")]
    ColonColon,
    #[token(".")]
    Dot,
    #[token("...")]
    Ellipsis,
    #[token("->")]
    Arrow,
    #[token("?")]
    Question,
    #[token("!")]
    Bang,
    #[token("~")]
    Tilde,
    #[token("++")]
    PlusPlus,
    #[token("--")]
    MinusMinus,
    #[token("#")]
    Hash,
    #[token("##")]
    HashHash,
    #[token("=")]
    Equals,
    #[token("*", |_| BinaryOp::Mul)]
    #[token("/", |_| BinaryOp::Div)]
    #[token("%", |_| BinaryOp::Rem)]
    #[token("+", |_| BinaryOp::Add)]
    #[token("-", |_| BinaryOp::Sub)]
    #[token("<<", |_| BinaryOp::Shl)]
    #[token(">>", |_| BinaryOp::Shr)]
    #[token("<", |_| BinaryOp::Lt)]
    #[token(">", |_| BinaryOp::Gt)]
    #[token("<=", |_| BinaryOp::Le)]
    #[token(">=", |_| BinaryOp::Ge)]
    #[token("==", |_| BinaryOp::Eq)]
    #[token("!=", |_| BinaryOp::Ne)]
    #[token("&", |_| BinaryOp::BitAnd)]
    #[token("^", |_| BinaryOp::BitXor)]
    #[token("|", |_| BinaryOp::BitOr)]
    #[token("&&", |_| BinaryOp::And)]
    #[token("||", |_| BinaryOp::Or)]
    Binary(BinaryOp),
    #[token("*=", |_| BinaryOp::Mul)]
    #[token("/=", |_| BinaryOp::Div)]
    #[token("%=", |_| BinaryOp::Rem)]
    #[token("+=", |_| BinaryOp::Add)]
    #[token("-=", |_| BinaryOp::Sub)]
    #[token("<<=", |_| BinaryOp::Shl)]
    #[token(">>=", |_| BinaryOp::Shr)]
    #[token("&=", |_| BinaryOp::BitAnd)]
    #[token("^=", |_| BinaryOp::BitXor)]
    #[token("|=", |_| BinaryOp::BitOr)]
    Compound(BinaryOp),
    /// Stands for text that a reported error has cost, such as a macro's argument or an operand.
    /// Later stages report nothing about it.
    Missing,

    // The kinds from here on never leave the preprocessor.
    /// Line breaks, with the blank space after them. A lexed file keeps those that end directives.
    #[regex(r"[\r\n][ \t\r\n]*")]
    Newline,
    /// A backslash that joins two lines.
    #[regex(r"\\[ \t]*(\r\n|\n|\r)")]
    Splice,
    #[token("//", scan::line_comment)]
    #[token("/*", scan::block_comment)]
    Comment,
    /// The `#` that starts a directive.
    Directive,
    /// In a macro's body, the parameter whose index is the token's symbol.
    Parameter,
    /// The end of the expansion of the macro that the token's symbol names.
    EndOfMacro,
    /// The end of a file, a directive's line or a macro's argument.
    End,
}

impl TokenKind {
    /// `<`.
    pub const LESS: TokenKind = TokenKind::Binary(BinaryOp::Lt);
    /// `>`.
    pub const GREATER: TokenKind = TokenKind::Binary(BinaryOp::Gt);

    /// Whether tokens of this kind keep their text as a symbol.
    #[inline]
    pub fn has_text(self) -> bool {
        matches!(self, Self::Identifier | Self::Number | Self::String | Self::Char | Self::Unknown)
    }

    fn spelling(self) -> &'static str {
        match self {
            Self::OpenParen => "(",
            Self::CloseParen => ")",
            Self::OpenBracket => "[",
            Self::CloseBracket => "]",
            Self::OpenBrace => "{",
            Self::CloseBrace => "}",
            Self::Comma => ",",
            Self::Semicolon => ";",
            Self::Colon => ":",
            Self::ColonColon => "::",
            Self::Dot => ".",
            Self::Ellipsis => "...",
            Self::Arrow => "->",
            Self::Question => "?",
            Self::Bang => "!",
            Self::Tilde => "~",
            Self::PlusPlus => "++",
            Self::MinusMinus => "--",
            Self::Hash | Self::Directive => "#",
            Self::HashHash => "##",
            Self::Equals => "=",
            Self::Binary(op) => op.spelling(),
            Self::Compound(op) => Operator::Assign(Some(op)).spelling(),
            _ => "",
        }
    }
}

/// A token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its kind.
    pub kind: TokenKind,
    /// Wider than it need be, since a token with padding is copied byte by byte.
    pub(crate) flags: u16,
    /// Its text, if its kind [has any](TokenKind::has_text).
    pub symbol: Symbol,
    /// Where it stands.
    pub span: Span,
}

impl Token {
    /// Blank space or a comment comes before it.
    pub(crate) const SPACED: u16 = 1;
    pub(crate) const FIRST_ON_LINE: u16 = 1 << 1;
    /// It names a macro that was being expanded when it was read, so it is never replaced.
    pub(crate) const PAINTED: u16 = 1 << 2;
    /// In a macro's body, `#` comes before it.
    pub(crate) const STRINGIZED: u16 = 1 << 3;
    /// In a macro's body, `##` comes before it.
    pub(crate) const PASTED: u16 = 1 << 4;
    pub(crate) const ROW_MAJOR: u16 = 1 << 5;
    pub(crate) const COLUMN_MAJOR: u16 = 1 << 6;
    /// Its span is that of a macro's use or of another token, and not that of its own text.
    pub(crate) const BORROWS_SPAN: u16 = 1 << 7;

    /// A token without text.
    #[inline]
    pub fn new(kind: TokenKind, span: Span) -> Token {
        Token { kind, flags: 0, symbol: Symbol::reserved_value(), span }
    }

    /// How it is written.
    pub fn text<'s>(&self, symbols: &'s Symbols) -> &'s str {
        if self.kind.has_text() { symbols.name(self.symbol) } else { self.kind.spelling() }
    }

    /// Whether it starts a line of the source.
    pub fn is_first_on_line(&self) -> bool {
        self.has(Token::FIRST_ON_LINE)
    }

    /// Whether blank space or a comment comes before it.
    pub fn is_spaced(&self) -> bool {
        self.has(Token::SPACED)
    }

    /// Whether it is not in the source, but takes the place of something that an error has cost.
    pub fn is_supplied(&self) -> bool {
        // A borrowed span can be empty too, where a macro's `)` was written just before its name.
        let is_empty = self.span.start() == self.span.end() && !self.has(Token::BORROWS_SPAN);
        is_empty || self.kind == TokenKind::Missing
    }

    /// The `#pragma pack_matrix` in force at this token.
    #[inline]
    pub fn pack_matrix(&self) -> Option<MatrixOrder> {
        if self.has(Token::ROW_MAJOR) {
            Some(MatrixOrder::RowMajor)
        } else {
            self.has(Token::COLUMN_MAJOR).then_some(MatrixOrder::ColumnMajor)
        }
    }

    #[inline]
    pub(crate) fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub(crate) fn with_borrowed_span(self, span: Span) -> Token {
        Token { flags: self.flags | Token::BORROWS_SPAN, span, ..self }
    }

    /// Takes over the blank space before `other`.
    #[inline]
    pub(crate) fn space_like(&mut self, other: &Token) {
        const SPACING: u16 = Token::SPACED | Token::FIRST_ON_LINE;
        self.flags = self.flags & !SPACING | other.flags & SPACING;
    }
}
