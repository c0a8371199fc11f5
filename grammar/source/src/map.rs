//! From spans to files, lines and macro expansions. [`positions`] says where each of them lies.
//!
//! A macro expansion takes as many positions as the macro's body has bytes, so that a token of the
//! body tells both where it was written and where it was used. Macro arguments keep their own
//! spans. The tokens of an expansion that is not recorded all have the span of the macro's use.

use std::ops::Range;
use std::sync::Arc;

use cranelift_entity::PrimaryMap;

use crate::positions::{self, FIRST_EXPANSION};
use crate::{FileId, SourceFile, SourceText, Span, Symbol};

/// The files and macro expansions of one compilation.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: PrimaryMap<FileId, SourceFile>,
    /// Each file's first position, in ascending order.
    bases: Vec<(u32, FileId)>,
    main_file: Option<FileId>,
    file_positions: u32,
    expansions: Vec<ExpansionEntry>,
    expansion_positions: u32,
}

#[derive(Clone, Copy, Debug)]
struct ExpansionEntry {
    base: u32,
    name: Symbol,
    site: Span,
    body_start: u32,
}

/// One step of the way from a token back to the file that used a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// The macro.
    pub name: Symbol,
    /// The use of the macro, which may itself lie in an expansion.
    pub site: Span,
    /// The place in the macro's definition.
    pub spelling: Span,
}

/// Bytes of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRange {
    /// The file.
    pub file: FileId,
    /// Offsets into its text.
    pub range: Range<usize>,
}

/// The start of a span as people name it, with `#line` applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file that holds the text.
    pub file: FileId,
    /// The file's name.
    pub name: &'a str,
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
}

/// The parts of files that are uses of macros, arguments included. They ascend, and do not overlap.
#[derive(Clone, Debug)]
pub struct MacroUses(Vec<Range<u32>>);

impl MacroUses {
    /// Whether `span` starts in the body or an argument of a macro.
    pub fn contain(&self, span: Span) -> bool {
        let next = self.0.partition_point(|it| it.end <= span.start());
        span.is_in_macro_body() || self.0.get(next).is_some_and(|it| it.contains(&span.start()))
    }
}

impl SourceMap {
    /// An empty map.
    pub fn new() -> SourceMap {
        SourceMap::default()
    }

    /// Adds a file that no other includes. See [`SourceMap::add_included_file`].
    pub fn add_file(&mut self, name: impl Into<Arc<str>>, text: impl Into<SourceText>) -> FileId {
        self.add_included_file(name, text, Span::NONE)
    }

    /// Adds a file that the `#include` at `included_at` opened.
    ///
    /// # Panics
    /// If the files come to 2 GiB. The preprocessor's limits keep users' text well below that.
    pub fn add_included_file(
        &mut self,
        name: impl Into<Arc<str>>,
        text: impl Into<SourceText>,
        included_at: Span,
    ) -> FileId {
        let text = text.into();
        if !included_at.is_none() {
            self.align_next_file(positions::FILE_ALIGNMENT);
        }
        let base = self.file_positions + 1;
        assert!(text.len() < (FIRST_EXPANSION - base) as usize, "the source map is full");
        self.file_positions = base + text.len() as u32;
        self.insert(SourceFile::new(name.into(), text, base, included_at))
    }

    /// Adds a header before which no code comes. Its spans depend on its name alone, unless its
    /// slot is taken or too small.
    pub fn add_leading_header(
        &mut self,
        name: Arc<str>,
        text: SourceText,
        included_at: Span,
    ) -> FileId {
        let base = positions::slot_of(&name);
        let is_taken = self.bases.binary_search_by_key(&base, |it| it.0).is_ok();
        if is_taken || text.len() >= positions::SLOT_SIZE as usize {
            return self.add_included_file(name, text, included_at);
        }
        self.insert(SourceFile::new(name, text, base, included_at))
    }

    fn insert(&mut self, file: SourceFile) -> FileId {
        let base = file.base();
        let id = self.files.push(file);
        self.bases.insert(self.bases.partition_point(|it| it.0 < base), (base, id));
        id
    }

    /// Adds the standard library, as the last file. Its spans are the same in every compilation.
    pub fn add_library(&mut self, name: &str, text: &'static str) -> FileId {
        self.align_next_file(positions::LIBRARY);
        self.add_file(name, text)
    }

    /// Says that the files which follow are included ones, whose spans must not depend on the
    /// lengths of the earlier files.
    pub fn begin_includes(&mut self) {
        self.align_next_file(positions::INCLUDES_ALIGNMENT);
    }

    fn align_next_file(&mut self, step: u32) {
        self.file_positions = (self.file_positions + 1).next_multiple_of(step) - 1;
    }

    /// Records a use, at `site`, of the macro whose body is written at `body`. Returns the position
    /// that stands for the start of the body in this expansion, or `None` if positions have run
    /// out.
    pub fn add_expansion(&mut self, name: Symbol, site: Span, body: Span) -> Option<u32> {
        let base = FIRST_EXPANSION + self.expansion_positions;
        let end = base.checked_add(body.end() - body.start() + 1)?;
        self.expansion_positions = end - FIRST_EXPANSION;
        self.expansions.push(ExpansionEntry { base, name, site, body_start: body.start() });
        Some(base)
    }

    /// Forgets all expansions but the first `kept`. No span may lie in the others.
    pub fn forget_expansions(&mut self, kept: usize) {
        if let Some(first) = self.expansions.drain(kept..).next() {
            self.expansion_positions = first.base - FIRST_EXPANSION;
        }
    }

