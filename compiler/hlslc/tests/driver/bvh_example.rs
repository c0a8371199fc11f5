//! Builds and runs examples/bvh, and again after its shared structs have changed.

use std::fs;
use std::path::Path;

use crate::project::{HLSLC, Project, Run, installed};
use crate::tutorial::{has_vulkan, under_validation};

#[test]
fn one_build_keeps_the_shaders_and_the_host_in_step() {
    let (project, home) = (Project::new(&[]), Path::new(env!("CARGO_MANIFEST_DIR")));
    if !installed(&["c++", "cmake", "ninja", "pkg-config"]) || !has_vulkan(&project) {
        return;
    }
    for entry in fs::read_dir(home.join("../../examples/bvh")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), project.path(entry.file_name())).unwrap();
    }
    let module = home.join("cmake/HlslcShaders.cmake");
    let paths = format!("'-DHLSLC_EXECUTABLE={HLSLC}' '-DHLSLC_MODULE={}'", module.display());
    project.run("cmake", &format!("-G Ninja -B build {paths}")).succeeds();
    let build_and_run = || {
        project.run("cmake", "--build build").succeeds();
        Run::of(under_validation(&mut project.command(project.path("build/bvh"), "")))
            .succeeds()
            .stdout
    };
    assert_eq!(build_and_run(), "100 leaves of 64 bytes, 237 hits, 0 wrong\n");

    let longer = project
        .text("tree.hlsli")
        .replace("scene::Box bounds;", "float4 color;\nscene::Box bounds;");
    project
        .write("tree.hlsli", longer.replace("float3 center;", "uint material[3];\nfloat3 center;"));
    assert_eq!(build_and_run(), "100 leaves of 80 bytes, 237 hits, 0 wrong\n");
}
