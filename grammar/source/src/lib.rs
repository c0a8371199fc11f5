//! What every stage of hlslc shares: places in the source, interned names, diagnostics, and a
//! table whose copies share their entries.
#![forbid(unsafe_code)]

mod code;
mod diagnostic;
mod file;
mod map;
mod positions;
mod prefix_map;
mod shared_map;
mod span;
mod spelling;
mod symbol;

pub use code::{Code, Policy, Severity};
pub use diagnostic::{Diagnostic, Diagnostics, Fix, Label, Mark};
pub use file::{FileId, SourceFile, SourceText};
pub use map::{Expansion, FileRange, Location, MacroUses, SourceMap};
pub use prefix_map::PrefixMap;
pub use shared_map::SharedMap;
pub use span::Span;
pub use spelling::{NearName, nearest};
pub use symbol::{Symbol, Symbols};
