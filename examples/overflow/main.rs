//! Runs a shader that writes past one part of a buffer into the next: first without checks, which
//! damages that part silently, and then with them.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use hlslc::checks::Monitor;
use hlslc::{Diagnostic, Options};
use shader_run::{Bindings, Gpu, Shader};

const PARTICLE_COUNT: u64 = 40;
const PARTICLES_SIZE: u64 = PARTICLE_COUNT * 16;
const LIGHTS: [f32; 8] = [1.0; 8];

/// What the lights hold afterwards, and the checks that failed.
fn run(gpu: &Gpu, flags: &[&str]) -> Result<(Vec<f32>, Vec<Diagnostic>)> {
    let options =
        Options::from_args([&["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"], flags].concat())?;
    let shader = hlslc::compile("overflow.hlsl", include_str!("overflow.hlsl"), &options)?;

    // To Vulkan this is one buffer, in which every access is valid.
    let memory = gpu.zeroed_buffer(PARTICLES_SIZE as usize + size_of_val(&LIGHTS))?;
    memory.write(PARTICLES_SIZE as usize, &LIGHTS);
    let (particles, lights) = (memory.address(), memory.address() + PARTICLES_SIZE);

    let mut monitor = Monitor::new();
    let address_ids = monitor.add_reflection(shader.reflection());
    monitor.allocate(particles, PARTICLES_SIZE, "particles")?;
    monitor.allocate(lights, size_of_val(&LIGHTS) as u64, "lights")?;
    let mut bytes = vec![0; monitor.buffer_size(2)];
    monitor.write(&mut bytes)?;
    let report = gpu.buffer(&bytes)?;

    let mut stage = Shader::compute(shader.words());
    if let Some([low, high]) = address_ids {
        let address = report.address();
        stage = stage.specialize(low, address as u32).specialize(high, (address >> 32) as u32);
    }
    gpu.dispatch(&stage, &Bindings::new().push(&[particles, PARTICLE_COUNT]), [1, 1, 1])?;

    let lights = memory.read::<f32>().split_off(PARTICLES_SIZE as usize / size_of::<f32>());
    Ok((lights, monitor.read(&report.read())?))
}

fn main() -> Result<()> {
    let gpu = Gpu::open()?;
    println!("Without checks, the lights are {:?}", run(&gpu, &[])?.0);
    let (lights, failures) = run(&gpu, &["-fsanitize=all"])?;
    println!("With checks, they are {lights:?}");
    for failure in failures {
        println!("\n{failure}");
    }
    Ok(())
}

#[test]
fn the_overflow_is_skipped_and_reported_as_the_readme_shows() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let (lights, failures) = run(gpu, &[])?;
    assert!(lights != LIGHTS && failures.is_empty());
    let (lights, failures) = run(gpu, &["-fsanitize=all"])?;
    assert_eq!((&lights[..], failures.len()), (&LIGHTS[..], 1));

    let address = regex::Regex::new("0x[0-9a-f]+")?;
    let report = address.replace_all(&failures[0].to_string(), "").into_owned();
    assert!(address.replace_all(include_str!("../../README.md"), "").contains(&report), "{report}");
    Ok(())
}
