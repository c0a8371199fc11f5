//! What every stage of hlslc shares: places in the source, interned names and diagnostics.
#![forbid(unsafe_code)]

mod diagnostic;
mod file;
mod map;
mod positions;
mod span;
mod symbol;

pub use diagnostic::{Code, Diagnostic, Diagnostics, Label, Mark, Severity};
pub use file::{FileId, SourceFile, SourceText};
pub use map::{Expansion, FileRange, Location, SourceMap};
pub use span::Span;
pub use symbol::{Symbol, Symbols};
