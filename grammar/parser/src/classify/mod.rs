//! The classifier: from tokens to terminals.
//!
//! `a < b > c;` declares `c` if `a` is a template, and compares otherwise, so no LR(1) automaton
//! can parse HLSL from its tokens alone. As in C parsers, the lexer therefore looks each name up in
//! the scopes that the parser's actions fill, and hands over different terminals for types,
//! templates and values. That is known as lexical feedback, or the "lexer hack". The classifier
//! also keeps a stack of the open brackets, which says whether a `>` closes a list and which scope
//! a `}` returns to.
//!
//! The difficulty is timing. The automaton fetches a terminal as soon as it has shifted the one
//! before, and only then reduces, so an action runs after the terminal that follows its rule has
//! been classified. Two rules keep the scopes right all the same:
//!
//! 1. The grammar declares a name while that next terminal is still punctuation.
//! 2. A brace or `;` changes the scope only when the terminal after it is fetched, in
//!    [`Classifier::update_scopes`]. By then the actions before it have run.
//!
//! For `struct S { int count; }; S s;`:
//!
//! | Fetching | First, the scopes | Terminal | Then, actions |
//! |---|---|---|---|
//! | `S` | | `Name`: it is unknown | |
//! | `{` | | `OpenBrace` | Declare `S` as a type, and announce a struct's body |
//! | `int` | Enter that body | `Type` | |
//! | `;` | | `Semicolon` | Declare `count` in the body |
//! | `;` | Return to the file's scope | `Semicolon` | Build the struct |
//! | `S` | | `Type`: the lookup finds it | |

mod brackets;
mod contextual;
mod declarators;
mod effects;
mod names;
mod neighbours;
mod repair;
mod skip;
mod templates;

use cranelift_entity::packed_option::ReservedValue;
use hlslc_ast::{BinaryOp, Ident, MatrixOrder, Modifiers, UnaryOp};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Code, Diagnostic, Diagnostics, Span, Symbol};

pub use self::brackets::Opening;
use self::brackets::{Bracket, Deferred};
use crate::codes;
use crate::empty_body::EmptyBody;
use crate::recovery::SyntaxError;
use crate::scopes::{GLOBAL, ScopeId, ScopeKind, Scopes};
use crate::terminal::{Lexeme, LiteralToken, Terminal};
use crate::words::{Keyword, Modifier};

pub struct Classifier<'p, 'a> {
    pub scopes: Scopes<'p, 'a>,
    /// All but the syntax errors.
    pub diagnostics: Diagnostics,
    pub tokens: &'p [Token],
    /// The index of the next token.
    cursor: usize,
    /// The index of the first token of `latest`.
    pub latest_start: usize,
    /// The terminal that was fetched last, and the one before it.
    pub latest: Terminal,
    pub before_latest: Terminal,
    /// The text of `latest`, if it has any.
    latest_symbol: Symbol,
    /// A token to take before the next: the rest of a `>>`, or the `int` that `unsigned` implies.
    inserted: Option<Token>,
    brackets: Vec<Bracket>,
    /// What an action has made of the `{` that is `latest`.
    opening: Option<Opening>,
    /// The scope before the latest `::`, if it is known.
    qualifier: Option<ScopeId>,
    /// Whether the latest `>` ended the arguments of a type.
    closes_type: bool,
    /// How many brackets are open around the list of declarators that is being read.
    declarator_depth: Option<usize>,
    /// The bodies of the methods of the open structs.
    deferred: Vec<Deferred>,
    /// The scope outside all braces.
    outermost: ScopeId,
    pub errors: Vec<SyntaxError>,
    pub empty_bodies: Vec<EmptyBody>,
    pub stopped: Option<Stop>,
}

/// Why the input has been cut short.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    TooManyErrors,
    /// The tree is not safe to walk.
    TooDeep,
}

impl<'p, 'a> Classifier<'p, 'a> {
    pub fn new(tokens: &'p [Token], scopes: Scopes<'p, 'a>) -> Self {
        Classifier {
            outermost: scopes.current,
            scopes,
            diagnostics: Diagnostics::new(),
            tokens,
            cursor: 0,
            latest_start: 0,
            latest: Terminal::Semicolon,
            before_latest: Terminal::Semicolon,
            latest_symbol: Symbol::reserved_value(),
            inserted: None,
            brackets: Vec::new(),
            opening: None,
            qualifier: None,
            closes_type: false,
            declarator_depth: None,
            deferred: Vec::new(),
            errors: Vec::new(),
            empty_bodies: Vec::new(),
            stopped: None,
        }
    }

    /// The next terminal, between the start and the end of its first token, or of its name.
    #[inline]
    pub fn next_terminal(&mut self) -> Option<(u32, Lexeme, u32)> {
        self.update_scopes();
        loop {
            if self.stopped.is_some() {
                return None;
            }
            self.latest_start = self.cursor;
            let next = match &self.inserted {
                Some(inserted) => inserted,
                None => self.tokens.get(self.cursor)?,
            };
            let (kind, mut token) = (next.kind, Ident { symbol: next.symbol, span: next.span });
            match self.inserted {
                Some(_) => self.inserted = None,
                None => self.cursor += 1,
            }
            if let Some(terminal) = self.classify(kind, &mut token) {
                self.before_latest = std::mem::replace(&mut self.latest, terminal);
                self.latest_symbol = token.symbol;
                let Ident { symbol, span } = token;
                return Some((span.start(), Lexeme(terminal, symbol), span.end()));
            }
        }
    }

