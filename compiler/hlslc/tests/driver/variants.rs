//! `--permute` and `--manifest`.

use std::fs::File;

use serde_json::{Value, json};

use crate::project::{HLSLC, Project, Run, SHADER};

const SOURCE: &str = "
    #include \"fog.hlsli\"
    float4 main(float4 v : V) : SV_Target {
    #ifdef FOG
        v = fog(v);
    #endif
    #if LEVEL > 1
        float2 cut = v;
    #endif
        return v * SCALE;
    }";

fn project() -> Project {
    let filler = (0..100).map(|n| format!("float filler{n}(float x) {{ return x + {n}; }}\n"));
    let header = filler.collect::<String>() + "float4 fog(float4 v) { return v * v; }";
    Project::new(&[("a.hlsl", SOURCE), ("fog.hlsli", &header)])
}

/// `FOG`, `LEVEL` and `SCALE` for each variant of [`PERMUTED`].
fn choices() -> impl Iterator<Item = [&'static str; 3]> {
    let with_scales = |fog, level| ["2", "max(2,3)"].map(|scale| [fog, level, scale]);
    ["", "1"]
        .into_iter()
        .flat_map(move |fog| ["0", "1", "2"].map(|it| with_scales(fog, it)))
        .flatten()
}

const PERMUTED: &str = "--permute FOG=,1 --permute LEVEL=0,1,2 --permute 'SCALE=2,max(2,3)'";

#[test]
fn each_variant_is_what_a_single_run_gives() {
    for flags in [
        "-j1",
        "-j3",
        "-Zi",
        "-fsanitize=all -fspv-target-env=vulkan1.2",
        "-fskip-unused-functions",
    ] {
        let project = project();
        let outputs = |name: &str| {
            format!("-Fo '{name}.spv' --reflect '{name}.json' -Fe '{name}.log' -T ps_6_0 a.hlsl")
        };
        let permuted = outputs("fog{FOG}/{LEVEL}-{SCALE}");
        project.hlslc(&format!("{flags} {PERMUTED} {permuted}")).succeeds();
        for [fog, level, scale] in choices() {
            let defines = if fog.is_empty() { "" } else { "-D FOG=1" };
            let defines = format!("{defines} -D LEVEL={level} -D 'SCALE={scale}'");
            project.hlslc(&format!("{flags} {defines} {}", outputs("single"))).succeeds();
            for extension in ["spv", "json", "log"] {
                let name = format!("fog{fog}/{level}-{scale}.{extension}");
                assert_eq!(
                    project.bytes(&name),
                    project.bytes(&format!("single.{extension}")),
                    "{name}"
                );
            }
            assert_eq!(project.text("single.log").contains("float2 cut"), level == "2");
        }
    }
}

#[test]
fn each_header_has_its_own_variable() {
    let project = project();
    let job = "-T ps_6_0 a.hlsl -Fh {SCALE}.h -Vn scaled_{SCALE} --permute SCALE";
    project.hlslc(&format!("{job}=2,3")).succeeds();
    assert!(project.text("3.h").contains(" scaled_3["));
    project.hlslc(&format!("{job}=2,0.5")).fails_with("takes a C name, not `scaled_0.5`");
}

#[test]
fn every_variant_gets_the_standard_input() {
    let project = project();
    let flags = "-P - --permute SCALE=21,34 -Fi {SCALE}.i --incremental new/cache";
    let source = File::open(project.path("a.hlsl")).unwrap();
    Run::of(project.command(HLSLC, flags).stdin(source)).succeeds();
    assert!(project.text("21.i").contains("v * 21") && project.text("34.i").contains("v * 34"));
    assert!(project.path("new/cache").is_file());
}

#[test]
fn equal_tokens_are_compiled_once() {
    let args =
        format!("-T ps_6_0 a.hlsl {PERMUTED} -Fo '{{FOG}}-{{LEVEL}}-{{SCALE}}' -ftime-report -j1");
    let report = project().hlslc(&args).succeeds().stderr;
    let count = |stage| report.lines().filter(|line| line.trim().starts_with(stage)).count();
    assert_eq!((count("lower"), count("repeat")), (8, 4), "{report}");
    assert!(report.contains("4 jobs give this warning"), "{report}");
}

