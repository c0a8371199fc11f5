//! Preprocessed text, for `-P`. Read again with the same [`Config`], it gives the same tokens and
//! pragmas, each with its file name and line.

use hlslc_source::{SourceMap, Span, Symbols};
use logos::Logos;
use rustc_hash::FxHashSet;

use crate::builtin::BUILTINS;
use crate::{Config, Preprocessed, Token, TokenKind, literal};

/// A longer gap is bridged with `#line`.
const MOST_BLANK_LINES: u32 = 8;

/// Columns beyond this are not kept, since each line of a macro's call may repeat the padding.
const LAST_KEPT_COLUMN: usize = 1000;

pub(crate) fn print(
    unit: &Preprocessed,
    config: &Config,
    sources: &SourceMap,
    symbols: &Symbols,
) -> String {
    let mut printer = Printer::default();
    // Build systems learn the dependencies from these, so a header of macros alone needs one too.
    let main = sources.main_file().map(|file| sources.file(file).presumed_name());
    for name in main.into_iter().chain(unit.included.iter().map(|path| &**path)) {
        printer.line_directive(name, 1);
    }
    for name in surviving_macros(unit, config, symbols) {
        printer.directive("#undef ", name);
    }
    let mut pragmas = unit.pragmas.iter().peekable();
    for index in 0..=unit.tokens.len() {
        while let Some(pragma) = pragmas.next_if(|pragma| pragma.next_token == index) {
            printer.end_line();
            printer.move_to(sources, pragma.span);
            printer.directive("#pragma ", &pragma.text);
        }
        if let Some(token) = unit.tokens.get(index) {
            let column = printer.move_to(sources, token.span);
            let offset = LAST_KEPT_COLUMN.min(column as usize) - 1;
            match config.prints_exact_columns {
                true => printer.reach_exactly(offset, token.text(symbols)),
                false => printer.approach(offset, token),
            }
            printer.token(token, symbols);
        }
    }
    printer.end_line();
    printer.text
}

/// The names in the text that are macros before any source is read, and would be replaced again.
fn surviving_macros<'c>(
    unit: &Preprocessed,
    config: &'c Config,
    symbols: &Symbols,
) -> Vec<&'c str> {
    let identifiers = unit.tokens.iter().filter(|token| token.kind == TokenKind::Identifier);
    let in_code: FxHashSet<_> = identifiers.map(|token| token.symbol).collect();
    let in_pragmas: FxHashSet<_> = unit.pragmas.iter().flat_map(|it| words(&it.text)).collect();
    let defined = config.defines.iter().filter_map(|(head, _)| words(head).next());
    let mut names: Vec<_> = (BUILTINS.iter().map(|it| it.0))
        .chain(config.defaults.iter().map(|it| it.0))
        .chain(defined)
        .filter(|name| {
            in_pragmas.contains(name) || symbols.get(name).is_some_and(|it| in_code.contains(&it))
        })
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let tokens = TokenKind::lexer(text).spanned();
    tokens.filter(|(kind, _)| *kind == Ok(TokenKind::Identifier)).map(|(_, range)| &text[range])
}

/// Whether `tokens` are read as themselves with no blanks between them. Two at a time would not
/// tell, as `. . .` shows.
fn stay_apart(tokens: &[&str]) -> bool {
    tokens.len() < 2 || {
        let text = tokens.concat();
        let lengths = TokenKind::lexer(&text).spanned().map(|(_, range)| range.len());
        lengths.eq(tokens.iter().map(|token| token.len()))
    }
}

#[derive(Default)]
struct Printer<'p> {
    text: String,
    /// The file name and number that the current line has.
    name: Option<&'p str>,
    line: u32,
    /// The offset of the current line.
    line_start: usize,
    /// The tokens since the last blank, which are not yet in `text`.
    run: Vec<&'p str>,
}

impl<'p> Printer<'p> {
    /// Keeps the indentation of a line, and one blank for any other gap, as DXC does.
    fn approach(&mut self, offset: usize, token: &Token) {
        if self.run.is_empty() {
            self.pad(offset);
        } else if token.is_spaced() {
            self.pad(0);
        }
    }

    /// Goes to `offset` for the token `next`. If that is taken, the line starts anew.
    fn reach_exactly(&mut self, offset: usize, next: &'p str) {
        let mut width = self.text.len() - self.line_start;
        width += self.run.iter().map(|token| token.len()).sum::<usize>();
        if width == offset && stay_apart(&[&self.run[..], &[next]].concat()) {
            return;
        }
        if let Some(name) = self.name.filter(|_| width >= offset) {
            let line = self.line;
            self.end_line();
            self.line_directive(name, line);
        }
        self.pad(offset);
    }

    /// Ends the run with blanks, up to `offset` if the line is still shorter.
    fn pad(&mut self, offset: usize) {
        let least = usize::from(!self.run.is_empty());
        self.end_run();
        let blanks = offset.saturating_sub(self.text.len() - self.line_start).max(least);
        self.text.extend(std::iter::repeat_n(' ', blanks));
    }

    fn token(&mut self, token: &Token, symbols: &'p Symbols) {
        let text = token.text(symbols);
        self.run.push(text);
        // A quotation without an end would take the rest of the line.
        if token.kind == TokenKind::Unknown && text.starts_with(['"', '\'']) {
            self.end_line();
        }
    }

    fn end_run(&mut self) {
        self.text.push_str(&self.run.join(if stay_apart(&self.run) { "" } else { " " }));
        self.run.clear();
    }

    /// Goes to the line of `span`, and returns its column.
    fn move_to(&mut self, sources: &'p SourceMap, span: Span) -> u32 {
        let Some(at) = sources.location(span) else { return 1 };
        if (self.name, self.line) != (Some(at.name), at.line) {
            self.end_line();
            match at.line.checked_sub(self.line).filter(|_| self.name == Some(at.name)) {
                Some(gap @ ..MOST_BLANK_LINES) => (0..gap).for_each(|_| self.break_line()),
                _ => self.line_directive(at.name, at.line),
            }
        }
        at.column
    }

    fn line_directive(&mut self, name: &'p str, line: u32) {
        self.directive("#line ", &format!("{line} {}", literal::quote(name)));
        (self.name, self.line) = (Some(name), line);
    }

    fn directive(&mut self, head: &str, operands: &str) {
        self.text.extend([head, operands]);
        self.break_line();
    }

    fn end_line(&mut self) {
        self.end_run();
        if self.text.len() > self.line_start {
            self.break_line();
        }
    }

    fn break_line(&mut self) {
        // A last backslash would join the next line to this one.
        if self.text.trim_end_matches([' ', '\t']).ends_with('\\') {
            self.text.push_str("/**/");
        }
        // A quotation may hold line breaks, after which the count is lost.
        if self.text[self.line_start..].contains(['\n', '\r']) {
            self.name = None;
        }
        self.text.push('\n');
        (self.line, self.line_start) = (self.line.saturating_add(1), self.text.len());
    }
}
