//! The bindings and specialization constants that the emitted module declares.

use hlslc_requirements::words::instructions;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op};

use crate::model::Slot;

#[derive(Default)]
pub(super) struct HostNumbers {
    pub(super) slots: FxHashSet<Slot>,
    pub(super) specialization_ids: FxHashSet<u32>,
}

impl HostNumbers {
    pub(super) fn read(words: &[u32]) -> HostNumbers {
        let mut declared = HostNumbers::default();
        let (mut sets, mut bindings) = (FxHashMap::default(), Vec::new());
        for (opcode, operands) in instructions(words) {
            match (Op::from_u32(opcode), operands) {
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
