//! The words of HLSL 202x. Shaders that use them as names keep compiling in every version, so each
//! is a keyword only where no name could stand. The checker asks for the version.

use hlslc_ast::{Ident, Modifiers};
use hlslc_preprocessor::TokenKind;

use super::Classifier;
use crate::scopes::{Meaning, Want};
use crate::terminal::Terminal;
use crate::words::{Class, Keyword, Modifier};

/// How many modifiers are passed in a search for what they modify.
const MOST_MODIFIERS: usize = 8;

impl Classifier<'_, '_> {
    /// Whether this `constexpr` is the modifier.
    #[cold]
    pub(super) fn is_constexpr(&mut self, word: Ident) -> bool {
        !self.is_after_qualifier()
            && match self.peek(0) {
                TokenKind::Identifier => !matches!(
                    self.scopes.lookup(word.symbol, Want::Anything),
                    Some(Meaning::Type(_) | Meaning::TypeTemplate(_))
                ),
                TokenKind::ColonColon => {
                    self.scopes.lookup(word.symbol, Want::TypeOrNamespace).is_none()
                }
                _ => false,
            }
    }

    /// Whether this `explicit` stands among the modifiers of a conversion function.
    #[cold]
    pub(super) fn is_before_operator(&mut self) -> bool {
        let mut next = (self.cursor..).take(MOST_MODIFIERS).map(|index| self.class_at(index));
        next.find(|&class| !is_modifier(class)) == Some(Some(Class::Keyword(Keyword::Operator)))
    }

    /// Whether this `decltype` starts a type. After a type, it is the name that is being declared.
    #[cold]
    pub(super) fn is_decltype(&mut self, word: Ident) -> bool {
        self.peek(0) == TokenKind::OpenParen
            && !self.is_after_qualifier()
            && self.scopes.lookup(word.symbol, Want::Anything).is_none()
            && match self.latest {
                Terminal::Modifier(it) if it == Modifier::new(Modifiers::REFERENCE) => false,
                Terminal::Modifier(_) => !self.has_type_before_modifiers(),
                Terminal::Name(_) => false,
                Terminal::CloseParen => self.is_in_function(),
                _ => !self.is_after_type(),
            }
    }

    fn has_type_before_modifiers(&mut self) -> bool {
        let mut earlier = (0..self.latest_start).rev().take(MOST_MODIFIERS);
        earlier.find(|&index| !is_modifier(self.class_at(index))).is_some_and(|index| {
            match self.class_at(index) {
                Some(class) => matches!(class, Class::Name(_) | Class::KeywordType),
                None => self.tokens[index].kind == TokenKind::GREATER && self.closes_type,
            }
        })
    }

    /// Says that the `->` that has just been fetched is followed by a type, and not by a member.
    pub fn announce_result(&mut self) {
        self.latest = Terminal::ResultArrow;
    }
}

fn is_modifier(class: Option<Class>) -> bool {
    matches!(class, Some(Class::Modifier(_) | Class::ContextualModifier(_) | Class::Constexpr))
}
