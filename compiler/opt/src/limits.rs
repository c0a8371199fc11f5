//! Every bound on what the mid-end expands.

/// Instructions that one entry point may grow to, dead ones included. The copies of `[noinline]`
/// functions share one such allowance.
pub const MAX_INSTRUCTIONS: usize = 1 << 20;

/// Instructions that all functions of the legal module may have. SPIR-V promises no more ids.
pub const MAX_MODULE_INSTRUCTIONS: usize = 1 << 22;

/// Instructions visited, and scalars or vectors copied, while one entry point is inlined.
pub const MAX_STEPS: usize = 1 << 23;

/// Calls and blocks inside each other, after inlining.
pub const MAX_DEPTH: u32 = 10_000;

/// How many of those may be branches, loops, switches or functions that return early, which nest in
/// the module. A loop or a switch counts twice. SPIR-V allows 1,023.
pub const MAX_NESTING: usize = 600;

/// Combinations of resources that one operation may reach.
pub const MAX_COMBINATIONS: usize = 64;

/// Hit objects that may be in use where one is made that can take their place. With that one and
/// the empty one, each has a bit of a word.
pub const MAX_HELD_HIT_OBJECTS: u32 = 30;

/// Iterations of one loop that `[unroll]` writes out. A longer loop keeps the hint, unless it is demanded.
pub const MAX_UNROLLED_ITERATIONS: u32 = 1024;

/// Steps that all attempts to unroll may take in one pass over an entry point.
pub const MAX_UNROLL_STEPS: usize = 1 << 19;

/// After those, the steps that one loop may take, so that a large loop does not starve small ones.
pub const SMALL_LOOP_STEPS: usize = 1 << 12;

/// The steps that all such small loops may take.
pub const SPARE_UNROLL_STEPS: usize = 1 << 16;

/// How often a function is specialized again because the last pass uncovered more to do.
pub const MAX_ROUNDS: u32 = 6;
