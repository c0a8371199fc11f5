//! The files compile and work in each language. Their assertions compare that language's layout with
//! the shader's.

use super::WORLD;
use crate::project::{Project, installed};

const STRICT: &str = "-Wall -Wextra -Wconversion -pedantic -Werror";
const LAYOUTS: [&str; 4] =
    ["", "-fvk-use-gl-layout", "-fvk-use-dx-layout", "-fvk-use-scalar-layout"];

mod world {
    include!("world.rs");
}

#[test]
fn the_rust_file_of_these_tests_is_current() {
    let project = Project::new(&[("a.hlsl", WORLD)]);
    project.hlslc("a.hlsl --host-types a.rs --host-map glam --host-pod").succeeds();
    assert!(
        project.text("a.rs") == include_str!("world.rs"),
        "write world.rs again, with these flags"
    );
}

#[test]
fn rust_has_accessors_addresses_and_constants() {
    use world::scene::{self, Kind, Layer, Light};
    use world::{Arguments, DeviceAddress, Node, Pool};

    let mut light = Light { position: glam::Vec3::Y, exposure_bits: 0x100, ..Light::ZERO };
    light.set_kind(scene::DEFAULT_KIND);
    light.set_exposure(-3);
    light.set_is_on(true);
    light.set_layer(Layer::Below);
    assert_eq!(
        (light.kind(), light.exposure(), light.is_on(), light.layer()),
        (Kind::Spot, -3, true, Layer::Below)
    );
    let words: &[u32] = bytemuck::cast_slice(std::slice::from_ref(&light));
    assert_eq!(words[..7], [0, 1f32.to_bits(), 0, 2, 0x11d, 1, 3]);

    let third = Pool::nodes_address(DeviceAddress::new(1000)).offset(2);
    assert_eq!(third.address, 1000 + 16 + 2 * 112);
    let corner = Node::corners_address(third).offset(1);
    assert_eq!((corner.address - third.address, corner.offset_from(corner.offset(3))), (96, -3));
    assert_eq!(Node { link: Node::next_address(third), ..Node::ZERO }.link.address, third.address);

    assert_eq!((Arguments::PUSH_SIZE, size_of::<Arguments>()), (36, 48));
    assert_eq!((world::LOWEST, world::OFFSETS[1], world::THIRD), (i64::MIN, [1, 2], 1.0 / 3.0));
    assert_eq!(scene::detail::Camera::default().view, glam::Mat4::ZERO);
}

#[test]
fn cpp_has_them_too() {
    if !installed(&["c++"]) {
        return;
    }
    let program = r#"#include "a.hpp"
        #include "a.hpp"
        #include <assert.h>
        int main() {
            scene::Light light{};
            light.position = Vec3{0, 1, 0};
            light.exposure_bits = 0x100;
            light.set_kind(scene::DEFAULT_KIND);
            light.set_exposure(-3);
            light.set_layer(scene::Below);
            assert(light.kind() == scene::Kind::Spot && light.exposure() == -3 && !light.is_on());
            assert(light.exposure_bits == 0x11d && light.layer() == scene::Below && light.layer_bits == 3);
            constexpr NodePointer third = Pool::nodes_address({1000}) + 2;
            static_assert(third.address == 1000 + 16 + 2 * 112 && third - (third + 3) == -3, "");
            static_assert((Node::corners_address(third) + 1).address == third.address + 96, "");
            static_assert(Arguments::PUSH_SIZE == 36 && OFFSETS[0][0] == -1 && TOP_BIT >> 31 == 1, "");
            return Twins{}.items[1].tile[0] + (Node{}.user ? 1 : 0);
        }"#;
    let own = "struct Vec3 { float x, y, z; };";
    let project = Project::new(&[("a.hlsl", WORLD), ("a.cpp", program), ("math.hpp", own)]);
    project
        .hlslc("a.hlsl --host-types a.hpp --host-map float3=Vec3 --host-include math.hpp")
        .succeeds();
    project.run("c++", &format!("{STRICT} -std=c++11 a.cpp -o a")).succeeds();
    project.run(project.path("a"), "").succeeds();

    project.write("math.hpp", "struct Vec3 { float x, y, z, w; };");
    project.run("c++", "-fsyntax-only a.cpp").fails_with("sizeof(Vec3) == 12");
}

#[test]
fn c_has_them_too() {
    if !installed(&["cc"]) {
        return;
    }
    let program = r#"#include "a.h"
        int main(void) {
            scene_Light lights[MAX_LIGHTS] = {0};
            scene_Light_set_kind(lights, scene_Kind_Spot);
            scene_Light_set_exposure(lights, -3);
            assert(lights->kind_bits == 2 && lights->exposure_bits == 0x1d && scene_Light_exposure(lights) == -3);
            NodePointer third = Node_address_add(Pool_nodes_address((Pool_address){1000}), 2);
            assert(third.address == 1000 + 16 + 2 * 112);
            assert(float_x3_stride16_address_add(Node_corners_address(third), 1).address == third.address + 96);
            assert(Arguments_PUSH_SIZE == 36 && UP[1] == 1 && scene_Below == -1 && IS_ON);
        }"#;
    let project = Project::new(&[("a.hlsl", WORLD), ("a.c", program)]);
    project.hlslc("a.hlsl --host-types a.h").succeeds();
    project.run("cc", &format!("{STRICT} -std=c11 a.c -o a")).succeeds();
    project.run(project.path("a"), "").succeeds();
}

#[test]
fn awkward_names_comments_and_layouts_compile() {
    if !installed(&["rustc", "cc", "c++"]) {
        return;
    }
    let source =
        [include_str!("../shaders/awkward.hlsl"), include_str!("../shaders/awkward_types.hlsli")]
            .concat();
    let project = Project::new(&[
        ("a.hlsl", &source),
        ("lib.rs", "#![no_std] #![forbid(unsafe_code)] pub mod inner { include!(\"a.rs\"); }"),
        ("a.c", "#include \"a.h\""),
    ]);
    for layout in LAYOUTS {
        let outputs = "--host-types a.rs --host-types a.h --host-types a.hpp";
        project.hlslc(&format!("-enable-16bit-types {layout} a.hlsl {outputs}")).succeeds();
        project
            .run("rustc", "--edition 2024 --crate-type lib --emit metadata -Dwarnings lib.rs")
            .succeeds();
        project.run("cc", &format!("-fsyntax-only {STRICT} -std=c11 a.c")).succeeds();
        project.run("c++", &format!("-fsyntax-only {STRICT} -std=c++11 -x c++ a.hpp")).succeeds();
    }
}
