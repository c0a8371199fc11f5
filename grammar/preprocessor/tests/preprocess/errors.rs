//! Each diagnostic, and each limit.

use hlslc_preprocessor::limits::{MAX_INCLUDES, MAX_NESTING, MAX_SOURCE_BYTES};
use hlslc_preprocessor::{Config, FileCache, Token, TokenKind, codes};

use crate::Run;

#[test]
fn every_code_is_reported() {
    let sources = [
        "a /* b",
        "i\0n\0t\0",
        "#frob",
        "#define\n#ifdef 1\n#endif\n#line x\n#pragma pack_matrix(rows)\n#include x",
        "_Pragma(1)",
        "__has_feature",
        "#error don't  go\n#warning careful",
        "#if 1\n#else\n#elif 1\n#endif",
        "#endif",
        "\n#if 0",
        "#if 1 +",
        "#if (1 2)",
        "#if 1.5",
        "#if 4 / (2 - 2)",
        "#define A(x, x)\n#define B(x) #y\n#define C ## x\n#define D(..., x)\n#define E(x\n#define F(1)",
        "#define F(a, b)\nF(1)",
        "#define F(a)\nF(1",
        "#define P(a) a ## +\n\nP(x)",
        "#include \"missing\"",
        "#include <missing>",
        "#include \"locked\"",
        "#define A 1\n#define A 2\n#undef A B",
        "#pragma message(\"a\" \"b\")\n#pragma warning(disable: 1)\n#pragma dxc diagnostic off",
        "a\u{A0}b",
        "#pragma once",
        &format!("#if {}", "(".repeat(MAX_NESTING + 1)),
    ];
    let report: String = sources
        .iter()
        .map(|source| {
            format!("{:?}\n{}\n", &source[..source.len().min(100)], Run::new(*source).messages())
        })
        .collect();
    for code in codes::ALL {
        assert!(report.contains(code.id), "no test reaches {}", code.id);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn preprocessing_goes_on_after_an_error() {
    let cases = [
        ("#include \"a\"\nx\n#include <b>\n#include c\n#include \"locked\"\ny", 4, "x y"),
        ("#if 1 +\nx\n#elif 1 / 0\ny\n#else\nz\n#endif", 2, "z"),
        ("#endif\nx\n#if 0\n#else\ny\n#else\nz\n#endif\nw", 2, "x y w"),
        ("#define F(a, b) a b\nF(x) F(y, z, 1) w", 2, "? x ? y z 1 w"),
        ("#define P(a, b) a ## b\nP(x, +) P(y) z", 2, "? ? y z"),
        ("#define F(a) a\n#if F(1\n#endif\nx F(y", 2, "x ?"),
        ("_Pragma(1) x _Pragma y\n#if __has_include\n#endif\n#if 1\nz", 4, "x y z ?"),
    ];
    for (source, errors, expected) in cases {
        let run = Run::new(source);
        let spell = |token: &Token| match token.kind {
            TokenKind::Missing => "?",
            _ => token.text(&run.symbols),
        };
        let output = run.unit.tokens.iter().map(spell).collect::<Vec<_>>().join(" ");
        assert_eq!((run.diagnostics.error_count(), &*output), (errors, expected), "{source}");
    }
}

#[test]
fn every_limit_is_reached() {
    let doubling: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let nested =
        |name: &str, depth| format!("{}x{}", format!("{name}(").repeat(depth), ")".repeat(depth));
    let comment = format!("//{}", "-".repeat(1 << 20));
    let (word, many) = ("w".repeat(1 << 16), "; ".repeat(1 << 19));
    let files = [("self", "#include \"self\""), ("empty", ""), ("long", &comment), ("many", &many)];
    let stringize = "#define S(x) #x\n#define X(x) S(x)\n";
    let cases = [
        ("#include \"self\"".to_owned(), "includes nest deeper"),
        ("#include \"empty\"\n".repeat(MAX_INCLUDES + 1), "more includes"),
        ("#include \"long\"\n".repeat(MAX_SOURCE_BYTES >> 20), "bytes"),
        (many.repeat(8), "files are longer"),
        ("#include \"many\"\n".repeat(9), "4194304 tokens"),
        (format!("{doubling}M39"), "4194304 tokens"),
        (format!("#define F(x) x x\n{}", nested("F", 40)), "4194304 tokens"),
        (format!("#define M0 _Pragma(\"mark\")\n{doubling}M39"), "4194304 tokens"),
        (format!("#define M0 {word}\n{doubling}M39"), "more text"),
        (format!("#define M0 {word}\n{stringize}{doubling}X(M16)"), "new tokens"),
        (format!("#define M0 __has_feature({word})\n{doubling}M39"), "steps"),
        (format!("#define C(x) x##x\n#define D(x) C(x)\n{}", nested("D", 40)), "new tokens"),
        (format!("#define F(x) x\n{}", nested("F", MAX_NESTING + 2)), "macro calls nest"),
    ];
    for (source, expected) in cases {
        let run = Run::with(source, &files, &Config::default(), &FileCache::new());
        let messages = run.messages();
        assert!(
            messages.contains(codes::LIMIT.id) && messages.contains(expected),
            "{expected}: {messages}"
        );
        assert_eq!((run.diagnostics.error_count(), run.unit.tokens.len()), (1, 0));
    }
}
