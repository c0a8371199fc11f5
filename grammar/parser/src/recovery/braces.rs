//! Repairing braces that do not pair up.
//!
//! Counting tells how many are missing, but not where. The evidence for that is what people go by:
//!
//! - A block has ended where a line is indented no further than the line that opened it. That
//!   counts only against a `{` whose partner, by plain nesting, is absent or indented differently.
//! - A function has ended where another one, a namespace or a buffer is defined.
//! - A `}` lacks its `{` if the block that it would close is indented less, and goes on after it.
//!
//! ```text
//! void f() {          by nesting, it has no partner
//!     if (a) {        by nesting, its partner is the last line, which is indented differently
//!         b();
//!     c();            indented no further than the `if`, so a `}` is supplied before it
//! }
//! ```
//!
//! No more is repaired than the count asks for, and what is still open at the end is closed there.

use hlslc_preprocessor::Token;
use hlslc_preprocessor::TokenKind::*;
use hlslc_source::{Diagnostic, SourceMap, Symbols};

use super::{Repair, SyntaxError};
use crate::error::{MAX_SYNTAX_ERRORS, expected_after, expected_at_end};
use crate::{codes, is_keyword};

const TAB_WIDTH: usize = 4;

/// What a `{` opens, as far as the tokens before it tell.
#[derive(Clone, Copy, PartialEq)]
enum Opens {
    Namespace,
    Buffer,
    Type,
    Function,
    Block,
    List,
}

struct Braces<'b> {
    tokens: &'b [Token],
    symbols: &'b Symbols,
    /// For each token, the indentation of its line.
    indents: Vec<usize>,
    /// For each `{`, the indentation of its statement, unless it has a partner that agrees with
    /// that.
    suspects: Vec<Option<usize>>,
    /// How many `}` are still to be supplied.
    unclosed: usize,
    /// How many `}` are still without a `{`.
    unopened: usize,
    open: Vec<(usize, Opens)>,
    errors: Vec<SyntaxError>,
}

/// The errors, each with its repair, that make the braces of `tokens` pair up. There are none if
/// they would pass the limit on errors.
pub fn unpaired_braces(
    tokens: &[Token],
    sources: &SourceMap,
    symbols: &Symbols,
) -> Vec<SyntaxError> {
    let mut indent = 0;
    let indent_of_line = |token: &Token| {
        if token.is_first_on_line() {
            indent = indentation(token, sources).unwrap_or(0);
        }
        indent
    };
    let mut braces = Braces {
        tokens,
        symbols,
        indents: tokens.iter().map(indent_of_line).collect(),
        suspects: vec![None; tokens.len()],
        unclosed: 0,
        unopened: 0,
        open: Vec::new(),
        errors: Vec::new(),
    };
    if let Some(start) = braces.pair_by_nesting()
        && braces.unclosed + braces.unopened <= MAX_SYNTAX_ERRORS
    {
        braces.repair_from(start);
    }
    braces.errors
}

fn indentation(token: &Token, sources: &SourceMap) -> Option<usize> {
    let place = sources.resolve(token.span)?;
    let file = sources.file(place.file);
    let line = &file.text()[file.line_range(file.line_index(place.range.start))?];
    let blanks = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    Some(blanks.map(|blank| if blank == b'\t' { TAB_WIDTH } else { 1 }).sum())
}

