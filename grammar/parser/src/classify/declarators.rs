//! Parentheses around a declared name, as in `uint (count) = 3;`.
//!
//! They look like those of the cast `uint(count)`, and mean nothing, so they are dropped here. As
//! in C++, whatever can be a declaration is one: the type must start a statement or a parameter,
//! and the parentheses must hold a name and be followed by what may follow a declarator.

use hlslc_ast::BinaryOp;
use hlslc_preprocessor::{Token, TokenKind};

use super::Classifier;
use super::brackets::Bracket;
use crate::scopes::ScopeKind;
use crate::terminal::Terminal;
use crate::words::{Class, Keyword};

/// How many tokens are searched for the end of a declarator, or for the start of its type.
const LONGEST_GUESS: usize = 256;

impl Classifier<'_, '_> {
    /// Notes that a declarator has been read, so that another may follow a comma.
    #[inline]
    pub fn expect_declarators(&mut self) {
        self.declarator_depth = Some(self.brackets.len());
    }

    /// Whether the `(` before the cursor stands before a declared name.
    #[inline]
    pub(super) fn opens_declarator(&mut self) -> bool {
        if matches!(self.brackets.last(), Some(Bracket::Declarator)) {
            return self.tokens[self.cursor - 2].kind == TokenKind::OpenParen;
        }
        let may_precede_name = match self.latest {
            // After another type, this one's name is being declared anew.
            Terminal::Type => match self.before_latest {
                Terminal::Type => false,
                Terminal::CloseAngle => !self.closes_type,
                _ => true,
            },
            Terminal::CloseAngle => self.closes_type,
            Terminal::Modifier(_) => true,
            Terminal::Comma => self.declarator_depth == Some(self.brackets.len()),
            _ => false,
        };
        may_precede_name && self.holds_declarator()
    }

    fn holds_declarator(&mut self) -> bool {
        let Some(after) = self.after_parenthesized_name() else { return false };
        match (self.latest, after) {
            // A cast cannot be assigned to.
            (Terminal::Comma | Terminal::Modifier(_), _) | (_, TokenKind::Equals) => true,
            (_, TokenKind::OpenParen) if self.is_in_function() => false,
            // `void(x);` discards a value.
            (Terminal::Type, TokenKind::Semicolon)
                if self.scopes.symbols.name(self.latest_symbol) == "void" =>
            {
                !self.is_in_function() && self.type_starts_declaration()
            }
            _ => self.type_starts_declaration(),
        }
    }

    /// If the parentheses hold a name with its dimensions or parameters, and what follows them may
    /// follow a declarator, the kind of that token.
    fn after_parenthesized_name(&self) -> Option<TokenKind> {
        use TokenKind::*;

        let (mut parentheses, mut suffixes, mut has_name) = (1usize, 0usize, false);
        for ahead in 0..LONGEST_GUESS {
            match self.peek(ahead) {
                End | Semicolon => return None,
                OpenParen if !has_name => parentheses += 1,
                OpenParen if suffixes == 0 && self.is_in_function() => return None,
                OpenParen | OpenBracket if has_name => suffixes += 1,
                CloseParen | CloseBracket if suffixes > 0 => suffixes -= 1,
                _ if suffixes > 0 => {}
                Identifier if !has_name => has_name = true,
                ColonColon => has_name = false,
                CloseParen if has_name => parentheses -= 1,
                _ => return None,
            }
            if parentheses == 0 {
                let next = self.peek(ahead + 1);
                let ends = matches!(next, Equals | Semicolon | Comma | Colon | CloseParen);
                return (ends || matches!(next, OpenBracket | OpenParen | OpenBrace))
                    .then_some(next);
            }
        }
        None
    }

    /// Whether the type before the `(` is the first thing in a statement, a declaration or a
    /// parameter.
    fn type_starts_declaration(&mut self) -> bool {
        use TokenKind::*;

        let starts: &[TokenKind] = match self.brackets[..] {
            [] | [.., Bracket::Body { .. }] => &[Semicolon, OpenBrace, CloseBrace],
            [.., Bracket::ForHead] => &[OpenParen],
            [Bracket::Plain] | [.., Bracket::Body { .. }, Bracket::Plain]
                if self.scopes.kind(self.scopes.current) == ScopeKind::Function
                    && !self.is_in_function() =>
            {
                &[OpenParen, Comma]
            }
            _ => return false,
        };
        let tokens = self.tokens;
        // How many attributes and lists of template arguments are open, seen from the right.
        let mut depth = 0usize;
        for token in tokens[..self.cursor - 1].iter().rev().take(LONGEST_GUESS) {
            match token.kind {
                TokenKind::GREATER | CloseBracket => depth += 1,
                Binary(BinaryOp::Shr) => depth += 2,
                TokenKind::LESS | OpenBracket if depth > 0 => depth -= 1,
                Semicolon | OpenBrace | CloseBrace if depth > 0 => return false,
                _ if depth > 0 => {}
                Identifier if self.may_be_in_type(token) => {}
                ColonColon => {}
                kind => return starts.contains(&kind),
            }
        }
        self.cursor <= LONGEST_GUESS
    }

    fn may_be_in_type(&mut self, word: &Token) -> bool {
        match self.scopes.class(word.symbol) {
            Class::Keyword(keyword) => {
                matches!(
                    keyword,
                    Keyword::Template | Keyword::Typedef | Keyword::Typename | Keyword::Enum
                )
            }
            _ => true,
        }
    }
}
