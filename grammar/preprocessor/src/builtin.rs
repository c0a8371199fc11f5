//! Macros that the preprocessor computes.

use crate::engine::{Engine, Result};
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
    HasFeature,
    HasInclude,
    /// A question about clang's own extensions, of which there are none.
    HasNot,
    Pragma,
}

pub(crate) static BUILTINS: &[(&str, Builtin)] = &[
    ("__FILE__", Builtin::File),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__LINE__", Builtin::Line),
    ("__COUNTER__", Builtin::Counter),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__DATE__", Builtin::Unknowable("??? ?? ????")),
    ("__TIME__", Builtin::Unknowable("??:??:??")),
    ("__has_feature", Builtin::HasFeature),
    ("__has_extension", Builtin::HasFeature),
    ("__has_include", Builtin::HasInclude),
    ("__has_attribute", Builtin::HasNot),
    ("__has_builtin", Builtin::HasNot),
    ("__has_cpp_attribute", Builtin::HasNot),
    ("__has_warning", Builtin::HasNot),
    ("_Pragma", Builtin::Pragma),
];

impl Engine<'_> {
    /// Like [`Engine::expand`].
    #[cold]
    pub fn expand_builtin(&mut self, builtin: Builtin, name: Token) -> Result<bool> {
        let string = |text: &str| (TokenKind::String, literal::quote(text));
        let number = |value: u32| (TokenKind::Number, value.to_string());
        let (kind, text) = match builtin {
            // It takes effect only when it reaches the output.
            Builtin::Pragma => return Ok(false),
            Builtin::File => string(self.sources.location(name.span).map_or("", |at| at.name)),
            Builtin::BaseFile => string(&self.files[0].lexed.path),
            Builtin::Unknowable(text) => string(text),
            Builtin::Line => number(self.sources.location(name.span).map_or(0, |at| at.line)),
            Builtin::IncludeLevel => number(self.files.len() as u32 - 1),
            Builtin::Counter => {
                self.counter += 1;
                number(self.counter - 1)
            }
            Builtin::HasFeature => {
                let operand = self.builtin_operand(name)?;
                let feature = self.spell(&operand);
                number(self.config.features.iter().any(|it| it == feature.trim_matches('_')).into())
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
        self.spend(text.len(), name.span)?;
        let token = self.make_token(kind, &text, name);
        self.pending.push(token);
        Ok(true)
    }

    /// The tokens between the parentheses after `name`.
    pub fn builtin_operand(&mut self, name: Token) -> Result<Vec<Token>> {
        if !self.take_open_paren()? {
            let message = format!("expected `(` after `{}`", name.text(self.symbols));
            return self.fatal(&codes::MALFORMED_DIRECTIVE, name.span, message);
        }
        Ok(self.collect_arguments(name, 1)?.tokens)
    }
}