impl Braces<'_> {
    /// Counts the unpaired braces and finds the suspects. Returns the start of the first
    /// declaration that holds an unpaired one.
    fn pair_by_nesting(&mut self) -> Option<usize> {
        let (mut open, mut parentheses, mut indent) = (Vec::new(), 0usize, 0);
        let (mut declaration, mut first_unopened) = (0, None);
        for (at, token) in self.tokens.iter().enumerate() {
            // A line that starts inside parentheses continues a statement.
            if token.is_first_on_line() && (parentheses == 0 || self.indents[at] <= indent) {
                (parentheses, indent) = (0, self.indents[at]);
                if open.is_empty() && indent == 0 && token.kind == Identifier {
                    declaration = at;
                }
            }
            match token.kind {
                OpenParen => parentheses += 1,
                CloseParen => parentheses = parentheses.saturating_sub(1),
                OpenBrace => {
                    self.suspects[at] = Some(indent);
                    open.push(at);
                }
                CloseBrace => match open.pop() {
                    Some(partner) => drop(self.suspects[partner].take_if(|it| *it == indent)),
                    None => {
                        self.unopened += 1;
                        first_unopened.get_or_insert(declaration);
                    }
                },
                _ => {}
            }
        }
        self.unclosed = open.len();
        // No line after a `{` that stays open has started a declaration.
        first_unopened.or(open.first().map(|_| declaration))
    }

    fn repair_from(&mut self, start: usize) {
        let is_indented = self.indents[start..].iter().any(|&indent| indent > 0);
        let mut statement = start;
        for (at, token) in self.tokens.iter().enumerate().skip(start) {
            while is_indented && token.is_first_on_line() && self.is_outdented(at) {
                self.close_before(at);
                statement = at;
            }
            match token.kind {
                OpenBrace => {
                    let opens = self.what_opens(&self.tokens[statement..at]);
                    if matches!(opens, Opens::Function | Opens::Namespace | Opens::Buffer) {
                        while self.may_close(&[Opens::Function, Opens::Block, Opens::List]) {
                            self.close_before(statement);
                        }
                    }
                    self.open.push((at, opens));
                }
                CloseBrace if self.lacks_opener(at) => self.supply_opener(start, at),
                CloseBrace => drop(self.open.pop()),
                Semicolon => {
                    while self.may_close(&[Opens::List]) {
                        self.close_before(at);
                    }
                }
                _ => continue,
            }
            statement = at + 1;
        }
        while !self.open.is_empty() {
            self.close_before(self.tokens.len());
        }
    }

    fn what_opens(&self, head: &[Token]) -> Opens {
        let has = |words: &[&str]| head.iter().any(|it| words.contains(&it.text(self.symbols)));
        let names_function = |it: &[Token]| {
            [it[0].kind, it[1].kind, it[2].kind] == [Identifier, Identifier, OpenParen]
                && !is_keyword(it[1].text(self.symbols))
        };
        match head.last().map(|last| last.kind) {
            Some(Equals) => Opens::List,
            _ if matches!(self.open.last(), Some((_, Opens::List))) && !has(&["("]) => Opens::List,
            _ if has(&["namespace"]) => Opens::Namespace,
            _ if has(&["cbuffer", "tbuffer"]) => Opens::Buffer,
            _ if head.windows(3).any(names_function) => Opens::Function,
            _ if has(&["enum"]) => Opens::List,
            _ if has(&["struct", "class", "interface"]) => Opens::Type,
            _ => Opens::Block,
        }
    }

    fn may_close(&self, kinds: &[Opens]) -> bool {
        self.unclosed > 0 && self.open.last().is_some_and(|(_, opens)| kinds.contains(opens))
    }

    /// Whether the line that starts at `at` lies outside the innermost block, by its indentation.
    fn is_outdented(&self, at: usize) -> bool {
        let indent = match self.tokens[at].text(self.symbols) {
            // These often stand level with the line that opens their block.
            "}" | "case" | "default" | "public" | "protected" | "private" => self.indents[at] + 1,
            // Taking the brace from `} else` leaves a space.
            "else" => self.indents[at].saturating_sub(1),
            _ => self.indents[at],
        };
        // The contents of a namespace are often not indented.
        self.unclosed > 0
            && self.open.last().is_some_and(|&(open, opens)| {
                opens != Opens::Namespace && self.suspects[open].is_some_and(|it| indent <= it)
            })
    }

    fn close_before(&mut self, at: usize) {
        let Some((open, opens)) = self.open.pop() else { return };
        self.unclosed = self.unclosed.saturating_sub(1);
        let previous = &self.tokens[at - 1];
        let is_reported =
            previous.kind == Missing || self.errors.last().is_some_and(|it| it.at == at);
        let error = match self.tokens.get(at) {
            Some(_) => expected_after("`}`", previous, self.symbols),
            None => expected_at_end("`}`", previous),
        };
        let error = error.label(self.tokens[open].span, "this is not closed");
        let supplied: &[_] =
            if opens == Opens::Type { &[CloseBrace, Semicolon] } else { &[CloseBrace] };
        let repair = Some(Repair::insert(at, supplied));
        self.errors.push(SyntaxError { at, diagnostic: (!is_reported).then_some(error), repair });
    }

    fn lacks_opener(&self, at: usize) -> bool {
        let Some(&(open, _)) = self.open.last() else { return true };
        let Some(outer) = self.suspects[open].filter(|_| self.unopened > 0) else { return false };
        let goes_on = self.tokens.get(at + 1).is_some_and(|next| {
            self.indents[at + 1] + usize::from(next.kind == CloseBrace) > outer
        });
        self.indents[at] > outer && goes_on
    }

    /// Supplies a `{` where the lines before the `}` at `at` begin to be indented further. If there
    /// is no such place, the `}` is removed.
    fn supply_opener(&mut self, start: usize, at: usize) {
        self.unopened = self.unopened.saturating_sub(1);
        let earliest = self.errors.last().map_or(start, |earlier| earlier.at);
        let head_end = (earliest..at).rfind(|&index| self.indents[index] <= self.indents[at]);
        let ends_head = |&index: &usize| {
            let is_line_end = self.tokens[index + 1].is_first_on_line();
            is_line_end && matches!(self.tokens[index].kind, CloseParen | Identifier)
        };
        let before_statement_end =
            |&index: &usize| !matches!(self.tokens[index].kind, Semicolon | OpenBrace | CloseBrace);
        let last =
            head_end.and_then(|end| (end..at).take_while(before_statement_end).find(ends_head));
        let (diagnostic, repair) = match last {
            Some(last) => (
                expected_after("`{`", &self.tokens[last], self.symbols),
                Repair::insert(last + 1, &[OpenBrace]),
            ),
            None => (
                Diagnostic::new(&codes::SYNTAX, self.tokens[at].span, "this `}` has no `{`"),
                Repair { replaced: at..at + 1, supplied: &[] },
            ),
        };
        self.errors.push(SyntaxError { at, diagnostic: Some(diagnostic), repair: Some(repair) });
    }
}
