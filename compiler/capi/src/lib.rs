//! The C API. `include/hlslc.h` is generated from these sources, and their comments are its manual.

mod compiler;
mod includes;
mod monitor;
mod result;

pub use compiler::*;
pub use includes::*;
pub use monitor::*;
pub use result::*;
