//! Running directives, and skipping what conditionals leave out.

use hlslc_source::Span;
use smallvec::SmallVec;

use crate::engine::{Engine, Result};
use crate::{Token, TokenKind, codes, literal};

/// An `#if` whose `#endif` is still to come.
pub(crate) struct Conditional {
    pub span: Span,
    has_taken_branch: bool,
    has_else: bool,
}

type Line = SmallVec<[Token; 16]>;

impl Engine<'_> {
    /// Runs the directive whose `#` has just been read.
    pub fn directive(&mut self) -> Result<()> {
        let (line, end) = self.read_line();
        let Some((&name, operands)) = line.split_first() else { return Ok(()) };
        let at = name.span;
        match name.text(self.symbols) {
            "define" => self.define(at, operands),
            "undef" => {
                if let Some(name) = self.sole_macro_name(at, operands) {
                    self.macros.undefine(name.symbol);
                }
            }
            "if" => {
                let holds = self.condition(at, operands)?;
                self.open_conditional(at, holds)?;
            }
            word @ ("ifdef" | "ifndef") => {
                let wanted = word == "ifdef";
                let name = self.sole_macro_name(at, operands);
                self.open_conditional(
                    at,
                    name.is_some_and(|it| self.macros.is_defined(it.symbol) == wanted),
                )?;
            }
            "elif" | "else" | "endif" => {
                if !self.next_branch(name, operands)? {
                    self.skip_branches()?;
                }
            }
            "include" => self.include(at, operands)?,
            "pragma" => self.pragma(at, operands)?,
            "line" => self.line(at, operands, end)?,
            word @ ("error" | "warning") => {
                let code = if word == "error" {
                    &codes::ERROR_DIRECTIVE
                } else {
                    &codes::WARNING_DIRECTIVE
                };
                let whole = at.to(operands.last().map_or(at, |last| last.span));
                let message = format!("#{}", self.file().text(whole));
                self.report(code, at, message);
            }
            // Other preprocessors write `# 12 "file"`.
            _ if name.kind == TokenKind::Number => {
                self.line(at, &line[..line.len().min(2)], end)?
            }
            word => {
                let message = format!("`#{word}` is not a directive");
                self.report(&codes::UNKNOWN_DIRECTIVE, at, message);
            }
        }
        Ok(())
    }

    /// The rest of a directive, and where it ends.
    fn read_line(&mut self) -> (Line, Span) {
        let mut line = Line::new();
        loop {
            let token = self.next_in_file();
            if matches!(token.kind, TokenKind::Newline | TokenKind::End) {
                self.report_unicode_spaces(token.span);
                return (line, token.span);
            }
            line.push(token);
        }
    }

    fn sole_macro_name(&mut self, at: Span, operands: &[Token]) -> Option<Token> {
        let name = self.macro_name(at, operands)?;
        self.log_use(name);
        self.ignore_extra(&operands[1..]);
        Some(name)
    }

    pub fn ignore_extra(&mut self, extra: &[Token]) {
        if let (Some(first), Some(last)) = (extra.first(), extra.last()) {
            self.report(
                &codes::EXTRA_TOKENS,
                first.span.to(last.span),
                "the rest of this directive is ignored",
            );
        }
    }

    fn open_conditional(&mut self, span: Span, holds: bool) -> Result<()> {
        self.file().conditionals.push(Conditional {
            span,
            has_taken_branch: holds,
            has_else: false,
        });
        if holds { Ok(()) } else { self.skip_branches() }
    }

    /// Runs an `#elif`, `#else` or `#endif`, and returns whether the lines after it count.
    fn next_branch(&mut self, name: Token, operands: &[Token]) -> Result<bool> {
        let word = name.text(self.symbols);
        let (is_elif, is_endif) = (word == "elif", word == "endif");
        let conditionals = &mut self.file().conditionals;
        let Some(mut open) = conditionals.pop_if(|open| is_endif || !open.has_else) else {
            let message = format!("this `#{}` belongs to no open `#if`", name.text(self.symbols));
            self.report(&codes::UNBALANCED_CONDITIONAL, name.span, message);
            // After an `#else`, some branch has been taken already.
            return Ok(self.file().conditionals.is_empty());
        };
        if !is_elif {
            self.ignore_extra(operands);
        }
        if is_endif {
            return Ok(true);
        }
        let is_taken =
            !open.has_taken_branch && (!is_elif || self.condition(name.span, operands)?);
        open.has_taken_branch |= is_taken;
        open.has_else = !is_elif;
        self.file().conditionals.push(open);
        Ok(is_taken)
    }

    /// Skips to the next branch of the innermost conditional that is taken, or past its end.
    fn skip_branches(&mut self) -> Result<()> {
        while self.skip_to_branch() {
            let (line, _) = self.read_line();
            if self.next_branch(line[0], &line[1..])? {
                break;
            }
        }
        Ok(())
    }

    /// Moves to the name of the innermost conditional's next directive, or else to the end of the
    /// file.
    fn skip_to_branch(&mut self) -> bool {
        let file = self.file();
        let start = file.place(file.lexed.tokens[file.cursor - 1].span).end();
        let found = file.lexed.next_branch(file.cursor);
        file.cursor = found.unwrap_or(file.lexed.tokens.len() - 1);
        while file.next_unicode_space(file.next_span()).is_some() {}
        let hash = file.cursor - usize::from(found.is_some());
        let end = file.place(file.lexed.tokens[hash].span).start();
        self.log(|log| log.skipped.push(Span::new(start, end)));
        found.is_some()
    }

    fn line(&mut self, at: Span, operands: &[Token], end: Span) -> Result<()> {
        let operands = self.expand_all(operands)?;
        let number =
            operands.first().and_then(|token| token.text(self.symbols).parse::<u32>().ok());
        let name = operands.get(1).map(|token| match token.kind {
            TokenKind::String => literal::string(token.text(self.symbols)).map_err(drop),
            _ => Err(()),
        });
        if let (Some(number), Ok(name)) = (number, name.transpose()) {
            if !self.config.ignore_line_directives {
                self.sources.add_line_directive(end, number, name.as_deref());
                self.record(name.map_or(0, |name| name.len()));
            }
            self.ignore_extra(operands.get(2..).unwrap_or_default());
        } else {
            let message = "expected a line number, and optionally a file name in quotes";
            self.report(&codes::MALFORMED_DIRECTIVE, at, message);
        }
        Ok(())
    }
}
