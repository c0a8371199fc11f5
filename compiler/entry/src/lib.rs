//! The passes that fit code to the entry points that reach it.
//!
//! A function does not know its stage. Which output `vertices[i].color` is, or whether a compute
//! shader takes derivatives, shows only in the code of a whole entry point. Each pass here takes
//! the IR, and what the interface has noted in a [`Deferred`](hlslc_interface::Deferred). Some run
//! before the mid-end and most after it; the pipeline has their order.
#![forbid(unsafe_code)]

mod built_ins;
mod combined;
mod implied_modes;
mod inline_modes;
mod inlining;
mod stage_io;

pub use built_ins::assign_built_ins;
pub use combined::combine_samplers;
pub use implied_modes::{add_implied_modes, add_unconditional_modes};
pub use inline_modes::collect_inline_modes;
pub use inlining::force_inlining;
pub use stage_io::resolve_stage_io;
