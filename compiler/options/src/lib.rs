//! Everything that changes a compilation, as typed [`Options`].

mod bindings;
mod debug;
mod extensions;
mod options;
mod profile;
mod target;
mod warnings;

pub use bindings::{
    Binding, BindingOptions, BindingShift, HeapForm, HeapOptions, RegisterBinding, RegisterClass,
};
pub use debug::{DebugFormat, DebugOptions};
pub use options::{
    BufferLayout, Define, DenormMode, HlslVersion, Linkage, MatrixOrder, OptLevel, Options,
    StageIoOrder,
};
pub use profile::{Profile, ShaderModel, Stage};
pub use target::TargetEnv;
pub use warnings::{WarningAction, WarningOptions, WarningRule};
