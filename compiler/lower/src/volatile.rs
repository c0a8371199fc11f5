//! Where `volatile` starts. The mid-end decides for each access, since a place may pass through calls.

use hlslc_hir::{Argument, ExprId, Modifiers};
use hlslc_ir::{Flags, Op, Value};

use crate::Body;

impl Body<'_, '_> {
    /// Whether a declaration on the way to a place or a resource says `volatile`.
    pub fn is_volatile(&self, expr: ExprId) -> bool {
        self.is_declared(expr, Modifiers::VOLATILE)
    }

    /// An intrinsic accesses only what its first argument names.
    pub fn starts_with_volatile(&self, arguments: &[Argument]) -> bool {
        match *arguments {
            [Argument::Value(first) | Argument::Place(first), ..] => self.is_volatile(first),
            _ => false,
        }
    }

    /// Runs `lower`, and marks the accesses, variables, resources and pointees that it makes.
    pub fn volatile_if<T>(&mut self, is_volatile: bool, lower: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.builder.function.values.next_key().as_u32();
        let result = lower(self);
        let values = &mut self.builder.function.values;
        let end = if is_volatile { values.next_key().as_u32() } else { first };
        for value in (first..end).map(Value::from_u32) {
            use Op::*;
            let op = values[value].op;
            let is_access = matches!(op, Load | Store | Atomic(_));
            if is_access || matches!(op, Variable(_) | Resource(_) | Resources(_) | Pointee { .. })
            {
                values[value].flags |= Flags::VOLATILE;
            }
        }
        result
    }
}
