//! The wording and place of syntax errors.

use std::convert::Infallible;

use hlslc_ast::{BinaryOp, UnaryOp};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, Symbols};
use lalrpop_util::ParseError;

use crate::classify::Classifier;
use crate::codes;
use crate::terminal::Terminal;

/// How many syntax errors are reported before parsing stops.
pub const MAX_SYNTAX_ERRORS: usize = 20;

pub type AutomatonError = ParseError<u32, Terminal, Infallible>;

/// The terminals that the automaton would have taken, by their names in the grammar.
pub struct Expected(Vec<String>);

impl From<AutomatonError> for Expected {
    fn from(error: AutomatonError) -> Expected {
        match error {
            ParseError::UnrecognizedToken { expected, .. }
            | ParseError::UnrecognizedEof { expected, .. } => Expected(expected),
            _ => Expected(Vec::new()),
        }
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
            return Some(expected_at_end(&what, self.tokens.last()?));
        };
        let text = token.text(self.scopes.symbols);
        if self.latest == Terminal::Invalid
            && let Some(diagnostic) = invalid_token(token, text)
        {
            return Some(diagnostic);
        }
        if self.lacks_semicolon(expected) {
            return Some(expected_after(
                "`;`",
                &self.tokens[self.latest_start - 1],
                self.scopes.symbols,
            ));
        }
        let is_left_open = matches!(token.kind, TokenKind::Semicolon | TokenKind::OpenBrace);
        let closer = [")", "]"].into_iter().find(|closer| is_left_open && expected.has(closer));
        let wanted = closer.map_or_else(|| expected.describe(), |closer| format!("`{closer}`"));
        let message = format!("expected {wanted}, found `{text}`");
        let diagnostic = Diagnostic::new(&codes::SYNTAX, token.span, message);
        Some(self.advice(expected).into_iter().fold(diagnostic, Diagnostic::note))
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

    fn advice(&self, expected: &Expected) -> Option<String> {
        let text =
            |token: Option<&Token>| token.map_or("", |token| token.text(self.scopes.symbols));
        let (previous, found) = (
            text(self.tokens[..self.latest_start].last()),
            text(self.tokens.get(self.latest_start)),
        );
        let is_after_type = matches!(self.before_latest, Terminal::Type(_) | Terminal::CloseAngle);
        Some(match self.latest {
            Terminal::PrefixOrBinary((UnaryOp::Deref, BinaryOp::Mul)) if is_after_type => {
                "a pointer is declared as `vk::BufferPointer<T>`".to_owned()
            }
            Terminal::PrefixOrBinary((UnaryOp::AddressOf, BinaryOp::BitAnd)) if is_after_type => {
                "HLSL has no references; a parameter can be `inout`".to_owned()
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
            Terminal::Name(_) if found == "constexpr" => "HLSL spells it `static const`".to_owned(),
            Terminal::Keyword(_) | Terminal::Struct(_) if expected.has("NAME") && is_after_type => {
                format!("`{found}` is a keyword")
            }
            _ if matches!(self.before_latest, Terminal::Modifier(_)) => {
                format!("`{previous}` is a keyword")
            }
            _ if matches!(self.before_latest, Terminal::Type(_))
                && expected.has("(")
                && !expected.has(";") =>
            {
                format!("`{previous}` is read as a type here")
            }
            _ => return None,
        })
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
