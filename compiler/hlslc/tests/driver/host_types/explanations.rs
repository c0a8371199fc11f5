//! `--explain-layout`.

use super::WORLD;
use crate::project::Project;

#[test]
fn tables() {
    let project = Project::new(&[("a.hlsl", WORLD)]);
    let text = [
        "Node",
        "Node -fvk-use-scalar-layout",
        "'ConstantBuffer<scene::Light>' -fvk-use-dx-layout",
        "'vk::BufferPointer<Pool, 16>'",
        "Frame --explain-layout 'float3x3[2]' -Zpr",
    ]
    .map(|args| {
        format!(
            "{args}\n{}",
            project.hlslc(&format!("a.hlsl --explain-layout {args}")).succeeds().stdout
        )
    });
    insta::assert_snapshot!(text.join("\n"));
}

#[test]
fn the_source_may_end_in_anything() {
    for end in ["", "// no line break", "// joined \\", "\r\n#define X"] {
        let project = Project::new(&[("a.hlsl", &format!("\u{feff}struct S {{ int a; }};{end}"))]);
        assert!(
            project
                .hlslc("a.hlsl --explain-layout S -HV 2018 -WX")
                .succeeds()
                .stdout
                .contains("int a")
        );
    }
}

#[test]
fn what_is_no_buffer_type_is_an_error() {
    let project = Project::new(&[("a.hlsl", WORLD)]);
    for (ty, message) in [
        ("Nod", "--explain-layout:1"),
        ("Material", "cannot lie in a buffer"),
        ("'Ring<int'", "--explain-layout:1"),
        ("'int; struct'", "a type"),
    ] {
        assert_eq!(
            project.hlslc(&format!("a.hlsl --explain-layout {ty}")).fails_with(message).stdout,
            ""
        );
    }
}

#[test]
fn a_long_vector_is_an_array_for_the_host() {
    let source = "struct Layer { float bias; vector<float, 6> weights; };
        StructuredBuffer<Layer> Layers;";
    let project = Project::new(&[("a.hlsl", source)]);
    let table = project.hlslc("a.hlsl -T cs_6_9 --explain-layout Layer").succeeds().stdout;
    assert!(table.contains("vector<float, 6> weights"), "{table}");
    project.hlslc("a.hlsl -T cs_6_9 --host-types a.rs --host-map glam").succeeds();
    let types = project.text("a.rs");
    assert!(types.contains("pub _pad4: [u8; 12],\n    pub weights: [f32; 6],"), "{types}");
}
