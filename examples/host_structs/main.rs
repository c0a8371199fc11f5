//! Fills a linked structure through the structs that hlslc has generated from the shader:
//!
//! ```sh
//! hlslc -T cs_6_6 -fspv-target-env=vulkan1.3 skeleton.hlsl --host-structs skeleton.rs
//! ```
#![allow(clippy::print_stdout)]

use anyhow::Result;
use shader_run::{Bindings, Gpu, Shader};

include!("skeleton.rs");

// SAFETY: generated structs hold only numbers, and their padding is a field.
unsafe impl bytemuck::Zeroable for Bone {}
unsafe impl bytemuck::Pod for Bone {}

/// Column by column, as the generated field says.
const QUARTER_TURN: [[f32; 2]; 2] = [[0.0, 1.0], [-1.0, 0.0]];
const LENGTHS: [f32; 3] = [4.0, 2.0, 1.0];

fn compile() -> Result<hlslc::Shader> {
    let options = hlslc::Options::from_args(["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"])?;
    Ok(hlslc::compile("skeleton.hlsl", include_str!("skeleton.hlsl"), &options)?)
}

fn tips(gpu: &Gpu) -> Result<Vec<[f32; 2]>> {
    let buffer = gpu.zeroed_buffer(LENGTHS.len() * size_of::<Bone>())?;
    let mut parent = DeviceAddress::NULL;
    for (index, length) in LENGTHS.into_iter().enumerate() {
        let offset = index * size_of::<Bone>();
        buffer.write(offset, &[Bone { parent, length, rotation: QUARTER_TURN, ..Bone::ZERO }]);
        parent = DeviceAddress::new(buffer.address() + offset as u64);
    }
    let bindings = Bindings::new().push(&[buffer.address()]);
    gpu.dispatch(&Shader::compute(compile()?.words()), &bindings, [1, 1, 1])?;
    Ok(buffer.read::<Bone>().iter().map(|bone| bone.tip).collect())
}

fn main() -> Result<()> {
    for (index, [x, y]) in tips(&Gpu::open()?)?.into_iter().enumerate() {
        println!("bone {index} ends at ({x}, {y})");
    }
    Ok(())
}

#[test]
fn the_generated_file_is_current() -> Result<()> {
    let structs = compile()?.reflection().host_structs(hlslc::reflection::HostLanguage::Rust);
    assert_eq!(structs, include_str!("skeleton.rs"));
    Ok(())
}

#[test]
fn each_bone_turns_left() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    assert_eq!(tips(gpu)?, [[0.0, 4.0], [-2.0, 4.0], [-2.0, 3.0]]);
    Ok(())
}
