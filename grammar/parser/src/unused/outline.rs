//! Cuts a unit into declarations by its brackets, and tells which of them define functions.

use std::ops::Range;

use hlslc_ast::BinaryOp;
use hlslc_preprocessor::Token;
use hlslc_preprocessor::TokenKind::{self, *};
use hlslc_source::{Symbol, Symbols};

pub struct Definition {
    pub name: Symbol,
    pub tokens: Range<usize>,
}

#[derive(Default)]
pub struct Outline {
    /// The functions that only their names can reach, in order.
    pub definitions: Vec<Definition>,
    /// All other tokens, but for the names in prototypes.
    pub rest: Vec<Range<usize>>,
    /// The declarations in and of templates that are neither functions nor structs, without their
    /// `template <...>`, and their static locals.
    pub templates: Vec<Range<usize>>,
    /// The declarations outside templates that may be of global variables or static members.
    pub globals: Vec<Range<usize>>,
}

/// A namespace, a struct or a buffer whose `}` is still to come.
#[derive(Clone, Copy, Default)]
struct Container {
    is_template: bool,
    /// Its prototypes demand methods of other structs.
    is_interface: bool,
    /// Declarators may follow it.
    is_type: bool,
}

struct Cutter<'t> {
    tokens: &'t [Token],
    symbols: &'t Symbols,
    keeps_marked: bool,
    open: Vec<Container>,
    outline: Outline,
}

impl Outline {
    /// `None` if the braces do not match. With `keeps_marked`, exports and entry points belong to the
    /// rest.
    pub fn of(tokens: &[Token], keeps_marked: bool, symbols: &Symbols) -> Option<Outline> {
        let (open, outline) = Default::default();
        let mut cutter = Cutter { tokens, symbols, keeps_marked, open, outline };
        let mut next = 0;
        while next < tokens.len() {
            next = cutter.declaration(next)?;
        }
        cutter.open.is_empty().then_some(cutter.outline)
    }
}

