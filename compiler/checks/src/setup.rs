//! What a host puts into the buffer before shaders run.

use crate::layout::{self, allocation, arena, header};
use crate::{Allocations, bytes_of};

/// What the host knows and the checks need.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The memory that shaders may reach through pointers.
    pub allocations: Allocations,
    /// The number of valid indices of the resource heap.
    pub resource_heap_size: u32,
    /// The same for the sampler heap.
    pub sampler_heap_size: u32,
    arena_granules: u32,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            allocations: Allocations::default(),
            resource_heap_size: header::UNKNOWN_HEAP_SIZE,
            sampler_heap_size: header::UNKNOWN_HEAP_SIZE,
            arena_granules: 0,
        }
    }
}

impl Setup {
    /// The most bytes that an arena can have.
    pub const ARENA_LIMIT: u32 = 1 << 30;

    /// Gives `vk::test::allocate` about this many bytes.
    pub fn set_arena(&mut self, bytes: u32) {
        self.arena_granules = bytes.min(Self::ARENA_LIMIT) / arena::GRANULE_BYTES;
    }

    /// The size of a buffer that has room for this many allocations, and for the arena.
    pub fn buffer_size(&self, allocations: usize) -> usize {
        let table = allocations.saturating_mul(bytes_of(allocation::WORDS));
        let map = bytes_of(self.arena_granules * arena::ENTRY_WORDS);
        // One more granule lets the arena start at a whole one.
        let granules = self.arena_granules + u32::from(self.arena_granules > 0);
        let arena = (granules * arena::GRANULE_BYTES) as usize;
        table.saturating_add(bytes_of(allocation::TABLE) + map + arena)
    }

    /// Makes `buffer` ready for shaders, with no failures. It is only written, since reading
    /// mapped memory may be slow.
    pub fn write(&self, buffer: &mut [u8]) -> Result<(), String> {
        let (live, size) = (self.allocations.live_count(), buffer.len());
        let needed = self.buffer_size(live);
        if size < needed {
            return Err(format!(
                "the report buffer has {size} bytes, but needs {needed} for {live} allocations"
            ));
        }
        let capacity = live + (size - needed) / bytes_of(allocation::WORDS);
        buffer[..bytes_of(allocation::TABLE)].fill(0);
        let mut count = 0;
        let entries = buffer[bytes_of(allocation::TABLE)..].chunks_mut(bytes_of(allocation::WORDS));
        for (it, entry) in self.allocations.sorted(capacity).zip(entries) {
            let state = if it.freed_as.is_some() { allocation::FREED } else { allocation::LIVE };
            put(entry, allocation::START, &it.start.to_le_bytes());
            put(entry, allocation::SIZE, &it.size.to_le_bytes());
            put(entry, allocation::STATE, &u64::from(state).to_le_bytes());
            count += 1;
        }
        let mut words = vec![
            (header::MAGIC, layout::MAGIC),
            (header::ALLOCATION_COUNT, count),
            (header::RESOURCE_HEAP_SIZE, self.resource_heap_size),
            (header::SAMPLER_HEAP_SIZE, self.sampler_heap_size),
        ];
        if self.arena_granules > 0 {
            let map = allocation::TABLE + count * allocation::WORDS;
            let map_end = bytes_of(map + self.arena_granules * arena::ENTRY_WORDS) as u32;
            buffer[bytes_of(map)..self.buffer_size(count as usize)].fill(0);
            words.extend([
                (header::ARENA_GRANULES, self.arena_granules),
                (header::ARENA_MAP, map),
                (header::ARENA_START_BYTES, map_end.next_multiple_of(arena::GRANULE_BYTES)),
            ]);
        }
        words.into_iter().for_each(|(at, word)| put(buffer, at, &word.to_le_bytes()));
        Ok(())
    }
}

fn put(buffer: &mut [u8], word: u32, bytes: &[u8]) {
    buffer[bytes_of(word)..][..bytes.len()].copy_from_slice(bytes);
}
