//! Keywords, and the classes of names.

use hlslc_ast::{Ident, Modifiers, Operator};
use hlslc_preprocessor::{Token, TokenKind};

use super::Classifier;
use super::brackets::Bracket;
use crate::scopes::{Meaning, ScopeKind, Scopes, Want};
use crate::terminal::{LiteralToken, Terminal};
use crate::words::{Class, Keyword, Modifier};

/// How many tokens are searched for the `>` of what may be template arguments.
const LONGEST_GUESSED_ARGUMENTS: usize = 256;

impl Classifier<'_, '_> {
    /// The terminal that starts with an identifier, or `None` if something was skipped instead.
    #[inline]
    pub(super) fn word(&mut self, token: Token) -> Option<Terminal> {
        let name = Ident { symbol: token.symbol, span: token.span };
        if self.brackets.last() == Some(&Bracket::Attribute) {
            return Some(if self.eat(TokenKind::ColonColon) {
                Terminal::Scope(name)
            } else {
                Terminal::Name(name)
            });
        }
        Some(match self.scopes.class(name.symbol) {
            Class::Name(_) => self.name(name),
            Class::Keyword(Keyword::Operator) => self.operator_name(name),
            Class::Keyword(Keyword::Template) => self.template_keyword(),
            _ if self.is_after_member_access() => self.name(name),
            Class::KeywordType => Terminal::Type(name),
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
                Terminal::Type(Ident { symbol: self.scopes.symbols.intern(ty), ..name })
            }
            Class::Signedness(modifier) => {
                self.imply_int(token);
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
            return Terminal::Scope(name);
        }
        if self.is_after_member_access() {
            let is_template = next == TokenKind::LESS && self.is_member_template_call(name);
            return if is_template {
                self.open_arguments(name, Meaning::ValueTemplate)
            } else {
                Terminal::Name(name)
            };
        }
        match self.lookup(name, Want::Anything) {
            Some(template @ (Meaning::ValueTemplate | Meaning::TypeTemplate(_)))
                if next == TokenKind::LESS =>
            {
                self.open_arguments(name, template)
            }
            Some(Meaning::Type(_) | Meaning::TypeTemplate(_)) => Terminal::Type(name),
            None => self.guess_unknown(name),
            Some(_)
                if next == TokenKind::Identifier && self.may_start_type() && self.is_name_at(0) =>
            {
                Terminal::Type(name)
            }
            Some(_) => Terminal::Name(name),
        }
    }

    #[inline]
    fn lookup(&mut self, name: Ident, want: Want) -> Option<Meaning> {
        if self.is_after_qualifier() {
            let found = self.qualifier.and_then(|it| self.scopes.lookup_in(it, name.symbol, want));
            let Terminal::Scope(owner) = self.latest else { return found };
            found.or_else(|| self.scopes.in_standard_namespace(owner.symbol, name.symbol, want))
        } else {
            self.scopes.lookup(name.symbol, want)
        }
    }

    fn calls_predeclared(&mut self, keyword: Keyword, name: Ident) -> bool {
        if keyword == Keyword::DeclaredType {
            return self.is_decltype(name);
        }
        self.peek(0) == TokenKind::OpenParen
            && !self.is_after_qualifier()
            && !matches!(self.latest, Terminal::Name(_))
            && !self.is_after_type()
            && self.lookup(name, Want::Anything).is_none()
    }

    /// Classifies by its neighbours a name that is undeclared, or depends on a template parameter.
    /// The checker has more to say about an unknown type than a syntax error could.
    fn guess_unknown(&mut self, name: Ident) -> Terminal {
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
                        return self.open_arguments(name, Meaning::ValueTemplate);
                    }
                    Some(TokenKind::Identifier | TokenKind::ColonColon)
                        if is_qualified || self.may_start_type() =>
                    {
                        return self.open_arguments(name, Meaning::TypeTemplate(None));
                    }
                    _ => false,
                }
            }
            _ => false,
        };
        if is_type { Terminal::Type(name) } else { Terminal::Name(name) }
    }

    /// Whether the `<` that is next has a whole type after it, and so cannot be a comparison.
    fn is_type_argument_next(&mut self) -> bool {
        self.peek(1) == TokenKind::Identifier
            && matches!(self.peek(2), TokenKind::Comma | TokenKind::GREATER | TokenKind::Ellipsis)
            && matches!(
                self.scopes.lookup(self.tokens[self.cursor + 1].symbol, Want::Anything),
                Some(Meaning::Type(_))
            )
    }

    /// Takes the `<` after a template's name.
    fn open_arguments(&mut self, name: Ident, template: Meaning) -> Terminal {
        self.cursor += 1;
        self.open(Bracket::Arguments(template));
        match template {
            Meaning::TypeTemplate(_) => Terminal::TypeTemplate(name),
            _ => Terminal::ValueTemplate(name),
        }
    }

    /// The type before the `.` is unknown here, so any member template of this name will do.
    fn is_member_template_call(&self, name: Ident) -> bool {
        let Scopes { words, symbols, .. } = &self.scopes;
        (words.table[name.symbol].is_member_template
            || words.library.has_member_template(symbols.name(name.symbol)))
            && self.kind_after_arguments() == Some(TokenKind::OpenParen)
    }

    /// If the next token is a `<` that could open template arguments, the kind of the token after
    /// them.
    fn kind_after_arguments(&self) -> Option<TokenKind> {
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

    fn template_keyword(&mut self) -> Terminal {
        if self.eat(TokenKind::LESS) {
            self.open(Bracket::Parameters);
            return Terminal::TemplateHeader;
        }
        let names_template = (self.is_after_qualifier() || self.is_after_member_access())
            && self.peek(0) == TokenKind::Identifier;
        let Some(token) = names_template.then(|| self.advance()).flatten() else {
            return Terminal::Keyword(Keyword::Template);
        };
        let name = Ident { symbol: token.symbol, span: token.span };
        if self.scopes.class(name.symbol) == Class::Keyword(Keyword::Operator) {
            self.operator_name(name)
        } else if self.peek(0) == TokenKind::LESS {
            let known =
                self.is_after_qualifier().then(|| self.lookup(name, Want::Anything)).flatten();
            self.open_arguments(name, known.unwrap_or(Meaning::ValueTemplate))
        } else {
            Terminal::Name(name)
        }
    }

    /// Joins `operator` and the operator after it into one name.
    fn operator_name(&mut self, keyword: Ident) -> Terminal {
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
        let name = Ident { symbol, span: keyword.span.to(self.tokens[self.cursor - 1].span) };
        match self.peek(0) {
            TokenKind::LESS => self.open_arguments(name, Meaning::ValueTemplate),
            _ => Terminal::Name(name),
        }
    }

    /// Supplies the `int` of an `unsigned` that no type follows.
    fn imply_int(&mut self, mut token: Token) {
        let next = self.tokens.get(self.cursor).filter(|next| next.kind == TokenKind::Identifier);
        let has_type = matches!(self.latest, Terminal::Type(_))
            || next.is_some_and(|next| {
                let text = next.text(self.scopes.symbols);
                self.scopes.words.library.takes_signedness(text)
                    || matches!(text, "vector" | "matrix")
            });
        if !has_type {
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

    /// Whether the token that is `ahead` after the next is a word that could be a variable's name.
    fn is_name_at(&mut self, ahead: usize) -> bool {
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

    /// The class of the token at `index`, if that is a word.
    pub(super) fn class_at(&mut self, index: usize) -> Option<Class> {
        let word = self.tokens.get(index).filter(|token| token.kind == TokenKind::Identifier)?;
        Some(self.scopes.class(word.symbol))
    }

    #[inline]
    pub(super) fn is_after_member_access(&self) -> bool {
        matches!(self.latest, Terminal::Dot | Terminal::Arrow)
    }

    #[inline]
    pub(super) fn is_after_qualifier(&self) -> bool {
        matches!(self.latest, Terminal::Scope(_) | Terminal::CloseAngleScope | Terminal::Global)
    }

    /// Whether the latest terminal ends a type, or may.
    pub(super) fn is_after_type(&mut self) -> bool {
        match self.latest {
            Terminal::Type(_) | Terminal::Modifier(_) => true,
            Terminal::CloseAngle => self.closes_type || self.ends_typename(),
            Terminal::Name(_) => {
                matches!(self.before_latest, Terminal::Scope(_) | Terminal::CloseAngleScope)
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

    fn is_after_declaration(&self) -> bool {
        matches!(self.latest, Terminal::Semicolon | Terminal::OpenBrace | Terminal::CloseBrace)
    }

    /// Whether a declaration's type can follow the latest terminal.
    fn may_start_type(&self) -> bool {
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
}
