//! `--incremental` skips a job exactly when running it would change nothing.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use crate::project::{HLSLC, Project, modified};

const BATCH: &str = "--batch jobs -T ps_6_0 -I first -I second --incremental cache";

fn project() -> Project {
    let shader =
        |header| format!("#include <{header}>\nfloat4 main() : SV_Target {{ return VALUE; }}");
    Project::new(&[
        ("jobs", "a.hlsl -Fo a.spv --reflect a.json\nb.hlsl -Fo b.spv -Fe b.log"),
        ("a.hlsl", &shader("a.hlsli")),
        ("b.hlsl", &shader("b.hlsli")),
        ("first/unused.hlsli", ""),
        (
            "second/a.hlsli",
            "#if __has_include(<extra.hlsli>)\n#define VALUE 7\n#else\n#define VALUE 1\n#endif",
        ),
        ("second/b.hlsli", "#define VALUE 2"),
    ])
}

/// Runs the batch, checks its modules against those of a full one, and returns which it has written.
#[track_caller]
fn rewritten(project: &Project, flags: &str) -> Vec<&'static str> {
    const MODULES: [&str; 2] = ["a.spv", "b.spv"];
    for module in
        MODULES.iter().filter_map(|it| File::options().write(true).open(project.path(it)).ok())
    {
        module.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    project.hlslc(&format!("{BATCH} {flags}")).succeeds();
    for name in MODULES {
        let source = name.replace("spv", "hlsl");
        project
            .hlslc(&format!("-T ps_6_0 -I first -I second {flags} {source} -Fo single"))
            .succeeds();
        assert_eq!(project.bytes(name), project.bytes("single"), "{name} is stale");
    }
    MODULES.into_iter().filter(|it| modified(&project.path(it)) != SystemTime::UNIX_EPOCH).collect()
}

#[test]
fn every_kind_of_change_is_seen() {
    let project = project();
    assert_eq!(rewritten(&project, ""), ["a.spv", "b.spv"]);
    for (file, text, expected) in [
        ("first/unused.hlsli", "#error", &[][..]),
        ("second/b.hlsli", "#define VALUE 3", &["b.spv"]),
        ("second/b.hlsli", "#define VALUE 3 // The same module.", &[]),
        ("first/b.hlsli", "#define VALUE 4", &["b.spv"]),
        ("second/extra.hlsli", "", &["a.spv"]),
        ("a.hlsl", "float4 main() : SV_Target { return 5; }", &["a.spv"]),
        ("a.spv", "damaged", &["a.spv"]),
    ] {
        // Neither its length nor its time may give a file away.
        let time = fs::metadata(project.path(file)).and_then(|it| it.modified());
        project.write(file, text);
        if let Ok(time) = time {
            File::options()
                .write(true)
                .open(project.path(file))
                .unwrap()
                .set_modified(time)
                .unwrap();
        }
        assert_eq!(rewritten(&project, ""), expected, "{file}");
    }
    fs::remove_file(project.path("first/b.hlsli")).unwrap();
    assert_eq!(rewritten(&project, ""), ["b.spv"]);
    for output in ["a.json", "b.log"] {
        fs::remove_file(project.path(output)).unwrap();
        assert_eq!(rewritten(&project, ""), [""; 0]);
        assert!(project.path(output).exists());
    }
    assert_eq!(rewritten(&project, "-fspv-target-env=vulkan1.2"), ["a.spv", "b.spv"]);
}

#[test]
fn only_the_jobs_that_have_changed_are_compiled() {
    let project = project();
    let compiled = |program: &Path| {
        let report = project.run(program, &format!("{BATCH} -ftime-report")).succeeds().stderr;
        Vec::from_iter(["a.hlsl", "b.hlsl"].into_iter().filter(|it| report.contains(it)))
    };
    assert_eq!(compiled(HLSLC.as_ref()), ["a.hlsl", "b.hlsl"]);
    assert_eq!(compiled(HLSLC.as_ref()), [""; 0]);
    project.write("second/b.hlsli", "#define VALUE 3");
    assert_eq!(compiled(HLSLC.as_ref()), ["b.hlsl"]);

    // `cp` writes it, since a file that a thread of ours has open for writing cannot be run.
    #[cfg(target_os = "linux")]
    {
        project.run("sh", &format!("-c 'cp \"$0\" other && echo >> other' '{HLSLC}'")).succeeds();
        assert_eq!(compiled(&project.path("other")), ["a.hlsl", "b.hlsl"]);
    }
}

