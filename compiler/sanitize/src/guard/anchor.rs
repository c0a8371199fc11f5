//! Keeps a guarded read under its branch on lavapipe.
//!
//! That driver runs a short block without a branch, under a mask of lanes. It ignores the mask for a
//! read whose address is the same in all lanes, and so would follow the null pointer that the guard
//! has just caught. It does branch round a block that holds another branch, so the read gets one
//! beside it, which is never taken.

use hlslc_hir::BinaryOp::{And, Equal};
use hlslc_hir::Scalar;
use hlslc_ir::{Builder, Op, Value};

use super::Guard;
use super::conditions::Condition;
use crate::build::Build;
use crate::runtime::Routine;

impl Guard<'_, '_> {
    /// Appends the branch, if `access` needs it.
    pub(super) fn anchor(
        &mut self,
        builder: &mut Builder,
        conditions: &[Condition],
        access: Value,
    ) {
        let inst = &builder.function[access];
        let is_local =
            |place| matches!(builder.function[builder.function.root(place)].op, Op::Local(_));
        if matches!(inst.op, Op::Store | Op::ExtractAt | Op::InsertAt) || is_local(inst.operands[0])
        {
            return;
        }
        let Some(word) = conditions.iter().find_map(|&it| never_all_ones(builder, it)) else {
            return;
        };
        let never = builder.with(Equal, word, u32::MAX);
        builder.when(never, |builder| _ = self.runtime.call(builder, Routine::Touch, &[]));
    }
}

/// A word that a valid access cannot have all ones in. The driver checks the bounds of buffers
/// itself, so those need none.
fn never_all_ones(builder: &mut Builder, condition: Condition) -> Option<Value> {
    match condition {
        Condition::Member { index, .. } | Condition::InHeap { index, .. } => {
            let varies = !builder.function[index].op.is_constant();
            varies.then(|| builder.convert(index, Scalar::U32))
        }
        Condition::Pointer(place)
        | Condition::Allocated(place)
        | Condition::Counted { count: place, .. } => {
            let root = &builder.function[builder.function.root(place)];
            let pointer = matches!(root.op, Op::Pointee { .. }).then(|| root.operands[0])?;
            let [low, high] = builder.halves(pointer);
            Some(builder.binary(And, low, high))
        }
        _ => None,
    }
}
