//! SPIR-V's binary form. Unlike rspirv's parser, this reads any inline SPIR-V and allocates nothing.

const HEADER_WORDS: usize = 5;

/// Each opcode of a module, with the words that follow it.
pub fn instructions(module: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = module.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let instruction = rest.split_off(..(first >> 16) as usize)?;
        Some((first & 0xFFFF, instruction.get(1..)?))
    })
}

pub(crate) fn version(module: &[u32]) -> (u8, u8) {
    let [_, major, minor, _] = module.get(1).copied().unwrap_or(0).to_be_bytes();
    (major, minor)
}

/// The literal string with which `words` begin.
pub(crate) fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
}

/// What follows the literal string with which `words` begin.
pub(crate) fn after_string(words: &[u32]) -> &[u32] {
    let last = words.iter().position(|word| word.to_le_bytes().contains(&0));
    last.map_or(&[], |last| &words[last + 1..])
}
