//! A model as one of its files shows it.

use std::ops::Range;
use std::rc::Rc;

use hlslc_check::index::{Declaration, Meaning, Occurrence};
use hlslc_source::{FileId, FileRange, Span};

use super::Model;
use crate::workspace::{Document, Workspace};

pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub document: &'a Document,
    pub model: &'a Model,
    /// One for each time that the unit reads the document.
    pub files: Vec<FileId>,
}

/// A name in the document, with all that it refers to. The best known meaning comes first.
pub struct Written {
    pub range: Range<usize>,
    pub occurrences: Vec<Occurrence>,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace, document: &'a Document, model: &'a Model) -> View<'a> {
        let files = model.paths.iter().filter(|(_, path)| path.as_ref() == Some(&document.path));
        View { workspace, document, model, files: files.map(|(id, _)| id).collect() }
    }

    pub fn text(&self) -> &'a str {
        self.document.text.as_str()
    }

    /// Where the user sees `span`, if in the document.
    pub fn site(&self, span: Span) -> Option<Range<usize>> {
        self.own(self.model.sources.resolve(span)?)
    }

    /// Where the text of `span` is written, if in the document.
    pub fn spelling(&self, span: Span) -> Option<Range<usize>> {
        self.own(self.model.sources.spelling(span)?)
    }

    fn own(&self, FileRange { file, range }: FileRange) -> Option<Range<usize>> {
        self.files.contains(&file).then_some(range)
    }

    /// The declarations in the document, each with the place of its name.
    pub fn declarations(&self) -> impl Iterator<Item = (Range<usize>, &'a Declaration)> {
        let all = self.model.index.notes.declarations.iter();
        all.filter_map(|declaration| Some((self.site(declaration.name.span)?, declaration)))
    }

    /// In the order of the text. A part of a name that `##` has made stands for the whole.
    pub fn names(&self) -> Rc<[Written]> {
        let mut known = self.model.written.borrow_mut();
        known.entry(self.document.path.clone()).or_insert_with(|| self.find_names()).clone()
    }

    /// What is written at `offset`, or ends there.
    pub fn name_at<T>(&self, offset: usize, then: impl FnOnce(&Written) -> Option<T>) -> Option<T> {
        let names = self.names();
        let started = &names[..names.partition_point(|it| it.range.start <= offset)];
        then(started.last().filter(|it| offset <= it.range.end)?)
    }

    fn find_names(&self) -> Rc<[Written]> {
        let model = self.model;
        let own = model.occurrences(|it| self.spelling(it.name.span).is_some());
        let placed = own.into_iter().filter_map(|it| {
            let is_pasted = !model.is_spelled(it.name);
            let rank = (is_pasted, it.meaning == Meaning::Unknown);
            Some((self.spelling(it.name.span).filter(|range| !range.is_empty())?, rank, it))
        });
        let mut placed = Vec::from_iter(placed);
        placed.sort_by_key(|(range, rank, _)| (range.start, *rank));
        let names = placed.chunk_by(|a, b| a.0.start == b.0.start).map(|same| {
            let (range, (is_pasted, _), _) = &same[0];
            let alike = same.iter().filter(|(_, rank, _)| rank.0 == *is_pasted);
            Written { range: range.clone(), occurrences: alike.map(|it| it.2).collect() }
        });
        names.collect()
    }
}
