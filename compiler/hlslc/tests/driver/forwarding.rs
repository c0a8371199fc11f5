//! Command lines that ask for DXIL, where `HLSLC_DXC_PROGRAM` names another program.

use crate::project::{HLSLC, Project, Run};

fn run(project: &Project, dxc: &str, args: &str) -> Run {
    Run::of(project.command(HLSLC, args).env("HLSLC_DXC_PROGRAM", dxc))
}

#[test]
fn dxc_gets_the_arguments_as_they_are_and_decides_the_status() {
    let project = Project::with_shader();
    project.write("flags", "-T ps_6_0 -Fd a.pdb");
    // `sh` takes the first argument for its script.
    project.write("a.hlsl", "printf '%s|' \"$@\"; exit 5");
    let forwarded = run(&project, "sh", "a.hlsl @flags -D -spirv 'two words'");
    assert_eq!((forwarded.status, &*forwarded.stdout), (Some(5), "@flags|-D|-spirv|two words|"));
}

#[test]
fn other_command_lines_stay_with_hlslc() {
    let project = Project::with_shader();
    project.write("flags", "-spirv");
    project.write("jobs", "-T ps_6_0 a.hlsl -Fo b.spv");
    for args in [
        "-T ps_6_0 a.hlsl @flags",
        "--batch jobs",
        "--version",
        "--help",
        "a.hlsl --host-types a.h",
        "a.hlsl --explain-layout int",
    ] {
        run(&project, "false", args).succeeds();
    }
    assert!(run(&project, "", "-T ps_6_0 a.hlsl").succeeds().stdout.contains("OpEntryPoint"));
}

#[test]
fn a_variable_that_names_no_dxc_is_an_error() {
    let project = Project::with_shader();
    let gone = run(&project, "./gone", "-T ps_6_0 a.hlsl -Fo a.bin").fails_with("cannot use");
    let reason = std::fs::read(project.path("gone")).unwrap_err().to_string();
    insta::assert_snapshot!(gone.stderr.replace(&reason, "[the system's reason]"));
    run(&project, HLSLC, "-T ps_6_0 a.hlsl -Fo a.bin").fails_with("it is hlslc itself");
    assert_eq!(project.names(), ["a.hlsl"]);
}
