//! `--batch`.

use std::fs::File;

use crate::project::{HLSLC, Project, Run};

#[test]
fn each_output_is_what_a_single_run_gives() {
    let project = Project::new(&[
        ("a.hlsl", "#include <value.hlsli>\nfloat4 main() : SV_Target { return value(); }"),
        ("lib/value.hlsli", "#pragma once\nfloat value() { return N * 0.5; }"),
    ]);
    let job = |n: u32, kind: &str| format!("-T ps_6_0 -DN={n} a.hlsl -Fo '{kind} {n}.spv'\n");
    project.write("jobs", (0..8).map(|n| job(n, "batch")).collect::<String>());
    project.hlslc("--batch jobs -j 3 -I lib").succeeds();
    for n in 0..8 {
        project.hlslc(&format!("-I lib {}", job(n, "single"))).succeeds();
        let [batch, single] = ["batch", "single"].map(|it| project.bytes(&format!("{it} {n}.spv")));
        assert_eq!(batch, single);
    }
    assert_ne!(project.bytes("batch 0.spv"), project.bytes("batch 1.spv"));
}

#[test]
fn a_failing_job_does_not_stop_the_others() {
    let jobs = "# comment\n\n-P bad.hlsl\n-bogus\n--batch jobs\n'open\n-P good.hlsl\n";
    let project = Project::new(&[("jobs", jobs), ("bad.hlsl", "#error no"), ("good.hlsl", "yes")]);
    let run = project.hlslc("--batch jobs -j2 --diagnostic-format clang").fails_with("4 of 5 jobs");
    insta::assert_snapshot!(run.stderr);
    assert!(project.text("good.i").contains("yes"));
}

#[test]
fn what_jobs_print_is_in_the_order_of_the_list() {
    let jobs: String = (0..40).map(|n| format!("-DN={n} a.hlsl -P -Fi -\n")).collect();
    let project = Project::new(&[("jobs", &jobs), ("a.hlsl", "N\n")]);
    let printed = project.hlslc("--batch jobs -j 4").succeeds().stdout;
    assert!(
        printed.lines().filter_map(|line| line.trim().parse::<u32>().ok()).eq(0..40),
        "{printed}"
    );
}

#[test]
fn a_batch_has_no_input_or_output_of_its_own() {
    let project = Project::new(&[("jobs", "")]);
    project.hlslc("--batch jobs").succeeds();
    project.hlslc("--batch jobs a.hlsl").fails_with("takes its inputs from its list");
    project.hlslc("--batch jobs -Fo a.spv").fails_with("each job names its own outputs");
    project.hlslc("--batch absent").fails_with("cannot read `absent`");
}

#[test]
fn the_list_may_be_standard_input() {
    let project = Project::new(&[("jobs", "-M a.hlsl"), ("a.hlsl", "")]);
    let list = File::open(project.path("jobs")).unwrap();
    let run = Run::of(project.command(HLSLC, "--batch -").stdin(list));
    assert_eq!(run.succeeds().stdout, "a.hlsl: a.hlsl\n");
}

#[test]
fn a_list_may_have_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let list = ["# comment", "-M a.hlsl", "", "@flags", "-bogus"].join(end);
        let flags = ["# comment", "-M", "b.hlsl"].join(end);
        let files = [("jobs", &*list), ("flags", &flags), ("a.hlsl", ""), ("b.hlsl", "")];
        let run = Project::new(&files).hlslc("--batch jobs").fails_with("jobs, line 5 failed");
        assert_eq!(run.stdout, "a.hlsl: a.hlsl\nb.hlsl: b.hlsl\n");
    }
}
