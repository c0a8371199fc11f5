//! Spans lead back to files, lines and macros.

use hlslc_source::{Diagnostic, Diagnostics, SourceMap, Span, Symbols};

hlslc_source::codes! {
    error ERROR = "E9998", "an error";
    warning("name", on) WARNING = "W9999", "a warning";
}

#[test]
fn every_kind_of_line_break_counts_once() {
    let mut map = SourceMap::new();
    map.add_file("first", "unused");
    let file = map.add_file("second", "a\nb\r\nc\r  d");
    let at = map.location(map.file(file).span(9..10)).unwrap();
    assert_eq!((at.name, at.line, at.column), ("second", 4, 3));
    assert_eq!(map.location(Span::NONE), None);
}

#[test]
fn an_expansion_is_placed_at_its_outermost_use() {
    let (mut map, mut symbols) = (SourceMap::new(), Symbols::new());
    let (inner, outer) = (symbols.intern("IN"), symbols.intern("OUT"));
    let file = map.add_file("f", "#define IN 1+x\n#define OUT IN\ny = OUT;");
    let [inner_body, outer_body, y, site] =
        [11..14, 27..29, 30..31, 34..37].map(|it| map.file(file).span(it));
    let base = map.add_expansion(outer, site, outer_body).unwrap();
    let base = map.add_expansion(inner, Span::new(base, base + 2), inner_body).unwrap();
    let x = Span::new(base + 2, base + 3);

    assert_eq!(map.snippet(x), Some("OUT"));
    assert_eq!(map.snippet(y.to(x)), Some("y = OUT"));
    let trail: Vec<_> =
        map.expansion_trail(x).map(|it| (it.name, map.snippet(it.spelling))).collect();
    assert_eq!(trail, [(inner, Some("x")), (outer, Some("IN"))]);
}

#[test]
fn a_span_across_files_shrinks_to_its_start() {
    let mut map = SourceMap::new();
    let main = map.add_file("main", "include");
    let directive = map.file(main).span(0..7);
    let header = map.add_included_file("header", "text", directive);
    assert_eq!(map.snippet(directive.to(map.file(header).span(0..4))), Some(""));
    assert_eq!(map.include_trail(header).collect::<Vec<_>>(), [directive]);
}

#[test]
fn a_leading_header_and_the_library_have_the_same_spans_after_any_main_file() {
    let spans_after = |main: &'static str| {
        let mut map = SourceMap::new();
        map.add_file("main", main);
        map.begin_includes();
        let leading = map.add_leading_header("leading".into(), "text".into(), Span::NONE);
        let inner = map.add_included_file("inner", "text", Span::NONE);
        let library = map.add_library("library", "text");
        [leading, inner, library].map(|file| map.file(file).span(1..3))
    };
    let spans = spans_after("short");
    assert_eq!(spans, spans_after("somewhat longer"));
    assert_eq!(spans.map(Span::library_offsets), [None, None, Some(1..3)]);
}

#[test]
fn symbols_are_dense_and_can_be_imported() {
    let (mut one, mut other) = (Symbols::new(), Symbols::new());
    let names: Vec<_> = (0..100).map(|n| one.intern(&format!("name{n}"))).collect();
    assert_eq!((one.intern("name7"), names[7].as_u32()), (names[7], 7));
    let imported = other.import(&one.into())[42];
    assert_eq!((other.get("name42"), other.get("name")), (Some(imported), None));
}

#[test]
fn errors_are_counted_apart_from_warnings() {
    let mut sink = Diagnostics::new();
    sink.report(Diagnostic::new(&WARNING, Span::NONE, "before"));
    let mark = sink.mark();
    sink.extend([Diagnostic::new(&ERROR, Span::NONE, "after")]);
    assert!(sink.has_errors_since(mark));
    assert_eq!(sink.since(mark).len(), 1);
    assert_eq!((sink.error_count(), sink.iter().count(), ALL.len()), (1, 2, 2));
}
