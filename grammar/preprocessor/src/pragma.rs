//! `#pragma` and `_Pragma`. DXC knows few, and ignores the rest in silence.

use hlslc_ast::MatrixOrder;
use hlslc_source::{SourceMap, Span};

use crate::engine::{Engine, Result};
use crate::lexer::lex;
use crate::{Preprocessed, Token, TokenKind, codes, literal};

/// What `#pragma dxc diagnostic` makes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningLevel {
    /// It is not shown.
    Ignored,
    /// It is shown.
    Warning,
    /// It is an error.
    Error,
}

#[derive(Clone, Debug)]
pub(crate) struct Pragma {
    /// The index of the output token after it.
    pub next_token: usize,
    pub span: Span,
    /// What follows `#pragma`.
    pub text: String,
    effect: Effect,
}

#[derive(Clone, Debug)]
enum Effect {
    None,
    PackMatrix(MatrixOrder),
    PushWarnings,
    PopWarnings,
    SetWarning(String, WarningLevel),
}

impl Engine<'_> {
    pub fn pragma(&mut self, span: Span, operands: &[Token]) -> Result<()> {
        // Where macros count, the text is what they gave: their definitions are not printed.
        let mut expanded = None;
        let effect = match operands.first().map_or("", |name| name.text(self.symbols)) {
            "once" => {
                if self.sources.resolve(span).map(|it| it.file) == self.sources.main_file() {
                    let message = "`#pragma once` has no use in the main file";
                    self.report(&codes::ONCE_IN_MAIN_FILE, span, message);
                }
                let file = self.file().lexed.clone();
                self.includes.once.insert(&file);
                return Ok(());
            }
            "pack_matrix" => {
                let operands = self.expand_all(&operands[1..])?;
                let words = self.words(&operands);
                let (order, rest) = words.split_at(words.len().min(3));
                let rest: String = rest.iter().flat_map(|word| [" ", word]).collect();
                expanded = Some(format!("pack_matrix{}{rest}", order.concat()));
                self.pack_matrix(span, &operands)
            }
            "dxc" => self.diagnostic_pragma(span, &operands[1..]),
            "message" => {
                let message = self.message(&operands[1..])?;
                expanded = Some(format!("message({})", literal::quote(&message)));
                self.report(&codes::PRAGMA_MESSAGE, span, message);
                Effect::None
            }
            "mark" | "region" | "endregion" => Effect::None,
            _ => {
                self.report(&codes::UNKNOWN_PRAGMA, span, "this pragma is unknown and ignored");
                Effect::None
            }
        };
        let text = expanded.map_or_else(|| self.spell(operands), Ok)?;
        self.record(size_of::<Pragma>() + text.len());
        self.output.pragmas.push(Pragma {
            next_token: self.output.tokens.len(),
            span,
            text,
            effect,
        });
        Ok(())
    }

    /// Runs the `_Pragma("...")` that starts with `name`.
    pub fn pragma_operator(&mut self, name: Token) -> Result<()> {
        let operand = self.builtin_operand(name)?;
        let text = match self.expand_all(&operand)?.as_slice() {
            [string] if string.kind == TokenKind::String => {
                literal::string(string.text(self.symbols))
            }
            [Token { kind: TokenKind::Missing, .. }] => return Ok(()),
            _ => Err("`_Pragma` takes one string".to_owned()),
        };
        let text = text.map_err(|why| self.report(&codes::MALFORMED_DIRECTIVE, name.span, why));
        let Ok(text) = text else { return self.spend(0, name.span) };
        self.spend(text.len(), name.span)?;
        let mut operands = lex(&text, 0, self.symbols, false).tokens;
        operands.iter_mut().for_each(|token| token.span = name.span);
        self.pragma(name.span, &operands)
    }

    fn words(&self, tokens: &[Token]) -> Vec<&str> {
        tokens.iter().map(|token| token.text(self.symbols)).collect()
    }

    fn pack_matrix(&mut self, span: Span, operands: &[Token]) -> Effect {
        match self.words(operands)[..] {
            ["(", "row_major", ")"] => Effect::PackMatrix(MatrixOrder::RowMajor),
            ["(", "column_major", ")"] => Effect::PackMatrix(MatrixOrder::ColumnMajor),
            ["(", "row_major" | "column_major", ")", ..] => {
                self.report(
                    &codes::IGNORED_PRAGMA,
                    span,
                    "this pragma is ignored, since text follows its `)`",
                );
                Effect::None
            }
            _ => {
                let message = "expected `pack_matrix(row_major)` or `pack_matrix(column_major)`";
                self.report(&codes::MALFORMED_DIRECTIVE, span, message);
                Effect::None
            }
        }
    }

    fn diagnostic_pragma(&mut self, span: Span, operands: &[Token]) -> Effect {
        let set = |option: &str, level| {
            let flag = option.strip_prefix("\"-W")?.strip_suffix('"')?;
            Some(Effect::SetWarning(flag.to_owned(), level))
        };
        let effect = match self.words(operands)[..] {
            ["diagnostic", "push"] => Some(Effect::PushWarnings),
            ["diagnostic", "pop"] => Some(Effect::PopWarnings),
            ["diagnostic", "ignored", option] => set(option, WarningLevel::Ignored),
            ["diagnostic", "warning", option] => set(option, WarningLevel::Warning),
            ["diagnostic", "error" | "fatal", option] => set(option, WarningLevel::Error),
            ["diagnostic", ..] => None,
            _ => Some(Effect::None),
        };
        effect.unwrap_or_else(|| {
            let message =
                "expected `push`, `pop`, or `ignored`, `warning` or `error` with \"-Wname\"";
            self.report(&codes::IGNORED_PRAGMA, span, message);
            Effect::None
        })
    }

    fn message(&mut self, operands: &[Token]) -> Result<String> {
        let operands = self.expand_all(operands)?;
        let strings = operands.iter().filter(|token| token.kind == TokenKind::String);
        Ok(strings.flat_map(|token| literal::string(token.text(self.symbols))).collect())
    }
}

