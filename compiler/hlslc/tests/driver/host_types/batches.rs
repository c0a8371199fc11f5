//! One file for all the jobs of a batch.

use crate::project::{Project, SHADER};

const COMMON: &str = "#ifndef ID\n#define ID uint\n#endif\nstruct Shared { ID id; };\n";

fn project(jobs: &str) -> Project {
    let shader = |own: &str| format!("#include \"common.hlsli\"\n{own}\n{SHADER}");
    Project::new(&[
        ("common.hlsli", COMMON),
        ("a.hlsl", &shader("struct Params { float scale; }; [[vk::push_constant]] Shared pushed;")),
        ("b.hlsl", &shader("struct Other { Shared shared_part; };")),
        ("c.hlsl", &shader("struct Params { int scale; };")),
        ("jobs", jobs),
    ])
}

#[test]
fn the_file_has_each_type_once_whatever_the_order_of_the_jobs() {
    let jobs = ["-T ps_6_0 a.hlsl -Fo a.spv\n", "b.hlsl --host-types own.h\n", "common.hlsli\n"];
    let [forwards, backwards] = [[0, 1, 2], [2, 1, 0]].map(|order| {
        let project = project(&order.map(|index| jobs[index]).concat());
        let run = project.hlslc("--batch jobs --host-types all.hpp --host-types all.rs -MF all.d");
        assert_eq!(run.succeeds().stdout, "");
        assert!(project.path("a.spv").exists() && project.text("all.rs").contains("Other"));
        assert!(!project.text("own.h").contains("Params"));
        let rule = project.text("all.d");
        let is_listed = |name| rule.contains(name);
        assert!(
            rule.starts_with("all.hpp:")
                && ["jobs", "a.hlsl", "common.hlsli"].into_iter().all(is_listed)
        );
        project.text("all.hpp")
    });
    assert_eq!(forwards, backwards);
    for once in ["struct Shared {", "struct Params {", "struct Other {", "PUSH_SIZE = 4"] {
        assert_eq!(forwards.matches(once).count(), 1, "{once}");
    }
}

#[test]
fn two_definitions_of_one_name_are_both_shown() {
    let project = project("a.hlsl\nb.hlsl\nc.hlsl\nc.hlsl -D ID=float\n");
    let run = project.hlslc("--batch jobs --host-types all.h").fails_with("E0017");
    insta::assert_snapshot!(run.stderr);
    assert!(!project.path("all.h").exists());
}

#[test]
fn the_file_is_not_written_if_a_job_fails_or_has_its_name() {
    let failing = project("a.hlsl\nmissing.hlsl\n");
    failing.hlslc("--batch jobs --host-types all.h").fails_with("missing.hlsl");
    assert!(!failing.path("all.h").exists());
    let colliding = project("-T ps_6_0 a.hlsl -Fh all.h\n");
    colliding.hlslc("--batch jobs --host-types all.h").fails_with("the whole batch");
    let reading = project("d.hlsl\n");
    reading.write("d.hlsl", "#include \"d.h\"");
    reading.write("d.h", COMMON);
    reading.hlslc("--batch jobs --host-types d.h").fails_with("a source");
    assert_eq!(reading.text("d.h"), COMMON);
}
