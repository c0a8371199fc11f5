//! How the 32-bit positions of spans are divided.
//!
//! | From | What lies there |
//! |---|---|
//! | 0 | No location |
//! | 1 | The main file and the command line's macros |
//! | The next multiple of 2^20 | Included files, in the order of reading |
//! | 2^29 | Leading headers, each in a slot of 2^20 that its name chooses |
//! | 2^30 | The standard library |
//! | 2^31 | Macro expansions |
//!
//! A file takes a position for each byte, and one for its end. The preprocessor's limits keep the
//! included files below the slots.
//!
//! The gaps let shaders share a checked header, for which its tokens must have the same spans in
//! each. A leading header, before which no code comes, has them through whichever files it is
//! included. The files that it includes later have them whatever the lengths of the main file and
//! the macros. So positions in different files say nothing about the order of reading.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

pub const INCLUDES_ALIGNMENT: u32 = 1 << 20;
/// Few edits of an included file move the files after it, which would cost an editor its preamble.
pub const FILE_ALIGNMENT: u32 = 1 << 12;
const FIRST_SLOT: u32 = 1 << 29;
pub const SLOT_SIZE: u32 = 1 << 20;
pub const LIBRARY: u32 = 1 << 30;
pub const FIRST_EXPANSION: u32 = 1 << 31;

/// The greatest prime number of slots that fit before the library.
const SLOTS: u32 = 509;
const _: () = assert!(FIRST_SLOT + SLOTS * SLOT_SIZE <= LIBRARY);

/// The first position of the slot for the header `name`.
pub fn slot_of(name: &Arc<str>) -> u32 {
    FIRST_SLOT + (FxBuildHasher.hash_one(name) % u64::from(SLOTS)) as u32 * SLOT_SIZE
}
