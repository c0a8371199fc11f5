//! Finding and entering included files.
//!
//! As in DXC, a name in quotes is sought beside each open file, innermost first, and then in the
//! configured folders; a name in angle brackets only in those. A backslash separates like a slash,
//! though a folder with one is first tried as it is written.

use std::path::Path;
use std::sync::Arc;

use hlslc_source::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::FILE_STEPS;
use crate::cache::ENTRY_BYTES;
use crate::engine::{Engine, OpenFile, Result};
use crate::files::{LexedFile, Loaded};
use crate::limits::{
    MAX_CACHE_BYTES, MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_BYTES, MAX_TOKENS,
};
use crate::once::OnceFiles;
use crate::{Config, FileCache, Includer, Token, TokenKind, codes};

/// The folder in which diagnostics show the compiler's own headers.
const BUILT_IN: &str = "<built-in>";

pub(crate) struct Includes<'e> {
    includer: &'e dyn Includer,
    cache: &'e FileCache,
    pub once: OnceFiles,
    /// The paths in the output's list of included files.
    listed: FxHashSet<Arc<str>>,
    /// The headers that have been opened. A compilation sees one version of each.
    entered: FxHashMap<Arc<str>, Arc<LexedFile>>,
    /// What each path has led to, so that the includer is asked once. It stops growing at
    /// [`MAX_CACHE_BYTES`], since no limit counts the files that are never opened.
    answers: FxHashMap<Arc<str>, Loaded>,
    /// The paths that have been asked for.
    pub sought: Vec<Arc<str>>,
    answer_bytes: usize,
    /// The tokens of the main file and of those in `entered`.
    tokens: usize,
    count: usize,
    bytes: usize,
}

impl<'e> Includes<'e> {
    pub fn new(includer: &'e dyn Includer, cache: &'e FileCache) -> Includes<'e> {
        Includes {
            includer,
            cache,
            once: OnceFiles::default(),
            listed: FxHashSet::default(),
            entered: FxHashMap::default(),
            answers: FxHashMap::default(),
            sought: Vec::new(),
            answer_bytes: 0,
            tokens: 0,
            count: 0,
            bytes: 0,
        }
    }

    fn load(&mut self, path: &str) -> Loaded {
        if let Some(file) = self.entered.get(path) {
            return Ok(Some(file.clone()));
        }
        if let Some(answer) = self.answers.get(path) {
            return answer.clone();
        }
        let answer = self.cache.load(path, self.includer);
        let path = Arc::<str>::from(path);
        self.sought.push(path.clone());
        if self.answer_bytes < MAX_CACHE_BYTES {
            let file_bytes: usize = answer.iter().flatten().map(|file| file.bytes()).sum();
            self.answer_bytes += ENTRY_BYTES + path.len() + file_bytes;
            self.answers.insert(path, answer.clone());
        }
        answer
    }
}

/// The operand of `#include`.
struct HeaderName {
    path: String,
    is_quoted: bool,
    span: Span,
}

impl HeaderName {
    /// The paths to try, while `files` are open.
    fn candidates<'a>(
        &'a self,
        files: &'a [OpenFile],
        config: &'a Config,
    ) -> impl Iterator<Item = String> {
        let open = if self.is_quoted { files } else { &[] };
        let beside = open.iter().rev().map(|file| folder_of(&file.lexed.path));
        let is_absolute = Path::new(&self.path).has_root();
        let folders = beside.chain(config.include_dirs.iter().map(String::as_str));
        let folders =
            is_absolute.then_some("").into_iter().chain(folders.filter(move |_| !is_absolute));
        folders.map(|folder| join(folder, &self.path)).flat_map(|path| {
            let has_backslash = !cfg!(windows) && path.contains('\\');
            let with_slashes = has_backslash.then(|| path.replace('\\', "/"));
            [Some(path), with_slashes].into_iter().flatten()
        })
    }
}

