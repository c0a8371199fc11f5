//! Reading and lexing files, once for any number of compilations.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hlslc_source::{SourceText, Span, Symbol, Symbols};
use rustc_hash::FxHashMap;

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
}

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode(bytes: Vec<u8>) -> SourceText {
    encoding_rs::UTF_8.decode(&bytes).0.into_owned().into()
}

/// Files that have been read and lexed, and paths that lead to none. Compilations on any threads may
/// share one, for as long as their includers would give the same answers.
#[derive(Default)]
pub struct FileCache {
    entries: Mutex<FxHashMap<String, Arc<OnceLock<Loaded>>>>,
}

/// A file, `None` if there is none, or why it cannot be read.
pub(crate) type Loaded = Result<Option<Arc<LexedFile>>, String>;

impl FileCache {
    /// An empty cache.
    pub fn new() -> FileCache {
        FileCache::default()
    }

    pub(crate) fn load(&self, path: &str, includer: &dyn Includer) -> Loaded {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};

        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.entry(path.to_owned()).or_default().clone();
        // Other threads may load other files meanwhile.
        drop(entries);
        let load = || match includer.read(path) {
            Ok(bytes) => Ok(Some(Arc::new(LexedFile::new(path, decode(bytes))))),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => {
                Ok(None)
            }
            Err(error) => Err(error.to_string()),
        };
        entry.get_or_init(load).clone()
    }
}

impl std::fmt::Debug for FileCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FileCache").finish_non_exhaustive()
    }
}

/// A file's tokens, which belong to no compilation: their symbols are those of `names`, and their
/// spans are offsets into `text`.
pub(crate) struct LexedFile {
    pub path: Arc<str>,
    pub text: SourceText,
    /// The last is a [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub names: Symbols,
    pub open_comment: Option<Span>,
    /// The macro of an `#ifndef` that encloses the whole file.
    pub guard: Option<Symbol>,
}

impl LexedFile {
    pub fn new(path: &str, text: SourceText) -> LexedFile {
        // A longer file is refused when it is entered.
        let lexable = if text.len() > MAX_SOURCE_BYTES { "" } else { &*text };
        let mut names = Symbols::with_capacity(lexable.len() / 64);
        let Lexed { mut tokens, open_comment } = lex(lexable, 0, &mut names, true);
        let guard = find_guard(&tokens, &names);
        let end = lexable.len() as u32;
        tokens.push(Token::new(TokenKind::End, Span::new(end, end)));
        tokens.shrink_to_fit();
        LexedFile { path: path.into(), text, tokens, names, open_comment, guard }
    }
}

fn find_guard(tokens: &[Token], names: &Symbols) -> Option<Symbol> {
    let [hash, ifndef, guard, ..] = tokens else { return None };
    let opens = hash.kind == TokenKind::Directive && ifndef.text(names) == "ifndef";
    if !opens || guard.kind != TokenKind::Identifier {
        return None;
    }
    let mut depth = 0;
    for (at, pair) in tokens.windows(2).enumerate() {
        if pair[0].kind != TokenKind::Directive {
            continue;
        }
        match pair[1].text(names) {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" if depth == 1 => return (at + 3 == tokens.len()).then_some(guard.symbol),
            "endif" => depth -= 1,
            "else" | "elif" if depth == 1 => return None,
            _ => {}
        }
    }
    None
}