    /// How many expansions have been recorded.
    pub fn expansion_count(&self) -> usize {
        self.expansions.len()
    }

    /// Where the recorded expansions were asked for.
    pub fn macro_uses(&self) -> MacroUses {
        let sites = self.expansions.iter().filter_map(|it| self.resolve(it.site));
        let mut uses = Vec::from_iter(sites.map(|FileRange { file, range }| {
            let span = self.files[file].span(range);
            span.start()..span.end()
        }));
        uses.sort_unstable_by_key(|it| it.start);
        uses.dedup_by(|later, earlier| {
            let overlaps = later.start < earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        MacroUses(uses)
    }

    /// Records a `#line` that ends at `at`: the next line has `number`, and `name` if one is given.
    pub fn add_line_directive(&mut self, at: Span, number: u32, name: Option<&str>) {
        if let Some(FileRange { file, range }) = self.resolve(at) {
            self.files[file].add_line_directive(range.end, number, name);
        }
    }

    /// Records that `file` is the one being compiled.
    pub fn set_main_file(&mut self, file: FileId) {
        self.main_file = Some(file);
    }

    /// The file being compiled.
    pub fn main_file(&self) -> Option<FileId> {
        self.main_file
    }

    /// Whether `span` is in the file being compiled. What `#line` gives to another file is not, since
    /// that is how preprocessed text holds its headers.
    pub fn is_in_main_file(&self, span: Span) -> bool {
        self.location(span).is_some_and(|at| {
            Some(at.file) == self.main_file && at.name == self.files[at.file].presumed_name()
        })
    }

    /// A file.
    pub fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file]
    }

    /// All files, in the order in which they were added.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter()
    }

    /// The bytes that `span` covers. What a macro's body supplied is placed at the outermost use of
    /// the macro, where the user sees it.
    pub fn resolve(&self, span: Span) -> Option<FileRange> {
        let mut start = span;
        while let Some(entry) = self.expansion_at(start.start()) {
            start = entry.site;
        }
        let mut end = span;
        while let Some(entry) = self.expansion_at(end.end()) {
            end = entry.site;
        }
        let file = self.file_at(start.start())?;
        let (base, len) = (self.files[file].base(), self.files[file].text().len());
        let first = (start.start() - base) as usize;
        let last = end.end().wrapping_sub(base) as usize;
        let range = first..if (first..=len).contains(&last) { last } else { first };
        Some(FileRange { file, range })
    }

    /// Where `span` starts. See [`SourceMap::resolve`].
    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let FileRange { file, range } = self.resolve(span)?;
        let source = &self.files[file];
        let line_index = source.line_index(range.start);
        let (name, line) = source.presumed_line(line_index);
        let column = (range.start - source.line_range(line_index)?.start) as u32 + 1;
        Some(Location { file, name, line, column })
    }

    /// The line on which `span` ends, with `#line` applied. See [`SourceMap::resolve`].
    pub fn last_line(&self, span: Span) -> Option<u32> {
        let FileRange { file, range } = self.resolve(span)?;
        let source = &self.files[file];
        Some(source.presumed_line(source.line_index(range.end)).1)
    }

    /// The text that `span` covers. See [`SourceMap::resolve`].
    pub fn snippet(&self, span: Span) -> Option<&str> {
        let FileRange { file, range } = self.resolve(span)?;
        self.files[file].text().get(range)
    }

    /// Where the text of `span` is written: for what a macro's body supplied, in that body.
    pub fn spelling(&self, span: Span) -> Option<FileRange> {
        self.resolve(self.expansion(span).map_or(span, |it| it.spelling))
    }

    /// The macros that produced the start of `span`, innermost first.
    pub fn expansion_trail(&self, span: Span) -> impl Iterator<Item = Expansion> {
        std::iter::successors(self.expansion(span), |inner| self.expansion(inner.site))
    }

    /// The `#include`s that led to `file`, innermost first.
    pub fn include_trail(&self, file: FileId) -> impl Iterator<Item = Span> {
        std::iter::successors(self.files[file].included_at(), |&inner| {
            self.files[self.resolve(inner)?.file].included_at()
        })
    }

    /// The outermost file around `span`, and the offsets of the includes that lead from there to
    /// it and of itself. Within one such file, these sort places as they are read.
    pub fn reading_order(&self, span: Span) -> Option<(FileId, Vec<usize>)> {
        let place = self.resolve(span)?;
        let mut trail: Vec<_> =
            self.include_trail(place.file).filter_map(|it| self.resolve(it)).collect();
        trail.reverse();
        trail.push(place);
        Some((trail[0].file, trail.iter().map(|it| it.range.start).collect()))
    }

    fn expansion(&self, span: Span) -> Option<Expansion> {
        let entry = self.expansion_at(span.start())?;
        let ends_inside = span.end() >= span.start()
            && self.expansion_at(span.end()).is_some_and(|last| last.base == entry.base);
        let start = entry.body_start + (span.start() - entry.base);
        let len = if ends_inside { span.end() - span.start() } else { 0 };
        Some(Expansion {
            name: entry.name,
            site: entry.site,
            spelling: Span::new(start, start + len),
        })
    }

    fn expansion_at(&self, position: u32) -> Option<&ExpansionEntry> {
        if position < FIRST_EXPANSION {
            return None;
        }
        self.expansions[..self.expansions.partition_point(|it| it.base <= position)].last()
    }

    fn file_at(&self, position: u32) -> Option<FileId> {
        self.bases[..self.bases.partition_point(|it| it.0 <= position)].last().map(|it| it.1)
    }
}
