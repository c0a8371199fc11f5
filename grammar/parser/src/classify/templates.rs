//! Which `<` opens a template's arguments, where no declaration says so.

use hlslc_ast::Ident;
use hlslc_preprocessor::TokenKind;

use super::Classifier;
use super::brackets::Bracket;
use crate::scopes::{Meaning, Scopes, Want};
use crate::terminal::Terminal;
use crate::words::{Class, Keyword};

/// How many tokens are searched for the `>` of what may be template arguments.
pub(super) const LONGEST_GUESSED_ARGUMENTS: usize = 256;

impl Classifier<'_, '_> {
    /// Takes the `<` after a template's name.
    pub(super) fn open_arguments(&mut self, template: Meaning) -> Terminal {
        self.cursor += 1;
        self.open(Bracket::Arguments(template));
        match template {
            Meaning::TypeTemplate(_) => Terminal::TypeTemplate,
            _ => Terminal::ValueTemplate,
        }
    }

    /// Takes `template`, whose `token` becomes that of the name after it, if there is one.
    pub(super) fn template_keyword(&mut self, token: &mut Ident) -> Terminal {
        if self.eat(TokenKind::LESS) {
            self.open(Bracket::Parameters);
            return Terminal::TemplateHeader;
        }
        let names_template = (self.is_after_qualifier() || self.is_after_member_access())
            && self.peek(0) == TokenKind::Identifier;
        let Some(next) = names_template.then(|| self.advance()).flatten() else {
            return Terminal::Keyword(Keyword::Template);
        };
        let name = Ident { symbol: next.symbol, span: next.span };
        *token = name;
        if self.scopes.class(name.symbol) == Class::Keyword(Keyword::Operator) {
            self.operator_name(token)
        } else if self.peek(0) == TokenKind::LESS {
            let known =
                self.is_after_qualifier().then(|| self.lookup(name, Want::Anything)).flatten();
            self.open_arguments(known.unwrap_or(Meaning::ValueTemplate))
        } else {
            Terminal::Name
        }
    }

    /// The type before the `.` is unknown here, so any member template of this name will do.
    pub(super) fn is_member_template_call(&mut self, name: Ident) -> bool {
        let Scopes { words, symbols, .. } = &self.scopes;
        let word = words.table[name.symbol];
        let is_of_library = words.library.has_member_template(symbols.name(name.symbol));
        // The library's take types, so before a value the name is that of the shader's own field.
        (word.is_member_template || is_of_library && !(word.is_declared && self.is_value_at(1)))
            && self.kind_after_arguments() == Some(TokenKind::OpenParen)
    }

    /// Whether the `<` that is next has a whole type after it, and so cannot be a comparison.
    pub(super) fn is_type_argument_next(&mut self) -> bool {
        self.peek(1) == TokenKind::Identifier
            && matches!(self.peek(2), TokenKind::Comma | TokenKind::GREATER | TokenKind::Ellipsis)
            && match self.scopes.lookup(self.tokens[self.cursor + 1].symbol, Want::Anything) {
                None => self.scopes.is_new_type(self.tokens[self.cursor + 1].symbol),
                found => matches!(found, Some(Meaning::Type(_))),
            }
    }

    /// If the next token is a `<` that could open template arguments, the kind of the token after
    /// them.
    pub(super) fn kind_after_arguments(&self) -> Option<TokenKind> {
        use hlslc_ast::BinaryOp::{And, Or, Shr};

        let (mut angles, mut brackets) = (0usize, 0usize);
        for ahead in 0..LONGEST_GUESSED_ARGUMENTS {
            match self.peek(ahead) {
                TokenKind::OpenParen | TokenKind::OpenBracket => brackets += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => {
                    brackets = brackets.checked_sub(1)?
                }
                TokenKind::Semicolon
                | TokenKind::OpenBrace
                | TokenKind::CloseBrace
                | TokenKind::End => return None,
                _ if brackets > 0 => {}
                TokenKind::Binary(And | Or) | TokenKind::Question | TokenKind::Equals => {
                    return None;
                }
                TokenKind::LESS => angles += 1,
                TokenKind::GREATER => angles -= 1,
                TokenKind::Binary(Shr) => angles = angles.checked_sub(2)?,
                _ => {}
            }
            if angles == 0 {
                return Some(self.peek(ahead + 1));
            }
        }
        None
    }

    /// Whether the token that is `ahead` after the next cannot start a type.
    fn is_value_at(&mut self, ahead: usize) -> bool {
        match self.class_at(self.cursor + ahead) {
            None => self.peek(ahead) != TokenKind::ColonColon,
            Some(Class::Name(_)) if self.peek(ahead + 1) != TokenKind::ColonColon => {
                let name = self.tokens[self.cursor + ahead].symbol;
                self.scopes.lookup(name, Want::Anything) == Some(Meaning::Value)
            }
            Some(_) => false,
        }
    }
}
