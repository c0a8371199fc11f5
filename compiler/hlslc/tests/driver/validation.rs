//! What becomes of a module that a validator rejects, or that none can judge.

use crate::project::{HLSLC, Project, Run};

const HEAP_SHADER: &str = "[numthreads(1, 1, 1)] void main() {
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
    bytes.Store(0, 1);
}";
const HEAP_FLAGS: &str = "-T cs_6_6 -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap";

#[cfg(not(feature = "installed-validator"))]
#[test]
fn a_module_that_no_validator_knows_is_written_with_a_warning() {
    let project = Project::new(&[("a.hlsl", HEAP_SHADER)]);
    let mut command = project.command(HLSLC, &format!("{HEAP_FLAGS} -WX a.hlsl -Fo a.spv -Fc -"));
    let run = Run::of(command.env("PATH", project.path("empty"))).succeeds();
    insta::assert_snapshot!(run.stderr);
    assert!(run.stdout.contains("OpCapability DescriptorHeapEXT"), "{}", run.stdout);
    assert!(run.stdout.trim_end().ends_with("OpFunctionEnd"), "{}", run.stdout);
    assert!(project.path("a.spv").exists());
    Run::of(command.arg("-Werror=not-validated")).fails_with("error[W0001]");
}

#[cfg(all(unix, not(feature = "installed-validator")))]
#[test]
fn a_module_that_the_validator_rejects_is_an_internal_error() {
    // Inline SPIR-V that does not reach the module takes no blame.
    let unused = "[[vk::ext_instruction(/* OpIAdd */ 128)]] float add(float a, float b);";
    let project = Project::new(&[("a.hlsl", &format!("{unused}\n{HEAP_SHADER}"))]);
    // Another process makes the mock, since a file that this process has had open may be too busy to run.
    project.write("mock", "#!/bin/sh\necho 'error: line 3: planted' >&2\nexit 1\n");
    project.run("install", "-m 755 mock spirv-val").succeeds();
    let run = |flags: &str| {
        let mut command = project.command(HLSLC, &format!("{HEAP_FLAGS} a.hlsl -Fo a.spv {flags}"));
        Run::of(command.env("PATH", project.path("")))
    };
    let rejected = run("");
    assert_eq!(rejected.status, Some(70), "{}", rejected.stderr);
    insta::assert_snapshot!(rejected.stderr.replace(hlslc::VERSION, "[version]"));
    assert!(!project.path("a.spv").exists());
    run("-Vd").succeeds();
}

#[cfg(feature = "installed-validator")]
#[test]
fn an_installed_library_judges_and_lists_native_heaps_without_any_program() {
    let invalid = format!(
        "[[vk::ext_instruction(/* OpIAdd */ 128)]] float add(float a, float b);\n{}",
        HEAP_SHADER.replace("(0, 1)", "(0, add(1, 2))")
    );
    let project = Project::new(&[("a.hlsl", HEAP_SHADER), ("invalid.hlsl", &invalid)]);
    let run = |file: &str| {
        let mut command = project.command(HLSLC, &format!("{HEAP_FLAGS} {file} -Fc -"));
        Run::of(command.env("PATH", project.path("empty")))
    };
    let valid = run("a.hlsl").succeeds();
    assert_eq!(valid.stderr, "");
    assert!(valid.stdout.contains("OpCapability DescriptorHeapEXT"), "{}", valid.stdout);
    assert!(valid.stdout.contains("%uint = OpTypeInt 32 0"), "{}", valid.stdout);
    run("invalid.hlsl").fails_with("OpIAdd %float");
}

#[cfg(spirv_tools)]
#[test]
fn invalid_inline_spirv_is_not_an_internal_error() {
    let source = "[[vk::ext_instruction(/* OpIAdd */ 128)]] float add(float a, float b);
        float4 main(float x : X) : SV_Target { return add(x, x); }";
    let run = Project::new(&[("a.hlsl", source)]).hlslc("-T ps_6_0 a.hlsl").fails_with("E0014");
    insta::assert_snapshot!(run.stderr);
}

#[cfg(all(unix, not(feature = "installed-validator")))]
#[test]
fn an_incremental_batch_validates_again_once_there_is_a_validator() {
    let job = format!("{HEAP_FLAGS} a.hlsl -Fo a.spv");
    let project = Project::new(&[("a.hlsl", HEAP_SHADER), ("jobs", &job), ("mock", "#!/bin/sh\n")]);
    let warnings = || {
        let mut command = project.command(HLSLC, "--batch jobs --incremental cache");
        Run::of(command.env("PATH", project.path(""))).succeeds().stderr
    };
    assert!(warnings().contains("W0001"));
    project.run("install", "-m 755 mock spirv-val").succeeds();
    assert_eq!(warnings(), "");
}

#[test]
fn the_listing_goes_on_after_an_instruction_that_is_too_new() {
    let source = "[shader(\"raygeneration\")] void main() {
        RayQuery<0> query;
        dx::MaybeReorderThread(dx::HitObject::FromRayQuery(query));
    }";
    let project = Project::new(&[("a.hlsl", source)]);
    let run = project.hlslc("-T lib_6_9 -fspv-target-env=vulkan1.2 -Vd a.hlsl").succeeds();
    assert!(run.stdout.contains("OpReorderThreadWithHitObjectEXT"), "{}", run.stdout);
    assert!(run.stdout.trim_end().ends_with("OpFunctionEnd"), "{}", run.stdout);
}
