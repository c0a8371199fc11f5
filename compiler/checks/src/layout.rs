//! The layout of the report buffer.
//!
//! The buffer is an array of 32-bit words. Every offset and length here is in words, unless its
//! name says bytes. A 64-bit number is two words, the low one first. Shaders need only 32-bit
//! atomics, at device scope and with relaxed order, since the host reads when they have ended.
//!
//! ```text
//! header | records | allocations | map of the arena | arena
//! ```
//!
//! The buffer's address, a multiple of [`ALIGNMENT_BYTES`], arrives in two specialization
//! constants. If it is zero, or [`header::MAGIC`] does not hold [`MAGIC`], the checks still guard
//! but touch no other word of the buffer. One buffer serves any number of modules and pipelines.

use std::hash::Hasher;

/// The version of this layout, which reflection repeats.
pub const VERSION: u32 = 1;
/// The bytes `hlc`, and then the version.
pub const MAGIC: u32 = u32::from_le_bytes([b'h', b'l', b'c', VERSION as u8]);
/// What the buffer's address must be a multiple of.
pub const ALIGNMENT_BYTES: u32 = 16;

/// The words at the start of the buffer. Only the host writes them, unless one says otherwise.
pub mod header {
    /// [`super::MAGIC`].
    pub const MAGIC: u32 = 0;
    /// The number of entries in the table of [allocations](super::allocation).
    pub const ALLOCATION_COUNT: u32 = 1;
    /// The number of valid indices of `ResourceDescriptorHeap`, or [`UNKNOWN_HEAP_SIZE`].
    pub const RESOURCE_HEAP_SIZE: u32 = 2;
    /// The number of valid indices of `SamplerDescriptorHeap`, or [`UNKNOWN_HEAP_SIZE`].
    pub const SAMPLER_HEAP_SIZE: u32 = 3;
    /// Shaders count here the failures that found no free [record](super::record).
    pub const DROPPED: u32 = 4;
    /// The number of granules in the [arena](super::arena), which is 0 if there is none.
    pub const ARENA_GRANULES: u32 = 5;
    /// Where the arena's map starts, in words from the start of the buffer.
    pub const ARENA_MAP: u32 = 6;
    /// Where the arena starts, in bytes from the start of the buffer. It is a whole number of
    /// granules.
    pub const ARENA_START_BYTES: u32 = 7;
    /// Shaders count here the granules that they have asked for.
    pub const ARENA_USED: u32 = 8;
    /// Shaders store 1 here if the arena had no room for a request.
    pub const ARENA_EXHAUSTED: u32 = 9;
    /// Shaders count here the records that they have taken.
    pub const RECORDED: u32 = 10;
    /// The length of the header, of which the other words are 0.
    pub const WORDS: u32 = 16;

    /// The size of a heap that the host has not described. No index into it fails.
    pub const UNKNOWN_HEAP_SIZE: u32 = u32::MAX;
}

/// A hash table with one record for each site that has failed. The host fills it with zeros.
///
/// A failing invocation tries the records `(key + i) % CAPACITY` for each `i` below
/// [`PROBES`](record::PROBES), and exchanges [`KEY`](record::KEY) for its own if it is 0:
///
/// - If it was 0, the invocation writes all the words after `COUNT`, counts itself, and stops.
/// - If it was its own key, the invocation counts itself, and stops.
/// - After the last try, it counts itself in [`header::DROPPED`].
///
/// To count is to add 1 atomically, unless the word has reached [`COUNT_LIMIT`](record::COUNT_LIMIT).
pub mod record {
    /// Where the first record starts.
    pub const START: u32 = super::header::WORDS;
    /// The number of records, a power of two.
    pub const CAPACITY: u32 = 256;
    /// How many records a failure tries.
    pub const PROBES: u32 = 16;
    /// The count at which counting stops, so that it cannot wrap.
    pub const COUNT_LIMIT: u32 = 1 << 31;

    /// [`SiteId::key`](super::SiteId::key), or 0 in a free record.
    pub const KEY: u32 = 0;
    /// The number of failures, the first included.
    pub const COUNT: u32 = 1;
    /// [`SiteId::tag`](super::SiteId::tag).
    pub const TAG: u32 = 2;
    /// SPIR-V's `ExecutionModel` of the first invocation that failed, or [`NO_STAGE`].
    pub const STAGE: u32 = 3;
    /// Three words that name that invocation. Those that a stage does not use are 0.
    ///
    /// | Stage | Words |
    /// |---|---|
    /// | Compute, mesh, amplification | `GlobalInvocationId` |
    /// | Vertex | `VertexIndex`, `InstanceIndex` |
    /// | Hull, geometry | `PrimitiveId`, `InvocationId` |
    /// | Domain | `PrimitiveId` |
    /// | Pixel | `FragCoord.xy`, converted to integers |
    /// | Ray tracing | `LaunchIdKHR` |
    pub const INVOCATION: u32 = 4;
    /// The old value of an atomic addition to [`header::RECORDED`](super::header::RECORDED). A
    /// failure often causes others, so the host shows the earliest first.
    pub const ORDER: u32 = 7;
    /// The site's values, without gaps. One of 64 bits takes two words, and any other is widened
    /// to one. A vector is its components, and a pointer is its address.
    pub const VALUES: u32 = 8;
    /// The most words that a site's values can take.
    pub const VALUE_WORDS: u32 = 24;
    /// The length of a record.
    pub const WORDS: u32 = VALUES + VALUE_WORDS;