#[test]
fn equal_tokens_are_not_enough() {
    let source = "#if LOUD\n#pragma dxc diagnostic warning \"-Wunused-variable\"\n#endif\n\
                  float4 main() : SV_Position { int idle; return 1; }\n\
                  float4 other() : SV_Position { return 2; }";
    let flags = ["", "-E other", "-fvk-invert-y", "-DLOUD", "-Wall", "-Zi"];
    let job = |(index, flags), name| {
        format!("-T vs_6_0 a.hlsl {flags} -Fo {name}{index} -Fe {name}{index}.log\n")
    };
    let jobs: String =
        flags.iter().enumerate().flat_map(|it| [job(it, "a"), job(it, "b")]).collect();
    let project = Project::new(&[("a.hlsl", source), ("jobs", &jobs)]);
    project.hlslc("--batch jobs -j1").succeeds();
    for (index, flags) in flags.iter().enumerate() {
        project.hlslc(&job((index, flags), "single")).succeeds();
        for (name, extension) in [("a", ""), ("b", ""), ("a", ".log"), ("b", ".log")] {
            let [batch, single] =
                [name, "single"].map(|it| project.bytes(&format!("{it}{index}{extension}")));
            assert_eq!(batch, single, "{flags}");
        }
    }
}

#[test]
fn the_manifest_tells_equal_modules() {
    let project = project();
    project.write("b.hlsl", SHADER);
    project.write(
        "jobs",
        format!("a.hlsl {PERMUTED} -Fo '{{FOG}}-{{LEVEL}}-{{SCALE}}'\nb.hlsl -DQ='\"'"),
    );
    let run = project.hlslc("--batch jobs -T ps_6_0 --manifest all.json").succeeds();
    assert_eq!(run.stdout, "");
    let manifest: Value = serde_json::from_str(&project.text("all.json")).unwrap();
    let modules = manifest["modules"].as_array().unwrap();
    assert_eq!((&manifest["version"], modules.len()), (&json!(1), 13));
    let hash = &modules[2]["sha256"];
    let expected = json!({
        "source": "a.hlsl", "entry_point": "main", "profile": "ps_6_0",
        "variant": { "FOG": null, "LEVEL": "1", "SCALE": "2" },
        "defines": { "LEVEL": "1", "SCALE": "2" },
        "path": "-1-2", "sha256": hash,
    });
    assert_eq!(modules[2], expected);
    assert_eq!(
        (&modules[12]["defines"], &modules[12]["path"]),
        (&json!({ "Q": "\"" }), &Value::Null)
    );
    let bytes = |module: &Value| project.bytes(module["path"].as_str().unwrap());
    for module in &modules[..12] {
        assert_eq!(module["sha256"] == *hash, bytes(module) == bytes(&modules[2]));
    }
    if cfg!(unix) && crate::project::installed(&["sha256sum"]) {
        assert!(project.run("sha256sum", "./-1-2").stdout.starts_with(hash.as_str().unwrap()));
    }
}

#[test]
fn a_failure_names_its_variant_and_stops_no_other() {
    let project = project();
    let run =
        project.hlslc("-T ps_6_0 a.hlsl --permute SCALE=1,oops -Fo {SCALE}.spv --manifest m.json");
    run.fails_with("the variant `SCALE=oops` failed");
    assert_eq!(project.names(), ["1.spv", "a.hlsl", "fog.hlsli"]);
}

#[test]
fn mistakes_are_reported_once() {
    let project = Project::with_shader();
    let many: String = (0..18).map(|n| format!(" --permute M{n}=0,1")).collect();
    for (flags, message) in [
        ("--permute A=1,2 --permute B=1,2,3 -Fo {A}.spv", "put `{B}` into its name"),
        ("--permute A", "takes NAME=a,b,c"),
        ("--permute 1=2", "takes NAME=a,b,c"),
        ("--permute A=1,2,1", "gives `A=1` twice"),
        ("--permute A=1 --permute A=2", "names `A` twice"),
        ("--permute A=1,2 -bogus", "unknown flag"),
        ("--permute A=1,2 -Fo {A}.spv --manifest a.hlsl", "it is a source"),
        (&many, "the limit of 131072"),
    ] {
        let run = project.hlslc(&format!("-T ps_6_0 a.hlsl {flags}")).fails_with(message);
        assert_eq!(run.stderr.matches(message).count(), 1, "{}", run.stderr);
        assert_eq!(project.names(), ["a.hlsl"]);
    }
    let refusal = hlslc::Options::from_args(["-T", "ps_6_0", "--permute", "A=1,2"]).unwrap_err();
    assert_eq!(refusal.to_string(), "`--permute` works only on the command line");
}
