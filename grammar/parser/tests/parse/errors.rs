//! Each diagnostic, recovery, and each limit.

use hlslc_ast::{MAX_HEIGHT, MAX_NESTING};
use hlslc_parser::{MAX_SYNTAX_ERRORS, codes};

use crate::parse;

#[test]
fn errors_are_clear_and_cause_no_others() {
    let sources = [
        "void f() {\n  int a = 1\n  int b = ;\n  g(1 2);\n  return a\n}",
        "struct S {\n  int a\n}\nvoid f() {}",
        "struct S { void f() { a b c; } int x }; int y z;",
        "void f() { if (a +) { b; } else { c; } for (int i = ; i; i++) d; int e[] = {1 2}; g; }",
        "void f() {\n  if (a) {\n}\nvoid g() {}",
        "void f() {",
        "void f()\n  return;\n}\nvoid g() { return; }",
        "void f() { if (a) b; c; } else { d; } return; }",
        "void f() { if (a) { b; c; else { d; } }\nvoid g() {}",
        "void f( {\n}",
        "constexpr int a = 1; struct S : public B {}; template <class T> struct 1 {};",
        "} int a; )",
        "void f(float* p, int q); void g(int& r); float[2] a; struct S { S(); }; float line; int int; int if;",
        "Texture2D<float t; int a = (1; int b[2;",
        "int a = 1 @ 2; int b\u{A0}; string s = \"open\n; long c; void f() { goto x; }",
        "int a = 1f, b = 'ab', c = 99999999999999999999;",
        "int a : register(x0), b : register(t0, s1), c : packoffset(c0.xy), d : read(pixel); void f() : 1;",
        "void f() { static return; ([a] int)1; } cbuffer B[2] {} using a::b = int;",
        "#define BAD (1 +)\n\nint a = BAD;",
        "float a <string b = \"c\";> = 1; SamplerState s { A = B; }, t = sampler_state { C = <d>; }; technique T { pass {} } int;",
        &"int 1;".repeat(MAX_SYNTAX_ERRORS + 5),
    ];
    let show = |source: &&str| {
        let parsed = parse(source);
        format!("{source}\n{}=> {}\n\n", parsed.messages, parsed.outline.replace('\n', "; "))
    };
    let report: String = sources.iter().map(show).collect();
    for code in codes::ALL.iter().filter(|code| ***code != codes::LIMIT) {
        assert!(report.contains(code.id), "no test reaches {}", code.id);
    }
    insta::assert_snapshot!(report);
}

#[test]
fn every_limit_is_reached() {
    let (height, nesting) = (MAX_HEIGHT as usize + 1, MAX_NESTING + 1);
    let half_chain = "+a".repeat(height / 2 + 1);
    let sources = [
        format!("int a = {}1{};", "(".repeat(nesting), ")".repeat(nesting)),
        format!("void f() {}{}", "{".repeat(nesting), "}".repeat(nesting)),
        format!("{}int{} a;", "Texture2D<".repeat(nesting), ">".repeat(nesting)),
        format!("{} int a;", "template <> ".repeat(nesting)),
        format!("namespace {}a {{}}", "a::".repeat(nesting)),
        format!("int a = a{};", "+a".repeat(height)),
        format!("int a = {}a;", "!".repeat(height)),
        format!("int a = a{};", ".a".repeat(height)),
        format!("int a = sizeof(int[a{half_chain}]){half_chain};"),
        format!("void f() {{ {}; }}", "if (a) b; else ".repeat(height)),
        format!(
            "void f() {{ {0} struct S {{ void g() {{ {0}; }} }}; }}",
            "if (a) ".repeat(height / 2 + 1)
        ),
    ];
    for source in sources {
        let parsed = parse(&source);
        assert!(parsed.messages.contains(codes::LIMIT.id), "{source:.60}");
        assert_eq!(
            (parsed.messages.lines().count(), parsed.outline.as_str()),
            (1, ""),
            "{source:.60}"
        );
    }
}

#[test]
fn damaged_programs_end_in_a_tree_or_an_error() {
    let program = "template < class T > struct S : B { T f ( T a = { 1 } ) { for ( ; ; ) if ( a ) return g < T > ( a ) ; } \
                   enum E { X } ; template < int > void g ( ) { } } ; [ [ a ] ] cbuffer C { S < int > s [ 2 ] : A ; }";
    let tokens: Vec<_> = program.split_whitespace().collect();
    assert_eq!(parse(program).messages, "");
    for at in 0..tokens.len() {
        for replacement in [
            "", "{", "}", "(", ")", ";", "<", ">", "::", "struct", "template", "operator",
            "unsigned",
        ] {
            let damaged = [&tokens[..at], &[replacement], &tokens[at + 1..]].concat().join(" ");
            for source in [&*damaged, &damaged[..damaged.len().min(at * 2)]] {
                let parsed = parse(source);
                assert!(!parsed.messages.contains(codes::TOO_MANY_ERRORS.id), "{source}");
                assert!(
                    !parsed.outline.contains("error") || !parsed.messages.is_empty(),
                    "{source}"
                );
            }
        }
    }
}
