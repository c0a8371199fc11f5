//! Draws two meshes whose vertices the shader fetches through pointers, and prints the picture.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use shader_run::{Bindings, Draw, Gpu, Shader, Stage, TextureLayout};

const WIDTH: u32 = 16;
const HEIGHT: u32 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Mesh {
    vertices: u64,
    indices: u64,
    offset: [f32; 2],
    glyph: u32,
    padding: u32,
}

fn compile(profile: &str, entry: &str) -> Result<hlslc::Shader> {
    let flags = ["-T", profile, "-E", entry, "-fspv-target-env=vulkan1.3"];
    let source = include_str!("vertex_pulling.hlsl");
    Ok(hlslc::compile("vertex_pulling.hlsl", source, &hlslc::Options::from_args(flags)?)?)
}

/// The rows of a picture whose pixels are characters.
fn draw(gpu: &Gpu) -> Result<Vec<String>> {
    let (vertex, pixel) = (compile("vs_6_6", "vertex")?, compile("ps_6_6", "pixel")?);
    let shaders = [
        Shader::new(Stage::Vertex, vertex.words(), "vertex"),
        Shader::new(Stage::Pixel, pixel.words(), "pixel"),
    ];

    let rectangle = |x: f32, y: f32| gpu.buffer(&[[-x, -y], [x, -y], [x, y], [-x, y]]);
    let (tall, wide) = (rectangle(0.25, 0.75)?, rectangle(0.375, 0.25)?);
    let indices = gpu.buffer(&[0u32, 1, 2, 2, 3, 0])?;
    let mesh = |vertices: u64, offset, glyph: char| Mesh {
        vertices,
        indices: indices.address(),
        offset,
        glyph: glyph.into(),
        padding: 0,
    };
    let meshes = [mesh(tall.address(), [-0.5, 0.0], '#'), mesh(wide.address(), [0.5, 0.5], 'o')];
    let meshes = gpu.buffer(&meshes)?;

    let target = gpu.render_target(TextureLayout::flat("R32Uint".parse()?, WIDTH, HEIGHT))?;
    let draw = Draw { instance_count: 2, ..Draw::new(&target, 6) };
    gpu.draw(&shaders, &Bindings::new().push(&[meshes.address()]), &draw)?;

    let glyph = |&code: &u32| char::from_u32(code).filter(|&c| c != '\0').unwrap_or('.');
    let pixels = target.read::<u32>()?;
    Ok(pixels.chunks(WIDTH as usize).map(|row| row.iter().map(glyph).collect()).collect())
}

fn main() -> Result<()> {
    println!("{}", draw(&Gpu::open()?)?.join("\n"));
    Ok(())
}

#[test]
fn both_meshes_are_drawn() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let expected = [
        "................",
        "..####...oooooo.",
        "..####...oooooo.",
        "..####..........",
        "..####..........",
        "..####..........",
        "..####..........",
        "................",
    ];
    assert_eq!(draw(gpu)?, expected);
    Ok(())
}
