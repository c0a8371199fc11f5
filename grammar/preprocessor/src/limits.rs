//! What the preprocessor refuses, so that no input takes unbounded time, memory or stack.

/// How deeply files may include each other, as in DXC.
pub const MAX_INCLUDE_DEPTH: usize = 200;

/// How many `#include`s one compilation may run.
pub const MAX_INCLUDES: usize = 1 << 16;

/// How many bytes of source one compilation may read. A file counts each time that it is read.
pub const MAX_SOURCE_BYTES: usize = 1 << 27;

/// How many tokens one compilation may read from files and make by expanding macros. Each byte that
/// `#` or `##` makes counts as a token.
pub const MAX_TOKENS: usize = 1 << 22;

/// How deeply macro calls may nest in each other's arguments, and operators in a condition.
pub const MAX_NESTING: usize = 256;
