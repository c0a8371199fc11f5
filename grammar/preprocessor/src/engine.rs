//! The preprocessor's state, and its stream of tokens.
//!
//! Tokens come from `pending`, a stack of what macros have produced, and when that is empty from
//! the innermost open file. To expand a directive's line or a macro's argument by itself, it is
//! pushed onto `pending` above a [`TokenKind::End`], which no reader but the one who pushed it
//! takes off.

use std::sync::Arc;

use cranelift_entity::EntityRef;
use hlslc_source::{Code, Diagnostic, Diagnostics, SourceMap, Span, Symbol, Symbols};

use crate::budget::Budget;
use crate::directive::Conditional;
use crate::files::LexedFile;
use crate::include::Includes;
use crate::macros::Macros;
use crate::{Config, FileCache, Includer, Input, Preprocessed, Token, TokenKind, codes, pragma};

/// A limit has been passed and reported, so preprocessing cannot go on.
pub(crate) struct Fatal;

pub(crate) type Result<T, E = Fatal> = std::result::Result<T, E>;

pub(crate) struct Engine<'e> {
    pub config: &'e Config,
    pub sources: &'e mut SourceMap,
    pub symbols: &'e mut Symbols,
    pub diagnostics: &'e mut Diagnostics,
    pub includes: Includes<'e>,
    pub macros: Macros,
    /// The main file first.
    pub files: Vec<OpenFile>,
    /// The next token last.
    pub pending: Vec<Token>,
    /// How many macro arguments are being expanded inside each other.
    pub argument_depth: usize,
    /// The next value of `__COUNTER__`.
    pub counter: u32,
    pub output: Preprocessed,
    pub budget: Budget,
}

/// A file that is being read.
pub(crate) struct OpenFile {
    pub lexed: Arc<LexedFile>,
    /// The index of the next token.
    pub cursor: usize,
    pub conditionals: Vec<Conditional>,
    /// The index of its first token in the output.
    first_output: usize,
    /// How many of the file's spaces beyond ASCII have been reported or skipped.
    unicode_spaces_passed: usize,
    base: u32,
    /// This compilation's symbol for each of the file's own, and last the empty one.
    symbols: Arc<[Symbol]>,
}

impl OpenFile {
    pub fn new(
        lexed: Arc<LexedFile>,
        base: u32,
        first_output: usize,
        symbols: &mut Symbols,
    ) -> OpenFile {
        let symbols = symbols.import(&lexed.names);
        OpenFile {
            lexed,
            cursor: 0,
            conditionals: Vec::new(),
            first_output,
            unicode_spaces_passed: 0,
            base,
            symbols,
        }
    }

    /// The span in this compilation of a span of the lexed file.
    #[inline]
    pub fn place(&self, span: Span) -> Span {
        Span::new(self.base + span.start(), self.base + span.end())
    }

    /// The text of a span that [`OpenFile::place`] gave.
    pub fn text(&self, span: Span) -> &str {
        &self.lexed.text[(span.start() - self.base) as usize..(span.end() - self.base) as usize]
    }

    /// Passes the next space beyond ASCII, if it comes before `limit`, a span of this compilation.
    pub fn next_unicode_space(&mut self, limit: Span) -> Option<Span> {
        let space = self.place(*self.lexed.unicode_spaces.get(self.unicode_spaces_passed)?);
        let is_before = space.start() < limit.start();
        self.unicode_spaces_passed += usize::from(is_before);
        is_before.then_some(space)
    }

    /// The span of the next token.
    pub fn next_span(&self) -> Span {
        self.place(self.lexed.tokens[self.cursor].span)
    }

    #[inline]
    pub fn peek(&self) -> TokenKind {
        self.lexed.tokens[self.cursor].kind
    }

    /// Takes the next token. The end of the file is never passed.
    #[inline]
    pub fn next(&mut self) -> Token {
        let mut token = self.lexed.tokens[self.cursor];
        self.cursor += usize::from(token.kind != TokenKind::End);
        adopt(&mut token, self.base, &self.symbols);
        token
    }
}

/// Makes a token of a lexed file one of this compilation. One without text gets the empty symbol, since
/// a test of its kind would be mispredicted too often.
#[inline]
fn adopt(token: &mut Token, base: u32, symbols: &[Symbol]) {
    token.symbol = symbols[token.symbol.index().min(symbols.len() - 1)];
    token.span = Span::new(base + token.span.start(), base + token.span.end());
}

