//! Where `precise` starts. The mid-end spreads it to all that those values depend on.

use hlslc_hir::{Annotations, ExprId, ExprKind, Modifiers, Type, TypeId};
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
        let types = &self.builder.module.types;
        let is_precise = |ty| {
            let Type::Struct(id) = ty else { return false };
            types[id].fields.iter().any(|f| f.annotations.modifiers.contains(Modifiers::PRECISE))
        };
        let search = || types.contains(ty, &is_precise);
        ty.numeric().is_none() && *self.unit.has_precise_fields.entry(ty).or_insert_with(search)
    }

    /// Whether what is stored in `place` must be computed exactly as written.
    pub fn is_precise(&mut self, mut place: ExprId) -> bool {
        let program = self.unit.program;
        let says_so =
            |annotations: &Annotations| annotations.modifiers.contains(Modifiers::PRECISE);
        if self.has_precise_fields(program[place].ty) {
            return true;
        }
        loop {
            place = match program[place].kind {
                ExprKind::Local(local) => return says_so(&program[local].annotations),
                ExprKind::Global(global) => return says_so(&program[global].annotations),
                ExprKind::Member(base, index) => {
                    let record = self.types().as_struct(program[base].ty);
                    if record.is_some_and(|s| says_so(&s.fields[index as usize].annotations)) {
                        return true;
                    }
                    base
                }
                ExprKind::Element(base, _) | ExprKind::Swizzle(base, _) => base,
                _ => return false,
            }
        }
    }
}
