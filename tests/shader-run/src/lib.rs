//! A Vulkan host for testing shaders.
//!
//! [`Gpu`] runs modules from Rust. [`pipeline`] runs a YAML description and checks its results.
//! An [`Adapter`] opens a device with only the [`Needs`] of some work, and can validate it.
//!
//! ```no_run
//! use shader_run::{Bindings, Gpu, Shader};
//!
//! # fn main() -> anyhow::Result<()> {
//! # let module = Vec::new();
//! let gpu = Gpu::open()?;
//! let input = gpu.buffer(&[1u32, 2, 3, 4])?;
//! let output = gpu.zeroed_buffer(16)?;
//! let bindings = Bindings::new().bind(0, 0, output.storage()).push(&[input.address()]);
//! let elapsed = gpu.dispatch(&Shader::compute(&module), &bindings, [1, 1, 1])?;
//! println!("{:?} in {elapsed:?}", output.read::<u32>());
//! # Ok(())
//! # }
//! ```
//!
//! Handles are cheap to clone, keep alive what they depend on, and may be shared between threads. Modules go to the
//! driver as they are, so one that is invalid or follows a wild pointer can bring the process down.

mod checks;
pub mod pipeline;

pub use checks::{Checks, Listener};
pub use hlslc_vulkan::*;
