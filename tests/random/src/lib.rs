//! Tests the compiler with random programs whose results are known. docs/testing.md describes its
//! use.
//!
//! `generate` makes a program from a seed, and `evaluate` finds what it leaves in its buffers.
//! `print` writes it as HLSL, which `device` compiles and runs. `sharing` compiles it again through
//! a shared header. `faults` plants mistakes for `-fsanitize` to find. `shrink` cuts down a program that fails.
//!
//! The evaluator alone decides what is well defined, so the generator and the shrinker may propose
//! anything. Only `device` and `sharing` use the compiler.
#![forbid(unsafe_code)]

mod buffers;
mod campaign;
mod device;
mod evaluate;
mod faults;
mod generate;
mod print;
mod program;
mod sharing;
mod shrink;
mod types;

pub use campaign::{Case, Checking, Finding, flags_of_seed, test_seeds};
pub use device::{Calls, Failure};
