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
