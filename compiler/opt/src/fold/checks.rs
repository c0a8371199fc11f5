//! The checks of `-fsanitize` that cannot fail.

use hlslc_ir::{CheckOp, Value};

use super::Folder;

impl Folder<'_> {
    pub(super) fn always_passes(&self, check: CheckOp, operand: Value) -> bool {
        let Some(number) = self.function.number(operand) else { return false };
        match check {
            CheckOp::Assert => number.is_true(),
            CheckOp::Use(_) => !number.is_true(),
            CheckOp::Index(whole) => {
                (number.as_integer().zip(self.module.types.member_count(whole)))
                    .is_some_and(|(index, count)| (0..count.into()).contains(&index))
            }
            _ => false,
        }
    }
}
