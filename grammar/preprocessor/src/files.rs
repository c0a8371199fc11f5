//! Reading and lexing files.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use hlslc_source::{SourceText, Span, Symbol, Symbols};
use rustc_hash::FxBuildHasher;

use crate::lexer::{Lexed, lex};
use crate::limits::MAX_SOURCE_BYTES;
use crate::{Token, TokenKind};

/// Where included files come from.
pub trait Includer {
    /// The bytes of the file at `path`. If there is no such file, the search goes on.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Whether two paths with equal contents lead to one file, for `#pragma once`. It is asked only
    /// if the paths differ by more than `.` and `..`.
    fn is_same_file(&self, _path: &str, _other: &str) -> bool {
        false
    }

    /// What all paths to the file at `path` have in common, if that can be told. It spares the
    /// comparisons of [`is_same_file`](Includer::is_same_file).
    fn canonical_path(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> SourceText {
    decode_borrowed(&bytes).into_owned().into()
}

pub(crate) fn decode_borrowed(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A file, `None` if there is none, or why it cannot be read.
pub(crate) type Loaded = Result<Option<Arc<LexedFile>>, String>;

pub(crate) fn read(path: &str, includer: &dyn Includer) -> Result<Option<Vec<u8>>, String> {
    use io::ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound};

    match includer.read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => Ok(None),
        // No file of Windows has a name such as `<built-in>/a.h`.
        Err(error) if cfg!(windows) && error.kind() == InvalidFilename => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}

/// A file's tokens, which belong to no compilation: their symbols are those of `names`, and their
/// spans are offsets into `text`.
pub(crate) struct LexedFile {
    pub path: Arc<str>,
    pub text: SourceText,
    pub text_hash: u64,
    /// The last is a [`TokenKind::End`].
    pub tokens: Vec<Token>,
    /// The index of each [`TokenKind::Directive`].
    directives: Vec<usize>,
    pub names: Arc<Symbols>,
    pub open_comment: Option<Span>,
    pub unicode_spaces: Vec<Span>,
    /// The macro of an `#ifndef` that encloses the whole file.
    pub guard: Option<Symbol>,
}

impl LexedFile {
    pub fn new(path: &str, text: SourceText) -> LexedFile {
        // A longer file is refused when it is entered.
        let lexable = if text.len() > MAX_SOURCE_BYTES { "" } else { &*text };
        let mut names = Symbols::with_capacity(lexable.len() / 64);
        let Lexed { mut tokens, directives, open_comment, unicode_spaces } =
            lex(lexable, 0, &mut names, true);
        let end = lexable.len() as u32;
        tokens.push(Token::new(TokenKind::End, Span::new(end, end)));
        tokens.shrink_to_fit();
        let text_hash = FxBuildHasher.hash_one(lexable);
        let file = LexedFile {
            path: path.into(),
            text,
            text_hash,
            tokens,
            directives,
            names: Arc::new(names),
            open_comment,
            unicode_spaces,
            guard: None,
        };
        LexedFile { guard: file.find_guard(), ..file }
    }

    fn find_guard(&self) -> Option<Symbol> {
        let [hash, ifndef, guard, ..] = self.tokens[..] else { return None };
        let opens = hash.kind == TokenKind::Directive && ifndef.text(&self.names) == "ifndef";
        if !opens || guard.kind != TokenKind::Identifier {
            return None;
        }
        let end = self.next_branch(1)?;
        // Only the ends of its line and of the file follow.
        let is_last = end + 3 == self.tokens.len();
        (self.tokens[end].text(&self.names) == "endif" && is_last).then_some(guard.symbol)
    }

    /// The index of the name of the first `#elif`, `#else` or `#endif` whose `#if` precedes `start`.
    pub fn next_branch(&self, start: usize) -> Option<usize> {
        let mut depth = 0usize;
        let later = &self.directives[self.directives.partition_point(|&hash| hash < start)..];
        later.iter().map(|hash| hash + 1).find(|&at| {
            match self.tokens[at].text(&self.names) {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "elif" | "else" | "endif" if depth == 0 => return true,
                "endif" => depth -= 1,
                _ => {}
            }
            false
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&*self.tokens) + size_of_val(&*self.directives);
        size_of::<LexedFile>() + self.text.len() + lists + self.names.bytes()
    }
}
