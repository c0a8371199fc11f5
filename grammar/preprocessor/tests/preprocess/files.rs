//! Encodings, line ends and includes.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use hlslc_preprocessor::limits::MAX_CACHED_VERSIONS;
use hlslc_preprocessor::{Config, FileCache, Includer};

use crate::Run;

#[test]
fn files_as_people_save_them_give_the_same_tokens() {
    let clean = "#define A \\\n  1 // a \\\n b\nfl\\\noat /* c\n */ x = A;\n#undef A\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(to_bytes).collect()
    };
    let variants: [Vec<u8>; 8] = [
        clean.into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().replace(' ', "\t").into(),
        format!("\u{FEFF}{clean}").into(),
        [b"// caf\xE9\n", clean.as_bytes()].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        assert_eq!(Run::new(variant).tokens(), "float x = 1 ;");
    }
}

#[test]
fn tokens_end_where_dxc_ends_them() {
    let tokens =
        Run::new("1.xxx 1.0.rg 1.f.x .5e-3f 1.#INF 0xE+1 a>>=b...größe 'x' \"a\\\"//\"").tokens();
    assert_eq!(
        tokens,
        r#"1 . xxx 1.0 . rg 1.f . x .5e-3f 1.#INF 0xE + 1 a >>= b ... größe 'x' "a\"//""#
    );
}

#[test]
fn includes_are_sought_beside_each_open_file_and_then_in_the_folders() {
    let files = [
        ("sub/a.h", "#include \"b.h\"\n#include \"c.h\"\n#include \"d.h\"\n#include <b.h>"),
        ("sub/b.h", "beside"),
        ("b.h", "wrong"),
        ("c.h", "outer"),
        ("inc/b.h", "angled"),
        ("inc/c.h", "wrong"),
        ("inc/d.h", "folder"),
    ];
    let config = Config { include_dirs: vec!["inc".into()], ..Config::default() };
    let run = Run::with("#define H \"sub\\a.h\"\n#include H", &files, &config, &FileCache::new());
    assert_eq!(run.tokens(), "beside outer folder angled");
    assert_eq!(run.unit.included.join(" "), "sub/a.h sub/b.h c.h inc/d.h inc/b.h");
}

#[test]
fn only_guarded_files_are_skipped() {
    let files = [
        ("once", "#pragma once\nonce"),
        ("x/../once", "#pragma once\nonce"),
        ("copy", "#pragma once\nonce"),
        ("guard", "#ifndef G\n#define G\nguard\n#endif"),
        ("else", "#ifndef E\n#define E\n#else\nagain\n#endif"),
        ("tail", "#ifndef T\n#define T\n#endif\ntail"),
    ];
    let includes: String =
        files.iter().map(|(name, _)| format!("#include \"{name}\"\n").repeat(2)).collect();
    let run = Run::with(
        includes + "#undef G\n#include \"guard\"",
        &files,
        &Config::default(),
        &FileCache::new(),
    );
    assert_eq!(run.tokens(), "once once guard again tail tail guard");
}

#[test]
fn a_shared_cache_changes_nothing() {
    let files = [("h", "#ifdef X\nfirst\n#endif\nsecond third")];
    let identities = |run: Run| format!("{:?}", run.unit.tokens);
    let alone =
        identities(Run::with("#include \"h\"", &files, &Config::default(), &FileCache::new()));
    let cache = FileCache::new();
    Run::with("#define X\nthird\n#include \"h\"", &files, &Config::default(), &cache);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                assert_eq!(
                    identities(Run::with("#include \"h\"", &files, &Config::default(), &cache)),
                    alone
                )
            });
        }
    });
}

#[test]
fn the_latest_versions_of_a_file_are_lexed_once() {
    let cache = FileCache::new();
    // The path in the list of included files belongs to the lexed file.
    let lexed = |version: usize| {
        let text = version.to_string();
        let run = Run::with("#include \"h\"", &[("h", &text)], &Config::default(), &cache);
        assert_eq!(run.tokens(), text);
        run.unit.included[0].clone()
    };
    let first = Vec::from_iter((0..MAX_CACHED_VERSIONS).map(lexed));
    assert!(Arc::ptr_eq(&lexed(0), &first[0]));
    lexed(MAX_CACHED_VERSIONS);
    assert!(Arc::ptr_eq(&lexed(0), &first[0]) && Arc::ptr_eq(&lexed(2), &first[2]));
    assert!(!Arc::ptr_eq(&lexed(1), &first[1]));
}

