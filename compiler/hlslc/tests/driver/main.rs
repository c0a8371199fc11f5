//! The program and the library, as their users meet them.

mod batch;
mod build_systems;
mod diagnostics;
mod host_structs;
mod inputs;
mod library;
mod outputs;
mod preambles;
mod project;
mod reflection;
mod reflection_against_spirq;
mod released;
#[cfg(target_os = "linux")]
mod special_files;
mod validation;
