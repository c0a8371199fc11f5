//! Skipping the syntax of the effects framework, with a warning, as DXC does.

use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::Span;

use super::{Classifier, Opening};
use crate::codes;
use crate::words::Keyword;

impl Classifier<'_, '_> {
    /// Skips `<string name = "value"; ...>`, if the `<` at `open` starts that.
    pub(super) fn skip_effect_annotation(&mut self, open: Span) -> bool {
        use TokenKind::{Equals, Identifier, Semicolon};

        let ends_list =
            |pair: &[Token]| pair[0].kind == Semicolon && pair[1].kind == TokenKind::GREATER;
        let len = match (self.peek(0), self.peek(1), self.peek(2)) {
            (TokenKind::GREATER, ..) => Some(1),
            (Identifier, Identifier, Equals | Identifier | Semicolon)
                if !self.is_keyword_next(Keyword::SizeOf) =>
            {
                self.tokens[self.cursor..].windows(2).position(ends_list).map(|at| at + 2)
            }
            _ => None,
        };
        let Some(len) = len else { return false };
        self.cursor += len;
        self.report(&codes::EFFECT_SYNTAX, open, "this effect annotation is ignored");
        true
    }

    /// Skips the optional name and annotation and the block after the keyword at `at`, if they
    /// follow.
    pub(super) fn skip_effect_block(&mut self, at: Span, what: &str) -> bool {
        let start = self.cursor;
        self.eat(TokenKind::Identifier);
        if self.eat(TokenKind::LESS) {
            self.skip_effect_annotation(at);
        }
        let is_block = self.eat(TokenKind::OpenBrace) && self.skip_to_close_brace();
        self.cursor = if is_block { self.cursor + 1 } else { start };
        if is_block {
            self.report(&codes::EFFECT_SYNTAX, at, format!("this {what} is ignored"));
        }
        is_block
    }

    /// Whether the braces after a variable, the first of which has just been fetched, hold
    /// assignments rather than an initializer. If so they are made to look empty.
    pub fn skip_state_block(&mut self) -> bool {
        let start = self.cursor;
        self.skip_to_close_brace();
        let is_state =
            |token: &Token| matches!(token.kind, TokenKind::Equals | TokenKind::Semicolon);
        let is_state_block = self.tokens[start..self.cursor].iter().any(is_state);
        if is_state_block {
            let message = "this effect state block is ignored";
            self.report(&codes::EFFECT_SYNTAX, self.tokens[self.latest_start].span, message);
        } else {
            self.cursor = start;
        }
        self.announce(Opening::List);
        is_state_block
    }
}