impl Engine<'_> {
    pub fn include(&mut self, at: Span, operands: &[Token]) -> Result<()> {
        let name = match self.written_angle_name(operands) {
            None => self.header_name(at, operands)?,
            written => written,
        };
        let Some(name) = name else { return Ok(()) };
        self.includes.count += 1;
        if self.includes.count > MAX_INCLUDES {
            let message = format!("there are more includes than the limit of {MAX_INCLUDES}");
            return self.fatal(name.span, message);
        }
        let file = match self.find(&name).unwrap_or_else(|| Err(self.not_found(&name))) {
            Ok(file) => file,
            Err(error) => {
                self.report_diagnostic(error);
                return self.spend_on_search(&name);
            }
        };
        self.log(|log| log.includes.push((name.span, file.path.clone())));
        if !file.path.starts_with(BUILT_IN) && self.includes.listed.insert(file.path.clone()) {
            self.output.included.push(file.path.clone());
        }
        let guard = file.guard.and_then(|guard| self.symbols.get(file.names.name(guard)));
        if guard.is_some_and(|guard| self.macros.is_defined(guard))
            || self.includes.once.contains(&file, self.includes.includer)
        {
            return Ok(());
        }
        self.enter(file, name.span)
    }

    pub fn has_include(&mut self, at: Span, operand: &[Token]) -> Result<bool> {
        let Some(name) = self.header_name(at, operand)? else { return Ok(false) };
        self.spend_on_search(&name)?;
        let found = self.find(&name).transpose().map_err(|error| self.report_diagnostic(error));
        Ok(matches!(found, Ok(Some(_))))
    }

    fn spend_on_search(&mut self, name: &HeaderName) -> Result<()> {
        self.spend(FILE_STEPS * name.candidates(&self.files, self.config).count(), name.span)
    }

    /// Makes `file` the innermost open file.
    pub fn enter(&mut self, file: Arc<LexedFile>, included_at: Span) -> Result<()> {
        if self.files.len() > MAX_INCLUDE_DEPTH {
            let message = format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}");
            return self.fatal(included_at, message);
        }
        self.includes.bytes += file.text.len();
        if self.includes.bytes > MAX_SOURCE_BYTES {
            let message =
                format!("the source is longer than the limit of {MAX_SOURCE_BYTES} bytes");
            return self.fatal(included_at, message);
        }
        let is_main = included_at.is_none();
        if is_main || self.includes.entered.insert(file.path.clone(), file.clone()).is_none() {
            self.includes.tokens += file.tokens.len();
        }
        if self.includes.tokens > MAX_TOKENS {
            let message = format!("the files are longer than the limit of {MAX_TOKENS} tokens");
            return self.fatal(included_at, message);
        }
        self.spend(file.tokens.len(), included_at)?;
        let (path, text) = (file.path.clone(), file.text.clone());
        let is_leading = !is_main && self.output.tokens.is_empty();
        let id = match is_leading {
            true => self.sources.add_leading_header(path, text, included_at),
            false => self.sources.add_included_file(path, text, included_at),
        };
        if is_main {
            self.sources.set_main_file(id);
        }
        let source = self.sources.file(id);
        // A zero byte is blank space, as in DXC, so such a file would give errors that make no
        // sense.
        if let [0, _, _, ..] | [_, 0, _, ..] = source.text().as_bytes() {
            let message = "this file looks like UTF-16 without a byte-order mark, or UTF-32; \
                           save it as UTF-8";
            self.report(&codes::WIDE_ENCODING, source.span(0..0), message);
        } else {
            self.files.push(OpenFile::new(
                file,
                source.base(),
                self.output.tokens.len(),
                self.symbols,
            ));
            self.macros.make_room(self.symbols);
        }
        Ok(())
    }

    /// The `<name>` that starts a directive's `operands`, letter for letter. As tokens it would
    /// lose its spaces, and an apostrophe would start a literal.
    fn written_angle_name(&mut self, operands: &[Token]) -> Option<HeaderName> {
        let (first, last) = (operands.first()?, operands.last()?);
        let line = self.file().text(first.span.to(last.span));
        let (name, _) = line.strip_prefix('<')?.split_once('>')?;
        if name.contains(['\n', '\r']) {
            return None;
        }
        let path = name.replace('\\', "/");
        let span = Span::new(first.span.start(), first.span.start() + name.len() as u32 + 2);
        self.ignore_extra(&operands[operands.partition_point(|it| it.span.start() < span.end())..]);
        Some(HeaderName { path, is_quoted: false, span })
    }

    /// `None` if the operands are malformed, which is reported.
    fn header_name(&mut self, at: Span, operands: &[Token]) -> Result<Option<HeaderName>> {
        let expanded;
        let mut tokens = operands;
        if operands.first().is_some_and(|first| first.kind == TokenKind::Identifier) {
            expanded = self.expand_nested(operands, at)?;
            tokens = &expanded;
        }
        let close = match tokens.first().map(|first| first.kind) {
            Some(TokenKind::Missing) => return Ok(None),
            Some(TokenKind::String) => Some(0),
            Some(TokenKind::LESS) => {
                tokens.iter().position(|token| token.kind == TokenKind::GREATER)
            }
            _ => None,
        };
        let Some(close) = close else {
            self.report(&codes::MALFORMED_DIRECTIVE, at, "expected \"file\" or <file>");
            return Ok(None);
        };
        self.ignore_extra(&tokens[close + 1..]);
        let text = self.spell(&tokens[..=close])?;
        let path = text[1..text.len() - 1].replace('\\', "/");
        let span = tokens[0].span.to(tokens[close].span);
        Ok(Some(HeaderName { path, is_quoted: close == 0, span }))
    }

    /// The first file that exists, or why it cannot be read.
    fn find(&mut self, name: &HeaderName) -> Option<Result<Arc<LexedFile>, Diagnostic>> {
        let found = name.candidates(&self.files, self.config).find_map(|path| {
            let unreadable = |why| {
                let message = format!("cannot read `{path}`: {why}");
                Diagnostic::new(&codes::INCLUDE_UNREADABLE, name.span, message)
            };
            self.includes.load(&path).map_err(unreadable).transpose()
        });
        let built_in = || {
            let text = self.config.built_in_header?(&name.path)?;
            let path = join(BUILT_IN, &name.path);
            let entered = self.includes.entered.get(&*path).cloned();
            Some(Ok(entered.unwrap_or_else(|| Arc::new(LexedFile::new(&path, text.into())))))
        };
        found.or_else(built_in)
    }

    fn not_found(&self, name: &HeaderName) -> Diagnostic {
        let mut seen = FxHashSet::default();
        let tried: Vec<_> = name
            .candidates(&self.files, self.config)
            .filter(|path| seen.insert(path.clone()))
            .collect();
        let mut error = Diagnostic::new(
            &codes::INCLUDE_NOT_FOUND,
            name.span,
            format!("`{}` is not found", name.path),
        );
        if !tried.is_empty() {
            error = error.note(format!("tried `{}`", tried.join("`, `")));
        }
        let advice = match name.is_quoted {
            _ if name.path == "dx/linalg.h" => "hlslc does not implement `dx::linalg`",
            true => "`-I` adds a folder to search",
            false => {
                "only the folders of `-I` are searched for <file>; \"file\" is also sought nearby"
            }
        };
        error.note(advice)
    }
}

/// The folder of `path`, with its last separator.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind(['/', '\\']).map_or(0, |at| at + 1)]
}

/// `..` stays, since the folder before it may be a link.
fn join(folder: &str, name: &str) -> String {
    // After this prefix, Windows leaves slashes and `..` for us to resolve.
    if cfg!(windows) && folder.starts_with(r"\\?\") {
        return Path::new(folder).join(name).to_string_lossy().into_owned();
    }
    let separator = if folder.is_empty() || folder.ends_with(['/', '\\']) { "" } else { "/" };
    [folder, separator, name.trim_start_matches("./")].concat()
}
