//! From text to a vector of tokens, without comments, line splices or blank space.

pub(crate) mod scan;

use std::ops::Range;

use hlslc_source::{SourceFile, Span, Symbol, Symbols};
use logos::{Lexer, Logos};

use crate::limits::MAX_TOKENS;
use crate::{Token, TokenKind};

/// How many spaces beyond ASCII are noted in one file, for warnings.
const MOST_UNICODE_SPACES: usize = 1000;

/// The tokens of part of a file, with no preprocessing.
pub fn tokenize(file: &SourceFile, range: Range<usize>, symbols: &mut Symbols) -> Vec<Token> {
    let base = file.base() + range.start as u32;
    lex(&file.text()[range], base, symbols, false).tokens
}

/// The kind of the one token that `text` spells, if it spells exactly one.
pub(crate) fn single_token(text: &str) -> Option<TokenKind> {
    let mut lexer = TokenKind::lexer(text);
    let kind = lexer.next()?.ok()?;
    (lexer.span() == (0..text.len()) && kind != TokenKind::Comment).then_some(kind)
}

pub(crate) struct Lexed {
    /// It stops early, with more than [`MAX_TOKENS`], if the text has more.
    pub tokens: Vec<Token>,
    /// The index of each [`TokenKind::Directive`].
    pub directives: Vec<usize>,
    /// The start of a comment that has no end.
    pub open_comment: Option<Span>,
    /// The first of the spaces beyond ASCII.
    pub unicode_spaces: Vec<Span>,
}

/// Lexes `text`, whose first byte has position `base`. With `has_directives`, a `#` at the start of a
/// line is a [`TokenKind::Directive`], and a [`TokenKind::Newline`] ends that line.
pub(crate) fn lex(text: &str, base: u32, symbols: &mut Symbols, has_directives: bool) -> Lexed {
    let span = |range: Range<usize>| Span::new(base + range.start as u32, base + range.end as u32);
    let mut tokens: Vec<Token> = Vec::with_capacity((text.len() / 4).min(MAX_TOKENS) + 2);
    let mut open_comment = None;
    let (mut directives, mut unicode_spaces) = (Vec::new(), Vec::new());
    let mut lexer = TokenKind::lexer(text);
    let mut flags = Token::FIRST_ON_LINE;
    let mut in_directive = false;
    let mut previous = 0..0;
    while let Some(result) = lexer.next() {
        let range = lexer.span();
        if range.start != previous.end {
            flags |= Token::SPACED;
        }
        let kind = match result {
            Ok(TokenKind::Newline) => {
                if std::mem::take(&mut in_directive) {
                    tokens.push(Token::new(TokenKind::Newline, span(range.start..range.start)));
                }
                flags = Token::FIRST_ON_LINE | Token::SPACED;
                continue;
            }
            Ok(TokenKind::Comment) => continue,
            Ok(TokenKind::Splice) => {
                if let Some(last) = tokens.last_mut().filter(|_| flags == 0) {
                    join_across_splice(last, &mut lexer, base, symbols);
                }
                previous = lexer.span();
                continue;
            }
            Ok(TokenKind::Hash) if has_directives && flags & Token::FIRST_ON_LINE != 0 => {
                in_directive = true;
                directives.push(tokens.len());
                TokenKind::Directive
            }
            Ok(kind) => kind,
            Err(()) if lexer.slice().starts_with("/*") => {
                open_comment = Some(span(range.start..range.start + 2));
                continue;
            }
            Err(()) if lexer.slice().starts_with(scan::is_unicode_space) => {
                if unicode_spaces.len() < MOST_UNICODE_SPACES {
                    unicode_spaces.push(span(range));
                }
                continue;
            }
            Err(()) => TokenKind::Unknown,
        };
        let mut token = Token { flags, ..Token::new(kind, span(range.clone())) };
        if kind.has_text() {
            token.symbol = match kind {
                TokenKind::String => intern_string(lexer.slice(), symbols),
                _ => symbols.intern_part(text, range.clone()),
            };
        }
        tokens.push(token);
        (flags, previous) = (0, range);
        if tokens.len() > MAX_TOKENS {
            break;
        }
    }
    if in_directive {
        tokens.push(Token::new(TokenKind::Newline, span(text.len()..text.len())));
    }
    Lexed { tokens, directives, open_comment, unicode_spaces }
}

/// The symbol of a string without its splices.
#[cold]
fn intern_string(text: &str, symbols: &mut Symbols) -> Symbol {
    match text.contains('\n') {
        true => symbols.intern(&text.replace("\\\r\n", "").replace("\\\n", "")),
        false => symbols.intern(text),
    }
}

/// Extends `last` with what follows the splice that `lexer` has just read, if they are one token.
#[cold]
fn join_across_splice(
    last: &mut Token,
    lexer: &mut Lexer<'_, TokenKind>,
    base: u32,
    symbols: &mut Symbols,
) {
    /// Bounds the work for a word that is spread over very many lines.
    const LONGEST_JOINED_TOKEN: usize = 1024;

    let head = last.text(symbols);
    let rest = lexer.remainder();
    let room = LONGEST_JOINED_TOKEN.saturating_sub(head.len());
    let word = rest.bytes().take(room).take_while(|&byte| byte.is_ascii_graphic()).count();
    let joined = [head, &rest[..word]].concat();
    let mut joined_lexer = TokenKind::lexer(&joined);
    let Some(Ok(kind)) = joined_lexer.next() else { return };
    if joined_lexer.span().end > head.len() && kind != TokenKind::Comment {
        lexer.bump(joined_lexer.span().end - head.len());
        last.kind = kind;
        last.symbol = symbols.intern(joined_lexer.slice());
        last.span = Span::new(last.span.start(), base + lexer.span().end as u32);
    }
}
