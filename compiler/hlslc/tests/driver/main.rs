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
mod released;
