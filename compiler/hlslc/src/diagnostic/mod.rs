//! Diagnostics as the library's users see them: with files, lines and trails in place of spans.

mod clang;
mod rich;

use std::fmt;
use std::sync::Arc;

use hlslc_source::{FileRange, SourceMap, Span, Symbols};
use serde::Serialize;

use crate::DiagnosticFormat;

/// How many macros of a trail are shown. The innermost ones say most about the text at fault.
const MACRO_TRAIL_LIMIT: usize = 4;

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// There is no output.
    Error,
    /// There is still output.
    Warning,
}

/// One error or warning. It displays in the rich format.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its severity, after `-WX` and pragmas.
    pub severity: Severity,
    /// The stable name of its kind, such as `E0301`.
    pub code: &'static str,
    /// For a warning, its name in `-W` flags.
    pub flag: Option<&'static str>,
    /// What is wrong.
    pub message: String,
    /// Where. Text that a macro supplied is placed at the use of the macro.
    pub location: Option<Location>,
    /// Other places that matter, among them the macros that produced the text.
    pub related: Vec<Related>,
    /// The `#include`s that led to its file, innermost first.
    pub included_from: Vec<Location>,
    /// Explanations and advice.
    pub notes: Vec<String>,
    /// The edit that removes its cause, if it is certain what was meant.
    pub fix: Option<Fix>,
}

/// An edit that an editor can offer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The text to replace, which never comes from the body of a macro.
    pub location: Location,
    /// What takes its place.
    pub replacement: String,
}

/// A second place that a diagnostic points at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Related {
    /// What the place has to do with the diagnostic.
    pub message: String,
    /// The place.
    pub location: Location,
}

/// A range of a source file, with `#line` applied. Lines and columns count from 1, columns in bytes.
#[derive(Clone, Serialize)]
pub struct Location {
    /// The file's name.
    pub file: String,
    /// The line of the first byte.
    pub line: u32,
    /// The column of the first byte.
    pub column: u32,
    /// The line of the byte after the last.
    pub end_line: u32,
    /// The column of the byte after the last.
    pub end_column: u32,
    #[serde(skip)]
    pub(crate) sources: Arc<SourceMap>,
    #[serde(skip)]
    pub(crate) bytes: FileRange,
}

impl Diagnostic {
    /// The diagnostic as text that ends in a line break.
    pub fn render(&self, format: DiagnosticFormat) -> String {
        match format {
            DiagnosticFormat::Clang => clang::render(self),
            DiagnosticFormat::Json => {
                serde_json::to_string(self).expect("a diagnostic has only strings and numbers")
                    + "\n"
            }
            _ => rich::render(self, false),
        }
    }

    /// The rich format, with ANSI colours for a terminal.
    pub fn render_colored(&self) -> String {
        rich::render(self, true)
    }

    pub(crate) fn new(
        reported: hlslc_source::Diagnostic,
        severity: Severity,
        sources: &Arc<SourceMap>,
        symbols: &Symbols,
    ) -> Diagnostic {
        let locate = |span| Location::new(sources, span);
        let location = locate(reported.span);
        let includes = location.iter().flat_map(|it| sources.include_trail(it.bytes.file));
        let macros = sources
            .expansion_trail(reported.span)
            .take(MACRO_TRAIL_LIMIT)
            .map(|it| (it.spelling, format!("expanded from macro `{}`", symbols.name(it.name))));
        let (mut related, mut notes) = (Vec::new(), Vec::new());
        for label in reported.labels {
            match locate(label.span) {
                Some(location) => related.push(Related { message: label.text, location }),
                None => notes.push(label.text),
            }
        }
        related.extend(
            macros.filter_map(|(span, message)| Some(Related { message, location: locate(span)? })),
        );
        notes.extend(reported.notes);
        let fix = reported.fix.filter(|fix| !fix.span.is_in_macro_body()).and_then(|fix| {
            Some(Fix { location: locate(fix.span)?, replacement: fix.replacement })
        });
        Diagnostic {
            severity,
            code: reported.code.id,
            flag: reported.code.flag,
            message: reported.message,
            included_from: includes.filter_map(locate).collect(),
            location,
            related,
            notes,
            fix,
        }
    }

    /// A diagnostic that has no place in a source.
    pub(crate) fn unplaced(reported: hlslc_source::Diagnostic) -> Diagnostic {
        let severity = if reported.is_error() { Severity::Error } else { Severity::Warning };
        Diagnostic::new(reported, severity, &Arc::default(), &Symbols::new())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(DiagnosticFormat::Rich).trim_end())
    }
}

impl Location {
    pub(crate) fn new(sources: &Arc<SourceMap>, span: Span) -> Option<Location> {
        let mut bytes = sources.resolve(span)?;
        let file = sources.file(bytes.file);
        let text = file.text();
        bytes.range =
            text.floor_char_boundary(bytes.range.start)..text.ceil_char_boundary(bytes.range.end);
        let position = |offset| sources.location(file.span(offset..offset));
        let (start, end) = (position(bytes.range.start)?, position(bytes.range.end)?);
        Some(Location {
            file: start.name.to_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            sources: sources.clone(),
            bytes,
        })
    }
}

/// `file:line:column`
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}-{}:{}", self.end_line, self.end_column)
    }
}
