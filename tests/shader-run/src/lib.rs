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

mod gpu;
pub mod pipeline;

pub use gpu::Gpu;
pub use gpu::acceleration::{AccelerationStructure, Geometry, IDENTITY, Instance, Primitives};
pub use gpu::adapter::{Adapter, has_validation_layer};
pub use gpu::bindings::{Bindings, Descriptor, HeapForm, HeapLayout, Place};
pub use gpu::buffer::Buffer;
pub use gpu::format::{Format, Numeric};
pub use gpu::job::Job;
pub use gpu::needs::Needs;
pub use gpu::raster::{Draw, Topology, Vertices};
pub use gpu::rays::{RayGroup, Record, Trace};
pub use gpu::sampler::{AddressMode, Comparison, Filter, Sampler, SamplerState};
pub use gpu::shader::{Shader, Stage};
pub use gpu::texture::{Shape, Texture, TextureLayout};
