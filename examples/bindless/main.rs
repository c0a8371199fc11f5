//! Runs one bindless shader with emulated and with native descriptor heaps, as far as the device has them.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use shader_run::{
    Bindings, Filter, Gpu, HeapForm, HeapLayout, SamplerState, Shader, TextureLayout,
};

const FORMS: [HeapForm; 2] = [HeapForm::Emulated, HeapForm::Native];

// Slots of the resource heap.
const OUTPUT: u32 = 0;
const RAMP: u32 = 1;
const STRIPES: u32 = 2;
// Slots of the sampler heap.
const NEAREST: u32 = 0;
const LINEAR: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Material {
    albedo: u32,
    filter: u32,
    gain: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sprite {
    material: u64,
    u: f32,
    padding: u32,
}

fn compile(layout: &HeapLayout) -> Result<hlslc::Shader> {
    let flags =
        format!("-T cs_6_6 -fspv-target-env=vulkan1.3 {}", layout.compiler_flags().join(" "));
    let options = hlslc::Options::from_args(flags.split(' '))?;
    Ok(hlslc::compile("bindless.hlsl", include_str!("bindless.hlsl"), &options)?)
}

fn shade(gpu: &Gpu, form: HeapForm) -> Result<Vec<f32>> {
    let layout = HeapLayout { form, ..HeapLayout::default() };
    let shader = compile(&layout)?;

    let material = |albedo, filter, gain| gpu.buffer(&[Material { albedo, filter, gain }]);
    let (smooth, striped) = (material(RAMP, LINEAR, 1.0)?, material(STRIPES, NEAREST, 10.0)?);
    let sprites =
        [(smooth.address(), 0.5), (striped.address(), 0.25), (0, 0.0), (striped.address(), 0.75)];
    let count = sprites.len() as u32;
    let sprites = gpu.buffer(&sprites.map(|(material, u)| Sprite { material, u, padding: 0 }))?;

    let two_texels = TextureLayout::flat("R32Float".parse()?, 2, 1);
    let sampler = |filter| {
        gpu.sampler(SamplerState {
            min_filter: filter,
            mag_filter: filter,
            ..SamplerState::default()
        })
    };
    let output = gpu.zeroed_buffer(count as usize * size_of::<f32>())?;
    let bindings = Bindings::new()
        .heap_layout(layout)
        .heap(OUTPUT, output.storage())
        .heap(RAMP, gpu.texture(two_texels, &[0.0f32, 4.0])?.sampled())
        .heap(STRIPES, gpu.texture(two_texels, &[1.0f32, 3.0])?.sampled())
        .heap(NEAREST, sampler(Filter::Nearest)?.descriptor())
        .heap(LINEAR, sampler(Filter::Linear)?.descriptor())
        .push(&[sprites.address()])
        .push(&[count, OUTPUT]);
    gpu.dispatch(&Shader::compute(shader.words()), &bindings, [1, 1, 1])?;
    Ok(output.read())
}

fn main() -> Result<()> {
    let gpu = Gpu::open()?;
    for form in FORMS.into_iter().filter(|&form| gpu.supports_heaps(form)) {
        println!("{form:?}: {:?}", shade(&gpu, form)?);
    }
    Ok(())
}

#[test]
fn both_forms_shade_alike() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    for form in FORMS {
        if !gpu.supports_heaps(form) {
            hlslc_suite::announce_skip(&format!("{form:?} heaps"), "the device lacks them");
            continue;
        }
        assert_eq!(shade(gpu, form)?, [2.0, 10.0, 0.0, 30.0], "{form:?}");
    }
    Ok(())
}
