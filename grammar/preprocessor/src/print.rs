//! Preprocessed text, for `-P`. Each token keeps its file name and line.

use hlslc_source::{SourceMap, Span, Symbols};
use logos::Logos;

use crate::{Preprocessed, Token, TokenKind, literal};

/// A longer gap is bridged with `#line`.
const MOST_BLANK_LINES: u32 = 8;

pub(crate) fn print(unit: &Preprocessed, sources: &SourceMap, symbols: &Symbols) -> String {
    let mut printer =
        Printer { sources, symbols, text: String::new(), name: None, line: 0, last: None };
    let mut pragmas = unit.pragmas.iter().peekable();
    for index in 0..=unit.tokens.len() {
        while let Some(pragma) = pragmas.next_if(|pragma| pragma.next_token == index) {
            printer.pragma(pragma.span, &pragma.text);
        }
        if let Some(&token) = unit.tokens.get(index) {
            printer.token(token);
        }
    }
    printer.end_line();
    printer.text
}

struct Printer<'p> {
    sources: &'p SourceMap,
    symbols: &'p Symbols,
    text: String,
    /// The file name and number that the current line has.
    name: Option<&'p str>,
    line: u32,
    /// The last token on the current line.
    last: Option<Token>,
}

impl Printer<'_> {
    fn pragma(&mut self, span: Span, text: &str) {
        self.end_line();
        self.move_to(span, true);
        self.text.extend(["#pragma ", text, "\n"]);
        self.line = self.line.saturating_add(1);
    }

    fn token(&mut self, token: Token) {
        let column = self.move_to(token.span, token.is_first_on_line() || self.last.is_none());
        match self.last {
            None if token.is_first_on_line() => self.text.extend((1..column).map(|_| ' ')),
            Some(last) if token.has(Token::SPACED) || self.would_merge(last, token) => {
                self.text.push(' ')
            }
            _ => {}
        }
        self.text.push_str(token.text(self.symbols));
        self.last = Some(token);
    }

    /// Goes to the line of `span`, backwards only if it `must`, and returns its column.
    fn move_to(&mut self, span: Span, must: bool) -> u32 {
        let Some(at) = self.sources.location(span) else { return 1 };
        let is_same_file = self.name == Some(at.name);
        if is_same_file && at.line > self.line && at.line - self.line <= MOST_BLANK_LINES {
            self.text.extend((self.line..at.line).map(|_| '\n'));
        } else if !is_same_file || at.line > self.line || (must && at.line < self.line) {
            self.end_line();
            self.text.push_str(&format!("#line {} {}\n", at.line, literal::quote(at.name)));
        } else {
            return at.column;
        }
        (self.name, self.line, self.last) = (Some(at.name), at.line, None);
        at.column
    }

    fn end_line(&mut self) {
        if self.last.take().is_some() {
            self.text.push('\n');
            self.line = self.line.saturating_add(1);
        }
    }

    fn would_merge(&self, last: Token, next: Token) -> bool {
        let are_as_written = !last.has(Token::BORROWS_SPAN) && !next.has(Token::BORROWS_SPAN);
        if are_as_written && last.span.end() == next.span.start() {
            return false;
        }
        let first = last.text(self.symbols);
        let joined = [first, next.text(self.symbols)].concat();
        let mut lexer = TokenKind::lexer(&joined);
        lexer.next();
        lexer.span().end != first.len()
    }
}
