//! What the tests that compile and run shaders share. docs/testing.md describes the tests.
#![forbid(unsafe_code)]

pub mod filecheck;
mod instructions;
pub mod marks;
mod peer;
pub mod spirv_tools;

use std::env;
use std::io::{self, Write};
use std::sync::OnceLock;

use anyhow::Result;
use hlslc::Options;
use shader_run::Gpu;

pub use instructions::instructions;
pub use peer::Peer;

/// Compiles `source` with DXC-style `flags` to a module that the installed `spirv-val` accepts.
pub fn compile(source: &str, flags: &str) -> Result<Vec<u32>> {
    let options = Options::from_args(flags.split_whitespace())?;
    let shader = hlslc::compile("test.hlsl", source, &options)?;
    spirv_tools::validate(&shader, &options)?;
    Ok(shader.words().to_vec())
}

/// The device of this process. Without one, the caller is to return at once: the skip has been announced.
pub fn gpu() -> Option<&'static Gpu> {
    static GPU: OnceLock<Option<Gpu>> = OnceLock::new();
    let open = || {
        Gpu::open()
            .map_err(|error| announce_skip("tests that run shaders", &format!("{error:#}")))
            .ok()
    };
    GPU.get_or_init(open).as_ref()
}

/// Whether Vulkan's validation layer is installed. The first call announces it if not.
pub fn has_validation_layer() -> bool {
    static INSTALLED: OnceLock<bool> = OnceLock::new();
    *INSTALLED.get_or_init(|| {
        let installed = shader_run::has_validation_layer().unwrap_or(false);
        if !installed {
            announce_skip(
                "the validation of Vulkan calls",
                "the validation layer is not installed",
            );
        }
        installed
    })
}

/// Says loudly that some tests cannot run here.
///
/// # Panics
/// With `CI=true`, where every test must run.
pub fn announce_skip(tests: &str, reason: &str) {
    assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "CI cannot skip {tests}: {reason}");
    // Unlike `eprintln!`, this is not captured by the test runner.
    writeln!(io::stderr(), "\n*** SKIPPED {tests}: {reason} ***\n")
        .expect("standard error is open");
}
