//! The wording and place of syntax errors.

use std::convert::Infallible;
use std::mem::ManuallyDrop;

use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, Symbols};

use crate::automaton::ErrorRecovery;
use crate::classify::Classifier;
use crate::codes;
use crate::terminal::{Lexeme, Terminal};

/// How many syntax errors are reported before parsing stops.
pub const MAX_SYNTAX_ERRORS: usize = 20;

pub type AutomatonError = ErrorRecovery<u32, Lexeme, Infallible>;

/// The terminals that the automaton would have taken, by their names in the grammar.
pub struct Expected(Vec<String>);

impl From<AutomatonError> for Expected {
    fn from(error: AutomatonError) -> Expected {
        Expected(ManuallyDrop::into_inner(error.expected))
    }
}

impl Expected {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.trim_matches('"') == name)
    }

    fn describe(&self) -> String {
        let categories = [
            ("if", "a statement"),
            ("LITERAL", "an expression"),
            ("namespace", "a declaration"),
            ("NAME", "a name"),
            ("TYPE", "a type"),
        ];
        if let Some((_, category)) = categories.iter().find(|(name, _)| self.has(name)) {
            return (*category).to_owned();
        }
        let among = |names: &[&str]| -> Vec<_> {
            names.iter().filter(|name| self.has(name)).map(|name| format!("`{name}`")).collect()
        };
        let mut options = among(&[",", ";", ")", "]", "}", ">"]);
        if options.is_empty() || options == ["`;`"] {
            options.extend(among(&["{"]));
        }
        if options.is_empty() {
            options = among(&["(", ":", "=", "while"]);
        }
        if options.is_empty() { "something else".to_owned() } else { options.join(" or ") }
    }
}

impl Classifier<'_, '_> {
    /// The error for the latest terminal, or for the end of the input.
    pub fn unexpected(&self, expected: &Expected) -> Option<Diagnostic> {
        let Some(token) = self.tokens.get(self.latest_start) else {
            let what = if expected.has(";") { "`;`".to_owned() } else { expected.describe() };
            return Some(self.explain(expected_at_end(&what, self.tokens.last()?), expected));
        };
        let text = token.text(self.scopes.symbols);
        if self.latest == Terminal::Invalid
            && let Some(diagnostic) = invalid_token(token, text)
        {
            return Some(diagnostic);
        }
        if self.lacks_semicolon(expected) {
            let error =
                expected_after("`;`", &self.tokens[self.latest_start - 1], self.scopes.symbols);
            return Some(self.suggest_keyword(error));
        }
        let is_left_open = matches!(token.kind, TokenKind::Semicolon | TokenKind::OpenBrace);
        let closer = [")", "]"].into_iter().find(|closer| is_left_open && expected.has(closer));
        let wanted = closer.map_or_else(|| expected.describe(), |closer| format!("`{closer}`"));
        let message = format!("expected {wanted}, found `{text}`");
        Some(self.explain(Diagnostic::new(&codes::SYNTAX, token.span, message), expected))
    }

    /// The error for a line that ends with `last`, in the middle of a statement.
    pub fn unfinished_after(&self, last: &Token) -> Diagnostic {
        use TokenKind::*;

        let wanted = match last.kind {
            Dot | Arrow => "a name",
            Binary(_) | Compound(_) | Equals | Comma | OpenParen | Question => "an expression",
            _ => "`;`",
        };
        expected_after(wanted, last, self.scopes.symbols)
    }

    /// Whether a `;` seems to have been forgotten before the latest terminal.
    pub fn lacks_semicolon(&self, expected: &Expected) -> bool {
        let ends_line =
            |next: &Token| next.is_first_on_line() || next.kind == TokenKind::CloseBrace;
        expected.has(";")
            && !expected.has("namespace")
            && !expected.has("LITERAL")
            && self.tokens.get(self.latest_start).is_none_or(ends_line)
    }
}

pub fn expected_after(wanted: &str, previous: &Token, symbols: &Symbols) -> Diagnostic {
    let message = format!("expected {wanted} after `{}`", previous.text(symbols));
    Diagnostic::new(&codes::SYNTAX, previous.span, message)
}

pub fn expected_at_end(wanted: &str, last: &Token) -> Diagnostic {
    let message = format!("expected {wanted}, found the end of the file");
    Diagnostic::new(&codes::SYNTAX, last.span, message)
}

fn invalid_token(token: &Token, text: &str) -> Option<Diagnostic> {
    let (code, message) = match (token.kind, text.chars().next()?) {
        (TokenKind::Identifier, _) if text == "explicit" => {
            let message = "only a conversion function can be `explicit`; HLSL has no constructors";
            (&codes::RESERVED_WORD, message.to_owned())
        }
        (TokenKind::Identifier, _) => {
            (&codes::RESERVED_WORD, format!("`{text}` is reserved, and not supported in HLSL"))
        }
        (TokenKind::Unknown, quote @ ('"' | '\'')) => {
            (&codes::STRAY_CHARACTER, format!("this quotation has no closing `{quote}`"))
        }
        (TokenKind::Unknown, _) if text.ends_with(char::REPLACEMENT_CHARACTER) => {
            (&codes::STRAY_CHARACTER, "these bytes are not UTF-8".to_owned())
        }
        (TokenKind::Unknown, stray) if stray.is_ascii_punctuation() && text.is_ascii() => {
            (&codes::STRAY_CHARACTER, format!("stray `{stray}`"))
        }
        (TokenKind::Unknown, _) => {
            let stray = u32::from(text.chars().last()?);
            (&codes::STRAY_CHARACTER, format!("stray character U+{stray:04X}"))
        }
        _ => return None,
    };
    Some(Diagnostic::new(code, token.span, message))
}
