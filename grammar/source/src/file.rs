//! One file of a source map.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use cranelift_entity::entity_impl;

use crate::Span;

/// A file of a [`SourceMap`](crate::SourceMap). A header that is read twice has two ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

/// A file's text, which is never copied.
#[derive(Clone, Debug)]
pub enum SourceText {
    /// Text that is part of the compiler.
    Static(&'static str),
    /// Text that several compilations may share.
    Shared(Arc<SharedText>),
}

/// A text, and where its lines start.
#[derive(Debug)]
pub struct SharedText {
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Deref for SourceText {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            SourceText::Static(text) => text,
            SourceText::Shared(shared) => &shared.text,
        }
    }
}

impl From<&'static str> for SourceText {
    fn from(text: &'static str) -> SourceText {
        SourceText::Static(text)
    }
}

impl From<String> for SourceText {
    fn from(text: String) -> SourceText {
        SourceText::Shared(Arc::new(SharedText { text, line_starts: OnceLock::new() }))
    }
}

/// What a `#line` says about the lines that follow it.
#[derive(Clone, Debug)]
struct LineDirective {
    /// The index of the first line that it applies to.
    line_index: usize,
    /// The number of that line.
    number: u32,
    name: Arc<str>,
}

/// A file's name, text and lines. Offsets are bytes from the start of its text.
#[derive(Clone, Debug)]
pub struct SourceFile {
    name: Arc<str>,
    text: SourceText,
    /// The position of the first byte.
    base: u32,
    included_at: Span,
    line_directives: Vec<LineDirective>,
    /// Those of a static text. Most compilations never ask for a line.
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub(crate) fn new(name: Arc<str>, text: SourceText, base: u32, included_at: Span) -> Self {
        let (line_directives, line_starts) = Default::default();
        SourceFile { name, text, base, included_at, line_directives, line_starts }
    }

    /// The path under which it was opened.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name that a `#line` on its first line gives it, as in preprocessed text, or else its own.
    pub fn presumed_name(&self) -> &str {
        self.line_directives
            .first()
            .filter(|it| it.line_index == 1)
            .map_or(&self.name, |it| &it.name)
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file name in the `#include` that opened it, if one did.
    pub fn included_at(&self) -> Option<Span> {
        (!self.included_at.is_none()).then_some(self.included_at)
    }

    /// The position of the first byte.
    pub fn base(&self) -> u32 {
        self.base
    }

    /// The span of a range of offsets.
    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.base + range.start as u32, self.base + range.end as u32)
    }

    /// The line that holds `offset`, counted from 0 and without regard to `#line`.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The offsets of a line, with its line break, or `None` past the last line.
    pub fn line_range(&self, line_index: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let end = starts.get(line_index + 1).map_or(self.text.len(), |&end| end as usize);
        Some(*starts.get(line_index)? as usize..end)
    }

    /// The file name and line number that a line has after `#line` is applied.
    pub fn presumed_line(&self, line_index: usize) -> (&str, u32) {
        let count = self.line_directives.partition_point(|it| it.line_index <= line_index);
        match self.line_directives[..count].last() {
            Some(it) => (&it.name, it.number.saturating_add((line_index - it.line_index) as u32)),
            None => (&self.name, line_index as u32 + 1),
        }
    }

    pub(crate) fn add_line_directive(&mut self, offset: usize, number: u32, name: Option<&str>) {
        let previous = self.line_directives.last().map_or(&self.name, |it| &it.name);
        let name = name.map_or_else(|| previous.clone(), Arc::from);
        let line_index = self.line_index(offset) + 1;
        self.line_directives.push(LineDirective { line_index, number, name });
    }

    fn line_starts(&self) -> &[u32] {
        let starts = match &self.text {
            SourceText::Static(_) => &self.line_starts,
            SourceText::Shared(shared) => &shared.line_starts,
        };
        starts.get_or_init(|| {
            let text = self.text.as_bytes();
            let breaks = memchr::memchr2_iter(b'\n', b'\r', text)
                .filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect()
        })
    }
}
