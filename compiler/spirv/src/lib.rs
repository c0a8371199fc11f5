//! Turns the [legal form](hlslc_ir#the-legal-form) of the IR into SPIR-V.
//!
//! # Invariants
//!
//! - Types, constants and variables are declared when code first asks for them, so each follows all
//!   that it refers to, and what no code uses is absent.
//! - Values have no layout. Only `memory` converts between them and the laid-out types of buffers.
//! - A place or a resource is no instruction. It becomes an access chain or a descriptor where it is used.
//! - Capabilities and extensions follow from what was written. What the target, the stage or
//!   `-fspv-extension` rules out is an error at the line that asked for it.
#![forbid(unsafe_code)]

mod arithmetic;
pub mod codes;
mod composite;
mod constants;
mod debug;
mod decorations;
mod descriptor;
mod emitter;
mod entry;
mod features;
mod flow;
mod function;
mod globals;
mod image;
mod instruction;
mod interlock;
mod memory;
mod needs;
mod offsets;
mod shader_record;
mod spelled;
mod stage;
mod types;
mod variables;
mod writer;

use hlslc_ir::Module;
use hlslc_options::Options;
use hlslc_source::{Diagnostics, SourceMap, Span, Symbols};

use crate::globals::Globals;

/// A module in SPIR-V.
#[derive(Default)]
pub struct Emitted {
    pub words: Vec<u32>,
    /// Where some of its inline SPIR-V comes from, if it has any. Only the validator can judge
    /// that.
    pub inline_spirv: Option<Span>,
}

/// Writes `module`. The words mean nothing if an error was reported.
pub fn emit(
    module: &Module,
    symbols: &Symbols,
    sources: &SourceMap,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Emitted {
    // The memory model decides how every access is written. Inline SPIR-V can ask for Vulkan's
    // through a capability on an instruction or a type, and only writing the module shows whether
    // that is reached. In that rare case the first attempt is thrown away.
    let mut write = |has_model| {
        let mut globals = Globals::new(module, symbols, sources, options, has_model, diagnostics);
        globals.describe_sources();
        globals.define_functions();
        globals.declare_entry_points();
        (!globals.found_memory_model_late()).then(|| globals.finish())
    };
    write(options.vulkan_memory_model).or_else(|| write(true)).unwrap_or_default()
}
