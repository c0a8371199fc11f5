//! `--host-types` and `--explain-layout`.

mod batches;
mod explanations;
mod languages;

use crate::project::{Project, SHADER};

const WORLD: &str = include_str!("../shaders/world.hlsli");

/// The host types of `source` in C++.
fn header(source: &str, flags: &str) -> String {
    let project = Project::new(&[("a.hlsl", source)]);
    project.hlslc(&format!("a.hlsl --host-types a.hpp {flags}")).succeeds();
    project.text("a.hpp")
}

#[test]
fn what_cannot_lie_in_a_buffer_or_belongs_to_one_shader_is_left_out() {
    let text = header(&format!("{WORLD} float loose;"), "");
    for absent in ["Material", "Varyings", "Local", "loose", "BumpAllocator", "RayDesc"] {
        assert!(!text.contains(absent), "{absent}");
    }
}

#[test]
fn names_do_not_follow_the_order_of_use() {
    let types = "template <typename T> struct Box { T item; };
        namespace a { struct Light { float x[2]; }; } namespace b { struct Light { int y; }; }";
    let mut uses = [
        "StructuredBuffer<Box<a::Light> > first;",
        "ConstantBuffer<a::Light> second;",
        "StructuredBuffer<Box<b::Light> > third;",
        "StructuredBuffer<Box<vk::BufferPointer<vk::BufferPointer<const b::Light> > > > fourth;",
    ];
    let forwards = header(&[types, &uses.concat()].concat(), "");
    uses.reverse();
    assert_eq!(header(&[types, &uses.concat()].concat(), ""), forwards);
    for name in ["Box_a_Light", "Box_b_Light", "Light_uniform", "Box_const_b_Light_ptr_ptr"] {
        assert!(forwards.contains(&format!("struct {name} {{")), "{name} in {forwards}");
    }
}

#[test]
fn each_memory_that_changes_a_layout_adds_a_struct() {
    let source = "struct S { float3 a[2]; }; struct T { float b[2]; }; struct U { float c[2]; };
        cbuffer S { float4 d; }; ByteAddressBuffer bytes; [[vk::push_constant]] U pushed;
        float f() { ConstantBuffer<T> t = ResourceDescriptorHeap[0]; return bytes.Load<S>(0).a[1].x + t.b[1] + pushed.c[1]; }";
    let text = header(source, "-T lib_6_6");
    let names: Vec<_> =
        text.lines().filter_map(|it| it.strip_prefix("struct ")?.strip_suffix(';')).collect();
    assert_eq!(names, ["S", "S_buffer", "S_bytes", "T", "T_uniform", "U"]);
}

#[test]
fn the_module_is_the_same_with_and_without_them() {
    let source = format!(
        "template <typename T> struct Box {{ static T count; T item; }};\ntypedef Box<int> Unused;\n{SHADER}"
    );
    let project = Project::new(&[("a.hlsl", &source)]);
    project.hlslc("-T ps_6_0 a.hlsl -Fo plain.spv").succeeds();
    project
        .hlslc(
            "-T ps_6_0 a.hlsl -Fo both.spv --host-types a.h --host-map glm --explain-layout Unused",
        )
        .succeeds();
    assert_eq!(project.bytes("plain.spv"), project.bytes("both.spv"));
    assert!(project.text("a.h").contains("typedef struct Box_int Unused;"));
}

#[test]
fn two_names_that_a_language_spells_alike_are_an_error() {
    let project = Project::new(&[(
        "a.hlsl",
        "namespace a { struct b { int x; }; }\nstruct a_b { float y; };",
    )]);
    project.hlslc("a.hlsl --host-types a.hpp --host-types a.rs").succeeds();
    let run = project.hlslc("a.hlsl --host-types b.hpp --host-types b.h").fails_with("E0017");
    assert!(run.stderr.contains("`a::b`") && run.stderr.contains("struct a_b"), "{}", run.stderr);
    assert_eq!(project.names(), ["a.hlsl", "a.hpp", "a.rs"]);
}

#[test]
fn bad_requests_are_refused() {
    let overlap = "struct S { float4 a; [[vk::offset(4)]] float b; };";
    let project = Project::new(&[
        ("a.hlsl", SHADER),
        ("overlap.hlsl", overlap),
        ("bad.hlsl", "struct S { T x; };"),
    ]);
    for (args, message) in [
        ("a.hlsl --host-types a.zig", "`.hpp`"),
        ("a.hlsl --host-types a.h -Fo a.spv", "no profile"),
        ("a.hlsl --host-types a.h --host-map float5=V", "float3=Vec3"),
        ("a.hlsl --host-types a.h --host-map 'float3=V; int x'", "float3=Vec3"),
        ("a.hlsl --host-types a.h --host-include 'a\"b'", "header"),
        ("overlap.hlsl --host-types a.h", "E0601"),
        ("bad.hlsl --host-types a.h", "bad.hlsl:1"),
    ] {
        project.hlslc(args).fails_with(message);
    }
    assert_eq!(project.names(), ["a.hlsl", "bad.hlsl", "overlap.hlsl"]);
}
