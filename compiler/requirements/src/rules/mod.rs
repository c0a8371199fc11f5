//! The features that a module needs for what it does, beyond those of the capabilities that it declares.
//!
//! A number in a comment is that of a valid-usage rule of Vulkan's, most often `VUID-RuntimeSpirv-*`.

mod atomics;
mod descriptors;
mod instructions;
mod layout;
mod ray_flags;
mod stages;

use crate::module::Module;
use crate::needs::Needs;

pub fn apply(module: &Module, needs: &mut Needs) {
    atomics::apply(module, needs);
    descriptors::apply(module, needs);
    instructions::apply(module, needs);
    layout::apply(module, needs);
    ray_flags::apply(module, needs);
    stages::apply(module, needs);
}
