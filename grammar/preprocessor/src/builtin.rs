//! Macros that the preprocessor computes.

use crate::budget::LOOKUP_STEPS;
use crate::engine::{Engine, Result};
use crate::lexer::lex;
use crate::{Token, TokenKind, codes, literal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    File,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    /// The clock is never read, so that equal input gives equal output.
    Unknowable(&'static str),
    /// One of [`Config::defaults`](crate::Config::defaults). Few are used, so it is lexed only
    /// then.
    Default(&'static str),
    HasInclude,
    Ask(Question),
    /// A question about an extension of clang's that HLSL has no way to use.
    HasNot,
    Pragma,
}

/// What a source may ask about the compiler, with a macro such as `__has_feature(name)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// `__has_feature`
    HasFeature,
    /// `__has_extension`
    HasExtension,
    /// `__has_cpp_attribute`
    HasCppAttribute,
    /// `__has_warning`
    HasWarning,
    /// `__is_identifier`
    IsIdentifier,
}

impl Builtin {
    /// Headers that serve many compilers have their own definitions of these.
    pub fn may_be_redefined(self) -> bool {
        matches!(
            self,
            Builtin::Default(_) | Builtin::HasInclude | Builtin::Ask(_) | Builtin::HasNot
        )
    }
}

pub(crate) static BUILTINS: &[(&str, Builtin)] = &[
    ("__FILE__", Builtin::File),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__LINE__", Builtin::Line),
    ("__COUNTER__", Builtin::Counter),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__DATE__", Builtin::Unknowable("??? ?? ????")),
    ("__TIME__", Builtin::Unknowable("??:??:??")),
    ("__has_include", Builtin::HasInclude),
    ("__has_feature", Builtin::Ask(Question::HasFeature)),
    ("__has_extension", Builtin::Ask(Question::HasExtension)),
    ("__has_cpp_attribute", Builtin::Ask(Question::HasCppAttribute)),
    ("__has_warning", Builtin::Ask(Question::HasWarning)),
    ("__is_identifier", Builtin::Ask(Question::IsIdentifier)),
    ("__has_attribute", Builtin::HasNot),
    ("__has_builtin", Builtin::HasNot),
    ("__has_declspec_attribute", Builtin::HasNot),
    ("__has_include_next", Builtin::HasNot),
    ("_Pragma", Builtin::Pragma),
];

impl Engine<'_> {
    /// Like [`Engine::expand`].
    #[cold]
    pub fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> Result<bool> {
        let string = |text: &str| (TokenKind::String, literal::quote(text));
        let path = |path: &str| string(&self.config.prefix_map.apply(path));
        let number = |value: u32| (TokenKind::Number, value.to_string());
        let lookups = match builtin {
            Builtin::File | Builtin::Line => 1 + self.sources.expansion_trail(name.span).count(),
            Builtin::Ask(_) => 4,
            _ => 1,
        };
        self.spend(lookups * LOOKUP_STEPS, name.span)?;
        let (kind, text) = match builtin {
            // It takes effect only when it reaches the output.
            Builtin::Pragma => return Ok(false),
            Builtin::Default(text) => return self.push_text(text, name).map(|()| true),
            Builtin::File => path(self.sources.location(name.span).map_or("", |at| at.name)),
            Builtin::BaseFile => path(&self.files[0].lexed.path),
            Builtin::Unknowable(text) => string(text),
            Builtin::Line => number(self.sources.last_line(name.span).unwrap_or(0)),
            Builtin::IncludeLevel => number(self.files.len() as u32 - 1),
            Builtin::Counter => {
                self.counter += 1;
                number(self.counter - 1)
            }
            Builtin::Ask(question) => {
                let operand = self.builtin_operand(name)?;
                let operand = self.spell(&operand)?;
                self.spend(operand.len(), name.span)?;
                number(self.config.answer.is_some_and(|answer| answer(question, &operand)).into())
            }
            Builtin::HasInclude => {
                let operand = self.builtin_operand(name)?;
                number(self.has_include(name.span, &operand)?.into())
            }
            Builtin::HasNot => {
                self.builtin_operand(name)?;
                number(0)
            }
        };
        let token = self.make_token(kind, &text, name)?;
        self.pending.push(token);
        Ok(true)
    }

    /// Pushes the tokens of `text` in place of `name`.
    fn push_text(&mut self, text: &str, name: Token) -> Result<()> {
        let mut tokens = lex(text, 0, self.symbols, false).tokens;
        if let Some(first) = tokens.first_mut() {
            first.space_like(&name);
        }
        self.pending.extend(tokens.iter().rev().map(|token| token.with_borrowed_span(name.span)));
        self.spend(text.len(), name.span)
    }

    /// The tokens between the parentheses after `name`. Without those, one missing token.
    pub fn builtin_operand(&mut self, name: Token) -> Result<Vec<Token>> {
        let missing = || vec![Token::new(TokenKind::Missing, name.span)];
        if !self.take_open_paren()? {
            let message = format!("expected `(` after `{}`", name.text(self.symbols));
            self.report(&codes::MALFORMED_DIRECTIVE, name.span, message);
            return Ok(missing());
        }
        Ok(self.collect_arguments(name, 1)?.map_or_else(missing, |arguments| arguments.tokens))
    }
}
