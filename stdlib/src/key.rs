//! The order of the index. The build script shares this file.

/// A number that is quicker to compare than `name`: its length, and then its first seven bytes.
pub fn key(name: &str) -> u64 {
    let start = name.bytes().take(7).fold(0, |key, byte| key << 8 | u64::from(byte));
    (name.len() as u64) << 56 | start
}

/// The words of a set of bits that has one set for each key.
pub const FILTER_WORDS: usize = 128;

/// The word and the bit of `key` in that set.
pub fn place_in_filter(key: u64) -> (usize, u64) {
    let hash = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize;
    (hash / 64 % FILTER_WORDS, 1 << (hash % 64))
}
