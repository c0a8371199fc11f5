//! Where the members of structs lie, under the layout flags of the unit.

use hlslc_check::index::FieldRef;
use hlslc_hir::{Memory, Placement, StructId, Type};

use super::Model;

impl Model {
    /// The memory that the unit puts the struct `id` into, alone or inside another: one for each
    /// layout rule.
    pub fn memories_of(&self, id: StructId) -> Vec<Memory> {
        let types = &self.index.types;
        let holds_it = |it: &&Placement| types.contains(it.ty, &|ty| ty == Type::Struct(id));
        let mut memories =
            Vec::from_iter(self.index.placements.iter().filter(holds_it).map(|it| it.memory));
        // A pointer says most, since it has an alignment too.
        memories.sort_by_key(|&memory| {
            (
                self.layouts.rule_in(memory),
                !matches!(memory, Memory::Pointee(_)),
                memory_name(memory),
            )
        });
        memories.dedup_by_key(|memory| self.layouts.rule_in(*memory));
        memories
    }

    /// Whether the struct `id` is whole, and is nothing but bytes.
    pub fn has_layout(&self, id: StructId) -> bool {
        let types = &self.index.types;
        let has_no_bytes = |ty| matches!(ty, Type::Error | Type::Object(_));
        types[id].is_complete && !types.contains(types.intern(Type::Struct(id)), &has_no_bytes)
    }

    /// Such as `16`, or `4, bit 3` for a bit-field.
    pub fn offset_of(&self, id: StructId, field: FieldRef, memory: Memory) -> String {
        let (types, index) = (&self.index.types, field.index as usize);
        let offset = self.layouts.of_struct(types, id, self.layouts.rule_in(memory)).offsets[index];
        match field.bit_field {
            Some(bits) => format!(
                "{offset}, bit {}",
                types[id].fields[index].bit_fields[bits as usize].offset
            ),
            None => offset.to_string(),
        }
    }
}

/// Such as "in a StructuredBuffer".
pub fn memory_name(memory: Memory) -> String {
    match memory {
        Memory::Pointee(_) => "behind a pointer".to_owned(),
        Memory::Buffer(kind) => format!("in a {kind}"),
        Memory::PushConstants => "in push constants".to_owned(),
        Memory::ShaderRecord => "in a shader record".to_owned(),
    }
}
