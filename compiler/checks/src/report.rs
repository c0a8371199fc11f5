//! What shaders have left in the buffer.

use crate::bytes_of;
use crate::layout::{self, SiteId, allocation, header, record};

/// The failures of all the shaders that have run since the buffer was written.
#[derive(Clone, Debug)]
pub struct Report {
    /// One for each site that failed, the earliest first.
    pub failures: Vec<Failure>,
    /// How many failures found no record.
    pub dropped: u32,
    /// Whether `vk::test::allocate` has lacked room.
    pub is_arena_exhausted: bool,
}

/// The first failure of a site.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The site.
    pub site: SiteId,
    /// How often it has failed in all, up to about [`record::COUNT_LIMIT`].
    pub count: u32,
    /// [`record::STAGE`]
    pub stage: u32,
    /// [`record::INVOCATION`]
    pub invocation: [u32; 3],
    /// [`record::VALUES`]
    pub values: [u32; record::VALUE_WORDS as usize],
}

impl Report {
    /// Reads the header and the records of `buffer`.
    pub fn read(buffer: &[u8]) -> Result<Report, String> {
        let (size, needed) = (buffer.len(), bytes_of(allocation::TABLE));
        let bytes = buffer.get(..needed).ok_or_else(|| {
            format!("the report buffer has {size} bytes, but its records end at byte {needed}")
        })?;
        // One large copy is much faster than many small reads of mapped memory.
        let bytes = bytes.to_vec();
        let words = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let word = |at: u32| words[at as usize];
        if word(header::MAGIC) != layout::MAGIC {
            return Err(
                "the report buffer is damaged, or this version of hlslc did not write it".into()
            );
        }
        let mut failures = Vec::new();
        let records = words[record::START as usize..].chunks(record::WORDS as usize);
        for (index, words) in (0..).zip(records) {
            failures.extend(Failure::read(index, words)?);
        }
        failures.sort_by_key(|(order, _)| *order);
        Ok(Report {
            failures: failures.into_iter().map(|(_, failure)| failure).collect(),
            dropped: word(header::DROPPED),
            is_arena_exhausted: word(header::ARENA_EXHAUSTED) != 0,
        })
    }
}

impl Failure {
    /// What the record with this index holds, and its place in the order of failures.
    fn read(index: u32, words: &[u32]) -> Result<Option<(u32, Failure)>, String> {
        if words.iter().all(|&word| word == 0) {
            return Ok(None);
        }
        let word = |at: u32| words[at as usize];
        let (key, count) = (word(record::KEY), word(record::COUNT));
        if key == 0 || count == 0 || index.wrapping_sub(key) % record::CAPACITY >= record::PROBES {
            return Err(format!(
                "record {index} of the report buffer is damaged, or a shader is still writing it"
            ));
        }
        let failure = Failure {
            site: SiteId::from_words(key, word(record::TAG)),
            count,
            stage: word(record::STAGE),
            invocation: std::array::from_fn(|at| word(record::INVOCATION + at as u32)),
            values: std::array::from_fn(|at| word(record::VALUES + at as u32)),
        };
        Ok(Some((word(record::ORDER), failure)))
    }
}
