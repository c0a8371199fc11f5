//! The stack of open brackets, and the jumps that depend on it.
//!
//! A method may use members that are declared after it. So its body is skipped where it stands, and
//! read just before its struct's `}`, after a [`Terminal::Resume`].

use hlslc_ast::{Ident, MAX_NESTING};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, Span};

use super::Classifier;
use crate::codes;
use crate::recovery::SyntaxError;
use crate::scopes::{Meaning, ScopeId, ScopeKind};
use crate::terminal::Terminal;
use crate::words::Keyword;

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket {
    /// Parentheses that may be a cast's.
    Group,
    /// The parentheses after `for`.
    ForHead,
    /// Parentheses around a declared name, which the automaton never sees.
    Declarator,
    /// The parentheses after `decltype`.
    Decltype,
    /// Any other parentheses, or square brackets.
    Plain,
    /// The inner one of `[[`.
    Attribute,
    /// Template arguments, with the template.
    Arguments(Meaning),
    /// Template parameters.
    Parameters,
    /// Braces that hold neither statements nor declarations.
    List,
    Body {
        kind: BodyKind,
        outer: ScopeId,
        inner: ScopeId,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum BodyKind {
    /// A namespace or a buffer.
    Declarations,
    /// The struct's methods start at `first` in `deferred`, and `next` is the next to resume.
    Struct {
        first: usize,
        next: usize,
    },
    Function,
    /// A resumed method, and the index of its struct's `}`.
    Method {
        struct_end: usize,
    },
    Block,
}

/// What a `{` opens, and the scope inside it.
#[derive(Clone, Copy)]
pub enum Opening {
    List,
    Body(BodyKind, ScopeId),
}

/// A method's body, which starts with the token at `start`.
#[derive(Clone, Copy)]
pub struct Deferred {
    start: usize,
    scope: ScopeId,
}

impl Classifier<'_, '_> {
    #[inline]
    pub(super) fn open(&mut self, bracket: Bracket) {
        self.brackets.push(bracket);
        if self.brackets.len() > MAX_NESTING {
            self.stop_at_limit(self.tokens[self.latest_start].span, "brackets", MAX_NESTING);
        }
    }

    #[inline]
    pub(super) fn open_paren(&mut self) -> Option<Terminal> {
        if self.opens_declarator() {
            self.open(Bracket::Declarator);
            return None;
        }
        self.open(match self.latest {
            Terminal::Keyword(Keyword::For) => Bracket::ForHead,
            Terminal::Keyword(Keyword::Return | Keyword::Case) => Bracket::Group,
            Terminal::Keyword(Keyword::DeclaredType) => Bracket::Decltype,
            Terminal::Name | Terminal::Type | Terminal::CloseAngle | Terminal::Keyword(_) => {
                Bracket::Plain
            }
            _ => Bracket::Group,
        });
        Some(Terminal::OpenParen)
    }

    #[inline]
    pub(super) fn close_paren(&mut self) -> Option<Terminal> {
        match self.brackets.pop_if(|top| matches!(top, Bracket::Declarator | Bracket::Decltype)) {
            Some(Bracket::Declarator) => None,
            Some(_) if self.eat(TokenKind::ColonColon) => {
                self.qualifier = None;
                Some(Terminal::CloseAngleScope)
            }
            Some(_) => Some(Terminal::CloseParen),
            None => Some(self.close_bracket(Terminal::CloseParen)),
        }
    }

    pub(super) fn open_square(&mut self) -> Terminal {
        self.open(Bracket::Plain);
        if !self.eat(TokenKind::OpenBracket) {
            return Terminal::OpenBracket;
        }
        self.open(Bracket::Attribute);
        Terminal::OpenAttribute
    }

    /// Closes parentheses or square brackets. If they do not match, the automaton will say so.
    #[inline]
    pub(super) fn close_bracket(&mut self, terminal: Terminal) -> Terminal {
        self.brackets.pop_if(|top| !matches!(top, Bracket::List | Bracket::Body { .. }));
        terminal
    }

    pub(super) fn is_in_angles(&self) -> bool {
        matches!(self.brackets.last(), Some(Bracket::Arguments(_) | Bracket::Parameters))
    }

    /// Closes angle brackets with the `>` that starts `token`, whose `rest` is a token of its own.
    pub(super) fn close_angle(&mut self, token: &mut Ident, rest: Option<TokenKind>) -> Terminal {
        let closed = self.brackets.pop();
        self.closes_type = matches!(closed, Some(Bracket::Arguments(Meaning::TypeTemplate(_))));
        if let Some(kind) = rest {
            let middle = token.span.start() + 1;
            self.inserted = Some(Token::new(kind, Span::new(middle, token.span.end())));
            token.span = Span::new(token.span.start(), middle);
        } else if let Some(Bracket::Arguments(template)) = closed
            && self.eat(TokenKind::ColonColon)
        {
            self.qualifier = template.scope();
            return Terminal::CloseAngleScope;
        }
        Terminal::CloseAngle
    }

    /// Says what the `{` that has just been fetched opens.
    pub fn announce(&mut self, opening: Opening) {
        self.opening = Some(opening);
    }

    pub fn announce_declarations(&mut self, scope: ScopeId) {
        self.announce(Opening::Body(BodyKind::Declarations, scope));
    }

    pub fn announce_struct(&mut self, scope: ScopeId) {
        let first = self.deferred.len();
        self.announce(Opening::Body(BodyKind::Struct { first, next: first }, scope));
    }

    /// Announces a function's body. A method's is skipped for now, and looks empty.
    pub fn announce_function(&mut self) {
        let (start, scope) = (self.latest_start, self.scopes.current);
        match self.innermost_body() {
            Some(BodyKind::Struct { .. }) if self.skip_to_close_brace() => {
                self.deferred.push(Deferred { start, scope })
            }
            Some(BodyKind::Function | BodyKind::Method { .. } | BodyKind::Block) => {
                let message =
                    "a function cannot be defined inside another; is a `}` missing before it?";
                let error = Diagnostic::new(&codes::MISPLACED, self.tokens[start].span, message);
                self.record(SyntaxError { at: start, diagnostic: Some(error), repair: None });
            }
            _ => {}
        }
        let inner = self.scopes.create(ScopeKind::Block, Some(scope));
        self.announce(Opening::Body(BodyKind::Function, inner));
    }

    fn innermost_body(&self) -> Option<BodyKind> {
        match self.brackets.last()? {
            Bracket::Body { kind, .. } => Some(*kind),
            _ => None,
        }
    }

    /// Whether the innermost body holds statements, and not only declarations.
    pub(super) fn is_among_statements(&self) -> bool {
        let innermost = self.brackets.iter().rev().find_map(|bracket| match bracket {
            Bracket::Body { kind, .. } => Some(kind),
            _ => None,
        });
        matches!(innermost, Some(BodyKind::Function | BodyKind::Method { .. } | BodyKind::Block))
    }

    /// Whether a function's body is open.
    pub fn is_in_function(&self) -> bool {
        let is_function = |kind| matches!(kind, BodyKind::Function | BodyKind::Method { .. });
        self.brackets
            .iter()
            .any(|bracket| matches!(*bracket, Bracket::Body { kind, .. } if is_function(kind)))
    }

    /// Moves to the `}` that matches the `{` before the cursor, if there is one.
    pub(super) fn skip_to_close_brace(&mut self) -> bool {
        let mut depth = 1usize;
        let close = self.tokens[self.cursor..].iter().position(|token| {
            match token.kind {
                TokenKind::OpenBrace => depth += 1,
                TokenKind::CloseBrace => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        self.cursor += close.unwrap_or(0);
        close.is_some()
    }

    pub(super) fn open_brace(&mut self) {
        let starts_value = matches!(
            self.before_latest,
            Terminal::Equals | Terminal::Compound(_) | Terminal::Keyword(Keyword::Return)
        );
        let opening = match self.opening.take() {
            Some(opening) => opening,
            None if starts_value || self.innermost_body().is_none() => Opening::List,
            None => Opening::Body(
                BodyKind::Block,
                self.scopes.create(ScopeKind::Block, Some(self.scopes.current)),
            ),
        };
        match opening {
            Opening::List => self.open(Bracket::List),
            Opening::Body(kind, inner) => {
                let outer = std::mem::replace(&mut self.scopes.current, inner);
                self.open(Bracket::Body { kind, outer, inner });
            }
        }
    }

    pub(super) fn close_brace(&mut self) {
        let Some(Bracket::Body { kind, outer, .. }) = self.brackets.pop() else { return };
        self.scopes.current = outer;
        match kind {
            BodyKind::Function => self.scopes.end_declaration(),
            BodyKind::Method { struct_end } => self.cursor = struct_end,
            BodyKind::Struct { first, .. } => self.deferred.truncate(first),
            BodyKind::Declarations | BodyKind::Block => {}
        }
    }

    pub(super) fn has_method_to_resume(&self) -> bool {
        matches!(self.innermost_body(), Some(BodyKind::Struct { next, .. }) if next < self.deferred.len())
    }

    pub(super) fn resume_method(&mut self) {
        let Some(Bracket::Body { kind: BodyKind::Struct { next, .. }, .. }) =
            self.brackets.last_mut()
        else {
            return;
        };
        let Deferred { start, scope } = self.deferred[*next];
        *next += 1;
        let inner = self.scopes.create(ScopeKind::Block, Some(scope));
        self.announce(Opening::Body(BodyKind::Method { struct_end: self.latest_start }, inner));
        self.cursor = start;
    }
}
