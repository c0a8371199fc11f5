//! The rich format, with the source lines, drawn by codespan-reporting.

use std::ops::Range;
use std::sync::Arc;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};
use hlslc_source::SourceFile;

use super::{Diagnostic, Location, Severity};

/// The longest line that is quoted, in bytes. Generated code may be one line with many errors.
const LONGEST_LINE: usize = 4096;

pub(super) fn render(diagnostic: &Diagnostic, color: bool) -> String {
    let related = diagnostic.related.iter().map(|it| &it.location);
    if diagnostic.location.iter().chain(related).any(is_unquotable) {
        return super::clang::render(diagnostic);
    }
    let mut files = ShownFiles::default();
    let mut labels = Vec::new();
    if let Some(location) = &diagnostic.location {
        labels.push(codespan::Label::primary(files.add(location), location.bytes.range.clone()));
    }
    for related in &diagnostic.related {
        let (file, range) = (files.add(&related.location), related.location.bytes.range.clone());
        labels.push(codespan::Label::secondary(file, range).with_message(&related.message));
    }
    let mut notes = diagnostic.notes.clone();
    let include = |at: &Location| format!("included from {}:{}", at.file, at.line);
    notes.extend(diagnostic.included_from.iter().map(include));
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    let flag = diagnostic.flag.map(|flag| format!(" [-W{flag}]")).unwrap_or_default();
    let drawn = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code)
        .with_message(format!("{}{flag}", diagnostic.message))
        .with_labels(labels)
        .with_notes(notes);

    let mut buffer = if color { Buffer::ansi() } else { Buffer::no_color() };
    match term::emit_to_write_style(&mut buffer, &term::Config::default(), &files, &drawn) {
        Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
        Err(_) => super::clang::render(diagnostic),
    }
}

/// Whether a line is too long, or was left out of a module's table of checks for that reason.
fn is_unquotable(Location { sources, bytes, column, .. }: &Location) -> bool {
    let file = sources.file(bytes.file);
    let line = |offset| file.line_range(file.line_index(offset));
    let mut lines = [bytes.range.start, bytes.range.end].into_iter().filter_map(line);
    lines.any(|it| it.len() > LONGEST_LINE) || *column as usize > file.text().len() + 1
}

/// The files that one diagnostic shows. `#line` can give one file several names, and then each
/// name is an entry.
#[derive(Default)]
struct ShownFiles<'a>(Vec<&'a Location>);

impl<'a> ShownFiles<'a> {
    fn add(&mut self, location: &'a Location) -> usize {
        let same = |it: &&Location| {
            Arc::ptr_eq(&it.sources, &location.sources)
                && (it.bytes.file, &it.file) == (location.bytes.file, &location.file)
        };
        self.0.iter().position(same).unwrap_or_else(|| {
            self.0.push(location);
            self.0.len() - 1
        })
    }

    fn file(&self, id: usize) -> &'a SourceFile {
        self.0[id].sources.file(self.0[id].bytes.file)
    }
}

impl<'a> Files<'a> for ShownFiles<'_> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].file)
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(self.file(id).text())
    }

    fn line_index(&'a self, id: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.file(id).line_index(offset))
    }

    fn line_number(&'a self, id: usize, line_index: usize) -> Result<usize, Error> {
        // codespan takes the logarithm of this, and `#line 0` is allowed.
        Ok(self.file(id).presumed_line(line_index).1.max(1) as usize)
    }

    fn line_range(&'a self, id: usize, line_index: usize) -> Result<Range<usize>, Error> {
        let file = self.file(id);
        file.line_range(line_index).ok_or_else(|| Error::LineTooLarge {
            given: line_index,
            max: file.line_index(file.text().len()),
        })
    }
}
