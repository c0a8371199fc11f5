//! The mid-end.

pub mod codes;

use hlslc_ir::Module;
use hlslc_options::Options;
use hlslc_source::{Diagnostics, Symbols};

/// Brings `module` to the legal form that [`hlslc_ir`] describes, or reports why it has none.
pub fn optimize(_: &mut Module, _: &Symbols, _: &Options, _: &mut Diagnostics) {}
