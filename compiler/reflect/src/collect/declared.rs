//! What the emitted module declares ahead of its types.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op};

use crate::model::Slot;

const HEADER_WORDS: usize = 5;

#[derive(Default)]
pub(super) struct Declared {
    pub(super) capabilities: Vec<u32>,
    pub(super) extensions: Vec<String>,
    pub(super) slots: FxHashSet<Slot>,
    pub(super) specialization_ids: FxHashSet<u32>,
}

impl Declared {
    pub(super) fn read(words: &[u32]) -> Declared {
        let mut declared = Declared::default();
        let (mut sets, mut bindings) = (FxHashMap::default(), Vec::new());
        for (opcode, operands) in instructions(words) {
            match (Op::from_u32(opcode), operands) {
                (Some(Op::Capability), &[capability]) => declared.capabilities.push(capability),
                (Some(Op::Extension), name) => declared.extensions.push(string(name)),
                (Some(Op::Decorate), &[id, kind, value]) => match Decoration::from_u32(kind) {
                    Some(Decoration::DescriptorSet) => _ = sets.insert(id, value),
                    Some(Decoration::Binding) => bindings.push((id, value)),
                    Some(Decoration::SpecId) => _ = declared.specialization_ids.insert(value),
                    _ => {}
                },
                (Some(Op::Function), _) => break,
                _ => {}
            }
        }
        let slot = |(id, binding)| Some(Slot { set: *sets.get(&id)?, binding });
        declared.slots = bindings.into_iter().filter_map(slot).collect();
        declared
    }
}

/// Each opcode with its operands. Unlike rspirv's parser, this needs no grammar, so it reads any
/// inline SPIR-V and allocates nothing.
fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let instruction = rest.split_off(..(first >> 16) as usize)?;
        Some((first & 0xFFFF, instruction.get(1..)?))
    })
}

fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
}
