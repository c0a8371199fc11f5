//! Arguments, response files, sources and predefined macros.

use std::fs::File;

use crate::project::{HLSLC, Project, Run};

/// The words of `source` after preprocessing.
fn expand(source: &str, flags: &str) -> String {
    let run = Project::new(&[("a.hlsl", source)]).hlslc(&format!("-P -Fi - a.hlsl {flags}"));
    let text = run.succeeds().stdout;
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn help_and_version() {
    let project = Project::new(&[]);
    insta::assert_snapshot!(project.hlslc("--help").succeeds().stdout);
    assert_eq!(project.hlslc("--version").succeeds().stdout, format!("hlslc {}\n", hlslc::VERSION));
}

#[test]
fn the_manual_has_every_flag_of_the_help() {
    let manual = include_str!("../../../../docs/command-line.md");
    let help = hlslc_options::help();
    let spellings = manual.split('`').filter_map(|text| text.split([' ', '=']).next());
    let documented = Vec::from_iter(spellings);
    let lines = help.lines().filter(|line| line.starts_with("  -"));
    let flags = lines.filter_map(|line| line.trim().split([' ', '=']).next());
    // The manual writes `-W<name>` without its brackets.
    let flags = Vec::from_iter(flags.map(|flag| flag.replace(['<', '>'], "")));
    assert!(!flags.is_empty());
    for flag in flags {
        assert!(documented.contains(&flag.as_str()), "{flag}");
    }
}

#[test]
fn macros_describe_the_target() {
    let source = "__hlslc__ __spirv__ __HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_STAGE_MESH \
                  __SHADER_TARGET_MINOR __SPIRV_MINOR_VERSION__ __HLSL_ENABLE_16_BIT";
    let flags = "-T ms_6_7 -HV 2018 -fspv-target-env=vulkan1.2 -enable-16bit-types";
    assert_eq!(expand(source, flags), "1 1 2018 13 13 7 5 1");
    assert_eq!(expand(source, "-T ps_6_0"), "1 1 2021 0 13 0 0 __HLSL_ENABLE_16_BIT");
}

#[test]
fn macros_describe_clang_and_may_be_defined_anew() {
    let source = "__clang__ __clang_major__ __GNUC__ __BYTE_ORDER__ __FLT_MAX__ __DBL_DIG__";
    assert_eq!(expand(source, ""), "1 3 4 1234 3.40282347e+38F 15");
    let source = format!("#define __FLT_MAX__ 1e38\n#undef __clang__\n{source}");
    assert_eq!(expand(&source, "-WX -D__GNUC__=12"), "__clang__ 3 12 1234 1e38 15");
}

#[test]
fn built_in_macros_answer_for_what_a_shader_can_use() {
    let yes = "__has_feature(hlsl_vk_buffer_pointer) __has_extension(__c_static_assert__) \
               __has_cpp_attribute(vk::binding) __has_warning(\"-Wconversion\") __is_identifier(float4)";
    assert_eq!(expand(yes, ""), "1 1 1 1 1");
    let no = "__has_feature(c_static_assert) __has_cpp_attribute(vk::absent) __has_warning(\"x\") \
              __is_identifier(struct) __has_attribute(packed) __has_builtin(__builtin_expect) \
              __has_declspec_attribute(dllexport) __has_include_next(<a.hlsl>)";
    assert_eq!(expand(no, ""), "0 0 0 0 0 0 0 0");
}

#[test]
fn response_files_nest_and_quote() {
    let project = Project::new(&[
        ("outer.rsp", "\u{feff}# a comment\r\n-P @inner.rsp\r\n\"my shader.hlsl\"\r\n"),
        ("inner.rsp", "-D 'GREETING=two words' -Fi out.i"),
        ("my shader.hlsl", "GREETING"),
    ]);
    project.hlslc("@outer.rsp").succeeds();
    assert!(project.text("out.i").contains("two words"));
}

#[test]
fn a_response_file_may_be_utf16() {
    let project = Project::new(&[("\u{e9}.hlsl", "")]);
    let text = "\u{feff}-M \u{e9}.hlsl\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    project.write("a.rsp", text.collect::<Vec<_>>());
    project.hlslc("@a.rsp").succeeds();
}

#[test]
fn bad_response_files_are_errors() {
    let project = Project::new(&[("loop.rsp", "@loop.rsp"), ("quote.rsp", "-D 'A")]);
    project.hlslc("@loop.rsp").fails_with("more than 16 response files");
    project.hlslc("@quote.rsp").fails_with("a quote is not closed in `quote.rsp`");
    project.hlslc("@none.rsp").fails_with("cannot read `none.rsp`");
}

#[test]
fn the_source_may_be_standard_input() {
    let project = Project::new(&[("a.hlsl", "#error here")]);
    let source = File::open(project.path("a.hlsl")).unwrap();
    Run::of(project.command(HLSLC, "-T ps_6_0 -").stdin(source)).fails_with("<stdin>:1:");
}

#[test]
fn paths_and_encodings_do_not_change_the_module() {
    let header = "// gr\u{f6}\u{df}e\n#define VALUE \\\n  2.5\n";
    let module = |folder: &str, header: &[u8]| {
        let source = "#include <h.hlsli>\nfloat4 main() : SV_Target { return VALUE; }";
        let project = Project::new(&[(&format!("{folder}/a.hlsl"), source)]);
        project.write(&format!("{folder}/h.hlsli"), header);
        project.hlslc(&format!("-T ps_6_0 -I '{folder}' '{folder}/a.hlsl' -Fo a.spv")).succeeds();
        project.bytes("a.spv")
    };
    let windows = format!("\u{feff}{}", header.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = header.chars().map(|letter| letter as u8).collect();
    for saved in [windows.into_bytes(), utf16, latin1] {
        assert_eq!(module("mes \u{e9}crans", &saved), module("plain", header.as_bytes()));
    }
}

#[test]
fn an_earlier_input_is_ignored_with_a_warning() {
    let run = Project::new(&[("b.hlsl", "")]).hlslc("a.hlsl b.hlsl -M").succeeds();
    assert!(run.stderr.starts_with("warning[W0002]: `a.hlsl` is ignored"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn pragma_once_sees_through_a_link() {
    let source = "#include \"real/a.h\"\n#include \"link/a.h\"";
    let project = Project::new(&[("a.hlsl", source), ("real/a.h", "#pragma once\nmarker")]);
    std::os::unix::fs::symlink("real", project.path("link")).unwrap();
    assert_eq!(project.hlslc("-P -Fi - a.hlsl").succeeds().stdout.matches("marker").count(), 1);
}
