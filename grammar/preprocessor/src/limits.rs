//! What the preprocessor refuses, so that no input takes unbounded time, memory or stack.

/// How deeply files may include each other, as in DXC.
pub const MAX_INCLUDE_DEPTH: usize = 200;

/// How many `#include`s one compilation may run.
pub const MAX_INCLUDES: usize = 1 << 16;

/// How many bytes of source one compilation may read, and how many its macros may give. A file
/// counts each time that it is read.
pub const MAX_SOURCE_BYTES: usize = 1 << 27;

/// How many tokens the different files of one compilation may have, and how many it may hold at
/// once in its output, its macro definitions and the expansions under way.
pub const MAX_TOKENS: usize = 1 << 22;

/// How many steps one compilation may take. A step is the work of reading or copying one token.
pub const MAX_STEPS: usize = 1 << 27;

/// How many bytes the different tokens may have that `#`, `##` and the built-in macros make.
pub const MAX_MADE_BYTES: usize = 1 << 24;

/// How deeply macro calls may nest in each other's arguments, and operators in a condition.
pub const MAX_NESTING: usize = 256;

/// How many bytes a [`FileCache`](crate::FileCache) keeps. It refuses nothing, but forgets files.
pub const MAX_CACHE_BYTES: usize = 64 << 20;

/// How many different texts a [`FileCache`](crate::FileCache) keeps for one path.
pub const MAX_CACHED_VERSIONS: usize = 4;
