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
        "void f(int&& a); struct S : public B {}; template <class T> struct 1 {};",
        "} int a; )",
        "void f(float* p, int q); void g(int& r); float[2] a; struct S { S(); }; float line; int int; int if;",
        "Texture2D<float t; int a = (1; int b[2;",
        "int a = 1 @ 2; int b\u{A0}; string s = \"open\n; long c; void f() { goto x; }",
        "int a = 1f, b = 'ab', c = 99999999999999999999;",
        "int a : register(x0), b : register(t0, s1), c : packoffset(c0.xy), d : read(pixel); void f() : 1;",
        "void f() { static return; ([a] int)1; } cbuffer B[2] {} using a::b = int;",
        "#define BAD (1 +)\n\nint a = BAD;",
        "float a <string b = \"c\";> = 1; SamplerState s { A = B; }, t = sampler_state { C = <d>; }; technique T { pass {} } int;",
        "void f() { if (a); if (a) if (b) c; else d; e = 1e39f; }",
        &"int 1;".repeat(MAX_SYNTAX_ERRORS + 5),
    ];
    let report = report_of(&sources);
    for code in codes::ALL.iter().filter(|code| code.on_by_default && ***code != codes::LIMIT) {
        assert!(report.contains(code.id), "no test reaches {}", code.id);
    }
    insta::assert_snapshot!(report);
}

fn report_of(sources: &[&str]) -> String {
    let show = |source: &&str| {
        let parsed = parse(source);
        format!("{source}\n{}=> {}\n\n", parsed.messages, parsed.outline.replace('\n', "; "))
    };
    sources.iter().map(show).collect()
}

#[test]
fn unfinished_statements_are_kept() {
    let report = report_of(&[
        "void f() { if (v. ) { a; } else { b; } p->; x = v.y.; g(v., 1); }",
        "void f() {\n  v.\n}",
        "void f() {\n  v.\n  float x = 1;\n  p->\n  return x;\n  v.\n  if (a)\n  {\n    b;\n  }\n}",
        "void f() { x = a + ; y = -; z = a ? : b; g(a, ); w = t[]; while () { a; } }",
        "void f() {\n  x = a *\n  return x;\n  int y =\n  int z = 2;\n}",
        "void f() {\n  g(a, h(b\n  c = 1;\n  if (a {\n    d;\n  }\n  e[1;\n}",
        "void f() { if (a b) { c; } switch (@) { case 1: break; } do { d; } while (1 2); }",
        "void f() { for (int i = 0 0; i; i++) a; for (; 1 2;) b; for (;; i i) c; for (long j;;) d; }",
        "void f() { g(a; b); c; }",
        "int a\n[numthreads(1, 1, 1)]\nvoid f() {\n  b\n  [unroll] for (;;) c;\n}",
        "void f() { do { a; } } void g() { do b c d; while (e); do } int h;",
        "static int a = , b = 1 + ;\nenum E { A = , B };\nvoid f(int a, ) {}\nvoid g(int a {}",
        "[numthreads(1, 1, 1]\nvoid f() {}\n[numthreads(1 1)]\nvoid g() {}",
        "struct A {}\nstatic const int a;\nstruct B {}\nTexture2D<A> t;\nstruct C {}\n[a] void f() {}",
        "float\nvoid f() {}\nwhat\nvoid g() {}\nint a b\nvoid h() {}\nint c",
        "struct S {\n  int a b;\n  int c\n  void f() { c. }\n  int d;\n};",
        "enum E { A B, C }; cbuffer 1 : register(b0) { int x; } int f(int p q) { int l; } int a = b.c d, e;",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn unpaired_braces_are_repaired_where_they_are_missing() {
    let report = report_of(&[
        "void f() {\n  if (a) {\n    b;\n  c;\n}\nvoid g() {}",
        "void f()\n{\n\tif (a)\n\t{\n\t\tb;\n\telse\n\t\tc;\n}",
        "void f() {\n  a;\n\nstatic int b;\n[x]\nvoid g() {\n  c;\n\nvoid h() {\n  d;\n}",
        "void f() {\n  while (a) {\n    g(b,\n\nvoid g() {}",
        "void f() { a; void g() { b; }",
        "enum E { A;\nvoid f() {\n  if (a) {\n    b;\n   else {\n    c;\n  }\n}",
        "void f() {\na;\nif (b) {\nc;\n}\nvoid g() {\nd;\n}",
        "namespace n {\nvoid f() {\n  a;\nvoid g() {\n  b;\n}\n}\nint c;",
        "namespace n {\nvoid f() {\n  a;\n}\nint b;",
        "struct S {\n  int a;\n  void f() {\n    a;\n  void g() {}\n};\nint b;",
        "struct S {\n  int a;\n\nvoid f() {}",
        "enum E {\n  A,\n\ncbuffer C {\n  int a;\n\nvoid f() {}",
        "void f() {\n  int a[] = { 1, 2;\n  b;\n}",
        "void f() {\n  switch (a) {\n  case 1:\n    break;\n  default:\n    b;\n  c;\n}",
        "void f(int a,\n       int b) {\n  if (a &&\n      b) {\n    c;\n  }\n  d;\nint e;",
        "void f() {\n  a;\nb;\n  c;\n}\nvoid g() {\n  d;",
        "void f() {\n  if (a)\n    b;\n    c;\n  } else {\n    d;\n  }\n}\nint e;",
        "void f() {\n  if (a) {\n    b;\n  }}\n  c;\n}\nint d;",
        "struct S\n  int a;\n};\nint b;",
        "void f() {\n  a;\n}\n}\nvoid g() {\n  b;",
        "void f() {\n  a; /* b\n}",
        "void f() {\n  void g() {}\n  a;\n}",
    ]);
    insta::assert_snapshot!(report);
}

#[test]
fn the_tree_outlasts_the_limit_on_errors() {
    let source = format!("int a;\nvoid f() {{ {} }}\nint b;", "1 2;".repeat(MAX_SYNTAX_ERRORS));
    let parsed = parse(&source);
    assert!(parsed.messages.contains(codes::TOO_MANY_ERRORS.id));
    assert_eq!(parsed.outline, "‹int› a\nerror(void f int b)");
}

#[test]
fn unpaired_braces_are_held_to_the_limit_on_errors() {
    let parsed = parse(&"} ".repeat(10 * MAX_SYNTAX_ERRORS));
    assert_eq!(parsed.messages.lines().count(), MAX_SYNTAX_ERRORS + 1);
}

#[test]
fn tokens_of_an_unrecorded_expansion_are_not_taken_for_supplied_ones() {
    // So many expansions without output use up the records. The call of `F` then starts at the `F`
    // of one copy of the argument and ends at the `)` of the next, so its span is empty.
    let source = format!(
        "#define NONE\n#define ONE NONE\n#define MANY {}\n{}\n\
         #define DROP()\n#define F() int b[2; int\n#define TWICE(x) DROP x x\nTWICE(()F);",
        "ONE ".repeat(300),
        "MANY ".repeat(300),
    );
    assert!(parse(&source).messages.contains(codes::SYNTAX.id));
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
            "void f() {{ {0} struct S {{ void g() {{ {0} b; }} }}; }}",
            "if (a) ".repeat(height / 2 + 1)
        ),
    ];
    for source in sources {
        let parsed = parse(&source);
        assert!(parsed.messages.contains(codes::LIMIT.id), "{source:.60}");
        assert_eq!(parsed.messages.lines().count(), 1, "{source:.60}");
        assert!(parsed.outline.starts_with("error(") && !parsed.outline.contains('\n'));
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