/// Preprocesses `input`. It and all that it includes are added to `sources`.
pub fn preprocess(
    input: Input<'_>,
    config: &Config,
    includer: &dyn Includer,
    cache: &FileCache,
    sources: &mut SourceMap,
    symbols: &mut Symbols,
    diagnostics: &mut Diagnostics,
) -> Preprocessed {
    let mut engine = Engine {
        config,
        macros: Macros::new(config.defaults, symbols),
        sources,
        symbols,
        diagnostics,
        includes: Includes::new(includer, cache),
        files: Vec::new(),
        pending: Vec::new(),
        argument_depth: 0,
        counter: 0,
        output: Preprocessed {
            tokens: Vec::with_capacity(config.expected_tokens),
            ..<_>::default()
        },
        budget: Budget::default(),
    };
    if engine.read_unit(input).is_err() {
        return Preprocessed { included: engine.output.included, ..Preprocessed::default() };
    }
    pragma::mark_matrix_order(&mut engine.output);
    engine.output.sought = engine.includes.sought;
    engine.output
}

impl Engine<'_> {
    fn read_unit(&mut self, input: Input<'_>) -> Result<()> {
        self.enter(Arc::new(LexedFile::new(input.name, input.text)), Span::NONE)?;
        self.define_from_config();
        self.sources.begin_includes();
        while !self.files.is_empty() {
            self.copy_plain_pending()?;
            if self.pending.is_empty() {
                self.copy_plain_tokens();
            }
            let token = self.next_expanded()?;
            match token.kind {
                TokenKind::End => self.close_file()?,
                _ if self.macros.is_pragma_operator(&token) => self.pragma_operator(token)?,
                _ => {
                    self.spend_on_output(&token)?;
                    self.output.tokens.push(token);
                }
            }
        }
        Ok(())
    }

    /// The fast path: copies from the file to the output up to the next directive or macro.
    #[inline(never)]
    fn copy_plain_tokens(&mut self) {
        let Some(file) = self.files.last_mut() else { return };
        let (base, symbols, output) = (file.base, &*file.symbols, &mut self.output.tokens);
        // Whole tokens are far quicker to copy than their fields.
        for chunk in file.lexed.tokens[file.cursor..].chunks(16) {
            let start = output.len();
            output.extend_from_slice(chunk);
            let end = output[start..].iter_mut().position(|token| {
                adopt(token, base, symbols);
                matches!(token.kind, TokenKind::Directive | TokenKind::End)
                    || self.macros.is_defined(token.symbol)
            });
            file.cursor += end.unwrap_or(chunk.len());
            if let Some(end) = end {
                return output.truncate(start + end);
            }
        }
    }

    /// The same for what macros have produced, up to the next macro.
    fn copy_plain_pending(&mut self) -> Result<()> {
        while let Some(&token) = self.pending.last() {
            if token.kind == TokenKind::EndOfMacro {
                self.macros.set_expanding(token.symbol, false);
            } else if self.macros.is_defined(token.symbol) {
                break;
            } else {
                self.spend_on_output(&token)?;
                self.output.tokens.push(token);
            }
            self.pending.pop();
        }
        Ok(())
    }

    fn close_file(&mut self) -> Result<()> {
        let end = self.file().next_span();
        self.report_unicode_spaces(end);
        self.spend(0, end)?;
        let Some(file) = self.files.pop() else { return Ok(()) };
        if !self.files.is_empty() {
            self.output.headers.push(file.first_output..self.output.tokens.len());
        }
        let (code, span, message) = match (file.lexed.open_comment, file.conditionals.last()) {
            (Some(comment), _) => {
                (&codes::UNTERMINATED_COMMENT, file.place(comment), "this comment has no `*/`")
            }
            (None, Some(open)) => {
                (&codes::UNBALANCED_CONDITIONAL, open.span, "this conditional has no `#endif`")
            }
            (None, None) => return Ok(()),
        };
        self.report(code, span, message);
        // The rest of the file may have been skipped, with its closing braces.
        self.output.tokens.push(Token::new(TokenKind::Missing, end));
        Ok(())
    }

    /// Warns of the spaces beyond ASCII in the innermost file, up to `limit`.
    pub fn report_unicode_spaces(&mut self, limit: Span) {
        while let Some(space) = self.file().next_unicode_space(limit) {
            let character = self.file().text(space).chars().next().map_or(0, u32::from);
            let message = format!("U+{character:04X} is taken as a space");
            self.report(&codes::UNICODE_SPACE, space, message);
        }
    }

    pub fn file(&mut self) -> &mut OpenFile {
        self.files.last_mut().expect("tokens are only read while a file is open")
    }

    /// The next token of the innermost file, as it is written.
    #[inline]
    pub fn next_in_file(&mut self) -> Token {
        match self.files.last_mut() {
            Some(file) => file.next(),
            None => Token::new(TokenKind::End, Span::NONE),
        }
    }

    /// The next token, even if it names a macro. Directives on the way are run.
    #[inline(always)]
    pub fn next_unexpanded(&mut self) -> Result<Token> {
        loop {
            let token = self.pending.pop().unwrap_or_else(|| self.next_in_file());
            match token.kind {
                TokenKind::EndOfMacro => self.macros.set_expanding(token.symbol, false),
                TokenKind::Directive => self.directive()?,
                TokenKind::End if token.span.is_none() => {
                    self.pending.push(token);
                    return Ok(token);
                }
                TokenKind::Identifier if self.macros.is_expanding(token.symbol) => {
                    return Ok(Token { flags: token.flags | Token::PAINTED, ..token });
                }
                _ => return Ok(token),
            }
        }
    }

    /// The next token after macro expansion.
    pub fn next_expanded(&mut self) -> Result<Token> {
        loop {
            let token = self.next_unexpanded()?;
            if !self.expand(token)? {
                return Ok(token);
            }
        }
    }

    /// Takes the next token if it is a `(`. A directive in between hides it.
    pub fn take_open_paren(&mut self) -> Result<bool> {
        while let Some(end) = self.pending.pop_if(|token| token.kind == TokenKind::EndOfMacro) {
            self.macros.set_expanding(end.symbol, false);
        }
        let next =
            self.pending.last().map(|token| token.kind).unwrap_or_else(|| self.file().peek());
        if next == TokenKind::OpenParen {
            self.next_unexpanded()?;
        }
        Ok(next == TokenKind::OpenParen)
    }

    /// Runs `read` on a stream of `tokens` alone, and drops those that it leaves.
    pub fn within<T>(
        &mut self,
        tokens: &[Token],
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.pending.push(Token::new(TokenKind::End, Span::NONE));
        self.pending.extend(tokens.iter().rev());
        let result = read(self)?;
        while self.next_unexpanded()?.kind != TokenKind::End {}
        self.pending.pop();
        Ok(result)
    }

    /// `tokens` with their macros expanded.
    pub fn expand_all(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        let outer_tokens = self.budget.argument_tokens;
        let expanded = self.within(tokens, |engine| {
            let mut expanded = Vec::new();
            loop {
                match engine.next_expanded()? {
                    Token { kind: TokenKind::End, .. } => return Ok(expanded),
                    token => {
                        engine.budget.argument_tokens += 1;
                        expanded.push(token);
                    }
                }
            }
        });
        self.budget.argument_tokens = outer_tokens;
        expanded
    }

    /// A token with the given text.
    pub fn make_token(&mut self, kind: TokenKind, text: &str, like: Token) -> Result<Token> {
        let token = Token { symbol: self.symbols.intern(text), ..Token::new(kind, like.span) };
        let mut token = token.with_borrowed_span(like.span);
        token.space_like(&like);
        self.spend_on_text(token.symbol, like.span)?;
        Ok(token)
    }

    /// `tokens` as text, with a space wherever the source has any.
    pub fn spell(&mut self, tokens: &[Token]) -> Result<String> {
        let mut text = String::new();
        for token in tokens {
            self.check_made_bytes(text.len(), token.span)?;
            if token.has(Token::SPACED) && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(token.text(self.symbols));
        }
        Ok(text)
    }

    pub fn report(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.report_diagnostic(Diagnostic::new(code, span, message));
    }

    pub fn report_diagnostic(&mut self, diagnostic: Diagnostic) {
        let notes: usize = diagnostic.notes.iter().map(String::len).sum();
        self.record(size_of::<Diagnostic>() + diagnostic.message.len() + notes);
        self.diagnostics.report(diagnostic);
    }

    /// Reports that a limit has been passed.
    pub fn fatal<T>(&mut self, span: Span, message: String) -> Result<T> {
        self.report(&codes::LIMIT, span, message);
        Err(Fatal)
    }
}
