//! Shaders that start with the same large header share its parsing and checking, and nothing shows it.

use std::io;
use std::path::Path;

use hlslc::Compiler;
use hlslc::internal::job::{Invocation, Job, Outcome};

const COMMON: &str = "
    #pragma once
    float4 tint;
    Texture2D image;
    template <typename T> T twice(T x) { return x + x; }
    struct Light { float4 color; float3 rgb() { return color; } };
    template <typename T> uint measure(T x) { return alignof(T); }
    float later(float x);
    #ifndef SCALE
    #define SCALE 2
    #endif
    float early(half x) { return later(x) * SCALE + twice(sin(x)); }";

fn compiler() -> Compiler {
    Compiler::with_includes(|path: &Path| {
        let filler = (0..100).map(|n| format!("float filler{n}(float x) {{ return x + {n}; }}\n"));
        let text = match path.to_str() {
            Some("common.hlsli") => format!("{COMMON}\n{}", filler.collect::<String>()),
            Some("outer.hlsli") => "#include \"common.hlsli\"\nfloat4 outer;".to_owned(),
            Some("open.hlsli") => filler.collect::<String>() + "struct Open { float x; }",
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(text.into_bytes())
    })
}

/// All that a user sees of a compilation, and whether it started from a preamble.
fn outcome(compiler: &Compiler, flags: &str, source: &str) -> (String, bool) {
    let invocation = Invocation::for_source("a.hlsl", &Vec::from_iter(flags.split(' '))).unwrap();
    let job = Job { keeps_reflection: true, ..Job::new(&invocation, "a.hlsl", source.into()) };
    let Outcome { shader, error, trace, .. } = job.run_on(compiler);
    let seen = match shader {
        Some(shader) => {
            let warnings: String = shader.warnings().iter().map(ToString::to_string).collect();
            format!("{:?}{}{warnings}", shader.words(), shader.reflection().to_json())
        }
        None => error.unwrap().to_string(),
    };
    (seen, trace.times.iter().any(|&(stage, _)| stage == "preamble"))
}

#[test]
fn a_preamble_changes_no_output_and_no_diagnostic() {
    let shader = |before: &str, after: &str, value: &str| {
        format!(
            "{before}\n#include \"common.hlsli\"\nfloat later(float x) {{ return -x; }}\n{after}\n\
             float4 main(float4 v : V) : OUT {{ return {value}; }}"
        )
    };
    let (pixel, vertex) = ("-T ps_6_2", "-T vs_6_2");
    let pixel_shader =
        |before, after, value| shader(before, after, value).replace("OUT", "SV_Target");
    let open = "#include \"open.hlsli\"\n;\nfloat4 main() : OUT { Open o = { 1 }; return o.x; }";
    let jobs = [
        (pixel, pixel_shader("", "", "tint"), false),
        (pixel, pixel_shader("", "", "early(v.x)"), true),
        (pixel, pixel_shader("// Longer.", "float4 more;", "more * tint + image[v.xy]"), true),
        (vertex, shader("", "typedef float4 more;", "(more)-twice(v)"), true),
        (vertex, shader("", "template <> int twice(int x) { return 7; }", "twice((int)v.x)"), true),
        (vertex, shader("", "", "twice((int)v.x)"), true),
        (vertex, shader("#define SCALE 3", "", "early(v.x)"), true),
        ("-T vs_6_2 -DSCALE=4", shader("", "", "early(v.x)"), true),
        ("-T vs_6_2 -enable-16bit-types", shader("", "", "early(v.x)"), true),
        ("-T vs_6_2 -Zi", shader("\n\n", "", "early(v.x)"), true),
        (vertex, shader("#include \"outer.hlsli\"", "", "outer + tint"), true),
        (vertex, shader("", "", "more"), true),
        (vertex, shader("", "float4 tint;", "v"), true),
        (vertex, shader("", "void open() {\n  v.", "more"), true),
        (vertex, shader("", "#include \"absent\"", "more"), true),
        (vertex, shader("", "= 1;", "v"), true),
        (vertex, shader("", "", "measure(v)"), true),
        // This changes what the header's template means.
        (vertex, shader("", "struct alignof { int x; };", "measure(v)"), false),
        (vertex, open.to_owned(), false),
        (vertex, shader("", "", "early(v.x)"), true),
    ];
    let shared = compiler();
    for (flags, source, has_preamble) in jobs {
        let (alone, _) = outcome(&compiler(), flags, &source);
        assert_eq!(outcome(&shared, flags, &source), (alone, has_preamble), "{flags}\n{source}");
    }
}

/// Headers that build on each other, so that their preambles form a tree. Each job may add overloads,
/// specializations and definitions to what it shares with the others.
#[test]
fn random_lists_of_headers_give_what_single_runs_give() {
    const HEADERS: usize = 5;
    let compiler = || {
        Compiler::with_includes(|path: &Path| {
            let n = path.to_str().unwrap();
            let filler = (0..70)
                .map(|it| format!("float f{n}_{it}(float x) {{ return twice(x) + {it}; }}\n"));
            Ok(format!(
                "{}struct S{n} {{ float4 v; float2 cut() {{ return v; }} }};
                float pick(S{n} s) {{ return s.cut().x * STEP{n}; }}
                float later{n}(float x = {n});
                template <> struct Box<S{n}> {{ static const int size = {n}; }};
                static float sum{n} = later{n}();",
                filler.collect::<String>()
            )
            .into_bytes())
        })
    };
    let (mut random, shared, mut with_preamble) = (fastrand::Rng::with_seed(1), compiler(), 0);
    for _ in 0..40 {
        let mut source = "template <typename T> T twice(T x) { return x + x; }
            template <typename T> struct Box { static const int size = 9; };\n"
            .to_owned();
        let (mut flags, mut rest, mut sum) =
            ("-T ps_6_0".to_owned(), String::new(), "0".to_owned());
        for n in (0..HEADERS).filter(|_| random.u8(..4) > 0).collect::<Vec<_>>() {
            source += &format!("#include \"{n}\"\n");
            flags += &format!(" -DSTEP{n}={}", 1 + random.u8(..5) / 4);
            rest += &format!("float later{n}(float x) {{ return x * {}; }}\n", random.u8(..));
            sum += &format!(
                " + pick((S{n})v.x) + sum{n} + Box<S{n}>::size + f{n}_{}(v.y)",
                random.u8(..70)
            );
        }
        source += &format!("{rest}float4 main(float4 v : V) : SV_Target {{ return {sum}; }}");
        let (seen, has_preamble) = outcome(&shared, &flags, &source);
        assert!(seen.starts_with('['), "{seen}");
        assert_eq!(seen, outcome(&compiler(), &flags, &source).0, "{flags}\n{source}");
        with_preamble += usize::from(has_preamble);
    }
    assert!(with_preamble > 35);
}
