//! What stands before and after the token in hand.

use hlslc_preprocessor::TokenKind;

use super::Classifier;
use super::templates::LONGEST_GUESSED_ARGUMENTS;
use crate::terminal::Terminal;
use crate::words::{Class, Keyword};

impl Classifier<'_, '_> {
    /// The class of the token at `index`, if that is a word.
    pub(super) fn class_at(&mut self, index: usize) -> Option<Class> {
        let word = self.tokens.get(index).filter(|token| token.kind == TokenKind::Identifier)?;
        Some(self.scopes.class(word.symbol))
    }

    /// Whether the token that is `ahead` after the next is a word that could be a variable's name.
    pub(super) fn is_name_at(&mut self, ahead: usize) -> bool {
        matches!(
            self.class_at(self.cursor + ahead),
            Some(
                Class::Name(_)
                    | Class::Predeclared(_)
                    | Class::Constexpr
                    | Class::ContextualModifier(_)
                    | Class::Keyword(Keyword::Operator)
            )
        )
    }

    pub(super) fn is_keyword_next(&mut self, keyword: Keyword) -> bool {
        self.class_at(self.cursor) == Some(Class::Keyword(keyword))
    }

    #[inline]
    pub(super) fn is_after_member_access(&self) -> bool {
        matches!(self.latest, Terminal::Dot | Terminal::Arrow)
    }

    #[inline]
    pub(super) fn is_after_qualifier(&self) -> bool {
        matches!(self.latest, Terminal::Scope | Terminal::CloseAngleScope | Terminal::Global)
    }

    pub(super) fn is_after_declaration(&self) -> bool {
        matches!(self.latest, Terminal::Semicolon | Terminal::OpenBrace | Terminal::CloseBrace)
    }

    /// Whether a declaration's type can follow the latest terminal.
    pub(super) fn may_start_type(&self) -> bool {
        self.is_after_declaration()
            || matches!(
                self.latest,
                Terminal::OpenParen
                    | Terminal::Comma
                    | Terminal::CloseBracket
                    | Terminal::CloseAngle
                    | Terminal::TemplateHeader
                    | Terminal::ResultArrow
                    | Terminal::Modifier(_)
                    | Terminal::Keyword(Keyword::Typedef)
            )
    }

    /// Whether the latest terminal ends a type, or may.
    pub(super) fn is_after_type(&mut self) -> bool {
        match self.latest {
            Terminal::Type | Terminal::Modifier(_) => true,
            Terminal::CloseAngle => self.closes_type || self.ends_typename(),
            Terminal::Name => {
                matches!(self.before_latest, Terminal::Scope | Terminal::CloseAngleScope)
                    && self.ends_typename()
            }
            _ => false,
        }
    }

    /// Whether the tokens before the one in hand are `typename` and a path.
    #[cold]
    fn ends_typename(&mut self) -> bool {
        let mut angles = 0usize;
        for index in (0..self.cursor - 1).rev().take(LONGEST_GUESSED_ARGUMENTS) {
            let kind = self.tokens[index].kind;
            match kind {
                TokenKind::GREATER => angles += 1,
                TokenKind::Binary(hlslc_ast::BinaryOp::Shr) => angles += 2,
                TokenKind::LESS if angles > 0 => angles -= 1,
                TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace => break,
                _ if angles > 0 => {}
                _ if self.class_at(index) == Some(Class::Keyword(Keyword::Typename)) => {
                    return true;
                }
                TokenKind::Identifier | TokenKind::ColonColon => {}
                _ => break,
            }
        }
        false
    }
}
