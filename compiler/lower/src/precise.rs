//! Where `precise` starts. The mid-end spreads it to all that those values depend on.

use hlslc_hir::{ExprId, Modifiers, TypeId};
use hlslc_ir::{Op, Value};

use crate::Body;

impl Body<'_, '_> {
    pub fn precise(&mut self, value: Value) -> Value {
        if self.builder.function[value].op.is_constant() {
            return value;
        }
        self.builder.inst(Op::Precise, self.builder.ty(value), &[value])
    }

    /// A struct that a cast makes may go to a stream without ever lying in a variable.
    pub fn precise_by_fields(&mut self, value: Value, ty: TypeId) -> Value {
        if self.has_precise_fields(ty) { self.precise(value) } else { value }
    }

    pub fn has_precise_fields(&mut self, ty: TypeId) -> bool {
        let search = || self.builder.module.types.has_field_with(ty, Modifiers::PRECISE);
        ty.numeric().is_none() && *self.unit.has_precise_fields.entry(ty).or_insert_with(search)
    }

    /// Whether what is stored in `place` must be computed exactly as written.
    pub fn is_precise(&mut self, place: ExprId) -> bool {
        self.has_precise_fields(self.unit.program[place].ty)
            || self.is_declared(place, Modifiers::PRECISE)
    }
}
