//! Expansion, conditions and pragmas.

use hlslc_ast::MatrixOrder;
use hlslc_preprocessor::{Config, FileCache, Question, WarningLevel};

use crate::Run;

#[test]
fn macros_expand_as_in_c() {
    let cases = [
        ("#define A B + A\n#define B A\nA B", "A + A B + A"),
        ("#define F(x) [x]\nF F(F(1)) F\n((a, b)) F()", "F [ [ 1 ] ] [ ( a , b ) ] [ ]"),
        ("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"),
        ("#define F(x) x\n#define G F(G\nG)", "G"),
        ("#define O (x)\n#define N() n\nO N() N( )", "( x ) n n"),
        (
            "#define S(x) #x\n#define X(x) S(x)\n#define V 1\nS(V  +\n\"\\n\") X(V)",
            r#""V + \"\\n\"" "1""#,
        ),
        (
            "#define C(a, b, c) <a##b##c>\n#define V 1\nC(V,,2) C(,,) C(,V,) C(+,=,)",
            "< V2 > < > < 1 > < += >",
        ),
        ("#define R(n) register(t##n) 1##n\nR(3)", "register ( t3 ) 13"),
        ("#define V(a, ...) f(a, ##__VA_ARGS__)\nV(1) V(1, 2, 3)", "f ( 1 ) f ( 1 , 2 , 3 )"),
        ("#define V(rest...) #rest\nV(1,2) V()", r#""1,2" """#),
        ("#define F(x) x\nF(a\n#if 0\nb\n#else\nc\n#endif\n)", "a c"),
        ("#define A 1\n#define A 1\n#undef A\nA", "A"),
        ("#define T(x) x x\nT(__COUNTER__) __COUNTER__", "0 0 1"),
        ("#define L __LINE__\nL\n#line 40 \"a\\\\b\"\nL __FILE__", r#"2 40 "a\\b""#),
        ("#define L(x) __LINE__ x\n#define M(x) L(x)\nM(\n__LINE__\n)", "5 4"),
        ("#define H #\nH define X", "# define X"),
    ];
    for (source, expected) in cases {
        assert_eq!(Run::new(source).tokens(), expected, "{source}");
    }
}

#[test]
fn conditions_hold() {
    let conditions = [
        "1 + 2 * 3 == 7 && (1 << 4 | 1) == 17",
        "-1 < 0 && -1 > 0u && -8 >> 1 == -4 && ~0u == 0xFFFFFFFFFFFFFFFF",
        "7 - 2 - 1 == 4 && -7 / 2 == -3 && -7 % 2 == -1",
        "(0 && 1 / 0) || (1 ? 1 : 1 % 0)",
        "defined A && defined(A) && !defined B && HAS_A && A == 2",
        "true && !false && !unknown && 'a' == 97 && 010 == 8",
        "defined(__has_feature) && !__has_feature(x) && !__has_include(<x/y.h>)",
    ];
    for condition in conditions {
        let source = format!(
            "#define A 2\n#define HAS_A defined(A)\n#if {condition}\nyes\n#else\nno\n#endif"
        );
        assert_eq!(Run::new(source).tokens(), "yes", "{condition}");
    }
}

#[test]
fn skipped_branches_may_hold_anything() {
    let source =
        "#if 0\ndon't @\n#bad\n#if 1/0\n#else\n#endif\n#elif 1\na\n#elif 1/0\nb\n#else\nc\n#endif";
    assert_eq!(Run::new(source).tokens(), "a");
}

#[test]
fn the_configuration_is_obeyed() {
    let config = Config {
        defines: [("A", "1 // rest"), ("F(x)", "x\ny"), ("N", "7")]
            .map(|(a, b)| (a.into(), b.into()))
            .into(),
        answer: Some(|question, name| question == Question::HasFeature && name == "pointers"),
        ignore_line_directives: true,
        expand_paste_operands: true,
        ..Config::default()
    };
    let source = "#line 90\n#define T(n) t##n\nA F(2) __has_feature(pointers) __LINE__ T(N)";
    assert_eq!(Run::with(source, &[], &config, &FileCache::new()).tokens(), "1 2 y 1 3 t7");
}

#[test]
fn tokens_carry_the_matrix_order() {
    let run =
        Run::new("a\n#pragma pack_matrix(row_major)\nb _Pragma(\"pack_matrix(column_major)\") c");
    let orders: Vec<_> = run.unit.tokens.iter().map(|token| token.pack_matrix()).collect();
    assert_eq!(orders, [None, Some(MatrixOrder::RowMajor), Some(MatrixOrder::ColumnMajor)]);
}

#[test]
fn warning_levels_follow_the_order_of_reading() {
    let source = "a\n#pragma dxc diagnostic push\n#include \"h\"\nc\n#pragma dxc diagnostic pop\nd";
    let files = [("h", "#pragma dxc diagnostic ignored \"-Wx\"\nb")];
    let run = Run::with(source, &files, &Config::default(), &FileCache::new());
    let levels = |flag| -> Vec<_> {
        run.unit
            .tokens
            .iter()
            .map(|it| run.unit.warning_level(&run.sources, &|name| name == flag, it.span))
            .collect()
    };
    assert_eq!(levels("x"), [None, Some(WarningLevel::Ignored), Some(WarningLevel::Ignored), None]);
    assert_eq!(levels("y"), [None; 4]);
}

#[test]
fn defaults_and_questions_may_be_defined_anew() {
    let config = Config {
        defaults: &[("A", "1"), ("B", "1"), ("C", "1")],
        defines: vec![("B".into(), "2".into())],
        ..Config::default()
    };
    let run = |source| Run::with(source, &[], &config, &FileCache::new());
    let source = "#define C 3\n#define __is_identifier(x) x\nA B C __is_identifier(4)";
    assert_eq!(run(source).tokens(), "1 2 3 4");
    assert!(run("#define B 3").messages().contains("`B` is redefined"));
}

/// Macros, of which `WORK` takes `10^levels` uses of `core`.
fn tenfold(core: &str, levels: usize) -> String {
    let level = |n| format!("#define W{}{}\n", n + 1, format!(" W{n}").repeat(10));
    let tree: String = (0..levels).map(level).collect();
    format!("#define W0 {core}\n{tree}#define WORK W{levels}\n")
}

#[test]
fn work_that_leaves_no_tokens_takes_no_memory() {
    let macros = "#define DROP(x)\n#define CALL(f, x) f(x)\n#define CAT(a, b) a##b\n";
    let core = "CALL(DROP, CAT(a, b) one two three four five six seven eight nine ten)";
    let run = Run::new(format!("{macros}{}a WORK b", tenfold(core, 5)));
    assert_eq!(run.tokens(), "a b");
    // A record of each would make 311,112.
    assert!(run.sources.expansion_count() < 70_000, "{}", run.sources.expansion_count());
}

#[test]
fn tokens_keep_their_places_after_much_work() {
    let source = "#define NEG -\n#define CAT(a) x##a\nWORK\nNEG-1\nCAT(y)z __LINE__";
    let run = Run::new(format!("#define NONE\n{}{source}", tenfold("NONE", 5)));
    let lines = run.unit.tokens.iter().map(|it| run.sources.location(it.span).unwrap().line);
    assert_eq!(Vec::from_iter(lines), [12, 12, 12, 13, 13, 13]);
    assert_eq!(
        Run::new(run.unit.text(&Config::default(), &run.sources, &run.symbols)).tokens(),
        "- - 1 xy z 13"
    );
}
