//! The buffer through which shaders compiled with `-fsanitize` talk to their host.
//!
//! # Invariants
//!
//! - [`layout`] is the only description of the buffer. The instrumented code and the host both
//!   follow it, and a change to it changes [`layout::VERSION`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod layout;
