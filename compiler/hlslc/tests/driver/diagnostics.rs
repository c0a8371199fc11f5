//! The formats of diagnostics, and the flags and pragmas that filter them.

use std::collections::HashSet;

use crate::project::Project;

fn faulty_project() -> Project {
    Project::new(&[
        ("a.hlsl", "#define PASTE(a) a ## +\n#include \"b.hlsli\"\n"),
        ("b.hlsli", "#warning \"é\" is\tquoted\n#line 50 \"generated.hlsl\"\nPASTE(x)\n"),
    ])
}

#[test]
fn formats() {
    for format in ["rich", "clang", "json"] {
        let run = faulty_project().hlslc(&format!("-T ps_6_0 a.hlsl --diagnostic-format {format}"));
        insta::assert_snapshot!(format, run.fails_with("PASTE").stderr);
    }
}

#[test]
fn the_format_applies_to_an_error_in_the_flags() {
    let run = Project::new(&[]).hlslc("-bogus --diagnostic-format=json").fails_with("-bogus");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.stderr).unwrap()["code"], "E0001");
}

#[test]
fn faults_of_the_command_line() {
    let project = Project::with_shader();
    let commands = [
        "a.hlsl -T",
        "a.hlsl",
        "a.hlsl -T ps_6_0 -HV 1999",
        "a.hlsl -T ps_6_0 -fvk-use-dx-layout -fvk-use-gl-layout",
        "a.hlsl -T ps_6_0 -dumpbin",
        "absent.hlsl -T ps_6_0",
        "a.hlsl -T ps_6_0 -Vd -Fo absent/a.spv",
        "absent.hlsl a.hlsl -M",
    ];
    let transcript = commands.map(|args| format!("$ hlslc {args}\n{}", project.hlslc(args).stderr));
    let hide_reason = |text: String, name| {
        let reason = std::fs::read(project.path(name)).unwrap_err().to_string();
        text.replace(&reason, "[the system's reason]")
    };
    let text = ["absent.hlsl", "absent/a.spv"].into_iter().fold(transcript.concat(), hide_reason);
    insta::assert_snapshot!(text);
}

#[test]
fn colour_needs_a_terminal_or_a_flag() {
    let is_coloured = |flags| faulty_project().hlslc(flags).stderr.contains('\x1b');
    assert!(!is_coloured("-T ps_6_0 a.hlsl"));
    assert!(is_coloured("-T ps_6_0 a.hlsl -fdiagnostics-color=always"));
}

#[test]
fn diagnostics_can_go_into_a_file() {
    let project = faulty_project();
    let run = project.hlslc("-T ps_6_0 a.hlsl -Fe log.txt").fails_with("");
    assert_eq!(run.stderr, "");
    assert!(project.text("log.txt").contains("generated.hlsl:50"));
}

#[test]
fn flags_and_pragmas_decide_what_a_warning_is() {
    let pragma = |level| format!("#pragma dxc diagnostic {level} \"-W#warnings\"");
    let cases = [
        (String::new(), "", "warning"),
        (String::new(), "-WX", "error"),
        (String::new(), "-Werror=#warnings", "error"),
        (String::new(), "-WX -Wno-error=#warnings", "warning"),
        (String::new(), "-WX -Wno-#warnings", ""),
        (String::new(), "-WX -no-warnings", ""),
        (pragma("ignored"), "-WX", ""),
        (pragma("error"), "", "error"),
        (pragma("warning"), "-Wno-#warnings", "warning"),
    ];
    for (pragma, flags, expected) in cases {
        let project = Project::new(&[("a.hlsl", &format!("{pragma}\n#warning look\n"))]);
        let run = project.hlslc(&format!("-P a.hlsl {flags}"));
        assert_eq!(run.stderr.split('[').next(), Some(expected), "{pragma} {flags}");
        assert_eq!(run.status, Some((expected == "error").into()), "{pragma} {flags}");
        assert_eq!(project.path("a.i").exists(), expected != "error", "{pragma} {flags}");
    }
}

#[test]
fn wx_spares_the_warnings_with_which_dxc_passes() {
    let source = "#pragma message \"note\"\nfloat scale = 1;\nstruct Surface { float u : U; };\n\
                  float main(Surface s : A, uint b : B) : SV_Target { return s.u * scale + b; }";
    let project = Project::new(&[("a.hlsl", source)]);
    let flags = "-T ps_6_0 -pack-optimized -WX a.hlsl -Fo a.spv";
    let run = project.hlslc(flags);
    assert_eq!(run.status, Some(0));
    for code in ["W0104", "W0303", "W0620", "W0623"] {
        assert!(run.stderr.contains(&format!("warning[{code}]")), "{code}");
    }
    project.hlslc(&format!("{flags} -Werror=overridden-semantic")).fails_with("error[W0620]");
}

#[test]
fn a_flood_of_warnings_is_cut_short_and_hides_no_error() {
    let source = "#warning again\n".repeat(300) + "#error at last\n";
    let run = Project::new(&[("a.hlsl", &source)]).hlslc("-P a.hlsl").fails_with("at last");
    assert_eq!(run.stderr.matches("warning[").count(), 200);
}

#[test]
fn a_very_long_line_is_not_quoted() {
    let source = format!("void main() {{ {} }}", "absent; ".repeat(1000));
    let run = Project::new(&[("a.hlsl", &source)]).hlslc("-T ps_6_0 a.hlsl");
    assert!(!run.fails_with("a.hlsl:1:15: error:").stderr.contains("absent; absent"));
}

#[test]
fn codes_are_unique() {
    let mut seen = HashSet::new();
    for code in hlslc::internal::all_codes() {
        assert!(seen.insert(code.id), "{} is used twice", code.id);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_address_space_is_not_an_internal_error() {
    use crate::project::{HLSLC, Run};

    let project = Project::with_shader();
    let limited = format!("ulimit -v 49152; exec '{HLSLC}' -T ps_6_0 a.hlsl");
    let run = Run::of(project.command("sh", "-c").arg(limited)).fails_with("E0015");
    insta::assert_snapshot!(run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn more_address_space_is_never_worse() {
    use crate::project::{HLSLC, Run};

    let project = Project::with_shader();
    for megabytes in (180..=420).step_by(20) {
        for limit in ["-v", "-d"] {
            let kilobytes = megabytes << 10;
            let limited = format!("ulimit {limit} {kilobytes}; exec '{HLSLC}' -T ps_6_0 a.hlsl");
            Run::of(project.command("sh", "-c").arg(limited)).succeeds();
        }
    }
}
