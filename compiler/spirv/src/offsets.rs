//! The 32-bit arithmetic of offsets and indices, which the IR never had and so nothing else folds.

use hlslc_hir::{BinaryOp, Scalar, TypeId};

use crate::arithmetic::binary_opcode;
use crate::emitter::Emitter;
use crate::writer::Id;

impl Emitter<'_, '_> {
    pub fn add(&mut self, a: Id, b: Id) -> Id {
        match self.globals.number_of(b) {
            Some(number) if number.bits() == 0 => a,
            _ => self.binary(BinaryOp::Add, a, b),
        }
    }

    pub fn scale(&mut self, value: Id, factor: u32) -> Id {
        self.binary_with(BinaryOp::Multiply, value, factor)
    }

    pub fn binary_with(&mut self, op: BinaryOp, a: Id, b: u32) -> Id {
        let b = self.uint(b);
        self.binary(op, a, b)
    }

    pub fn binary(&mut self, op: BinaryOp, a: Id, b: Id) -> Id {
        let as_uint = |id| self.globals.number_of(id).map(|number| number.convert(Scalar::U32));
        match as_uint(a).zip(as_uint(b)).and_then(|(a, b)| a.binary(op, b)) {
            Some(folded) => self.globals.number(folded),
            None => {
                let ty = self.ty(TypeId::UINT);
                self.pure(binary_opcode(op, Scalar::U32), ty, &[a, b])
            }
        }
    }
}
