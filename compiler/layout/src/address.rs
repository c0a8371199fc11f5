//! What is known about the address of a place behind a pointer.

use hlslc_hir::{Pointer, TypeId, Types};
use hlslc_source::{Diagnostic, Span};

use crate::{Layouts, codes};

/// An address that is `offset` more than a multiple of `modulus`.
///
/// Constant offsets are summed before they count, so two steps of 8 from a multiple of 16 arrive at a
/// multiple of 16 again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// A power of two.
    pub modulus: u32,
    pub offset: u32,
}

impl Address {
    /// A multiple of `alignment`, which is a power of two.
    pub fn aligned(alignment: u32) -> Address {
        Address { modulus: alignment, offset: 0 }
    }

    /// The address `bytes` further on. The sum wraps, so a step back is a large step forward.
    #[must_use]
    pub fn after(self, bytes: u32) -> Address {
        Address { offset: self.offset.wrapping_add(bytes) & (self.modulus - 1), ..self }
    }

    /// The address after an unknown number of steps of `stride` bytes.
    #[must_use]
    pub fn after_steps(self, stride: u32) -> Address {
        Address { modulus: lowest_bit(self.modulus | stride), ..self }.after(0)
    }

    /// The largest power of two that is sure to divide it.
    pub fn alignment(self) -> u32 {
        lowest_bit(self.modulus | self.offset)
    }
}

impl Layouts {
    /// The alignment that a pointer of this type promises.
    pub fn promise(&self, types: &Types, pointer: Pointer) -> u32 {
        match pointer.alignment {
            0 => self.widest_scalar(types, pointer.pointee),
            written => written,
        }
    }

    /// The error for an access to a `ty` at a multiple of `proven`, which is less than its scalars need.
    pub fn under_aligned(&self, types: &Types, ty: TypeId, proven: u32, span: Span) -> Diagnostic {
        let (name, needed) = (types.name(ty), self.widest_scalar(types, ty));
        let message = format!(
            "this access to a `{name}` needs an alignment of {needed}, but only {proven} is known"
        );
        Diagnostic::new(&codes::UNDER_ALIGNED, span, message)
            .note("the pointer's type states what its address is a multiple of")
    }
}

fn lowest_bit(value: u32) -> u32 {
    value & value.wrapping_neg()
}