#[test]
fn unicode_spaces_are_spaces_with_a_warning() {
    let others = "\u{85}\u{A0}\u{1680}\u{180E}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}";
    let source =
        "~#~define~A~(x)~\n#define S(x) #x\n#if~0\n~\n#endif\n// ~\nint~é~=~A~S(a~b)~\"~\"";
    for space in others.chars().chain('\u{2000}'..='\u{200A}').map(String::from) {
        let mut run = Run::new(source.replace('~', &space));
        let lines = run.diagnostics.iter().map(|it| run.sources.location(it.span).unwrap().line);
        assert_eq!(Vec::from_iter(lines), [1, 1, 1, 1, 1, 3, 7, 7, 7, 7, 7, 7], "{space:?}");
        assert!(!std::mem::take(&mut run.diagnostics).has_errors());
        assert_eq!(run.tokens(), format!("int é = ( x ) \"a b\" \"{space}\""));
    }
}

#[test]
fn a_word_ends_before_a_character_that_is_no_letter() {
    let source = "#define A 1\nA€ A\u{200B} é$1 ライト・色 e\u{64B}";
    assert_eq!(Run::new(source).tokens(), "1 € 1 \u{200B} é$1 ライト・色 e\u{64B}");
}

#[test]
fn a_backslash_in_a_folder_separates_unless_the_folder_has_that_name() {
    let files = [("./a/b/x.h", "slash"), ("c\\d/y.h", "literal"), ("c/d/y.h", "wrong")];
    let config = Config { include_dirs: vec![".\\a\\b\\".into(), "c\\d".into()], ..<_>::default() };
    let run = Run::with("#include <x.h>\n#include <y.h>", &files, &config, &FileCache::new());
    if !cfg!(windows) {
        assert_eq!(run.tokens(), "slash literal");
    }
}

/// Has equal files at all paths, where `link/N` is the file `N`.
struct Copies {
    has_canonical_paths: bool,
    questions: Cell<usize>,
}

impl Includer for Copies {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(b"#pragma once\nx".into())
    }

    fn is_same_file(&self, path: &str, other: &str) -> bool {
        self.questions.update(|count| count + 1);
        path.trim_start_matches("link/") == other.trim_start_matches("link/")
    }

    fn canonical_path(&self, path: &str) -> Option<PathBuf> {
        self.questions.update(|count| count + 1);
        self.has_canonical_paths.then(|| path.trim_start_matches("link/").into())
    }
}

#[test]
fn equal_files_with_pragma_once_are_not_compared_in_pairs() {
    let source: String =
        (0..100).map(|n| format!("#include \"{n}\"\n#include \"link/{}\"\n", n / 2)).collect();
    let questions = |has_canonical_paths| {
        let copies = Copies { has_canonical_paths, questions: Cell::new(0) };
        let run = Run::with_includer(&*source, &copies, &Config::default(), &FileCache::new());
        assert_eq!(run.unit.tokens.len(), 100);
        copies.questions.get()
    };
    assert!(questions(true) <= 300 && questions(false) > 5000);
}

/// Has a file of about 10 KB at each path, whose one token counts how often that has been read.
#[derive(Default)]
struct CountedReads(RefCell<Vec<String>>);

impl Includer for CountedReads {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().push(path.to_owned());
        let count = self.0.borrow().iter().filter(|read| *read == path).count();
        Ok(format!("{count}{}", " ".repeat(10_000)).into())
    }
}

#[test]
fn a_full_cache_keeps_the_common_header_and_forgets_the_others() {
    let (files, cache) =
        (CountedReads::default(), FileCache::with_capacity(200_000).for_unchanging_files());
    let job = |own: usize| {
        let source = format!("#include \"common\"\n#include \"{own}\"");
        Run::with_includer(source, &files, &Config::default(), &cache).tokens()
    };
    (0..100).for_each(|own| assert_eq!(job(own), "1 1"));
    assert_eq!([job(99), job(0)], ["1 1", "1 2"]);
}

#[test]
fn a_compilation_sees_one_version_of_a_file_that_the_cache_forgets() {
    let (files, cache) = (CountedReads::default(), FileCache::with_capacity(0));
    let job = || Run::with_includer("#include \"h\"\n".repeat(2), &files, &<_>::default(), &cache);
    assert_eq!([job().tokens(), job().tokens()], ["1 1", "2 2"]);
}

#[test]
fn a_name_in_angle_brackets_is_taken_as_it_is_written() {
    let files = [("i/Jo's  a.h", "one"), ("i/ab.h", "two")];
    let config = Config { include_dirs: vec!["i".into()], ..Config::default() };
    let source = "#include <Jo's  a.h> // comment\n#include <a\\\nb.h>";
    assert_eq!(Run::with(source, &files, &config, &FileCache::new()).tokens(), "one two");
}
