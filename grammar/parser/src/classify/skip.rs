//! What happens at a syntax error: it is recorded, and its statement or declaration is skipped.

use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, Span};

use super::brackets::Bracket;
use super::{Classifier, Stop};
use crate::codes;
use crate::error::{AutomatonError, Expected, MAX_SYNTAX_ERRORS};
use crate::recovery::SyntaxError;
use crate::terminal::Terminal;
use crate::words::Keyword;

/// After a supplied token, so many more must be taken before an error is a new one.
const TOKENS_TO_TRUST: usize = 2;

impl<'p> Classifier<'p, '_> {
    /// Handles an error at the latest terminal, in the statement or declaration that starts at
    /// `position`. Returns the tokens that it costs.
    pub fn recover(&mut self, error: AutomatonError, position: u32) -> &'p [Token] {
        let is_at_end = error.is_at_end;
        let (at, expected) = (self.latest_start, Expected::from(error));
        let starts_here = |token: &Token| token.span.start() == position;
        // Where a declaration could start, nothing has been read that `position` could refer to.
        let start = match expected.has("namespace") && !is_at_end {
            true => at,
            false => self.tokens[..at].iter().rposition(starts_here).unwrap_or(at),
        };
        if self.stopped.is_none() {
            let error = self.diagnose(start, &expected);
            self.record(error);
        }
        self.skip_statement();
        &self.tokens[start..if self.stopped.is_some() { self.tokens.len() } else { self.cursor }]
    }

    fn diagnose(&mut self, start: usize, expected: &Expected) -> SyntaxError {
        let at = self.latest_start;
        // A repair without a message could mend the earlier error, which would then go unreported.
        if self.errors.last().is_some_and(|earlier| earlier.at == at) {
            return SyntaxError { at, diagnostic: None, repair: None };
        }
        let unfinished = self.unfinished_line(start);
        let nearby = unfinished.unwrap_or(at).saturating_sub(TOKENS_TO_TRUST);
        let is_consequence = self.tokens.iter().take(at + 1).skip(nearby).any(Token::is_supplied);
        let diagnostic = match unfinished {
            _ if is_consequence => None,
            Some(next_line) => Some(self.unfinished_after(&self.tokens[next_line - 1])),
            None => self.unexpected(expected),
        };
        SyntaxError { at, diagnostic, repair: self.repair(start, unfinished, expected) }
    }

    pub(super) fn record(&mut self, error: SyntaxError) {
        let span = self.tokens.get(error.at).map_or(Span::NONE, |token| token.span);
        self.errors.push(error);
        if self.errors.len() == MAX_SYNTAX_ERRORS && self.stopped.is_none() {
            self.stopped = Some(Stop::TooManyErrors);
            let message =
                format!("parsing stops at the limit of {MAX_SYNTAX_ERRORS} syntax errors");
            let diagnostic = Some(Diagnostic::new(&codes::TOO_MANY_ERRORS, span, message));
            self.errors.push(SyntaxError { at: self.latest_start, diagnostic, repair: None });
        }
    }

    /// Moves past the end of the statement or declaration that holds the latest terminal.
    fn skip_statement(&mut self) {
        let (mut lists, mut for_heads) = (0usize, 0usize);
        while let Some(bracket) = self.brackets.pop_if(|top| !matches!(top, Bracket::Body { .. })) {
            lists += usize::from(bracket == Bracket::List);
            for_heads += usize::from(bracket == Bracket::ForHead);
        }
        self.scopes.current = match self.brackets.last() {
            Some(&Bracket::Body { inner, .. }) => inner,
            _ => self.outermost,
        };
        (self.cursor, self.inserted, self.opening) = (self.latest_start, None, None);
        (self.latest, self.declarator_depth) = (Terminal::Semicolon, None);

        let is_among_declarations = !self.is_among_statements();
        let mut blocks = 0usize;
        loop {
            let kind = self.peek(0);
            let is_outside = blocks + lists == 0;
            if kind == TokenKind::End
                || (kind == TokenKind::CloseBrace && is_outside && !self.brackets.is_empty())
            {
                return;
            }
            self.cursor += 1;
            let ends = match kind {
                TokenKind::OpenBrace => {
                    blocks += 1;
                    false
                }
                TokenKind::CloseBrace if blocks == 0 && lists > 0 => {
                    lists -= 1;
                    false
                }
                TokenKind::CloseBrace => {
                    blocks = blocks.saturating_sub(1);
                    blocks + lists == 0 && !self.continues_after_brace()
                }
                // The parenthesis that closes a `for` is the first that a statement follows.
                TokenKind::CloseParen
                    if for_heads > 0
                        && matches!(self.peek(0), TokenKind::OpenBrace | TokenKind::Identifier) =>
                {
                    for_heads = 0;
                    false
                }
                TokenKind::Semicolon => is_outside && for_heads == 0,
                // The next line would continue a list of parameters, or follow `template <...>`.
                TokenKind::Comma | TokenKind::OpenParen | TokenKind::GREATER => false,
                _ => is_outside && is_among_declarations && self.starts_statement(self.cursor),
            };
            if ends && !self.is_keyword_next(Keyword::Else) {
                return;
            }
        }
    }

    /// Whether the `}` before the cursor seems to be in the middle of a statement or declaration.
    fn continues_after_brace(&self) -> bool {
        let is_mid_statement =
            |kind| matches!(kind, TokenKind::Semicolon | TokenKind::Comma | TokenKind::CloseParen);
        is_mid_statement(self.peek(0))
            || (self.peek(0) == TokenKind::Identifier && is_mid_statement(self.peek(1)))
    }
}
