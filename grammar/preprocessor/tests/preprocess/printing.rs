//! The text of `-P`, and what it gives when it is read again.

use hlslc_preprocessor::{Config, FileCache};

use crate::Run;

/// Returns the text, which must give the same tokens, lines and messages without the headers. If it
/// is asked to, it must keep the columns of the tokens too.
#[track_caller]
fn round_trip(source: &str, headers: &[(&str, &str)], defines: &[(&str, &str)]) -> String {
    let [_, text] = [true, false].map(|prints_exact_columns| {
        let config = Config {
            defines: defines.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
            defaults: &[("DEFAULT", "1")],
            prints_exact_columns,
            ..Config::default()
        };
        let first = Run::with(source, headers, &config, &FileCache::new());
        assert!(!first.diagnostics.has_errors(), "{}", first.messages());
        let text = first.unit.text(&config, &first.sources, &first.symbols);
        let second = Run::with(text.clone(), &[], &config, &FileCache::new());
        let [first, second] = [first, second].map(|run| describe(&run, prints_exact_columns));
        first.iter().zip(&second).for_each(|(first, second)| assert_eq!(second, first));
        assert_eq!(second.len(), first.len());
        text
    });
    text
}

/// A line for each token and each message.
fn describe(run: &Run, with_columns: bool) -> Vec<String> {
    let place = |span| run.sources.location(span).expect("all has a place");
    let tokens = run.unit.tokens.iter().map(|token| {
        let (at, text) = (place(token.span), token.text(&run.symbols));
        let column = with_columns.then_some(at.column);
        format!("{}:{} {column:?} {text} {:?}", at.name, at.line, token.pack_matrix())
    });
    let messages =
        run.diagnostics.iter().map(|it| format!("{} {}", place(it.span).line, it.message));
    tokens.chain(messages).collect()
}

#[test]
fn the_text_names_every_header_and_keeps_lines() {
    let source = "#include \"macros\"\n#include \"h\"\n  a /**/ -NEG ID(b)c;\n\n\
                  #pragma pack_matrix(row_major)\nd\n#line 99 \"x\"\ne";
    let headers = [("macros", "#define NEG -\n#define ID(x) x"), ("h", "\nh;")];
    insta::assert_snapshot!(round_trip(source, &headers, &[]));
}

#[test]
fn no_name_is_replaced_a_second_time() {
    round_trip("A", &[], &[("A", "A + 1")]);
    round_trip("A B", &[], &[("A", "(B)"), ("B", "[A]")]);
    round_trip(
        "#undef A\nA\n#undef DEFAULT\nDEFAULT\n#undef __LINE__\n__LINE__",
        &[],
        &[("A", "1")],
    );
    round_trip("#define OPEN (\nF OPEN 1)", &[], &[("F(x)", "x")]);
    let source = "#undef row_major\n#pragma pack_matrix(row_major)\na";
    round_trip(source, &[], &[("row_major", "column_major")]);
}

#[test]
fn no_three_tokens_become_others() {
    let tokens = ["1", "1.", "1e", ".", "x", "INF", "#", "-", ">", "=", "/", "*", "é"];
    let mut source = "#define ID(x) x\n#define r\n1.r 1.r.r; ID(\\)\n".to_owned();
    for (a, b) in tokens.iter().flat_map(|a| tokens.map(|b| (a, b))) {
        source.extend(tokens.map(|c| format!("; ID({a})ID({b})ID({c})\n")));
    }
    round_trip(&source, &[], &[]);
    round_trip("#define QUOTE it's\nQUOTE a 'b'\nc '\\\n' d\ne", &[], &[]);
}

#[test]
fn the_tokens_of_a_call_over_several_lines_keep_their_lines() {
    round_trip("#define SWAP(a, b) (b + a)\nSWAP(\n1,\n2) c\nd", &[], &[]);
}

#[test]
fn pragmas_keep_their_places_and_operands() {
    let source = r#"#define ORDER row_major
        #define TEXT "a\n" "\"b\""
        #define ROWS(x) _Pragma("pack_matrix(ORDER)") x _Pragma("pack_matrix(column_major)")
        a ROWS(b) c
        #pragma message(TEXT)
        #pragma pack_matrix(ORDER) and more
        d
        #pragma region C:\ // The backslash must not take the next line.
        e"#;
    round_trip(source, &[], &[]);
}
