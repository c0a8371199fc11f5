//! An HLSL-to-SPIR-V compiler for Vulkan engines.
//!
//! ```
//! let source = "
//!     RWStructuredBuffer<uint> counts;
//!     [numthreads(64, 1, 1)]
//!     void main(uint id : SV_DispatchThreadID) { counts[id] += 1; }
//! ";
//! let options = hlslc::Options::from_args(["-T", "cs_6_6"])?;
//! let shader = hlslc::compile("count.hlsl", source, &options)?;
//! assert_eq!(shader.words()[0], 0x0723_0203);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`compile`] is enough for one shader. A [`Compiler`] shares headers between many shaders and
//! threads, and can take them from somewhere other than the file system.
//!
//! The library never prints, exits or panics: a fault of its own comes back as an [`Error`] for
//! which [`Error::is_internal`] holds. It runs on a stack of its own, so the caller's may be small.

#![warn(missing_docs)]

mod cache;
pub mod checks;
mod codes;
mod compilation;
mod compiler;
mod diagnostic;
mod disassemble;
mod flood;
mod front_end;
mod guard;
mod host_types;
mod includes;
#[doc(hidden)]
pub mod internal;
mod output;
mod passes;
mod pipeline;
mod preamble;
mod predefined;
mod report;
#[cfg(spirv_tools)]
mod spirv_tools;
mod validate;
mod variants;
mod workspace;

pub use compiler::{Compiler, compile};
pub use diagnostic::{Diagnostic, Fix, Location, Related, Severity};
pub use hlslc_options::{DiagnosticFormat, Options, OptionsError, Profile, Stage, TargetEnv};
pub use includes::{FileSystem, Includes};
pub use output::{Error, Preprocessed, Shader};

/// The types of the fields of [`Options`].
pub mod options {
    pub use hlslc_options::{
        Binding, BindingOptions, BindingShift, BufferLayout, DebugOptions, Define, DenormMode,
        HeapForm, HeapOptions, HlslVersion, Linkage, MatrixOrder, OptLevel, RegisterBinding,
        RegisterClass, SanitizeOptions, ShaderModel, StageIoOrder, WarningAction, WarningOptions,
        WarningRule,
    };
}

/// What [`Shader::reflection`] gives.
pub mod reflection {
    pub use hlslc_reflect::model::*;
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ManualExamples;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/finding-bugs.md")]
struct ExamplesOfChecks;

/// The compiler's version, such as `1.2.3`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
