//! What a host must know of a module: [`reflect`] gathers it into a [`Reflection`], which can be
//! written as JSON, or as struct definitions in a host language. [`host`] also writes all the types that
//! a unit declares, without a module.
//!
//! # Invariants
//!
//! - Every offset, size and stride is the layout engine's answer.
//! - Requirements are derived from the emitted words alone.
//! - Host structs are made from a [`Reflection`] alone, so the two cannot disagree.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod collect;
pub mod host;
pub mod model;

pub use collect::{check_site, descriptor_type, empty_checks, reflect};
pub use model::Reflection;
