//! Tests that are written in Rust. They share one binary, because each binary costs a link.

mod debug;
mod filecheck;
mod folding;
mod hit_objects;
mod host;
mod large;
mod layout;
mod long_vectors;
mod manual;
mod passes;
mod recovery;
mod requirements;
mod stdlib;
mod wrappers;
