//! Everything that changes a compilation, as typed [`Options`], and the parser of DXC's flags.
//!
//! The crate `hlslc` exports [`Options`] and the types of its fields, so they are promised to
//! users. What only the stages ask of them is `#[doc(hidden)]`, and is not.
#![forbid(unsafe_code)]

mod bindings;
mod check;
pub mod codes;
mod debug;
mod error;
mod extensions;
mod flags;
mod host;
mod invocation;
mod options;
mod profile;
mod sanitize;
mod target;
mod warning_groups;
mod warnings;

pub use bindings::{
    Binding, BindingOptions, BindingShift, HeapForm, HeapOptions, RegisterBinding, RegisterClass,
};
pub use debug::DebugOptions;
pub use error::OptionsError;
pub use extensions::KHR_MICROMAPS;
pub use flags::{
    ArgumentShape, BATCH_FLAGS, FlagUse, MAX_VARIANTS, PathUse, Survey, Variant, Variants, help,
};
pub use host::{HostMapping, HostOptions};
pub use invocation::{Action, DepfileFormat, DiagnosticFormat, Invocation, Outputs};
pub use options::{
    BufferLayout, Define, DenormMode, HlslVersion, Linkage, MatrixOrder, OptLevel, Options,
    StageIoOrder,
};
pub use profile::{Profile, ShaderModel, Stage};
pub use sanitize::SanitizeOptions;
pub use target::TargetEnv;
pub use warning_groups::{WARNING_GROUPS, covers_warning};
pub use warnings::{WarningAction, WarningOptions, WarningRule};
