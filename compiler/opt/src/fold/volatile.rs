//! Decides which accesses are volatile, once inlining has shown what memory they reach.

use hlslc_hir::{Modifiers, ObjectKind, TypeId};
use hlslc_ir::{Flags, Op, Value, is_group_shared};

use super::Folder;

impl Folder<'_> {
    /// Whether a new access to `place` is volatile: by its own declaration, or by one on the way there.
    pub(super) fn is_volatile(&self, place: Value) -> bool {
        let (function, types) = (&self.function, &self.module.types);
        let root = &function[function.root(place)];
        let holder = match root.op {
            Op::Contents | Op::Bytes | Op::Texel => &function[root.operands[0]],
            _ => root,
        };
        let is_shared = match holder.op {
            Op::Local(_) | Op::PlaceParameter => false,
            Op::Variable(id) => is_group_shared(self.module.variables[id].class),
            _ => types.as_object(holder.ty).is_none_or(|it| match it.kind {
                ObjectKind::ConstantBuffer => false,
                ObjectKind::Texture(_) => it.kind.is_writable(),
                _ => true,
            }),
        };
        is_shared
            && ((self.flags | holder.flags).contains(Flags::VOLATILE)
                || types.has_field_with(self.ty(place), Modifiers::VOLATILE)
                || self.lies_in_volatile_field(place))
    }

    fn lies_in_volatile_field(&self, place: Value) -> bool {
        self.function.steps(place).any(|step| {
matches!(step.op, Op::Member(index) if self.is_volatile_field(self.ty(step.operands[0]), index))
})
    }

    pub(super) fn is_volatile_field(&self, whole: TypeId, index: u32) -> bool {
        self.module.types.member_modifiers(whole, index).contains(Modifiers::VOLATILE)
    }
}
