//! The `///` comments of declarations. The preprocessor drops them, so they are read from the text.

use hlslc_source::{SourceMap, Span};

use super::model::Docs;

/// How much of a line is looked at. Generated code may have all its declarations in one.
const LONGEST_LINE: usize = 4096;

/// The comment in the lines above `span`, and the one after the code on its own line.
pub(super) fn docs_at(sources: &SourceMap, span: Span) -> Docs {
    comment_at(sources, span, doc_line)
}

/// The same for the comments whose text `doc_line` gives.
pub fn comment_at(sources: &SourceMap, span: Span, doc_line: fn(&str) -> Option<&str>) -> Docs {
    let Some(place) = sources.resolve(span) else { return Vec::new() };
    let (file, start) = (sources.file(place.file), place.range.start);
    let index = file.line_index(start);
    let Some(line) = file.line_range(index).filter(|it| it.len() <= LONGEST_LINE) else {
        return Vec::new();
    };
    let text = |range| file.text().get(range).unwrap_or_default();

    // What is above a line belongs to its first declaration.
    let is_first = !text(line.start..start).contains(['{', ';']);
    let above = (0..index).rev().map_while(|it| Some(text(file.line_range(it)?).trim()));
    let above = above.skip_while(|line| is_header(line)).take_while(|_| is_first);
    let mut lines: Vec<_> =
        above.map_while(doc_line).take_while(|it| !it.starts_with('<')).collect();
    lines.reverse();

    let rest = text(start..line.end);
    if let Some((code, comment)) = rest.find("//").map(|at| rest.split_at(at))
        && !code.contains('{')
    {
        lines.extend(doc_line(comment).map(|it| it.trim_start_matches('<')));
    }
    lines.into_iter().map(printable).collect()
}

/// Whether `line` only begins the declaration below it.
fn is_header(line: &str) -> bool {
    line.starts_with("template") && line.ends_with('>')
        || line.starts_with('[') && line.ends_with(']')
}

fn doc_line(line: &str) -> Option<&str> {
    line.strip_prefix("///").filter(|text| !text.starts_with('/'))
}

/// Compilers end a comment at some control characters, and refuse those that reorder text.
fn printable(line: &str) -> String {
    let is_unsafe = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    line.replace(is_unsafe, " ").trim().to_owned()
}
