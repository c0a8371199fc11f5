//! Definitions for the host, whose layout in C, C++ or Rust is the shader's.
//!
//! Two front ends make the [items](Item) of one model: `reflected` for `--host-structs`, from a
//! module's reflection, and `declared` for `--host-types`, from a unit's outline. `plan` then decides
//! names, padding and packing for a language, and the writers only spell them.

mod comments;
mod declared;
mod explain;
mod mapping;
mod merge;
mod model;
mod names;
mod plan;
mod reflected;
mod write;

pub use comments::comment_at;
pub use declared::{Unit, declared_items};
pub use explain::explain_layout;
use hlslc_options::HostOptions;
pub use merge::{Clash, HostTypes};
pub use model::Item;

use crate::Reflection;

/// A language for [`Reflection::host_structs`](crate::Reflection::host_structs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HostLanguage {
    /// Items for `include!` or for a module of their own. They need neither `std` nor `unsafe`.
    Rust,
    /// A header for C11 and C++11.
    C,
}

/// A language for [`HostTypes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C11, which C++11 reads too.
    C,
    /// C++11.
    Cpp,
    /// Items for `include!` or for a module of their own.
    Rust,
}

/// Which flag a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavor {
    /// The structs of one shader. Programs rely on their names, and may add methods of their own.
    Structs,
    /// The types of a whole project.
    Types,
}

/// The kind of file that is being written.
#[derive(Clone, Copy)]
struct Target<'a> {
    language: Language,
    flavor: Flavor,
    options: &'a HostOptions,
}

pub(crate) fn structs(reflection: &Reflection, language: HostLanguage) -> String {
    let language = if language == HostLanguage::Rust { Language::Rust } else { Language::C };
    let target = Target { language, flavor: Flavor::Structs, options: &HostOptions::default() };
    write::file(&plan::Plan::new(&reflected::items(reflection, target), target))
}
