//! Encodings, line ends and includes.

use hlslc_preprocessor::{Config, FileCache};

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
            // There are no files, so the header can only come from the cache.
            scope.spawn(|| {
                assert_eq!(
                    identities(Run::with("#include \"h\"", &[], &Config::default(), &cache)),
                    alone
                )
            });
        }
    });
}
