//! The trees of valid programs.

use hlslc_ast::{Arena, DeclKind, ExprKind};
use hlslc_parser::{Parser, Snippet};
use hlslc_source::{Diagnostics, SourceMap, Symbols};

use crate::outline::Outline;
use crate::{World, parse};

/// Each source with its outline.
fn outlines<'s>(sources: impl IntoIterator<Item = &'s str>) -> String {
    let show = |source: &str| {
        let parsed = parse(source);
        assert!(!parsed.messages.contains(": E0"), "{source}: {}", parsed.messages);
        format!("{source}\n=> {}\n\n", parsed.outline.replace('\n', "\n   "))
    };
    sources.into_iter().map(show).collect()
}

#[test]
fn expressions_and_statements() {
    let bodies = [
        "a = b += c - d - e * f % g << 1 < h == i & j ^ k | l && m || n, o;",
        "a ? b, c : d ? e : f = -~!g++ * --*&h[i[0]].j->k(l, {}, {1, {2},});",
        "(float)-a; (a)-b; (float(a)); (const float[2])a.b; (unsigned)a; (float3)1.xxx;",
        "sizeof(int) * sizeof(a) + sizeof a; f(\"a\" \"b\", 'c', true); p = {}; return {};",
        "if (a) if (b) c; else d; [branch] if (int x = a) for (;;) if (b) c; else d; else e;",
        "[unroll(2)] for (int i = 0, j; i < 2; i++) continue; do discard; while (a); while (a);",
        "switch (a) { case 1: case E::A: break; default: ; } switch (a) case 1: return;",
        "float3 v(1, 2, 3); static const auto w = v; float const x; __decltype(v) y;",
    ];
    let sources = bodies.map(|body| format!("void f() {{ {body} }}"));
    insta::assert_snapshot!(outlines(sources.iter().map(String::as_str)));
}

#[test]
fn declarations() {
    insta::assert_snapshot!(outlines([
        "[[vk::binding(0, 1)]] Texture2D t[][2] : register(T3[1], space2) : register(ps, s0), u : register(space1);",
        "[[vk::push_constant]] cbuffer B : register(b0) { float a : packoffset(c1.z); } tbuffer T {};",
        "[numthreads(1, 1, 1)] export [[a(float)]] float f(inout float2 a[2] : A, int = 1)[3] : B; void g(void);",
        "struct [raypayload] P { float a : read(caller) : write(miss, anyhit); uint b : 3, : 2; uint : 0; };",
        "interface I { void f(); }; class C : I { public: void f() const {} } c; struct { int a; } s;",
        "enum E { A, B = A + 1, }; enum class F : uint; enum struct G : unsigned int { E, X = E }; enum E e;",
        "typedef struct { int a; } S, T[2]; using U = S[3]; _Static_assert(1, \"m\"); static_assert(1);",
        "namespace a::b { struct S; } namespace c = a::b; using c::S; namespace { S s; } using namespace a;",
        "struct S { S operator+(S); int operator()(int); operator float() { return this.operator()(1); } }; S::operator int() {}",
        "struct A { vk::BufferPointer<struct B, 8> next; }; void f() { (B)0; }",
        "float4x4 a;\n#pragma pack_matrix(row_major)\nfloat4x4 b;",
    ]));
}

#[test]
fn templates() {
    insta::assert_snapshot!(outlines([
        "template <typename T = vector<int, 2>, uint N = (3 > 2), template <class> class C> struct S { C<T> c; };",
        "template <typename T> struct S; template <> struct S<int> { typedef int X; }; S<S<int>::X> s; int a = (S<int>::X)-1;",
        "template <typename T> T f(T); template <> int f<int>(int); template float f<float>(float); int a = f<int>(1) < 2;",
        "template <typename T> using V = vector<T, 2>; Texture2D<V<unorm float>> t; Texture2D<> u;",
        "template <typename T> void f(typename T::A a) { T::b * a; T::C c; T::template g<1>(); a.template h<T>(); (T::D)a; }",
        "template <class T> struct S { template <class U> void f(); }; template <class T> template <class U> void S<T>::f() {}",
        "[[a]] template <bool B> static const bool v = B; bool w = v<true>;",
        "void f() { b.Load<vector<int, 2>>(0); b.Load < 1 && c > (2); vk::RawBufferLoad<int>(0); }",
    ]));
}

#[test]
fn names_are_classified_by_scope() {
    insta::assert_snapshot!(outlines([
        "struct L {}; void f() { { L L; (L)-1; } (L)-1; for (int L;;) (L)-1; ; (L)-1; } void g(int L) { (L)-1; } int a = (L)-1;",
        "void f(float distance, float vector) { distance < 1 > (vector); } float a = distance<int>(1);",
        "struct S { void f() { (T)-1; g<1>(); (half)-1; } typedef int T; template <int> void g() {} int half; };",
        "struct B { typedef int T; }; struct D : B { void f(T); }; void D::f(T a) { (T)-1; } int a = (T)-1;",
        "template <typename Texture2D> void f() {} Texture2D<int> t;",
        "void f() { struct L { int g() { return h(); } int h() { return 1; } }; }",
        "using namespace vk; BufferPointer<int> p;",
        "void f(sample float sample, out vertices float vertices[3]) { float center = sample; precise int payload; }",
        "Unknown a; Unknown<int> b; void f(Unknown c) { c = (Unknown)0 + g<int>(1); if (d) e; }",
    ]));
}

#[test]
fn snippets_see_their_namespace_and_parameters_but_not_each_other() {
    let (mut sources, mut symbols, mut sink) =
        (SourceMap::new(), Symbols::new(), Diagnostics::new());
    let file = sources.add_file("library", "typedef int U; BufferPointer<T> p = (T)-1 + (U)-1;");
    let (arena, type_params) = (Arena::new(), &[symbols.intern("T")]);
    let mut parser = Parser::new(&World);
    let snippet =
        |range| Snippet { file: sources.file(file), range, namespace: Some("vk"), type_params };
    parser.parse_snippet(snippet(0..14), &arena, &mut symbols, &mut sink);
    let decls = parser.parse_snippet(snippet(15..50), &arena, &mut symbols, &mut sink);
    assert_eq!(Outline(&symbols).unit(decls), "‹BufferPointer<‹T›>› p = (((‹T› (Neg 1)) + U) - 1)");

    let DeclKind::Variables(variables) = decls[0].kind else { panic!("not a variable") };
    let value = variables.declarators[0].init.unwrap();
    let ExprKind::Binary { left, op_span, .. } = value.kind else { panic!("not a difference") };
    let texts = [decls[0].span, variables.ty.span, left.span, op_span]
        .map(|span| sources.snippet(span).unwrap());
    assert_eq!(texts, ["p", "BufferPointer<T>", "(T)-1 + (U)", "-"]);
}