impl Cutter<'_> {
    /// Takes the declaration at `start`, or the start or the end of a container, and returns its end.
    fn declaration(&mut self, start: usize) -> Option<usize> {
        if self.kind(start) == CloseBrace {
            let end = if self.open.pop()?.is_type {
                self.end_of_statement(start + 1)?
            } else {
                start + 1
            };
            self.outline.globals.push(start..end);
            return self.keep(start..end);
        }
        if self.kind(start + 1) == Colon && self.is_any(start, &["public", "protected", "private"])
        {
            return Some(start + 2);
        }
        let stop = self.end_of_head(start)?;
        let head = self.after_template_headers(start, stop);
        let outer = self.open.last().copied().unwrap_or_default();
        let is_template = outer.is_template || head > start;
        let function = self.function_name(head, stop);
        let is_free = !(outer.is_interface || self.keeps_marked && self.is_marked(head..stop));
        match (self.kind(stop), function) {
            (OpenBrace, Some(name)) => {
                let end = self.after_braces(stop)?;
                if is_template {
                    self.note_static_locals(stop..end)?;
                }
                if !is_free
                    || self.has(head..=name, &["operator"])
                    || self.has_static_member(stop..end)
                {
                    return self.keep(start..end);
                }
                let name = self.tokens[name].symbol;
                self.outline.definitions.push(Definition { name, tokens: start..end });
                Some(end)
            }
            (Semicolon, Some(name)) if is_free && !self.has(head..=name, &["operator"]) => {
                self.keep(start..name);
                self.keep(name + 1..stop + 1)
            }
            (OpenBrace, None) if let Some(container) = self.container(head, stop) => {
                self.open.push(Container { is_template, ..container });
                self.keep(start..stop + 1)
            }
            _ => {
                // An operator or a specialization ends with its body.
                let has_body = self.kind(stop) == OpenBrace && !self.has_initializer(head, stop);
                let end =
                    if has_body { self.after_braces(stop)? } else { self.end_of_statement(start)? };
                if is_template && has_body {
                    self.note_static_locals(stop..end)?;
                }
                if is_template && function.is_none() {
                    self.outline.templates.push(head..end);
                } else if function.is_none()
                    && (!outer.is_type || self.has(head..stop, &["static"]))
                    && !self.has(head..stop, &["enum", "operator"])
                {
                    self.outline.globals.push(head..end);
                }
                self.keep(start..end)
            }
        }
    }

    fn keep(&mut self, tokens: Range<usize>) -> Option<usize> {
        let end = tokens.end;
        match self.outline.rest.last_mut() {
            Some(last) if last.end == tokens.start => last.end = end,
            _ => self.outline.rest.push(tokens),
        }
        Some(end)
    }

    fn note_static_locals(&mut self, body: Range<usize>) -> Option<()> {
        let mut at = body.start;
        while let Some(start) = (at..body.end).find(|&at| self.is_any(at, &["static"])) {
            at = self.end_of_statement(start)?;
            self.outline.templates.push(start..at);
        }
        Some(())
    }

    /// The index of the name, if the tokens are `[attributes] type name(...) const : SEMANTIC`,
    /// or have a result after `->`.
    fn function_name(&self, head: usize, stop: usize) -> Option<usize> {
        let mut outermost = self.outside_brackets(head, stop);
        let open = outermost.find(|&at| match self.kind(at) {
            OpenParen => at == head || !self.is_any(at - 1, &["decltype"]),
            kind => matches!(kind, Equals | Colon | Comma),
        })?;
        let is_named =
            self.kind(open) == OpenParen && open > head + 1 && self.kind(open - 1) == Identifier;
        let is_suffix = |at: usize| match self.kind(at) {
            Identifier => self.kind(at - 1) == Colon || self.is_any(at, &["const"]),
            kind => kind == Colon,
        };
        // The word in `struct alignas(16) {` or `enum __decltype(x) {` names no function.
        (is_named
            && outermost.take_while(|&at| self.kind(at) != Arrow).all(is_suffix)
            && !self.is_any(open - 2, &["struct", "class", "enum"]))
        .then(|| open - 1)
    }

    fn container(&self, head: usize, stop: usize) -> Option<Container> {
        let before_name =
            self.outside_brackets(head, stop).take_while(|&at| self.kind(at) != Colon);
        let mut container = None;
        for at in before_name {
            match (self.kind(at), self.tokens[at].text(self.symbols)) {
                (Equals | OpenParen, _) | (_, "enum") => return None,
                (_, "namespace" | "cbuffer" | "tbuffer") => container = Some(Container::default()),
                (_, word @ ("struct" | "class" | "interface")) => {
                    let is_interface = word == "interface";
                    container = Some(Container { is_interface, is_type: true, is_template: false });
                }
                _ => {}
            }
        }
        container
    }

    /// Whether a head has `export` or a `shader` attribute, whose case does not matter.
    fn is_marked(&self, head: Range<usize>) -> bool {
        let mut words = self.tokens[head].iter().map(|token| token.text(self.symbols));
        words.any(|word| word == "export" || word.eq_ignore_ascii_case("shader"))
    }

    /// Whether the `{` at `stop` follows the `=` of a variable, or the name of an enum.
    fn has_initializer(&self, head: usize, stop: usize) -> bool {
        !self.has(head..stop, &["operator"])
            && self
                .outside_brackets(head, stop)
                .any(|at| self.kind(at) == Equals || self.is_any(at, &["enum"]))
    }

    /// Whether a body may define a struct with a static member, whose initializer always runs.
    fn has_static_member(&self, body: Range<usize>) -> bool {
        let [keyword, class] = ["struct", "class"].map(|word| self.symbols.get(word));
        let is_struct =
            |token: &Token| Some(token.symbol) == keyword || Some(token.symbol) == class;
        self.tokens[body.clone()].iter().any(is_struct) && self.has(body, &["static"])
    }

    fn after_template_headers(&self, mut at: usize, stop: usize) -> usize {
        while self.kind(at + 1) == TokenKind::LESS && self.is_any(at, &["template"]) {
            at = self.outside_brackets(at + 1, stop).nth(1).unwrap_or(stop);
        }
        at
    }

    /// The indices up to `stop` that no parentheses, square brackets or angle brackets enclose. The
    /// opening one of each pair is among them.
    fn outside_brackets(&self, start: usize, stop: usize) -> impl Iterator<Item = usize> {
        let (mut brackets, mut angles) = (0usize, 0usize);
        (start..stop).filter(move |&at| {
            let is_outside = brackets + angles == 0;
            match self.kind(at) {
                OpenParen | OpenBracket => brackets += 1,
                CloseParen | CloseBracket => brackets = brackets.saturating_sub(1),
                _ if brackets > 0 => {}
                TokenKind::LESS => angles += 1,
                TokenKind::GREATER => angles = angles.saturating_sub(1),
                Binary(BinaryOp::Shr) => angles = angles.saturating_sub(2),
                _ => {}
            }
            is_outside
        })
    }

    /// The index of the next `;`, or of a brace that is not part of a default argument.
    fn end_of_head(&self, start: usize) -> Option<usize> {
        let mut depth = 0isize;
        self.position(start, |kind| {
            depth += isize::from(kind == OpenParen) - isize::from(kind == CloseParen);
            kind == Semicolon || depth <= 0 && matches!(kind, OpenBrace | CloseBrace)
        })
    }

    /// The index after the `}` that matches the `{` at `open`.
    fn after_braces(&self, open: usize) -> Option<usize> {
        let mut depth = 0isize;
        let close = self.position(open, |kind| {
            depth += isize::from(kind == OpenBrace) - isize::from(kind == CloseBrace);
            depth == 0
        });
        Some(close? + 1)
    }

    /// The index after the next `;` outside braces.
    fn end_of_statement(&self, mut at: usize) -> Option<usize> {
        loop {
            at = self.position(at, |kind| matches!(kind, Semicolon | OpenBrace | CloseBrace))?;
            match self.kind(at) {
                Semicolon => return Some(at + 1),
                OpenBrace => at = self.after_braces(at)?,
                _ => return None,
            }
        }
    }

    fn position(
        &self,
        start: usize,
        mut is_wanted: impl FnMut(TokenKind) -> bool,
    ) -> Option<usize> {
        Some(start + self.tokens[start..].iter().position(|token| is_wanted(token.kind))?)
    }

    fn kind(&self, at: usize) -> TokenKind {
        self.tokens.get(at).map_or(End, |token| token.kind)
    }

    fn is_any(&self, at: usize, words: &[&str]) -> bool {
        self.kind(at) == Identifier && words.contains(&self.symbols.name(self.tokens[at].symbol))
    }

    fn has(&self, mut range: impl Iterator<Item = usize>, words: &[&str]) -> bool {
        range.any(|at| self.is_any(at, words))
    }
}
