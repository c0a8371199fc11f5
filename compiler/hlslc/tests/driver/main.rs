//! The program and the library, as their users meet them.

#[cfg(unix)]
mod backslashes;
mod batch;
#[cfg(unix)]
mod build_systems;
#[cfg(target_os = "linux")]
mod bvh_example;
#[cfg(unix)]
mod collisions;
mod diagnostics;
#[cfg(unix)]
mod forwarding;
mod headers;
mod host_structs;
mod host_types;
mod incremental;
mod inputs;
mod library;
mod memory;
mod monitor;
mod outputs;
mod preambles;
mod prefix_maps;
mod preprocessed;
mod project;
mod reflection;
mod reflection_against_spirq;
mod released;
#[cfg(target_os = "linux")]
mod special_files;
#[cfg(target_os = "linux")]
mod tutorial;
mod unused_functions;
mod validation;
mod variants;
mod warnings;
#[cfg(windows)]
mod windows;
