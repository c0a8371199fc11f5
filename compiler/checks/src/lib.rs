//! The buffer through which shaders compiled with `-fsanitize` talk to their host. A [`Setup`]
//! writes it before they run, and a [`Report`] is what they have left in it.
//!
//! # Invariants
//!
//! - [`layout`] is the only description of the buffer. The instrumented code and the host both
//!   follow it, and a change to it changes [`layout::VERSION`].
//! - A buffer that has been on the device may hold anything, and no content causes a panic.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod allocations;
mod format;
pub mod layout;
mod report;
mod setup;

pub use allocations::{Allocation, Allocations};
pub use format::{Value, format};
pub use report::{Failure, Report};
pub use setup::Setup;

/// The bytes that `words` words take.
const fn bytes_of(words: u32) -> usize {
    words as usize * size_of::<u32>()
}
