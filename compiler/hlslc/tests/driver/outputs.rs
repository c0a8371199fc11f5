//! What the program writes, and what it leaves alone.

use crate::project::{Project, SHADER, installed};

#[test]
fn without_a_named_output_the_disassembly_is_printed() {
    let project = Project::with_shader();
    let printed = project.hlslc("-spirv -T ps_6_0 a.hlsl").succeeds().stdout;
    assert!(printed.contains("OpEntryPoint Fragment"), "{printed}");
    assert_eq!(project.hlslc("-T ps_6_0 a.hlsl -Fo a.spv -Fc a.txt").succeeds().stdout, "");
    assert_eq!(project.text("a.txt"), printed);
    assert_eq!(project.bytes("a.spv")[..4], [0x03, 0x02, 0x23, 0x07]);
}

#[test]
fn each_kind_of_failure_gives_one_message_and_keeps_the_old_output() {
    let project = Project::new(&[
        ("out.spv", "old"),
        ("syntax.hlsl", "float4 main() : SV_Target { return 1 }"),
        ("type.hlsl", "struct S {}; float4 main() : SV_Target { S s; return s; }"),
        ("include.hlsl", "#include \"absent.hlsli\""),
    ]);
    let before = project.names();
    for args in ["syntax.hlsl", "type.hlsl", "include.hlsl", "absent.hlsl", "type.hlsl -bogus"] {
        let run = project.hlslc(&format!("-T ps_6_0 -Fo out.spv -MD {args}")).fails_with("error[");
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
        assert_eq!((project.text("out.spv"), project.names()), ("old".into(), before.clone()));
    }
}

#[test]
fn one_unwritable_output_holds_back_the_others() {
    let project = Project::new(&[("a.hlsl", SHADER), ("a.txt", "old")]);
    let run = project.hlslc("-T ps_6_0 a.hlsl -Fc a.txt -Fo absent/a.spv");
    run.fails_with("cannot write `absent/a.spv`");
    assert_eq!(project.text("a.txt"), "old");
    assert_eq!(project.names(), ["a.hlsl", "a.txt"]);
}

#[test]
fn an_output_replaces_neither_a_source_nor_another_output() {
    let source = format!("#include \"shared.h\"\n{SHADER}");
    let project = Project::new(&[("a.hlsl", &source), ("shared.h", "// by hand")]);
    for flags in ["-Fo ./a.hlsl", "-P -Fi a.hlsl", "--host-structs shared.h", "-Enone -Fe shared.h"]
    {
        project.hlslc(&format!("-T ps_6_0 a.hlsl {flags}")).fails_with("it is a source");
    }
    project.hlslc("-T ps_6_0 a.hlsl -Fh a.h --host-structs a.h").fails_with("two outputs");
    assert_eq!([project.text("a.hlsl"), project.text("shared.h")], [&source, "// by hand"]);
    assert_eq!(project.names(), ["a.hlsl", "shared.h"]);
    project.write("built/shared.h", "");
    project.hlslc("-T ps_6_0 a.hlsl --host-structs built/shared.h").succeeds();
}

#[test]
fn included_files_are_shown_after_an_error_too() {
    let project = Project::new(&[("a.hlsl", "#include \"b.h\""), ("b.h", "not HLSL")]);
    project.hlslc("-T ps_6_0 -H a.hlsl").fails_with("Note: including file: b.h");
}

#[test]
fn outputs_do_not_depend_on_where_the_source_is() {
    let outputs = |project: Project| {
        let source = project.path("a.hlsl");
        let flags = "-T ps_6_0 -Fo a.spv -Fh a.h --reflect a.json --host-structs a.rs";
        project.hlslc(&format!("{flags} '{}'", source.display())).succeeds();
        ["a.spv", "a.h", "a.json", "a.rs"].map(|name| project.bytes(name))
    };
    assert_eq!(outputs(Project::with_shader()), outputs(Project::with_shader()));
}

#[test]
fn the_header_holds_the_module() {
    if !installed(&["cc"]) {
        return;
    }
    let project = Project::with_shader();
    let program = "#include <stdio.h>\n#include \"a.h\"\n\
        int main(void) { fwrite(code, sizeof code, 1, fopen(\"copy.spv\", \"wb\")); }\n";
    project.write("main.c", program);
    project.hlslc("-T ps_6_0 a.hlsl -Fo a.spv -Fh a.h -Vn code").succeeds();
    project.run("cc", "-std=c11 -Wall -Werror main.c -o copy").succeeds();
    project.run(project.path("copy"), "").succeeds();
    assert_eq!(project.bytes("copy.spv"), project.bytes("a.spv"));
    assert!(project.hlslc("-T ps_6_0 a.hlsl -Fh -").stdout.contains("unsigned char g_main[]"));
}

#[test]
fn dependencies_can_be_listed_without_compiling() {
    let project = Project::new(&[("a.hlsl", "#include <b.h>\nnot HLSL"), ("my dir/b.h", "")]);
    let run = project.hlslc("-M -MP -I 'my dir' a.hlsl -Fo a.spv").succeeds();
    assert_eq!(run.stdout, "a.spv: a.hlsl \\\n  my\\ dir/b.h\nmy\\ dir/b.h:\n");
    assert_eq!(project.names(), ["a.hlsl", "my dir"]);
}

#[test]
fn the_time_report_names_the_stages() {
    let report =
        Project::with_shader().hlslc("-T ps_6_0 a.hlsl -Fo a.spv -ftime-report").succeeds().stderr;
    for stage in ["preprocess", "parse", "check", "lower", "optimize", "emit", "validate", "total"]
    {
        assert!(report.contains(stage), "{report}");
    }
}

#[test]
fn the_ir_is_printed_after_the_pass_that_is_named() {
    let project = Project::with_shader();
    let run = |flag: &str| project.hlslc(&format!("-T ps_6_0 a.hlsl -Fo a.spv {flag}"));
    let (first, last) = (run("-fprint-ir=lower").succeeds(), run("-fprint-ir").succeeds());
    assert!(first.stderr.contains("Call main"), "{}", first.stderr);
    assert!(last.stderr.contains("function void main") && !last.stderr.contains("Call"));
    assert_eq!(last.stdout, "");
    run("-fprint-ir=nothing")
        .fails_with("error[E0003]: `-fprint-ir` takes one of lower, force-inline");
}
