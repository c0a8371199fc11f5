//! `--host-structs`. The generated assertions compare each host compiler's layout with the shader's.

use crate::project::{Project, installed};

const FLAGS: &str = "-T cs_6_6 -enable-16bit-types -fspv-target-env=vulkan1.2";

fn generate(source: &str, flags: &str) -> Project {
    let project = Project::new(&[("a.hlsl", source)]);
    project
        .hlslc(&format!("{FLAGS} {flags} a.hlsl --host-structs a.rs --host-structs a.h"))
        .succeeds();
    project
}

#[test]
fn a_linked_list() {
    let project = generate(include_str!("shaders/list.hlsl"), "");
    insta::assert_snapshot!("rust", project.text("a.rs"));
    insta::assert_snapshot!("c", project.text("a.h"));
}

#[test]
fn awkward_names_and_layouts_compile() {
    if !installed(&["rustc", "cc", "c++"]) {
        return;
    }
    for layout in ["", "-fvk-use-gl-layout", "-fvk-use-dx-layout", "-fvk-use-scalar-layout"] {
        let project = generate(include_str!("shaders/awkward.hlsl"), layout);
        let rust = "#![no_std] #![forbid(unsafe_code)] include!(\"a.rs\");
            pub fn f(k: Keywords, _: Shared, pool: &Pool) -> DeviceAddress<Pool> {
                let _ = (k.type_, k.self_, k.one.x, k.two.y, k.low_bits, k.pair.second);
                pool.next
            }";
        project.write("lib.rs", rust);
        project
            .run("rustc", "--edition 2024 --crate-type lib --emit metadata -Dwarnings lib.rs")
            .succeeds();
        let c = "#include \"a.h\"\n#include \"a.h\"\n\
            int f(Keywords k) { return k.type + k.xor_ + k.SIZE_MAX_ + k.INTENSITY_MAX; }\n\
            uint64_t g(Pool *p) { return p->items[1] + p->next.address; }";
        project.write("a.c", c);
        let strict = "-fsyntax-only -Wall -Wextra -Werror";
        project.run("cc", &format!("{strict} -std=c11 -pedantic a.c")).succeeds();
        project.run("c++", &format!("{strict} -std=c++11 -x c++ a.c")).succeeds();
    }
}

#[test]
fn a_struct_under_two_layouts_has_two_definitions() {
    let source = "struct S { float a[2]; float b; };
        ConstantBuffer<S> constant; RWStructuredBuffer<S> stored;
        [numthreads(1, 1, 1)] void main() { stored[0].b = constant.b; }";
    for (flags, uniform_offset) in [("", 32), ("-fvk-use-dx-layout", 20)] {
        let text = generate(source, flags).text("a.rs");
        assert!(text.contains("offset_of!(S, b) == 8)"), "{text}");
        assert!(text.contains(&format!("offset_of!(S_uniform, b) == {uniform_offset})")), "{text}");
    }
    assert!(!generate(source, "-fvk-use-scalar-layout").text("a.rs").contains("S_uniform"));
}

#[test]
fn the_extension_must_name_a_language() {
    let project = Project::with_shader();
    project.hlslc("-T ps_6_0 a.hlsl --host-structs a.zig").fails_with("`.rs`");
}

#[test]
fn headers_that_disagree_about_a_member_do_not_compile_together() {
    if !installed(&["cc"]) {
        return;
    }
    let project = Project::new(&[("a.c", "#include \"a.h\"\n#include \"b.h\"")]);
    let source = "struct Params { M m; }; [[vk::push_constant]] Params params; RWBuffer<float> o;
        [numthreads(1, 1, 1)] void main() { o[0] = (float)params.m; }";
    project.write("a.hlsl", source);
    for (first, second) in
        [("float", "float"), ("float", "int"), ("bool", "uint"), ("float2x2", "row_major float2x2")]
    {
        project.hlslc(&format!("{FLAGS} a.hlsl '-DM={first}' --host-structs a.h")).succeeds();
        project.hlslc(&format!("{FLAGS} a.hlsl '-DM={second}' --host-structs b.h")).succeeds();
        let run = project.run("cc", "-fsyntax-only -Werror a.c");
        if first == second {
            run.succeeds()
        } else {
            run.fails_with("gives Params other members")
        };
    }
}

#[test]
fn push_constants_have_the_size_of_their_range() {
    let source =
        "struct Push { vk::BufferPointer<uint> p[4]; uint last; }; [[vk::push_constant]] Push push;
        [numthreads(1, 1, 1)] void main() { *push.p[0] = push.last; }";
    let project = generate(source, "--reflect a.json");
    let json: serde_json::Value = serde_json::from_str(&project.text("a.json")).unwrap();
    assert_eq!(
        (&json["push_constants"][0]["size"], &json["structs"][0]["size"]),
        (&36.into(), &40.into())
    );
    assert!(project.text("a.h").contains("#define Push_PUSH_SIZE 36u\n"));
    assert!(project.text("a.rs").contains("pub const PUSH_SIZE: u32 = 36;"));
}
