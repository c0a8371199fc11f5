//! `-fskip-unused-functions` hides the errors of what nothing uses, and changes no module.

use hlslc::{Error, Options, Shader};

const MAIN: &str =
    "RWBuffer<int> output; [numthreads(1, 1, 1)] void main() { output[0] = RESULT; }";

fn compile(flags: &str, source: &str) -> Result<Shader, Error> {
    let flags = ["-T", "cs_6_6"].into_iter().chain(flags.split_whitespace());
    hlslc::compile("a.hlsl", source, &Options::from_args(flags)?)
}

/// `source` has `MISTAKE` in unused functions, which must be skipped.
#[track_caller]
fn check(flags: &str, source: &str) {
    let full = compile(&format!("{flags} -DMISTAKE="), source).unwrap();
    let skipping = format!("{flags} -fskip-unused-functions -DMISTAKE=?");
    let skipped = compile(&skipping, source).unwrap();
    assert!(skipped.words() == full.words(), "{source}");
    assert_eq!(skipped.reflection().to_json(), full.reflection().to_json());
    let is_found = compile(&format!("{flags} -DMISTAKE=?"), source).is_err();
    assert_eq!(is_found, source.contains("MISTAKE"));
}

#[track_caller]
fn check_call(declarations: &str, call: &str) {
    check("", &format!("{declarations}\n{}", MAIN.replace("RESULT", call)));
}

#[test]
fn every_kind_of_unused_function_is_skipped() {
    check_call(
        "int prototyped(int x);
        int only_for_unused() { MISTAKE; return 1; }
        [noinline] static vector<float, (2 > 1) + 1> plain(float x = 1) : COLOR { MISTAKE; return only_for_unused(); }
        namespace a { namespace b { int nested() { MISTAKE; return 1; } int used() { return 2; } } }
        template <typename T, int N = 2> vector<T, N> generic(T x) { MISTAKE; static const T k = 1; return x; }
        class Box { public: int idle() const { MISTAKE; return 1; } int get() { return 3; } int later(); } ;
        int Box::later() { MISTAKE; return 1; }
        cbuffer Frame : register(b0) { int count; int inside() { MISTAKE; return count; } }
        int braced(int2 x = { 1, 2 }) { MISTAKE; return x.y; }
        int prototyped(int x) { MISTAKE; static int calls = x; return calls++; }
        static Box box;",
        "a::b::used() + box.get() + count",
    );
}

#[test]
fn the_functions_of_hlsl_202x_are_skipped() {
    let source = "template <int N> struct Box { static constexpr int size = N; };
        constexpr int twice(int x) { return 2 * x; }
        template <int N> constexpr int doubled = twice(N);
        constexpr int idle() { MISTAKE; return Box<1>::size; }
        auto trailing(int x) -> vector<decltype(x), 2> { MISTAKE; return x; }
        decltype(twice(1)) leading() { MISTAKE; return 1; }
        template <typename... T> auto variadic(T... all) { MISTAKE; return sizeof...(all); }
        int only_in_a_result();
        auto used() -> decltype(only_in_a_result()) { return doubled<2>; }";
    check("-HV 202x", &format!("{source}\n{}", MAIN.replace("RESULT", "used()")));
}

#[test]
fn what_is_used_without_a_plain_call_stays() {
    let idle = "void idle() { MISTAKE; }";
    for (declarations, call) in [
        (
            "int f() { return 4; } struct S { int operator+(int x) { return f() + x; } }; static S s;",
            "s + 1",
        ),
        (
            "int f() { return 4; } struct S { bool operator<(int x) { return f() < x; } }; static S s;",
            "s < 5",
        ),
        (
            "int f() { return 4; } struct S { operator int() { return f(); } }; static S s;",
            "(int)s",
        ),
        ("static int n; int bump() { return ++n; } static int unread = bump();", "n"),
        ("int f() { return 4; } static int list[2] = { 1, f() }, other = f();", "list[1]"),
        ("int f() { return 4; } int g(int x = f()) { return x; }", "g()"),
        ("int f() { return 4; } __decltype(f()) g() { return 1; }", "g()"),
        (
            "template <typename T> T f(T x) { return x; } template <> int f<int>(int x) { return 9; }",
            "f(1)",
        ),
        (
            "interface I { int f(); }; class C : I { int f() { return 1; } int x; }; static C c;",
            "c.x",
        ),
        ("struct S { int x; } make() { S s = { 1 }; return s; } static S t;", "t.x"),
        ("namespace n { int f() { return 4; } } using n::f;", "1"),
        ("enum E : int { A = 2, B }; enum class F { C };", "B"),
        ("#define CALL(a, b) a##b()\nint f1() { return 4; }\n", "CALL(f, 1)"),
    ] {
        check_call(&format!("{idle}\n{declarations}\nvoid idle(int x) {{ MISTAKE; }}"), call);
    }
}

