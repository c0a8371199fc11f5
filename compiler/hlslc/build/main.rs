//! Decides what is linked: which SPIRV-Tools, if any, and which form of the C and C++ runtimes.
#![allow(clippy::print_stdout, reason = "a build script talks to Cargo by printing")]

#[cfg(feature = "installed-validator")]
mod installed_tools;
mod static_runtime;

use std::env;

/// How SPIRV-Tools is linked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Linkage {
    Static,
    Shared,
}

fn main() {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rustc-check-cfg=cfg(spirv_tools)");
    let tools = link_spirv_tools();
    if tools.is_some() {
        println!("cargo::rustc-cfg=spirv_tools");
    }
    // A static program cannot load a shared library.
    if tools != Some(Linkage::Shared) {
        static_runtime::link(tools == Some(Linkage::Static));
    }
}

#[cfg(feature = "installed-validator")]
fn link_spirv_tools() -> Option<Linkage> {
    Some(installed_tools::link())
}

#[cfg(not(feature = "installed-validator"))]
fn link_spirv_tools() -> Option<Linkage> {
    cfg!(feature = "bundled-validator").then_some(Linkage::Static)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
