//! Keywords, and the classes of names.

use hlslc_ast::{Ident, Modifiers, Operator};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::Span;

use super::Classifier;
use super::brackets::Bracket;
use crate::scopes::{Meaning, ScopeKind, Want};
use crate::terminal::{LiteralToken, Terminal};
use crate::words::{Class, Keyword, Modifier};

impl Classifier<'_, '_> {
    /// The terminal that starts with an identifier, or `None` if something was skipped instead.
    #[inline]
    pub(super) fn word(&mut self, token: &mut Ident) -> Option<Terminal> {
        let name = *token;
        if matches!(self.brackets.last(), Some(Bracket::Attribute)) {
            return Some(if self.eat(TokenKind::ColonColon) {
                Terminal::Scope
            } else {
                Terminal::Name
            });
        }
        Some(match self.scopes.class(name.symbol) {
            Class::Name(_) => self.name(name),
            Class::Keyword(Keyword::Operator) => self.operator_name(token),
            Class::Keyword(Keyword::Template) => self.template_keyword(token),
            _ if self.is_after_member_access() => self.name(name),
            Class::KeywordType => Terminal::Type,
            Class::Keyword(Keyword::SizeOf) if self.peek(0) != TokenKind::OpenParen => {
                Terminal::BareSizeOf
            }
            Class::Keyword(keyword) => Terminal::Keyword(keyword),
            Class::Modifier(modifier) => Terminal::Modifier(modifier),
            Class::ContextualModifier(modifier) if self.modifies_next(name) => {
                Terminal::Modifier(modifier)
            }
            // `unsigned(x)` is a cast, whose type is one word.
            Class::Signedness(modifier) if self.peek(0) == TokenKind::OpenParen => {
                self.extension(name.span, "`signed` or `unsigned` as a cast");
                let ty = if modifier.flags() == Modifiers::UNSIGNED { "uint" } else { "int" };
                token.symbol = self.scopes.symbols.intern(ty);
                Terminal::Type
            }
            Class::Signedness(modifier) => {
                self.imply_int(name.span);
                Terminal::Modifier(modifier)
            }
            Class::Struct(keyword) => Terminal::Struct(keyword),
            Class::Access(access) => Terminal::Access(access),
            Class::Bool(value) => Terminal::Literal(LiteralToken::Bool(value)),
            Class::ContextualStaticAssert if self.peek(0) == TokenKind::OpenParen => {
                self.extension(name.span, "`static_assert`");
                Terminal::Keyword(Keyword::StaticAssert)
            }
            Class::Predeclared(keyword) if self.calls_predeclared(keyword, name) => {
                Terminal::Keyword(keyword)
            }
            Class::Constexpr if self.is_constexpr(name) => {
                Terminal::Modifier(Modifier::new(Modifiers::CONSTEXPR))
            }
            Class::Explicit if self.is_before_operator() => {
                Terminal::Modifier(Modifier::new(Modifiers::EXPLICIT))
            }
            Class::Technique
                if self.is_after_declaration()
                    && self.skip_effect_block(name.span, "technique") =>
            {
                return None;
            }
            Class::SamplerState if self.skip_effect_block(name.span, "`sampler_state`") => {
                Terminal::SamplerState
            }
            Class::ContextualModifier(_)
            | Class::ContextualStaticAssert
            | Class::Predeclared(_)
            | Class::Constexpr
            | Class::Technique
            | Class::SamplerState => self.name(name),
            Class::Reserved | Class::Explicit => Terminal::Invalid,
        })
    }

    #[inline]
    fn name(&mut self, name: Ident) -> Terminal {
        let next = self.peek(0);
        if next == TokenKind::ColonColon {
            self.qualifier = self.lookup(name, Want::TypeOrNamespace).and_then(Meaning::scope);
            self.cursor += 1;
            return Terminal::Scope;
        }
        if self.is_after_member_access() {
            let is_template = next == TokenKind::LESS && self.is_member_template_call(name);
            return if is_template {
                self.open_arguments(Meaning::ValueTemplate)
            } else {
                Terminal::Name
            };
        }
        match self.lookup(name, Want::Anything) {
            Some(template @ (Meaning::ValueTemplate | Meaning::TypeTemplate(_)))
                if next == TokenKind::LESS =>
            {
                self.open_arguments(template)
            }
            Some(Meaning::Type(_) | Meaning::TypeTemplate(_)) => Terminal::Type,
            None if self.scopes.is_new_type(name.symbol) && self.stands_as_type() => Terminal::Type,
            None => self.guess_unknown(),
            Some(_)
                if next == TokenKind::Identifier && self.may_start_type() && self.is_name_at(0) =>
            {
                Terminal::Type
            }
            Some(_) => Terminal::Name,
        }
    }

    #[inline(always)]
    pub(super) fn lookup(&mut self, name: Ident, want: Want) -> Option<Meaning> {
        match self.is_after_qualifier() {
            true => self.lookup_qualified(name, want),
            false => self.scopes.lookup(name.symbol, want),
        }
    }

