//! Outputs that would replace an input or each other, under any name.

use std::fs;
use std::os::unix::fs::symlink;

use crate::project::{HLSLC, Project, Run, SHADER};

const SOURCES: [(&str, &str); 4] = [
    ("a.hlsl", SHADER),
    ("b.hlsl", "#include \"shared.h\"\nfloat4 main() : SV_Target { return 2; }"),
    ("shared.h", "// by hand"),
    ("flags", "-T ps_6_0"),
];

/// Has `soft-NAME` and `hard-NAME` for each source, `here` for itself, and `dangling` for `new`.
fn linked_project() -> Project {
    let project = Project::new(&SOURCES);
    for (name, _) in SOURCES {
        symlink(name, project.path(format!("soft-{name}"))).unwrap();
        fs::hard_link(project.path(name), project.path(format!("hard-{name}"))).unwrap();
    }
    symlink(".", project.path("here")).unwrap();
    symlink("here/new", project.path("dangling")).unwrap();
    project.write("jobs", "");
    project
}

#[track_caller]
fn check_refusal(project: &Project, args: &str, message: &str) {
    let names = project.names();
    let run = project.hlslc(args).fails_with(message);
    assert_eq!(run.stderr.matches("E0011").count(), 1, "{args}: {}", run.stderr);
    assert_eq!(project.names(), names, "{args}");
    SOURCES.iter().for_each(|(name, text)| assert_eq!(project.text(name), *text, "{args}"));
}

#[test]
fn no_output_replaces_an_input_through_a_link() {
    let project = linked_project();
    for input in ["b.hlsl", "shared.h", "flags"] {
        for way in ["", "soft-", "hard-", "here/"] {
            for flags in ["-Fo", "-Fo new -Fe", "-M -MF"] {
                let args = format!("@flags b.hlsl {flags} {way}{input}");
                check_refusal(&project, &args, "it is a source");
            }
        }
    }
    check_refusal(&project, "@flags soft-a.hlsl -Fo a.hlsl", "it is a source");
    let source = fs::File::open(project.path("a.hlsl")).unwrap();
    Run::of(project.command(HLSLC, "@flags - -Fo a.hlsl").stdin(source)).fails_with("is a source");
}

#[test]
fn diagnostics_replace_no_other_output() {
    let project = linked_project();
    for flags in ["-Fo new -Fe new", "-Fo dangling -Fe ./new -E absent", "-MD -Fe a.d"] {
        check_refusal(&project, &format!("@flags a.hlsl {flags}"), "two outputs");
    }
}

#[test]
fn a_batch_whose_jobs_collide_runs_none() {
    let cases = [
        ("a.hlsl -Fo new", "b.hlsl -Fo ./new", "an output of the job at line 2"),
        ("a.hlsl -Fh dangling", "b.hlsl --reflect here/new", "an output of the job at line 2"),
        ("a.hlsl -Fo 1 -Fe new", "b.hlsl -Fo 2 -Fe new", "an output of the job at line 2"),
        ("a.hlsl -Fo 1 -MD", "a.hlsl -Fo 2 -MD", "with `-MF`"),
        ("a.hlsl -P", "a.hlsl -P -DX", "an output of the job at line 2"),
        ("a.hlsl -P -Fi dangling", "new -Fo 2", "a source of the job at line 3"),
        ("a.hlsl -Fo 1", "b.hlsl -Fo hard-a.hlsl", "a source of the job at line 2"),
        ("a.hlsl --host-structs soft-shared.h", "b.hlsl -Fo 2", "a source of the job at line 3"),
        ("a.hlsl -Fo 1", "b.hlsl -Fo 2 -Fe shared.h", "a source of the job at line 3"),
        ("a.hlsl -Fo flags", "b.hlsl @flags -Fo 2", "a source of the job at line 3"),
        ("a.hlsl -Fo 1", "b.hlsl -Fo jobs", "a file that the command line reads"),
    ];
    let project = linked_project();
    for (first, second, message) in cases {
        project.write("jobs", format!("-P - -Fi harmless\n{first}\n{second}"));
        check_refusal(&project, "-T ps_6_0 --batch jobs", message);
    }
    project.write("jobs", "a.hlsl -Fo soft-flags");
    check_refusal(&project, "@flags --batch jobs", "a file that the command line reads");
}

#[test]
fn no_job_includes_what_another_writes() {
    let jobs = "-P a.hlsl -Fi made.h\n-P b.hlsl";
    let project =
        Project::new(&[("a.hlsl", ""), ("b.hlsl", "#include \"made.h\""), ("jobs", jobs)]);
    project.hlslc("--batch jobs -j 1").fails_with("the job at line 1 writes it");
}

#[test]
fn jobs_may_share_what_they_do_not_replace() {
    let project = linked_project();
    let jobs =
        "a.hlsl -Fo /dev/null -Fc -\na.hlsl -Fo /dev/null -Fc /dev/stdout\na.hlsl -M -Fo new\n";
    project.write("jobs", jobs.repeat(2) + "b.hlsl -Fo new");
    project.hlslc("@flags --batch jobs").succeeds();

    fs::hard_link(project.path("new"), project.path("twin")).unwrap();
    project.write("jobs", "a.hlsl -Fo new\nb.hlsl -Fo twin\nb.hlsl -Fo 1 -Fe 1");
    project.hlslc("@flags --batch jobs").fails_with("1 of 3 jobs failed");
    assert_ne!(project.bytes("new"), project.bytes("twin"));
}
