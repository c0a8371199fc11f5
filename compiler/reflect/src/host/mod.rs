//! Struct definitions for the host, whose layout in Rust or C is the shader's.
//!
//! [`plan`] decides names, padding and packing. The writers only spell them.

mod c;
mod names;
mod plan;
mod rust;

use crate::model::Struct;

/// A language for [`Reflection::host_structs`](crate::Reflection::host_structs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostLanguage {
    /// Items for `include!` or for a module of their own. They need neither `std` nor `unsafe`.
    Rust,
    /// A header for C11 and C++11.
    C,
}

pub(crate) fn generate(structs: &[Struct], language: HostLanguage) -> String {
    let plans = plan::plan(structs, language);
    match language {
        HostLanguage::Rust => rust::write(&plans),
        HostLanguage::C => c::write(&plans),
    }
}