    #[cold]
    fn lookup_qualified(&mut self, name: Ident, want: Want) -> Option<Meaning> {
        let found = self.qualifier.and_then(|it| self.scopes.lookup_in(it, name.symbol, want));
        let (Terminal::Scope, owner) = (self.latest, self.latest_symbol) else { return found };
        found.or_else(|| self.scopes.in_standard_namespace(owner, name.symbol, want))
    }

    fn calls_predeclared(&mut self, keyword: Keyword, name: Ident) -> bool {
        if keyword == Keyword::DeclaredType {
            return self.is_decltype(name);
        }
        self.peek(0) == TokenKind::OpenParen
            && !self.is_after_qualifier()
            && !matches!(self.latest, Terminal::Name)
            && !self.is_after_type()
            && self.lookup(name, Want::Anything).is_none()
            && !self.is_declared_later(name)
    }

    /// Classifies by its neighbours a name that is undeclared, or depends on a template parameter.
    /// The checker has more to say about an unknown type than a syntax error could.
    #[cold]
    fn guess_unknown(&mut self) -> Terminal {
        let is_qualified = self.is_after_qualifier();
        let is_type = match self.peek(0) {
            TokenKind::Identifier => (is_qualified || self.may_start_type()) && self.is_name_at(0),
            TokenKind::CloseParen => {
                (is_qualified || self.latest == Terminal::OpenParen)
                    && self.brackets.last() == Some(&Bracket::Group)
                    && (self.peek(1) == TokenKind::Number || self.is_name_at(1))
            }
            // Only the type of a pack of parameters has a name after its `...`.
            TokenKind::Ellipsis => self.is_name_at(1),
            TokenKind::LESS => {
                let is_namespace = |scope| self.scopes.kind(scope) == ScopeKind::Namespace;
                let is_undeclared = !is_qualified || self.qualifier.is_some_and(is_namespace);
                let is_template = is_undeclared || self.is_type_argument_next();
                match self.kind_after_arguments().filter(|_| is_template) {
                    Some(TokenKind::OpenParen | TokenKind::OpenBrace | TokenKind::Semicolon) => {
                        return self.open_arguments(Meaning::ValueTemplate);
                    }
                    Some(TokenKind::Identifier | TokenKind::ColonColon)
                        if is_qualified || self.may_start_type() =>
                    {
                        return self.open_arguments(Meaning::TypeTemplate(None));
                    }
                    _ => false,
                }
            }
            _ => false,
        };
        if is_type { Terminal::Type } else { Terminal::Name }
    }

    /// Joins `operator` and the operator after it into one name.
    pub(super) fn operator_name(&mut self, token: &mut Ident) -> Terminal {
        let (operator, len) = match (self.peek(0), self.peek(1)) {
            (TokenKind::OpenParen, TokenKind::CloseParen) => (Operator::Call, 2),
            (TokenKind::OpenBracket, TokenKind::CloseBracket) => (Operator::Index, 2),
            (TokenKind::Binary(op), _) => (Operator::Binary(op), 1),
            (TokenKind::Compound(op), _) => (Operator::Assign(Some(op)), 1),
            (TokenKind::Equals, _) => (Operator::Assign(None), 1),
            (TokenKind::Bang, _) => (Operator::Not, 1),
            (TokenKind::Tilde, _) => (Operator::BitNot, 1),
            (TokenKind::PlusPlus, _) => (Operator::Inc, 1),
            (TokenKind::MinusMinus, _) => (Operator::Dec, 1),
            (TokenKind::Arrow, _) => (Operator::Arrow, 1),
            (TokenKind::Comma, _) => (Operator::Comma, 1),
            _ => return Terminal::Keyword(Keyword::Operator),
        };
        self.cursor += len;
        let symbol = self.scopes.symbols.intern(operator.name());
        self.scopes.words.table[symbol].operator = Some(operator);
        (token.symbol, token.span) = (symbol, token.span.to(self.tokens[self.cursor - 1].span));
        match self.peek(0) {
            TokenKind::LESS => self.open_arguments(Meaning::ValueTemplate),
            _ => Terminal::Name,
        }
    }

    /// Supplies the `int` of an `unsigned` that no type follows.
    fn imply_int(&mut self, span: Span) {
        let next = self.tokens.get(self.cursor).filter(|next| next.kind == TokenKind::Identifier);
        let has_type = matches!(self.latest, Terminal::Type)
            || next.is_some_and(|next| {
                let text = next.text(self.scopes.symbols);
                self.scopes.words.library.takes_signedness(text)
                    || matches!(text, "vector" | "matrix")
            });
        if !has_type {
            let mut token = Token::new(TokenKind::Identifier, span);
            token.symbol = self.scopes.symbols.intern("int");
            self.inserted = Some(token);
        }
    }

    /// Whether a word such as `sample` is a modifier here, rather than a name.
    fn modifies_next(&mut self, word: Ident) -> bool {
        let is_type = |meaning| matches!(meaning, Some(Meaning::Type(_)));
        self.peek(0) == TokenKind::Identifier
            && (self.peek(1) == TokenKind::Identifier
                || !is_type(self.lookup(word, Want::Anything)))
    }
}