#[test]
fn an_instance_that_only_an_unused_function_makes_still_has_its_effects() {
    for declarations in [
        "template <typename T> struct S { static const int x = bump(); }; int f() { return S<int>::x; }",
        "template <typename T> struct S { static int x; }; template <typename T> int S<T>::x = bump();
         int f() { return S<int>::x; }",
        "template <typename T> static const int x = ++n; int f() { return x<int>; }",
    ] {
        check_call(&format!("static int n; int bump() {{ return ++n; }} {declarations}"), "n");
    }
    let constant = "template <int N> struct S { static const int x = int(N) + sizeof(int); };";
    check_call(&format!("{constant} int f() {{ MISTAKE; return S<1>::x; }}"), "S<2>::x");
}

#[test]
fn instances_keep_their_order_and_their_bindings() {
    for (template, instance) in [
        ("template <int N> RWBuffer<int> buffer;", "buffer<N>[0]"),
        ("template <int N> int knob;", "knob<N>"),
        ("template <int N> const int knob = 1;", "knob<N>"),
        ("static int n = 1; template <int N> static const int x = n;", "x<N>"),
        ("static int n = 1; template <int N> struct S { static const int x = n; };", "S<N>::x"),
        (
            "cbuffer C { int n; } template <int N> struct S { static const int x = n * N; };",
            "S<N>::x",
        ),
        (
            "int k; static const int n = k; template <int N> struct S { static const int x = n * N; };",
            "S<N>::x",
        ),
        (
            "int k; struct T { static int m; }; int T::m = k; template <int N> static const int x = T::m * N;",
            "x<N>",
        ),
    ] {
        let [first, second] = ["1", "2"].map(|it| instance.replace('N', it));
        let later = if template.contains("n = 1") { "static int bumped = ++n;" } else { "" };
        let declarations = format!("{template} int idle() {{ return {second}; }} {later}");
        check_call(&declarations, &format!("{first} - {second}"));
    }
    let constants = "static const int k = 2; enum { A = 1 }; int n; template <int N> struct Late;
        template <int N> struct S { static const int x = k * N + A; static const int y; };
        template <int N> const int S<N>::y = N;";
    check_call(&format!("{constants} int f() {{ MISTAKE; return S<1>::x; }}"), "S<2>::x + S<2>::y");
}

#[test]
fn the_roots_of_every_profile_stay() {
    let idle = "void idle() { MISTAKE; }";
    check("-E n::run", &format!("{idle} namespace n {{ [numthreads(1, 1, 1)] void run() {{}} }}"));
    let library = "[shader(\"compute\")] [numthreads(1, 1, 1)] void run() {}
        [Shader(\"compute\")] [NumThreads(1, 1, 1)] void capitals() {}
        int inner() { return 1; } export int outer(); int outer() { return inner(); }";
    check("-T lib_6_6 -fspv-target-env=universal1.5", &format!("{idle} {library}"));
    check(
        "-T lib_6_6 -fspv-target-env=universal1.5 -default-linkage external",
        "int f() { return 1; }",
    );
    let hull = "struct Factors { float edges[2] : SV_TessFactor; };
        Factors constants() { return (Factors)1; }
        [domain(\"isoline\")] [partitioning(\"integer\")] [outputtopology(\"line\")]
        [outputcontrolpoints(1)] [patchconstantfunc(\"const\" \"ants\")] 
        float4 main(uint i : SV_OutputControlPointID) : P { return 1; }";
    check("-T hs_6_0", &format!("{idle} {hull}"));
}

#[test]
fn diagnostics_stay_true() {
    let source = "static const int k = 1; static int f() { return k; } int idle() { return f(); }";
    let source = format!("{source}\n{}", MAIN.replace("RESULT", "1"));
    let shader = compile("-fskip-unused-functions -Wall -Vd", &source).unwrap();
    assert!(shader.warnings().is_empty(), "{:?}", shader.warnings());
    for (flags, source) in
        [("-E mian", &*source), ("", "void idle() { {"), ("", "(1);"), ("", "void main() { f(); }")]
    {
        let [skipped, full] = ["-fskip-unused-functions", ""]
            .map(|it| compile(&format!("{flags} {it}"), source).unwrap_err().to_string());
        assert_eq!(skipped, full);
    }
}
