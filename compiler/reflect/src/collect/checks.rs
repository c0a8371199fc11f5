//! The table of a checked module's sites, which the instrumentation fills as it goes.

use hlslc_hir as hir;
use hlslc_source::{SourceMap, Span};

use super::types::scalar;
use crate::model::{CheckKind, CheckSite, Checks, InlinedCall, SourcePlace};

/// A generated line can have megabytes, which each of its sites would repeat.
const MAX_QUOTED_BYTES: usize = 500;

/// A table without sites.
pub fn empty_checks(buffer_version: u32, address_ids: [u32; 2]) -> Checks {
    Checks { buffer_version, address_ids, sites: Vec::new() }
}

/// A site whose id is still 0. Each of the `calls` has the name of its function.
pub fn check_site<'a>(
    sources: &SourceMap,
    (kind, span): (CheckKind, Span),
    calls: impl Iterator<Item = (&'a str, Span)>,
    format: &str,
    values: &[hir::Scalar],
) -> CheckSite {
    let place = |span| {
        let text = String::new;
        let unknown =
            || SourcePlace { file: text(), line: 0, column: 0, end_column: 0, text: text() };
        source_place(sources, span).unwrap_or_else(unknown)
    };
    let call =
        |(name, span): (&str, Span)| InlinedCall { function: name.into(), place: place(span) };
    CheckSite {
        id: 0,
        kind,
        place: place(span),
        calls: calls.map(call).collect(),
        format: format.to_owned(),
        values: values.iter().copied().map(scalar).collect(),
    }
}

fn source_place(sources: &SourceMap, span: Span) -> Option<SourcePlace> {
    let (bytes, start) = (sources.resolve(span)?, sources.location(span)?);
    let file = sources.file(bytes.file);
    let line = file.line_range(file.line_index(bytes.range.start))?;
    let text = file.text().get(line.clone())?.trim_end_matches(['\r', '\n']);
    let end = (bytes.range.end - line.start).min(text.len());
    Some(SourcePlace {
        file: start.name.to_owned(),
        line: start.line,
        column: start.column,
        end_column: start.column.max(end as u32 + 1),
        text: if text.len() <= MAX_QUOTED_BYTES { text.to_owned() } else { String::new() },
    })
}
