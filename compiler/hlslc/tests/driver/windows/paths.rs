//! The many ways in which Windows spells a path.

use crate::project::{HLSLC, Project, Run, SHADER};

fn run(project: &Project, args: &[&str]) -> Run {
    Run::of(project.command(HLSLC, "").args(args))
}

/// The project's folder, as in `C:\Temp\x`, without a last backslash.
fn root(project: &Project) -> String {
    project.path("").to_str().unwrap().trim_end_matches('\\').to_owned()
}

#[test]
fn an_include_folder_may_have_any_spelling() {
    let project = Project::new(&[
        ("a.hlsl", r"#include <Sub\First.h>"),
        ("My Lib/sub/first.h", r#"#include "../second.h""#),
        ("My Lib/second.h", "found"),
    ]);
    let root = root(&project);
    let folders = [
        r".\My Lib\".to_owned(),
        "my lib".to_owned(),
        format!(r"{root}\MY LIB"),
        format!("{}/My Lib/", root.replace('\\', "/")),
        format!(r"{}\My Lib", &root[2..]),
        format!(r"{}My Lib", &root[..2]),
        format!(r"\\?\{root}\My Lib"),
        format!(r"\\.\{root}\My Lib"),
    ];
    for folder in folders {
        let run = run(&project, &["/P", "/Fi", "-", "/I", &folder, "a.hlsl"]);
        assert!(run.succeeds().stdout.contains("\nfound"), "{folder}");
    }
}

#[test]
fn a_header_is_found_beside_a_source_of_any_spelling() {
    let project = Project::new(&[("src/a.hlsl", r#"#include "../lib/b.h""#), ("lib/b.h", "found")]);
    let root = root(&project);
    for source in
        [r"SRC\A.HLSL", &format!(r"{root}\src\a.hlsl"), &format!(r"\\?\{root}\src\a.hlsl")]
    {
        assert!(run(&project, &["-P", "-Fi", "-", source]).succeeds().stdout.contains("\nfound"));
    }
}

#[test]
fn the_search_goes_on_past_what_can_be_no_file() {
    let project =
        Project::new(&[("a.hlsl", "#include <b>"), ("first/b/keep", ""), ("last/b", "found")]);
    let run = project.hlslc("-P -Fi - -I first -I 'no<such>' -I 'Q:/absent' -I last a.hlsl");
    assert!(run.succeeds().stdout.contains("\nfound"));
}

#[test]
fn pragma_once_sees_through_every_spelling() {
    let project = Project::new(&[("lib/\u{e9}cran.h", "#pragma once\nmarker")]);
    let root = root(&project);
    let names = [
        "lib/\u{e9}cran.h".to_owned(),
        "LIB\\\u{c9}CRAN.H".to_owned(),
        ".\\lib\\..\\Lib\\\u{e9}cran.h".to_owned(),
        format!("{root}\\lib\\\u{e9}cran.h"),
        format!("{}/lib/\u{e9}cran.h", root.to_lowercase()),
    ];
    project.write("a.hlsl", names.map(|name| format!("#include \"{name}\"\n")).concat());
    assert_eq!(project.hlslc("-P -Fi - a.hlsl").succeeds().stdout.matches("marker").count(), 1);
}

#[test]
fn a_depfile_keeps_the_colon_of_a_drive() {
    let project = Project::new(&[("a.hlsl", "#include <b.h>"), ("my lib/b.h", "")]);
    let root = root(&project);
    let [folder, source, output] = ["my lib", "a.hlsl", "a.spv"].map(|it| format!(r"{root}\{it}"));
    let rule = run(&project, &["-M", "-I", &folder, &source, "-Fo", &output]).succeeds().stdout;
    let root = root.replace(' ', r"\ ");
    assert_eq!(rule, format!("{root}\\a.spv: {root}\\a.hlsl \\\n  {root}\\my\\ lib/b.h\n"));
}

#[test]
fn preprocessed_text_with_backslashes_in_its_paths_compiles_again() {
    let project = Project::new(&[("src/new.hlsl", "float4 main() : SV_Target { return absent; }")]);
    run(&project, &["-P", "-Fi", "a.i", r"src\new.hlsl"]).succeeds();
    project.hlslc("-T ps_6_0 a.i").fails_with(r"src\new.hlsl:1:");
}

#[test]
fn paths_may_be_long_and_outside_every_code_page() {
    let folder =
        "\u{7740}\u{8272}\u{5668} \u{448}\u{435}\u{439}\u{434}\u{435}\u{440} \u{1f3ae}/".repeat(30);
    let [source, output] = ["a.hlsl", "a.spv"].map(|name| format!("{folder}{name}"));
    let project = Project::new(&[
        (&source, "#include \"b.h\""),
        (&format!("{folder}b.h"), SHADER),
        ("short.hlsl", SHADER),
    ]);
    project.hlslc("-T ps_6_0 short.hlsl -Fo short.spv").succeeds();
    project.write(&output, "old");
    run(&project, &["-T", "ps_6_0", &source, "-Fo", &output, "-MF", "a.d"]).succeeds();
    assert_eq!(project.bytes(&output), project.bytes("short.spv"));
    assert!(project.text("a.d").contains("\u{1f3ae}/b.h"));
}

#[test]
fn response_files_and_lists_quote_as_windows_does() {
    let project = Project::new(&[("a.hlsl", "#include <b.h>"), ("my/O'Neill/b.h", "X")]);
    let cases = [
        (r"-I my\O'Neill\ -DX=1", "1"),
        (r#"-I "my\O'Neill\\" -DX=\"y\""#, r#""y""#),
        (r#"-I my/O'Neill "-DX=\"a b\n\"""#, r#""a b\n""#),
        (r#"-I "my\O'Neill" '-DX="a\\"'"#, r#""a\\""#),
    ];
    for (line, expected) in cases {
        let text = format!("\u{feff}-P -Fi - a.hlsl {line}\r\n");
        project.write("list", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
        for reader in ["@list", "--batch list"] {
            let text = project.hlslc(reader).succeeds().stdout;
            assert_eq!(text.lines().last(), Some(expected), "{line}");
        }
    }
}