/// Marks each token with the `#pragma pack_matrix` before it.
pub(crate) fn mark_matrix_order(output: &mut Preprocessed) {
    let mut end = output.tokens.len();
    for pragma in output.pragmas.iter().rev() {
        let flag = match pragma.effect {
            Effect::PackMatrix(MatrixOrder::RowMajor) => Token::ROW_MAJOR,
            Effect::PackMatrix(MatrixOrder::ColumnMajor) => Token::COLUMN_MAJOR,
            _ => continue,
        };
        output.tokens[pragma.next_token..end].iter_mut().for_each(|token| token.flags |= flag);
        end = pragma.next_token;
    }
}

/// The names of the warnings and groups that some pragma turns on.
pub(crate) fn enabled_warnings(pragmas: &[Pragma]) -> impl Iterator<Item = &str> {
    pragmas.iter().filter_map(|pragma| match &pragma.effect {
        Effect::SetWarning(name, level) if *level != WarningLevel::Ignored => Some(&**name),
        _ => None,
    })
}

pub(crate) fn warning_level(
    pragmas: &[Pragma],
    sources: &SourceMap,
    applies: &dyn Fn(&str) -> bool,
    span: Span,
) -> Option<WarningLevel> {
    pragmas.iter().find(|it| matches!(&it.effect, Effect::SetWarning(name, _) if applies(name)))?;
    let (root, order) = sources.reading_order(span)?;
    let count = pragmas.partition_point(|pragma| {
        sources.reading_order(pragma.span).is_some_and(|it| it.0 == root && it.1 < order)
    });
    let mut level = None;
    let mut saved = Vec::new();
    for pragma in &pragmas[..count] {
        match &pragma.effect {
            Effect::PushWarnings => saved.push(level),
            Effect::PopWarnings => level = saved.pop().unwrap_or(level),
            Effect::SetWarning(name, new) if applies(name) => level = Some(*new),
            _ => {}
        }
    }
    level
}