#[test]
fn a_damaged_foreign_or_outdated_cache_costs_only_time() {
    let project = project();
    rewritten(&project, "");
    let old = project.text("cache");
    let damages = [
        old.clone(),
        old[..old.len() / 2].to_owned(),
        old.replace('1', "2"),
        "\0".into(),
        String::new(),
    ];
    for (value, cache) in damages.iter().enumerate() {
        project.write("second/b.hlsli", format!("#define VALUE 1{value}"));
        project.write("cache", cache);
        assert_eq!(rewritten(&project, ""), ["b.spv"]);
    }
    // The inputs are those of the old cache again, but the module is another run's.
    project.write("second/b.hlsli", "#define VALUE 2");
    project.write("cache", old);
    assert_eq!(rewritten(&project, ""), ["b.spv"]);
}

#[test]
fn two_runs_may_share_the_cache_at_once() {
    let project = project();
    project.write("others", "a.hlsl -Fo c.spv\n");
    for _ in 0..4 {
        let mut other = project.command(HLSLC, &BATCH.replace("jobs", "others")).spawn().unwrap();
        rewritten(&project, "");
        assert!(other.wait().unwrap().success());
        assert_eq!(project.bytes("c.spv"), project.bytes("a.spv"));
    }
}

#[test]
fn warnings_are_shown_again() {
    let source = "#include \"cut.hlsli\"\nfloat4 main() : SV_Target { return cut(N).x; }";
    let header = "#define CUT(v) v\nfloat2 cut(float4 v) { return CUT(v); }";
    for flags in
        ["", "-fcolor-diagnostics", "--diagnostic-format clang", "--diagnostic-format json"]
    {
        let jobs = "a.hlsl --permute N=1,2 -Fo {N}.spv\na.hlsl -DN=3 -Fo 3.spv";
        let project = Project::new(&[("a.hlsl", source), ("cut.hlsli", header), ("jobs", jobs)]);
        let run = |more| {
            project.hlslc(&format!("--batch jobs -T ps_6_0 {flags} {more}")).succeeds().stderr
        };
        let full = run("");
        assert!(full.contains("3 jobs give this warning"), "{full}");
        assert_eq!([run("--incremental cache"), run("--incremental cache")], [&*full, &full]);
        project.write("jobs", format!("# The lines have moved.\n{jobs}"));
        assert_eq!(run("--incremental cache"), run(""));
        // The job whose text was kept is gone.
        project.write("jobs", jobs.replace("N=1,2", "N=2"));
        assert_eq!(run("--incremental cache"), run(""));
    }
}

#[test]
fn a_job_that_fails_or_prints_always_runs() {
    let project = project();
    project.write("jobs", "a.hlsl -M\nb.hlsl -E absent -Fo b.spv");
    let run = || project.hlslc(BATCH).fails_with("`absent`");
    let (first, second) = (run(), run());
    assert!(first.stdout.contains("a.hlsli"));
    assert_eq!((first.stdout, first.stderr), (second.stdout, second.stderr));
}

#[test]
fn the_outputs_of_the_whole_batch_stay_complete() {
    let project = project();
    project.write("second/b.hlsli", "#define VALUE 2\nstruct B { float b; };");
    let flags = format!("{BATCH} --host-types types.h --manifest all.json");
    let outputs = || ["types.h", "all.json"].map(|it| project.text(it));
    project.hlslc(&flags).succeeds();
    let first = outputs();
    for lost in ["types.h", "all.json", "a.spv"] {
        fs::remove_file(project.path(lost)).unwrap();
        project.hlslc(&flags).succeeds();
        assert_eq!(outputs(), first);
    }
    project.write("second/a.hlsli", "#define VALUE 1\nstruct A { float a; };");
    project.hlslc(&flags).succeeds();
    assert!(["struct A", "struct B"].iter().all(|it| project.text("types.h").contains(it)));
}

#[test]
fn a_job_that_a_manifest_kept_silent_prints_without_it() {
    let project = project();
    project.write("plain.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    let flags = "-T cs_6_0 plain.hlsl --incremental cache";
    project.hlslc(&format!("{flags} --manifest all.json")).succeeds();
    assert!(project.hlslc(flags).succeeds().stdout.contains("OpEntryPoint"));
}

#[test]
fn the_cache_replaces_no_source() {
    let project = project();
    for source in ["jobs", "a.hlsl", "second/b.hlsli"] {
        let text = project.text(source);
        project.hlslc(&BATCH.replace("cache", source)).fails_with("it is a source");
        assert_eq!(project.text(source), text);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_becomes_a_copy_is_a_change() {
    let project = project();
    project.write("second/once.hlsli", "#pragma once\n+ 1");
    let body = "1\n#include <once.hlsli>\n#include <twin.hlsli>\n";
    project.write("a.hlsl", format!("float4 main() : SV_Target {{ return {body}; }}"));
    std::os::unix::fs::symlink("once.hlsli", project.path("second/twin.hlsli")).unwrap();
    rewritten(&project, "");
    fs::remove_file(project.path("second/twin.hlsli")).unwrap();
    project.write("second/twin.hlsli", "#pragma once\n+ 1");
    assert_eq!(rewritten(&project, ""), ["a.spv"]);
}
