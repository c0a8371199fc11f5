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

use std::ops::Range;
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
    /// How many tokens the output has room for from the start.
    pub expected_tokens: usize,
}

/// A translation unit as tokens.
#[derive(Clone, Debug, Default)]
pub struct Preprocessed {
    /// The tokens. There are none once a limit has been passed.
    pub tokens: Vec<Token>,
    /// The paths of the included files, each once, in the order of their first use.
    pub included: Vec<Arc<str>>,
    /// Each path at which a header was looked for, whether or not one was there.
    pub sought: Vec<Arc<str>>,
    /// The tokens of each header, with those of the headers in it, in the order of their ends.
    pub headers: Vec<Range<usize>>,
    /// What an editor needs to know.
    pub log: Log,
    pragmas: Vec<pragma::Pragma>,
}

impl Preprocessed {
    /// The unit as text that gives the same tokens with the same `config`.
    pub fn text(&self, config: &Config, sources: &SourceMap, symbols: &Symbols) -> String {
        print::print(self, config, sources, symbols)
    }

    /// Removes the tokens in `ranges`, which ascend. The unit then has no [text](Self::text).
    pub fn remove(&mut self, ranges: &[Range<usize>]) {
        // Each kept run: where it started, and where it now lies.
        let mut runs = Vec::with_capacity(ranges.len() + 1);
        let (mut kept, mut next) = (0, 0);
        for removed in ranges.iter().chain([&(self.tokens.len()..0)]) {
            self.tokens.copy_within(next..removed.start, kept);
            runs.push((next, kept..kept + removed.start - next));
            (kept, next) = (kept + removed.start - next, removed.end);
        }
        for index in self.headers.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]) {
            let (start, run) = &runs[runs.partition_point(|it| it.0 <= *index) - 1];
            *index = run.end.min(run.start + *index - start);
        }
        self.tokens.truncate(kept);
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
