//! Paths that were written for Windows, and the escapes of a shell beside them.

use crate::project::{HLSLC, Project, Run};

fn project() -> Project {
    Project::new(&[
        ("src/a.hlsl", "#include <h.hlsli>\nX"),
        ("my src/a b.hlsl", "#include <h.hlsli>\nX"),
        ("Shaders/common/h.hlsli", "header"),
        ("out/keep", ""),
    ])
}

#[test]
fn backslashes_separate_folders_in_lists_and_response_files() {
    let lines = [
        r"-I .\Shaders\common src\a.hlsl -Fi out\a.i",
        r"-I.\Shaders\common .\src\a.hlsl -Fiout\..\out\a.i",
        r#"/I "Shaders\common" "my src\a b.hlsl" /Fi "out\a.i""#,
        r"-I Shaders\\common src\\a.hlsl -Fi out\\a.i",
        r"-I src\ -I Shaders\common\ src\a.hlsl -Fi out\a.i",
        r"src\a.hlsl -Fi out\a.i -I Shaders\common\",
        r"-I Shaders\common -Fi out\a.i -- my\ src\a\ b.hlsl",
        r"@src\flags.rsp",
    ];
    for (line, reader) in lines.iter().flat_map(|it| [(it, "--batch list"), (it, "@list")]) {
        let project = project();
        project.write("src/flags.rsp", "-I Shaders\\common\\\r\nsrc\\a.hlsl\r\n-Fi out\\a.i");
        project.write("list", format!("-P {line}\r\n"));
        assert_eq!(project.hlslc(reader).succeeds().stderr, "", "{line}");
        assert!(project.text("out/a.i").contains("header"), "{line}");
        assert_eq!(project.names(), ["Shaders", "list", "my src", "out", "src"], "{line}");
    }
}

#[test]
fn backslashes_separate_folders_on_the_command_line() {
    let project = project();
    let args = [r"-I", r".\Shaders\common\", r"src\a.hlsl", "-Fi", r"out\a.i", r"-MFout\a.d"];
    Run::of(project.command(HLSLC, "-P").args(args)).succeeds();
    assert_eq!(project.text("out/a.d"), "out/a.i: src/a.hlsl \\\n  ./Shaders/common/h.hlsli\n");
}

#[test]
fn the_escapes_of_a_shell_keep_their_meaning() {
    let cases = [
        (r#"my\ src/a\ b.hlsl -DX=\"y\" -Fi a\ b.i"#, "a b.i", "\"y\""),
        (r"src/a.hlsl -DX=a\b\ c -Fi out\(1\).i", "out(1).i", "ab c"),
        (r#"src\/a\.hlsl '-DX="a\nb"' -Fi out\.i"#, "out.i", r#""a\nb""#),
        (r"src/\a.hlsl -D X=\1 -Fi \é.i", "é.i", "1"),
        (r"'odd\name.hlsl' -Fi odd.i", "odd.i", "literal"),
    ];
    for (line, output, expected) in cases {
        let project = project();
        project.write(r"odd\name.hlsl", "literal");
        project.write("odd/name.hlsl", "wrong");
        project.write("list", line);
        project.hlslc("-P -I Shaders/common --batch list").succeeds();
        assert_eq!(project.text(output).lines().last(), Some(expected), "{line}");
    }
}

#[test]
fn an_output_in_a_missing_folder_is_not_written_elsewhere_in_silence() {
    let project = Project::new(&[("a.hlsl", ""), ("list", r"-P a.hlsl -Fi out\a.i")]);
    project.hlslc("--batch list").fails_with("cannot write `out/a.i`");
    assert_eq!(project.names(), ["a.hlsl", "list"]);
    let run = project.hlslc(r"-P a.hlsl -Fi 'out\a.i'").succeeds();
    insta::assert_snapshot!(run.stderr);
    assert!(project.path(r"out\a.i").exists());
}
