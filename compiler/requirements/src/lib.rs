//! What a SPIR-V module needs of a Vulkan device.
//!
//! Vulkan's appendix "Vulkan Environment for SPIR-V" has two parts. Its tables say what enables each
//! capability and SPIR-V extension; [`registry`] holds them. Its valid-usage rules tie further features
//! to instructions, types and decorations; `rules` applies them.
//!
//! # Invariants
//!
//! - The answer depends only on the module's words and the Vulkan version, so it holds for the modules
//!   of other compilers too.
//! - Every feature and device extension comes from [`registry`], which a test compares with `vk.xml`.
//! - Malformed words give an incomplete answer, and never a panic.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod module;
mod needs;
pub mod registry;
mod rules;
pub mod words;

use serde::Serialize;
use spirv::{Capability, Op};

use module::Module;
use needs::Needs;
use registry::Version;

/// What a device must support, and a host enable, to run a module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Requirements {
    /// The target's Vulkan version, as major and minor.
    pub vulkan_version: (u8, u8),
    /// The module's SPIR-V version, as major and minor.
    pub spirv_version: (u8, u8),
    /// The module's SPIR-V capabilities, such as `Int64`.
    pub capabilities: Vec<String>,
    /// The module's SPIR-V extensions.
    pub spirv_extensions: Vec<String>,
    /// The device extensions that it needs beyond the core of the target's version, without those
    /// that they depend on.
    pub device_extensions: Vec<String>,
    /// The members of `VkPhysicalDevice*Features` that it needs, such as `shaderInt64`.
    pub features: Vec<String>,
    /// The capabilities and SPIR-V extensions for which hlslc knows no rule of Vulkan's. What they
    /// need is missing from the two lists above.
    pub unregistered: Vec<String>,
}

/// The requirements of a module on Vulkan `target`, or on the first later version that can load it.
pub fn derive(words: &[u32], target: Version) -> Requirements {
    let module = Module::read(words);
    let vulkan_version = target.max(registry::first_to_load(module.version));
    let spirv_extensions: Vec<_> =
        module.all(Op::Extension).map(|extension| words::string(extension.operands)).collect();
    let (mut capabilities, mut unregistered) = (Vec::new(), Vec::new());

    let mut needs = Needs::new(vulkan_version);
    for number in module.all(Op::Capability).filter_map(|it| it.operand(0)) {
        let capability = Capability::from_u32(number);
        let name = capability.map_or_else(|| number.to_string(), |it| format!("{it:?}"));
        match capability.filter(|&it| !registry::enablers(it).is_empty()) {
            Some(capability) => needs.capability(capability),
            None => unregistered.push(name.clone()),
        }
        capabilities.push(name);
    }
    for name in &spirv_extensions {
        match registry::device_extension(name) {
            Some(extension) => needs.extension(extension),
            None if name == "SPV_KHR_opacity_micromap" => needs.extension(registry::KHR_MICROMAPS),
            None => unregistered.push(name.clone()),
        }
    }
    if module.version == (1, 4) {
        needs.extension(registry::SPIRV_1_4);
    }
    rules::apply(&module, &mut needs);

    let (features, device_extensions) = needs.resolve();
    Requirements {
        vulkan_version,
        spirv_version: module.version,
        capabilities,
        spirv_extensions,
        device_extensions,
        features,
        unregistered,
    }
}
