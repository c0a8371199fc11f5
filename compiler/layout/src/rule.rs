//! The layout rules, and which memory has which.

use hlslc_hir::{Memory, ObjectKind};
use hlslc_options::BufferLayout;

use crate::{Layouts, REGISTER};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rule {
    Std140,
    Std430,
    /// As [`Std140`](Self::Std140), but a vector goes wherever it does not straddle 16 bytes.
    RelaxedStd140,
    /// The same for [`Std430`](Self::Std430).
    RelaxedStd430,
    /// Direct3D's constant buffers.
    Registers,
    /// The same offsets, with row-major matrices emitted as arrays of rows. See
    /// [`Layouts::expressible`].
    RegistersByRows,
    /// `VK_EXT_scalar_block_layout`, which is also the rule of Direct3D's structured buffers.
    Scalar,
    /// A byte buffer's `Load<T>` and `Store<T>`. Structs have the offsets and size of the storage rule,
    /// all else is packed, and matrices ignore their declared order. SPIR-V cannot express it.
    Bytes,
    /// What `sizeof` measures: as [`Scalar`](Self::Scalar), without explicit offsets.
    SizeOf,
}

impl Rule {
    pub(crate) fn has_registers(self) -> bool {
        matches!(self, Rule::Registers | Rule::RegistersByRows)
    }

    /// Whether a vector is aligned as its components are.
    pub(crate) fn packs_vectors(self) -> bool {
        self.has_registers() || matches!(self, Rule::Scalar | Rule::Bytes | Rule::SizeOf)
    }

    /// Whether a vector field moves on when it would straddle 16 bytes.
    pub(crate) fn avoids_straddles(self) -> bool {
        self.has_registers() || matches!(self, Rule::RelaxedStd140 | Rule::RelaxedStd430)
    }

    /// Whether the padding after the last part of an array, matrix or struct belongs to it.
    pub(crate) fn pads_the_end(self) -> bool {
        !self.has_registers()
    }

    /// The alignment of an array, matrix or struct whose parts have this one.
    pub(crate) fn aggregate_alignment(self, parts: u32) -> u32 {
        let is_uniform = self.has_registers() || matches!(self, Rule::Std140 | Rule::RelaxedStd140);
        if is_uniform { parts.max(REGISTER) } else { parts }
    }
}

impl Layouts {
    /// The rule of a bound or heap buffer. Push constants and shader records, though their type is
    /// `ConstantBuffer`, have the [storage rule](Self::storage_rule).
    pub fn rule_of(&self, buffer: ObjectKind) -> Rule {
        match (buffer, self.options.family) {
            (ObjectKind::ConstantBuffer, BufferLayout::Relaxed) => Rule::RelaxedStd140,
            (ObjectKind::ConstantBuffer, BufferLayout::Gl) => Rule::Std140,
            (kind, BufferLayout::Dx) if kind.is_block() => Rule::Registers,
            (ObjectKind::ByteBuffer(_), _) => Rule::Bytes,
            _ => self.storage_rule(),
        }
    }

    pub fn rule_in(&self, memory: Memory) -> Rule {
        match memory {
            Memory::Buffer(kind) => self.rule_of(kind),
            _ => self.storage_rule(),
        }
    }

    /// The rule of structured buffers, push constants, shader records and pointees.
    pub fn storage_rule(&self) -> Rule {
        match self.options.family {
            BufferLayout::Relaxed => Rule::RelaxedStd430,
            BufferLayout::Gl => Rule::Std430,
            _ => Rule::Scalar,
        }
    }
}
