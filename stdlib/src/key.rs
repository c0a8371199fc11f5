//! The order of the index. The build script shares this file.

/// A number that is quicker to compare than `name`: its length, and then its first seven bytes.
pub fn key(name: &str) -> u64 {
    let start = name.bytes().take(7).fold(0, |key, byte| key << 8 | u64::from(byte));
    (name.len() as u64) << 56 | start
}
