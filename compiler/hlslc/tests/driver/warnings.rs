//! Groups of warnings, `-fsyntax-only`, fixes, and the warnings of a batch.

use serde_json::Value;

use crate::project::Project;

const RISKY: &str = "RWStructuredBuffer<uint> data;
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
    if (i > 3) GroupMemoryBarrierWithGroupSync();
    printf(\"%f\", i);
    data[i] = i;
}";

#[test]
fn only_its_name_or_its_group_makes_an_error_of_a_warning_that_dxc_lacks() {
    let project = Project::new(&[("a.hlsl", RISKY)]);
    let run = |flags| project.hlslc(&format!("-T cs_6_6 -Vd a.hlsl -Fo a.spv {flags}"));
    let spared = run("-Weverything -WX").succeeds().stderr;
    assert!(spared.contains("warning[W0771]") && spared.contains("warning[W0384]"), "{spared}");
    run("-Werror=gpu").fails_with("error[W0771]");
    run("-Werror=divergent-barrier").fails_with("error[W0771]");
    run("-Werror=corruption").fails_with("error[W0384]");
    assert_eq!(run("-Wgpu -Wno-divergent-barrier -Wno-format").succeeds().stderr, "");
}

#[test]
fn wx_stops_at_a_warning_of_dxc_unless_its_group_is_off() {
    let project = Project::new(&[("a.hlsl", "int main() : SV_Target { return 0.5; }")]);
    project.hlslc("-T ps_6_0 -Vd -WX a.hlsl -Fo a.spv").fails_with("error[W0313]");
    project.hlslc("-T ps_6_0 -Vd -WX -Wno-conversion a.hlsl -Fo a.spv").succeeds();
}

#[test]
fn a_pragma_turns_on_an_analysis_that_no_flag_asks_for() {
    let source = format!("#pragma dxc diagnostic error \"-Wgpu\"\n{RISKY}");
    let project = Project::new(&[("a.hlsl", &source)]);
    project.hlslc("-T cs_6_6 -Vd a.hlsl -Fo a.spv").fails_with("error[W0771]");
}

#[test]
fn no_warning_changes_the_module_and_only_its_flag_runs_the_analysis() {
    let project = Project::new(&[("a.hlsl", RISKY)]);
    let plain = project.hlslc("-T cs_6_6 -Vd -ftime-report a.hlsl -Fo plain.spv").succeeds();
    let all = project.hlslc("-T cs_6_6 -Vd -ftime-report -Weverything a.hlsl -Fo all.spv");
    assert!(!plain.stderr.contains("lint") && all.succeeds().stderr.contains("lint"));
    assert_eq!(project.bytes("plain.spv"), project.bytes("all.spv"));
}

#[test]
fn syntax_only_checks_a_header_and_writes_nothing() {
    let header = "#pragma once\nfloat3 cut(float4 v) { return v; }\n";
    let project = Project::new(&[("a.hlsli", header), ("bad.hlsli", "void f() { absent(); }")]);
    let run = project.hlslc("-fsyntax-only a.hlsli").succeeds();
    assert_eq!((run.stdout.as_str(), run.stderr.matches("warning[").count()), ("", 1));
    assert!(run.stderr.contains("W0301"));
    project.hlslc("-fsyntax-only -T ps_6_6 -E main a.hlsli -Fo a.spv").succeeds();
    project.hlslc("-fsyntax-only -WX a.hlsli").fails_with("error[W0301]");
    project.hlslc("-fsyntax-only bad.hlsli").fails_with("error[E0301]");
    assert_eq!(project.names(), ["a.hlsli", "bad.hlsli"]);
}

fn json_diagnostics(source: &str) -> Vec<Value> {
    let project = Project::new(&[("a.hlsl", source)]);
    let flags =
        "-T ps_6_6 -fspv-target-env=vulkan1.3 -Vd --diagnostic-format json a.hlsl -Fo a.spv";
    project.hlslc(flags).stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn applying_a_fix_leaves_no_diagnostic() {
    let sources = [
        "float main(float height : H) : SV_Target { return hieght; }",
        "float main(float x : X) : SV_Target { retrun x; }",
        "float main(float x : X) : SV_Target { vec2 v = x; return v.x; }",
        "float main(float2 v : V) : SV_Target { return lenght(v); }",
        "namespace n { float f() { return 1; } } float main() : SV_Target { return f(); }",
        "float main() : SV_Target { vk::BufferPointer<float> p = NULL; return 0; }",
        "struct S { float weight; }; float main(S s : S) : SV_Target { return s.wieght; }",
        "[earlydepthstencl] float main() : SV_Target { return 0; }",
        "float main(float4 p : SV_Postion) : SV_Target { return p.x; }",
        "float main() : SV_Traget { return 0; }",
    ];
    for source in sources {
        let fix = &json_diagnostics(source)[0]["fix"];
        let offset = |key| fix["location"][key].as_u64().expect(source) as usize - 1;
        let mut fixed = source.to_owned();
        fixed.replace_range(
            offset("column")..offset("end_column"),
            fix["replacement"].as_str().unwrap(),
        );
        assert_eq!(json_diagnostics(&fixed), [Value::Null; 0], "{fixed}");
    }
}

#[test]
fn a_guess_and_the_body_of_a_macro_get_no_fix() {
    let sources = [
        "float main(float size1 : A, float size2 : B) : SV_Target { return size3; }",
        "#define GET hieght\nfloat main(float height : H) : SV_Target { return GET; }",
    ];
    for source in sources {
        let diagnostic = &json_diagnostics(source)[0];
        assert!(diagnostic["notes"][0].as_str().unwrap().starts_with("did you mean"));
        assert!(diagnostic["fix"].is_null(), "{source}");
    }
}

#[test]
fn a_batch_names_the_job_of_each_message_and_counts_repeated_warnings() {
    let source = "#include \"cut.hlsli\"\nfloat3 main() : SV_Target { return cut(VALUE); }\n";
    let jobs = "a.hlsl -DVALUE=1 -Fo 1.spv\na.hlsl -DVALUE=2 -Fo 2.spv\na.hlsl -Fo 3.spv\n";
    let header = "float3 cut(float4 v) { return v; }\n";
    let project = Project::new(&[("a.hlsl", source), ("cut.hlsli", header), ("jobs", jobs)]);
    let run = project.hlslc("--batch jobs -T ps_6_0 -Vd --diagnostic-format clang");
    insta::assert_snapshot!(run.fails_with("VALUE").stderr);
}
