//! What the user may have meant where there is a syntax error.

use hlslc_ast::{BinaryOp, UnaryOp};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, nearest};

use crate::classify::Classifier;
use crate::error::Expected;
use crate::terminal::Terminal;
use crate::words::{COMMON_KEYWORDS, is_keyword};

/// How many tokens before an error are searched for its cause.
const MOST_SEARCHED: usize = 4096;

impl Classifier<'_, '_> {
    /// Adds to the `error` at the latest terminal what may have caused it.
    pub fn explain(&self, mut error: Diagnostic, expected: &Expected) -> Diagnostic {
        if let Some(open) = self.open_bracket(expected) {
            let text = open.text(self.scopes.symbols);
            error = error.label(open.span, format!("this `{text}` is still open"));
        }
        error = self.suggest_keyword(error);
        if error.fix.is_none() {
            error.notes.extend(self.advice(expected));
        }
        error
    }

    /// Adds the keyword that a word before the `error` is a misspelling of, if one is.
    pub fn suggest_keyword(&self, error: Diagnostic) -> Diagnostic {
        let misspelt = self.unknown_words().find_map(|word| {
            let keyword = nearest(word.text(self.scopes.symbols), COMMON_KEYWORDS.iter().copied());
            Some((word.span, keyword.filter(|it| it.is_certain)?))
        });
        let (span, keyword) = misspelt.unzip();
        error.suggest(span.unwrap_or_default(), keyword)
    }

    fn earlier_tokens(&self) -> impl Iterator<Item = &Token> {
        self.tokens[..self.latest_start.min(self.tokens.len())].iter().rev().take(MOST_SEARCHED)
    }

    /// The innermost `(` or `[` without a partner, if the statement seems to have ended in it.
    fn open_bracket(&self, expected: &Expected) -> Option<&Token> {
        use TokenKind::*;
        let has_ended = self.tokens.get(self.latest_start).is_none_or(|next| {
            matches!(next.kind, Semicolon | OpenBrace | CloseBrace | CloseParen | CloseBracket)
                || next.is_first_on_line()
        });
        if !has_ended || !expected.has(")") && !expected.has("]") {
            return None;
        }
        let mut closed = 0usize;
        self.earlier_tokens().find(|token| match token.kind {
            CloseParen | CloseBracket => {
                closed += 1;
                false
            }
            OpenParen | OpenBracket => closed.checked_sub(1).map(|fewer| closed = fewer).is_none(),
            _ => false,
        })
    }

    /// The words that nothing declares, from the start of the statement up to the error.
    fn unknown_words(&self) -> impl Iterator<Item = &Token> {
        use TokenKind::*;
        let mut depth = 0;
        let earlier = self.earlier_tokens().take_while(move |token| {
            depth += i32::from(token.kind == CloseParen) - i32::from(token.kind == OpenParen);
            depth > 0 || !matches!(token.kind, Semicolon | OpenBrace | CloseBrace)
        });
        let start = self.latest_start.min(self.tokens.len()) - earlier.count();
        let words = (start..self.latest_start.min(self.tokens.len())).filter(move |&index| {
            let (token, words) = (&self.tokens[index], &self.scopes.words);
            let text = token.text(self.scopes.symbols);
            token.kind == Identifier
                && (index == start || !matches!(self.tokens[index - 1].kind, Dot | Arrow))
                && !words.table[token.symbol].is_declared
                && !is_keyword(text)
                && words.library.kind(None, text).is_none()
        });
        words.map(|index| &self.tokens[index])
    }

    fn advice(&self, expected: &Expected) -> Option<String> {
        let text =
            |token: Option<&Token>| token.map_or("", |token| token.text(self.scopes.symbols));
        let (previous, found) = (
            text(self.tokens[..self.latest_start].last()),
            text(self.tokens.get(self.latest_start)),
        );
        let is_after_type = matches!(self.before_latest, Terminal::Type | Terminal::CloseAngle);
        Some(match self.latest {
            Terminal::PrefixOrBinary((UnaryOp::Deref, BinaryOp::Mul)) if is_after_type => {
                "a pointer is declared as `vk::BufferPointer<T>`".to_owned()
            }
            Terminal::OpenParen if is_after_type => {
                "a function needs a result type, and HLSL has no constructors".to_owned()
            }
            Terminal::OpenBracket if is_after_type => {
                "an array's brackets follow its name".to_owned()
            }
            Terminal::Access(_) if self.before_latest == Terminal::Colon => {
                format!("in HLSL a base is named without `{found}`")
            }
            Terminal::Binary(BinaryOp::And) if is_after_type => {
                "HLSL has no references; a parameter can be `inout`".to_owned()
            }
            _ if previous == "if" && found == "constexpr" => {
                "HLSL has no `if constexpr`; overload or specialize a template".to_owned()
            }
            Terminal::Ellipsis => {
                "`...` declares a pack, or expands one in a list; HLSL has no fold expressions"
                    .to_owned()
            }
            Terminal::Keyword(_) | Terminal::Struct(_) if expected.has("NAME") && is_after_type => {
                format!("`{found}` is a keyword")
            }
            _ if matches!(self.before_latest, Terminal::Modifier(_)) => {
                format!("`{previous}` is a keyword")
            }
            _ if matches!(self.before_latest, Terminal::Type)
                && expected.has("(")
                && !expected.has(";") =>
            {
                format!("`{previous}` is read as a type here")
            }
            _ => return None,
        })
    }
}
