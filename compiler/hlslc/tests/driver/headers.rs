//! Headers that change between compilations which share a cache.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock, Weak};

use hlslc::internal::job::{Cache, Includer, Invocation, Job, Kind, Outcome};
use hlslc::{Compiler, DiagnosticFormat, Options};

const SOURCE: &str = "#include \"a.h\"\nfloat4 main() : SV_Target { return value(); }";

/// Files in memory, which records what it is asked for. No other thread could use it.
#[derive(Default)]
struct Files {
    contents: HashMap<&'static str, String>,
    asked: RefCell<Vec<String>>,
}

impl Files {
    fn of<const N: usize>(files: [(&'static str, &str); N]) -> Files {
        Files { contents: files.map(|(path, text)| (path, text.into())).into(), ..Files::default() }
    }
}

impl Includer for Files {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.asked.borrow_mut().push(path.to_owned());
        Ok(self.contents.get(path).ok_or(io::ErrorKind::NotFound)?.clone().into())
    }
}

fn run(cache: &Cache, files: &Files, source: &str) -> Outcome {
    let args = ["-T", "ps_6_0", "-I", "lib", "a.hlsl"];
    let invocation = Invocation::parse(&args, &|_| false).unwrap();
    Job::new(&invocation, "a.hlsl", source.into()).run(cache, files)
}

/// All that a caller can tell of a job.
fn observe(outcome: &Outcome) -> (Option<Vec<u8>>, String) {
    let module = outcome.output(Kind::Module).map(|it| it.bytes.clone());
    (module, outcome.messages(DiagnosticFormat::Rich))
}

/// A header that is long enough to become a preamble.
fn long_header(end: &str) -> String {
    let functions = (0..100).map(|n| format!("float f{n}(float x) {{ return x * {n}; }}\n"));
    functions.collect::<String>() + end
}

fn header_with_value(value: usize) -> String {
    long_header(&format!("float value() {{ return f2({value}); }}"))
}

fn has_used_a_preamble(outcome: &Outcome) -> bool {
    outcome.trace.times.iter().any(|it| it.0 == "preamble")
}

#[test]
fn every_edit_is_seen_even_if_it_keeps_the_length_or_the_tokens() {
    let ends = [
        "/*  */float value() { return float2(1, 2); }",
        "/*  */float value() { return float2(3, 2); }",
        "/*\n\n*/float value() { return float2(3, 2); }",
        "/*  */float value() { return floaty(3, 2); }",
        "#define V 4\nfloat value() { return V; }",
        "#define V 5\nfloat value() { return V; }",
    ];
    let cache = Cache::new();
    let mut seen = Vec::new();
    for end in ends.iter().chain(ends.iter().rev()) {
        let files = Files::of([("a.h", &long_header(end))]);
        let shared = run(&cache, &files, SOURCE);
        assert!(seen.is_empty() || shared.error.is_some() || has_used_a_preamble(&shared));
        assert_eq!(observe(&shared), observe(&run(&Cache::new(), &files, SOURCE)), "{end}");
        seen.push(observe(&shared));
    }
    assert!(seen[..ends.len()].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_compiler_sees_headers_appear_and_vanish() {
    let folder = tempfile::tempdir().unwrap();
    let [source, near, far] = ["a.hlsl", "a.h", "lib/a.h"].map(|it| folder.path().join(it));
    std::fs::create_dir(folder.path().join("lib")).unwrap();
    std::fs::write(&source, SOURCE).unwrap();
    let mut options = Options::from_args(["-T", "ps_6_0"]).unwrap();
    options.include_paths.push(folder.path().join("lib"));
    let compiler = Compiler::new();
    let module = || compiler.compile_file(&source, &options).map(|it| it.to_bytes()).ok();

    assert_eq!(module(), None);
    std::fs::write(&far, header_with_value(1)).unwrap();
    let with_far = module().unwrap();
    std::fs::write(&near, header_with_value(2)).unwrap();
    assert_ne!(module().unwrap(), with_far);
    std::fs::remove_file(&near).unwrap();
    assert_eq!(module().unwrap(), with_far);
    std::fs::remove_file(&far).unwrap();
    assert_eq!(module(), None);
}

#[test]
fn threads_with_different_headers_at_one_path_each_get_their_own() {
    let module = |cache: &Cache, value| {
        observe(&run(cache, &Files::of([("a.h", &header_with_value(value))]), SOURCE)).0.unwrap()
    };
    let expected = Vec::from_iter((0..6).map(|value| module(&Cache::new(), value)));
    let cache = Cache::new();
    std::thread::scope(|scope| {
        for thread in 0..8 {
            let (cache, expected) = (&cache, &expected);
            scope.spawn(move || {
                for value in (0..12).map(|round| (thread + round / 2) % expected.len()) {
                    assert_eq!(module(cache, value), expected[value]);
                }
            });
        }
    });
}

#[test]
fn each_job_asks_once_for_each_path_even_if_it_fails() {
    let source = "#include \"a.h\"\n#if __has_include(\"b.h\") && __has_include(\"b.h\")\n\
        #include \"twin.h\"\n#include \"twin.h\"\n#endif\n#include \"a.h\"\n";
    let guarded = format!("#ifndef A\n#define A\n{}\n#endif", header_with_value(1));
    let files = Files::of([("lib/a.h", &guarded), ("b.h", ""), ("twin.h", &guarded)]);
    let cache = Cache::new();
    for value in ["value()", "value()", "undeclared"] {
        let source = format!("{source}float4 main() : SV_Target {{ return {value}; }}");
        let outcome = run(&cache, &files, &source);
        assert_eq!(outcome.error.is_some(), value == "undeclared");
        assert_eq!(files.asked.take(), ["a.h", "lib/a.h", "b.h", "twin.h"]);
    }
}

#[test]
fn a_callback_can_compile_the_header_that_it_is_loading() {
    thread_local!(static IS_NESTED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    let options = || Options::from_args(["-T", "ps_6_0"]).unwrap();
    let slot: Arc<OnceLock<Weak<Compiler>>> = Arc::default();
    let own = slot.clone();
    let compiler = Arc::new(Compiler::with_includes(move |_: &Path| {
        if !IS_NESTED.replace(true) {
            let compiler = own.get().and_then(Weak::upgrade).unwrap();
            compiler.compile("inner.hlsl", SOURCE, &options()).unwrap();
        }
        Ok(header_with_value(1).into())
    }));
    slot.set(Arc::downgrade(&compiler)).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| compiler.compile("a.hlsl", SOURCE, &options()).unwrap());
        }
    });
}
