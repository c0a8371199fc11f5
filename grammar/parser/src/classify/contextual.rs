//! The words that are younger than some shaders, such as those of HLSL 202x. Shaders that use them as
//! names keep compiling in every version, so each has its new meaning only where no such name could
//! stand. The checker asks for the version.

use hlslc_ast::{Ident, Modifiers};
use hlslc_preprocessor::TokenKind;

use super::Classifier;
use super::brackets::Bracket;
use crate::scopes::{Meaning, Scopes, Want};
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
            && !self.is_declared_later(word)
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
                Terminal::Name => false,
                Terminal::CloseParen => self.is_in_function(),
                _ => !self.is_after_type(),
            }
            && !self.is_declared_later(word)
    }

    /// Whether `word` stands in a template, which may use what follows it, and a later function,
    /// struct or namespace has that name.
    #[cold]
    pub(super) fn is_declared_later(&mut self, word: Ident) -> bool {
        if !self.scopes.is_in_template() {
            return false;
        }
        if let Some(known) = self.scopes.declared_later.iter().find(|it| it.0 == word.symbol) {
            return known.1;
        }
        let Scopes { words, symbols, .. } = &mut self.scopes;
        if !words.sought_later.contains(&word.symbol) {
            words.sought_later.push(word.symbol);
        }
        let is_declared =
            words.is_declared_in(&self.tokens[self.cursor - 1..], word.symbol, symbols);
        self.scopes.declared_later.push((word.symbol, is_declared));
        is_declared
    }

    /// Whether the name in hand means the library's new type. Unseen by the parser, it may also be
    /// a function that its arguments bring in, and in a template whatever is declared later.
    #[cold]
    pub(super) fn stands_as_type(&mut self) -> bool {
        let is_of_library = self.latest == Terminal::Scope
            && matches!(self.scopes.symbols.name(self.latest_symbol), "dx" | "hlsl");
        let [third_last, second_last] =
            [4, 3].map(|back| self.cursor.checked_sub(back).and_then(|at| self.class_at(at)));
        match (self.latest, self.peek(0)) {
            _ if is_of_library => true,
            (Terminal::Keyword(Keyword::Operator), _) => true,
            (_, TokenKind::OpenParen | TokenKind::LESS) => false,
            _ if !self.scopes.is_in_template() => true,
            (Terminal::Modifier(_) | Terminal::ResultArrow | Terminal::Global, _)
            | (_, TokenKind::Identifier) => true,
            _ if matches!(
                self.brackets.last(),
                Some(Bracket::Arguments(_) | Bracket::Parameters)
            ) =>
            {
                true
            }
            (Terminal::Equals, _) => third_last == Some(Class::Keyword(Keyword::Using)),
            // A parameter without a name.
            (Terminal::OpenParen | Terminal::Comma, _) if !self.is_in_function() => true,
            // The casts that an unknown name is not taken for.
            (Terminal::OpenParen, TokenKind::CloseParen)
                if self.peek(1) == TokenKind::OpenParen =>
            {
                true
            }
            (Terminal::OpenParen, TokenKind::OpenBracket) => {
                self.peek(3) == TokenKind::CloseParen
                    && self.brackets.last() == Some(&Bracket::Group)
                    && matches!(
                        self.peek(4),
                        TokenKind::Identifier | TokenKind::Number | TokenKind::OpenParen
                    )
            }
            (Terminal::OpenParen, _) => matches!(
                second_last,
                Some(
                    Class::Keyword(Keyword::SizeOf)
                        | Class::Predeclared(Keyword::AlignOf | Keyword::OffsetOf)
                )
            ),
            _ => false,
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
