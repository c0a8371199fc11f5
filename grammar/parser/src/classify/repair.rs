//! The repair that would let a statement or declaration with a syntax error be parsed.
//!
//! In each function, `start` is the index of that statement's first token.

use hlslc_preprocessor::TokenKind::{self, *};

use super::Classifier;
use crate::error::Expected;
use crate::recovery::Repair;
use crate::scopes::{Meaning, Want};
use crate::terminal::Terminal;
use crate::words::{Class, Keyword};

impl Classifier<'_, '_> {
    /// `unfinished` is what [`Classifier::unfinished_line`] has found.
    pub(super) fn repair(
        &mut self,
        start: usize,
        unfinished: Option<usize>,
        expected: &Expected,
    ) -> Option<Repair> {
        let at = self.latest_start;
        if let Some(next_line) = unfinished {
            return Some(Repair::insert(next_line, &[Semicolon]));
        }
        if self.latest == Terminal::Invalid || start == at {
            return self.replace_clause(start);
        }
        // Elsewhere, `f(` may open parameters, which an operand would turn into arguments.
        let is_in_expression = self.is_among_statements()
            || self.tokens[start..at].iter().any(|token| token.kind == Equals);
        let lacks_member = matches!(self.tokens[at - 1].kind, Dot | Arrow) && expected.has("SCOPE");
        let lacks_operand = is_in_expression && expected.has("LITERAL") && !expected.has("if");
        let supplied: &[TokenKind] = if lacks_member || lacks_operand {
            &[Missing]
        } else if expected.has(")") && self.closer(at, OpenParen, CloseParen).is_none() {
            // More than the `)` may be missing, so the checker must not judge what is there.
            if is_in_expression && expected.has("BINARY") {
                &[Comma, Missing, CloseParen]
            } else {
                &[CloseParen]
            }
        } else if expected.has("]") && self.closer(at, OpenBracket, CloseBracket).is_none() {
            &[CloseBracket]
        } else if self.lacks_semicolon(expected) {
            &[Semicolon]
        } else {
            return self.replace_clause(start);
        };
        Some(Repair::insert(at, supplied))
    }

    /// If a line was left unfinished and the next was read as its rest, the index of the next.
    /// After `v.`, for example, the `float` of `float x;` has been taken for a member's name.
    pub(super) fn unfinished_line(&mut self, start: usize) -> Option<usize> {
        let at = self.latest_start;
        let line = (start + 1..at).rfind(|&index| self.tokens[index].is_first_on_line())?;
        let is_at_name = self.class_at(at).is_some();
        let is_at_declared_name =
            is_at_name && matches!(self.before_latest, Terminal::Type | Terminal::CloseAngle);
        let is_unfinished = match self.tokens[line - 1].kind {
            Dot | Arrow | CloseBrace if is_at_name && at == line + 1 => true,
            Dot | Arrow => self.starts_statement(line),
            // An attribute has been taken for a dimension or an index.
            _ if self.tokens[line].kind == OpenBracket => self.tokens[at - 1].kind == CloseBracket,
            Comma | OpenParen if !self.is_among_statements() => false,
            _ => is_at_declared_name && self.starts_statement(line),
        };
        is_unfinished.then_some(line)
    }

    /// Whether the token at `index` starts a line with a keyword or a type.
    pub(super) fn starts_statement(&mut self, index: usize) -> bool {
        let is_start = match self.class_at(index) {
            None | Some(Class::Keyword(Keyword::Register | Keyword::PackOffset)) => return false,
            Some(Class::Name(_)) => matches!(
                self.scopes.lookup(self.tokens[index].symbol, Want::Anything),
                Some(Meaning::Type(_) | Meaning::TypeTemplate(_))
            ),
            Some(_) => true,
        };
        is_start && self.tokens[index].is_first_on_line()
    }

    /// Replaces the condition of a control statement, or one clause of a `for`, so that the blocks
    /// under it are not lost.
    fn replace_clause(&mut self, start: usize) -> Option<Repair> {
        let (at, tokens) = (self.latest_start, self.tokens);
        let (open, keyword) =
            (start + 1..at).rev().find_map(|open| match self.class_at(open - 1)? {
                Class::Keyword(
                    it @ (Keyword::If | Keyword::While | Keyword::Switch | Keyword::For),
                ) => (tokens[open].kind == OpenParen).then_some((open, it)),
                _ => None,
            })?;
        let close = self.closer(open + 1, OpenParen, CloseParen).filter(|&close| close >= at)?;
        let is_semicolon = |index: &usize| tokens[*index].kind == Semicolon;
        let replaced = match (open..close).filter(is_semicolon).collect::<Vec<_>>()[..] {
            _ if keyword != Keyword::For => open + 1..close,
            // The variable must stay declared.
            [first, _] if at <= first => {
                (open..at).find(|&it| tokens[it].kind == Equals)? + 1..first
            }
            [first, second] if at <= second => first + 1..second,
            [_, second] => second + 1..close,
            _ => return None,
        };
        Some(Repair { replaced, supplied: &[Missing] })
    }

    /// The first `close` from the index `from` on that matches no `open`, if it precedes every
    /// brace.
    fn closer(&self, from: usize, open: TokenKind, close: TokenKind) -> Option<usize> {
        let mut depth = 1usize;
        let rest = self.tokens[from..].iter().map(|token| token.kind);
        let length =
            rest.take_while(|kind| !matches!(kind, OpenBrace | CloseBrace)).position(|kind| {
                depth = depth + usize::from(kind == open) - usize::from(kind == close);
                depth == 0
            });
        Some(from + length?)
    }
}