    /// The stage of code that does not know its invocation, such as an exported function.
    pub const NO_STAGE: u32 = u32::MAX;
}

/// The host's allocations, sorted by their starts. None is empty, and no two overlap.
///
/// A pointer lies in the last allocation that starts at or before it, if it is no further than
/// that allocation's end. If there are no entries and no arena, `address` checks nothing.
pub mod allocation {
    use super::record;

    /// Where the first entry starts. Each is aligned to 8 bytes.
    pub const TABLE: u32 = record::START + record::CAPACITY * record::WORDS;

    /// The address of the first byte, in two words.
    pub const START: u32 = 0;
    /// The number of bytes, in two words.
    pub const SIZE: u32 = 2;
    /// [`LIVE`] or [`FREED`].
    pub const STATE: u32 = 4;
    /// The length of an entry.
    pub const WORDS: u32 = 6;

    /// The state that a record gives if the pointer lies in no allocation.
    pub const UNKNOWN: u32 = 0;
    /// The state of an allocation that may be accessed.
    pub const LIVE: u32 = 1;
    /// The state of an allocation that has ended.
    pub const FREED: u32 = 2;
}

/// The values of every site of the kind `address`, from [`record::VALUES`] on. The host puts them
/// into words itself, so the site's format only names the access, as in `this store`.
pub mod address_values {
    /// The address of the access, in two words.
    pub const ADDRESS: u32 = 0;
    /// The number of bytes accessed. It is 0 for a `vk::test::free` of anything but the start of
    /// a live allocation of the arena.
    pub const SIZE: u32 = 2;
    /// The start of the allocation in which the path's pointer lies, in two words, or 0.
    pub const ALLOCATION_START: u32 = 3;
    /// That allocation's size, in two words, or 0.
    pub const ALLOCATION_SIZE: u32 = 5;
    /// That allocation's [state](super::allocation::STATE).
    pub const ALLOCATION_STATE: u32 = 7;
    /// The length of these values.
    pub const WORDS: u32 = 8;
}

/// The memory of `vk::test::allocate`. The host fills it and its map with zeros, and no part of it
/// is given out twice. The map has an entry for each granule, so a pointer finds its allocation
/// without a search, while other threads allocate.
///
/// A request takes `bytes / GRANULE_BYTES + SPARE_GRANULES` granules, from the old value of an
/// atomic addition to [`header::ARENA_USED`] on. It writes [`OWNER`](arena::OWNER) in each of
/// their entries, and [`SIZE`](arena::SIZE) in the first. If they do not fit, it sets
/// [`header::ARENA_EXHAUSTED`] and gives null. So that the sum cannot wrap, a request that is
/// already seen not to fit adds nothing.
pub mod arena {
    /// The unit in which the arena is given out.
    pub const GRANULE_BYTES: u32 = 256;
    /// These round a size up, and leave a gap in which a pointer just past the end still belongs
    /// to its own allocation.
    pub const SPARE_GRANULES: u32 = 2;

    /// 1 more than the index of the allocation's first granule, or 0 if there is no allocation.
    pub const OWNER: u32 = 0;
    /// In an allocation's first entry, its size in bytes, to which freeing adds [`FREED_BIT`].
    pub const SIZE: u32 = 1;
    /// The length of an entry of the map.
    pub const ENTRY_WORDS: u32 = 2;

    /// Marks the size of an allocation that has ended. An arena has fewer bytes than this.
    pub const FREED_BIT: u32 = 1 << 31;
}

/// Names a site in every module that has it. It follows from the site alone, so modules need not
/// know of each other, and the permutations of a shader share their records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SiteId(pub u64);

impl SiteId {
    /// Any reader of JSON keeps a number of this many bits exact.
    const BITS: u32 = 53;

    /// `description` must hold all that reflection says of the site: its kind, place, source line,
    /// calls, format and types.
    pub fn of(description: &str) -> SiteId {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(description.as_bytes());
        let hash = hasher.finish();
        // The low bits choose the record, and FNV mixes them least.
        let id = SiteId((hash ^ (hash >> 32)) & ((1 << Self::BITS) - 1));
        SiteId::from_words(id.key().max(1), id.tag())
    }

    /// The id that a record holds.
    pub fn from_words(key: u32, tag: u32) -> SiteId {
        SiteId(u64::from(tag) << 32 | u64::from(key))
    }

    /// The low word, which is never 0.
    pub fn key(self) -> u32 {
        self.0 as u32
    }

    /// The high word.
    pub fn tag(self) -> u32 {
        (self.0 >> 32) as u32
    }
}
