//! From text to tokens: the lexer and the C preprocessor, as DXC has them.
//!
//! Each file is lexed once, whole and without regard to macros, so that a [`FileCache`] can share
//! the result between compilations. [`preprocess`] then walks those tokens. Its result, down to the
//! numbers of the symbols, does not depend on what the cache held.
//!
//! Only a [limit](limits) ends preprocessing early. After any other error it goes on: a faulty
//! directive has no effect, a faulty condition is false, and a [`TokenKind::Missing`] takes the
//! place of text that is lost.
#![forbid(unsafe_code)]

mod budget;
mod builtin;
mod cache;
pub mod codes;
mod condition;
mod directive;
mod engine;
mod expand;
mod files;
mod include;
mod lexer;
pub mod limits;
pub mod literal;
mod log;
mod macros;
mod once;
mod pragma;
mod print;
mod token;

use std::sync::Arc;

use hlslc_source::{PrefixMap, SourceMap, SourceText, Span, Symbols};

pub use builtin::Question;
pub use cache::FileCache;
pub use engine::preprocess;
pub use files::{Includer, decode};
pub use lexer::tokenize;
pub use log::{Log, MacroDefinition};
pub use pragma::WarningLevel;
pub use token::{Token, TokenKind};

/// The main file.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    /// Its path, whose folder is searched for the files that it includes.
    pub name: &'a str,
    /// Its text.
    pub text: SourceText,
}

/// What the command line tells the preprocessor.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Names, which may have parameter lists, and their replacements. A later one overrides an
    /// earlier.
    pub defines: Vec<(String, String)>,
    /// Macros that are defined before those, and that may be defined anew without a warning. None
    /// may lead back to itself.
    pub defaults: &'static [(&'static str, &'static str)],
    /// The folders of `-I`, in order.
    pub include_dirs: Vec<String>,
    /// The text of a header that the compiler brings, which is asked for after all folders.
    pub built_in_header: Option<fn(&str) -> Option<&'static str>>,
    /// Answers a question about its operand, as that is written. Without it, all answers are no.
    pub answer: Option<fn(Question, &str) -> bool>,
    /// How `__FILE__` and `__BASE_FILE__` name files.
    pub prefix_map: PrefixMap,
    /// Whether `#line` has no effect.
    pub ignore_line_directives: bool,
    /// Whether the operands of `##` are expanded first, as FXC did.
    pub expand_paste_operands: bool,
    /// Whether [`Preprocessed::text`] keeps the column of every token, at the cost of many lines.
    pub prints_exact_columns: bool,
    /// Whether [`Preprocessed::log`] is filled.
    pub keeps_log: bool,
}

/// A translation unit as tokens.
#[derive(Clone, Debug, Default)]
pub struct Preprocessed {
    /// The tokens. There are none once a limit has been passed.
    pub tokens: Vec<Token>,
    /// The paths of the included files, each once, in the order of their first use.
    pub included: Vec<Arc<str>>,
    /// For each header that no token comes before, the number of tokens up to its end. They ascend.
    pub leading_header_ends: Vec<usize>,
    /// What an editor needs to know.
    pub log: Log,
    pragmas: Vec<pragma::Pragma>,
}

impl Preprocessed {
    /// The unit as text that gives the same tokens with the same `config`.
    pub fn text(&self, config: &Config, sources: &SourceMap, symbols: &Symbols) -> String {
        print::print(self, config, sources, symbols)
    }

    /// What `#pragma dxc diagnostic` makes of a warning at `span`, if anything. `applies` tells which
    /// names after `-W` mean that warning.
    pub fn warning_level(
        &self,
        sources: &SourceMap,
        applies: &dyn Fn(&str) -> bool,
        span: Span,
    ) -> Option<WarningLevel> {
        pragma::warning_level(&self.pragmas, sources, applies, span)
    }

    /// The names after `-W` that `#pragma dxc diagnostic` turns on anywhere.
    pub fn enabled_warnings(&self) -> impl Iterator<Item = &str> {
        pragma::enabled_warnings(&self.pragmas)
    }
}
