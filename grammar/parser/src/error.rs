//! The wording and place of syntax errors.

use std::cmp::Ordering;
use std::convert::Infallible;

use hlslc_ast::{BinaryOp, UnaryOp};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::Diagnostic;
use lalrpop_util::ParseError;

use crate::classify::Classifier;
use crate::codes;
use crate::terminal::Terminal;

/// How many syntax errors are reported before parsing stops.
pub const MAX_SYNTAX_ERRORS: usize = 20;

pub type SyntaxError = ParseError<u32, Terminal, Infallible>;

/// The terminals that the automaton would have taken, by their names in the grammar.
struct Expected(Vec<String>);

impl Expected {
    fn has(&self, name: &str) -> bool {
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
    /// Reports an error at the latest terminal, or at the end of the input.
    pub fn report_syntax_error(&mut self, error: SyntaxError) {
        let is_repeated = self.errors.last() == Some(&self.latest_start);
        let missing = self.missing_brace();
        let diagnostic = match error {
            ParseError::UnrecognizedToken { expected, .. } if !is_repeated => {
                let diagnostic = self.unexpected_token(&Expected(expected), missing);
                let note = missing.map(|brace| {
                    format!(
                        "the braces do not pair up, for want of a `{brace}`; parsing stops here"
                    )
                });
                diagnostic.map(|diagnostic| note.into_iter().fold(diagnostic, Diagnostic::note))
            }
            // After an error, what seems to be missing at the end has most likely been skipped.
            ParseError::UnrecognizedEof { expected, .. } if self.errors.is_empty() => {
                self.unexpected_end(&Expected(expected))
            }
            _ => None,
        };
        if let Some(diagnostic) = diagnostic.filter(|_| !self.stopped) {
            self.diagnostics.report(diagnostic);
        }
        // Recovery resumes at braces, so without their pairs it would find errors that are none.
        self.stopped |= missing.is_some();
        self.errors.push(self.latest_start);
        if self.errors.len() == MAX_SYNTAX_ERRORS {
            let span =
                self.tokens.get(self.latest_start).map(|token| token.span).unwrap_or_default();
            self.stop(
                &codes::TOO_MANY_ERRORS,
                span,
                format!("parsing stops at the limit of {MAX_SYNTAX_ERRORS} syntax errors"),
            );
        }
    }

    /// The brace of which the input has too few.
    fn missing_brace(&self) -> Option<&'static str> {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        match count(TokenKind::OpenBrace).cmp(&count(TokenKind::CloseBrace)) {
            Ordering::Less => Some("{"),
            Ordering::Equal => None,
            Ordering::Greater => Some("}"),
        }
    }

    fn unexpected_end(&self, expected: &Expected) -> Option<Diagnostic> {
        let what = if expected.has("}") {
            "`}`".to_owned()
        } else if expected.has(";") {
            "`;`".to_owned()
        } else {
            expected.describe()
        };
        let message = format!("expected {what}, found the end of the file");
        Some(Diagnostic::new(&codes::SYNTAX, self.tokens.last()?.span, message))
    }

    fn unexpected_token(&self, expected: &Expected, missing: Option<&str>) -> Option<Diagnostic> {
        let token = self.tokens.get(self.latest_start).or(self.tokens.last())?;
        let text = token.text(self.scopes.symbols);
        if self.latest == Terminal::Invalid
            && let Some(diagnostic) = invalid_token(token, text)
        {
            return Some(diagnostic);
        }
        if let Some(previous) = self.lacks_semicolon_after(token, expected) {
            let wanted =
                missing.filter(|&brace| brace == "{" && expected.has(brace)).unwrap_or(";");
            let message =
                format!("expected `{wanted}` after `{}`", previous.text(self.scopes.symbols));
            return Some(Diagnostic::new(&codes::SYNTAX, previous.span, message));
        }
        let is_left_open = matches!(token.kind, TokenKind::Semicolon | TokenKind::OpenBrace);
        let closer = [")", "]"].into_iter().find(|closer| is_left_open && expected.has(closer));
        let wanted = closer.map_or_else(|| expected.describe(), |closer| format!("`{closer}`"));
        let message = format!("expected {wanted}, found `{text}`");
        let diagnostic = Diagnostic::new(&codes::SYNTAX, token.span, message);
        Some(self.advice(expected).into_iter().fold(diagnostic, Diagnostic::note))
    }

    /// The token after which a `;` seems to have been forgotten, given that `token` was not expected.
    fn lacks_semicolon_after(&self, token: &Token, expected: &Expected) -> Option<&Token> {
        if !expected.has(";") || expected.has("namespace") || expected.has("LITERAL") {
            return None;
        }
        match &self.tokens[..self.latest_start] {
            [.., previous] if token.is_first_on_line() || token.kind == TokenKind::CloseBrace => {
                Some(previous)
            }
            // After a struct, the type of the next declaration has been taken for a variable's name.
            [.., brace, ty] if brace.kind == TokenKind::CloseBrace && ty.is_first_on_line() => {
                Some(brace)
            }
            _ => None,
        }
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
