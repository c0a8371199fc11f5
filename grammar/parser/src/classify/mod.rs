//! From tokens to terminals.
//!
//! The automaton fetches a terminal as soon as it has shifted the one before, and only then reduces. So
//! an action runs after the terminal that follows its rule has been classified, and the grammar makes
//! sure that a name is declared while that terminal is still punctuation. For the same reason, braces
//! and `;` change the scope late, in [`Classifier::settle`], when the next terminal is fetched.

mod brackets;
mod declarators;
mod effects;
mod names;

use hlslc_ast::{BinaryOp, MatrixOrder, UnaryOp};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Code, Diagnostic, Diagnostics, Span};

pub use self::brackets::Opening;
use self::brackets::{Bracket, Deferred};
use crate::scopes::{GLOBAL, ScopeId, ScopeKind, Scopes};
use crate::terminal::{LiteralToken, Terminal};
use crate::words::Keyword;

pub struct Classifier<'p, 'a> {
    pub scopes: Scopes<'p, 'a>,
    pub diagnostics: &'p mut Diagnostics,
    pub tokens: &'p [Token],
    /// The index of the next token.
    cursor: usize,
    /// The index of the first token of `latest`.
    pub latest_start: usize,
    /// The terminal that was fetched last, and the one before it.
    pub latest: Terminal,
    pub before_latest: Terminal,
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
    /// The token at which each syntax error was met.
    pub errors: Vec<usize>,
    /// The input has been cut short, with an error.
    pub stopped: bool,
}

impl<'p, 'a> Classifier<'p, 'a> {
    pub fn new(
        tokens: &'p [Token],
        scopes: Scopes<'p, 'a>,
        diagnostics: &'p mut Diagnostics,
    ) -> Self {
        Classifier {
            outermost: scopes.current,
            scopes,
            diagnostics,
            tokens,
            cursor: 0,
            latest_start: 0,
            latest: Terminal::Semicolon,
            before_latest: Terminal::Semicolon,
            inserted: None,
            brackets: Vec::new(),
            opening: None,
            qualifier: None,
            closes_type: false,
            declarator_depth: None,
            deferred: Vec::new(),
            errors: Vec::new(),
            stopped: false,
        }
    }

    /// The next terminal, between its start and end positions.
    #[inline]
    pub fn next_terminal(&mut self) -> Option<(u32, Terminal, u32)> {
        self.settle();
        loop {
            if self.stopped {
                return None;
            }
            self.latest_start = self.cursor;
            let mut token = match self.inserted.take() {
                Some(token) => token,
                None => self.advance()?,
            };
            let first_end = self.cursor;
            if let Some(terminal) = self.classify(&mut token) {
                self.before_latest = std::mem::replace(&mut self.latest, terminal);
                let last =
                    if self.cursor == first_end { token } else { self.tokens[self.cursor - 1] };
                return Some((token.span.start(), terminal, last.span.end()));
            }
        }
    }

    /// Applies the effect on scopes of the terminal that has just been shifted.
    #[inline]
    fn settle(&mut self) {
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

    /// The terminal that starts with `token`, or `None` if something was skipped instead.
    #[inline]
    fn classify(&mut self, token: &mut Token) -> Option<Terminal> {
        Some(match token.kind {
            TokenKind::Identifier => return self.word(*token),
            TokenKind::Binary(op) => return self.operator(op, token),
            TokenKind::Number => Terminal::Literal(LiteralToken::Number(token.symbol)),
            TokenKind::Char => Terminal::Literal(LiteralToken::Char(token.symbol)),
            TokenKind::String => Terminal::String(token.symbol),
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
            _ => Terminal::Invalid,
        })
    }

    #[inline]
    fn operator(&mut self, op: BinaryOp, token: &mut Token) -> Option<Terminal> {
        Some(match op {
            BinaryOp::Add => Terminal::PrefixOrBinary((UnaryOp::Plus, op)),
            BinaryOp::Sub => Terminal::PrefixOrBinary((UnaryOp::Neg, op)),
            BinaryOp::Mul => Terminal::PrefixOrBinary((UnaryOp::Deref, op)),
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

    /// Reports an error, and ends the input.
    pub fn stop(&mut self, code: &'static Code, span: Span, message: String) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.report(code, span, message);
        }
    }
}