    /// Applies the effect on scopes of the terminal that has just been shifted.
    #[inline]
    fn update_scopes(&mut self) {
        match self.latest {
            Terminal::OpenBrace => self.open_brace(),
            Terminal::CloseBrace => self.close_brace(),
            Terminal::Semicolon => {
                self.declarator_depth = None;
                self.scopes.end_declaration()
            }
            Terminal::Resume => self.resume_method(),
            Terminal::TemplateHeader => self.scopes.push(ScopeKind::Template),
            Terminal::Keyword(Keyword::For) => self.scopes.push(ScopeKind::For),
            _ => {}
        }
    }

    /// The terminal that starts with a token, or `None` if something was skipped instead. `token` is
    /// its text and its place, and becomes the terminal's.
    #[inline]
    fn classify(&mut self, kind: TokenKind, token: &mut Ident) -> Option<Terminal> {
        Some(match kind {
            TokenKind::Identifier => return self.word(token),
            TokenKind::Binary(op) => return self.operator(op, token),
            TokenKind::Number => Terminal::Literal(LiteralToken::Number),
            TokenKind::Char => Terminal::Literal(LiteralToken::Char),
            TokenKind::String => Terminal::String,
            TokenKind::OpenParen => return self.open_paren(),
            TokenKind::CloseParen => return self.close_paren(),
            TokenKind::OpenBracket => self.open_square(),
            TokenKind::CloseBracket => self.close_bracket(Terminal::CloseBracket),
            TokenKind::OpenBrace => Terminal::OpenBrace,
            TokenKind::CloseBrace if self.has_method_to_resume() => Terminal::Resume,
            TokenKind::CloseBrace => Terminal::CloseBrace,
            TokenKind::Comma => Terminal::Comma,
            TokenKind::Semicolon => Terminal::Semicolon,
            TokenKind::Colon => Terminal::Colon,
            TokenKind::ColonColon => {
                self.qualifier = Some(GLOBAL);
                Terminal::Global
            }
            TokenKind::Dot => Terminal::Dot,
            TokenKind::Arrow => Terminal::Arrow,
            TokenKind::Ellipsis => Terminal::Ellipsis,
            TokenKind::Question => Terminal::Question,
            TokenKind::Equals => Terminal::Equals,
            TokenKind::Bang => Terminal::Prefix(UnaryOp::Not),
            TokenKind::Tilde => Terminal::Prefix(UnaryOp::BitNot),
            TokenKind::PlusPlus => Terminal::Step((UnaryOp::PreInc, UnaryOp::PostInc)),
            TokenKind::MinusMinus => Terminal::Step((UnaryOp::PreDec, UnaryOp::PostDec)),
            TokenKind::Compound(BinaryOp::Shr) if self.is_in_angles() => {
                self.close_angle(token, Some(TokenKind::Binary(BinaryOp::Ge)))
            }
            TokenKind::Compound(op) => Terminal::Compound(op),
            TokenKind::Missing if self.is_after_member_access() => {
                token.symbol = self.scopes.symbols.intern("");
                Terminal::Name
            }
            TokenKind::Missing => Terminal::Literal(LiteralToken::Missing),
            _ => Terminal::Invalid,
        })
    }

    #[inline]
    fn operator(&mut self, op: BinaryOp, token: &mut Ident) -> Option<Terminal> {
        Some(match op {
            BinaryOp::Add => Terminal::PrefixOrBinary((UnaryOp::Plus, op)),
            BinaryOp::Sub => Terminal::PrefixOrBinary((UnaryOp::Neg, op)),
            BinaryOp::Mul => Terminal::PrefixOrBinary((UnaryOp::Deref, op)),
            BinaryOp::BitAnd if self.is_after_type() => {
                Terminal::Modifier(Modifier::new(Modifiers::REFERENCE))
            }
            BinaryOp::BitAnd => Terminal::PrefixOrBinary((UnaryOp::AddressOf, op)),
            BinaryOp::Gt if self.is_in_angles() => self.close_angle(token, None),
            BinaryOp::Shr if self.is_in_angles() => {
                self.close_angle(token, Some(TokenKind::GREATER))
            }
            BinaryOp::Ge if self.is_in_angles() => self.close_angle(token, Some(TokenKind::Equals)),
            BinaryOp::Lt if self.skip_effect_annotation(token.span) => return None,
            _ => Terminal::Binary(op),
        })
    }

    #[inline]
    fn advance(&mut self) -> Option<Token> {
        let token = *self.tokens.get(self.cursor)?;
        self.cursor += 1;
        Some(token)
    }

    /// The kind of the token that is `ahead` after the next.
    #[inline]
    fn peek(&self, ahead: usize) -> TokenKind {
        self.tokens.get(self.cursor + ahead).map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_next = self.peek(0) == kind;
        self.cursor += usize::from(is_next);
        is_next
    }

    /// The `#pragma pack_matrix` in force just before the latest terminal.
    #[inline]
    pub fn pack_matrix(&self) -> Option<MatrixOrder> {
        self.tokens.get(self.latest_start.saturating_sub(1))?.pack_matrix()
    }

    pub fn report(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.diagnostics.report(Diagnostic::new(code, span, message));
    }

    /// Notes the use of something that only hlslc accepts.
    pub fn extension(&mut self, span: Span, what: &str) {
        self.diagnostics.report(codes::extension(span, what));
    }

    /// Reports that `what` nest too deeply, and ends the input.
    #[cold]
    pub fn stop_at_limit(&mut self, span: Span, what: &str, limit: usize) {
        if self.stopped.replace(Stop::TooDeep) != Some(Stop::TooDeep) {
            self.report(
                &codes::LIMIT,
                span,
                format!("{what} nest deeper than the limit of {limit}"),
            );
        }
    }
}
