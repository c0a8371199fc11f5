//! The facts of Vulkan's registry, `vk.xml`, that bear on shaders.

mod capabilities;
mod extensions;
mod features;

pub use capabilities::{Enabler, enablers};
pub use extensions::{
    KHR_MICROMAPS, RELAXED_BLOCK_LAYOUT, SPIRV_1_4, core_since, device_extension,
};
pub use features::Feature;

/// Major and minor.
pub type Version = (u8, u8);

/// The first version of Vulkan that loads a version of SPIR-V, which for 1.4 takes [`SPIRV_1_4`].
pub fn first_to_load(spirv: Version) -> Version {
    match spirv {
        (1, 0) => (1, 0),
        (1, 1..=4) => (1, 1),
        (1, 5) => (1, 2),
        _ => (1, 3),
    }
}
