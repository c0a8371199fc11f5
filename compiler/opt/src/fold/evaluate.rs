//! Instructions whose operands are all constant. What [`hlslc_ir::arithmetic`] has no answer for is
//! left to the device.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::arithmetic::{Numbers, binary, convert, math_lane};
use hlslc_ir::{MathOp, Op, Traits, Value, Values};
use smallvec::SmallVec;

use super::Folder;

impl Folder<'_> {
    pub(super) fn evaluate_binary(
        &mut self,
        op: BinaryOp,
        ty: TypeId,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let (a, b) = (self.numbers(a)?, self.numbers(b)?);
        self.tabulate(ty, |lane| binary(op, a[lane], b[lane]))
    }

    pub(super) fn evaluate_conversion(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (numbers, scalar) = (self.numbers(value)?, ty.component()?);
        self.tabulate(ty, |lane| convert(numbers[lane], scalar))
    }

    /// Lower-numbered components take the lower bits.
    pub(super) fn evaluate_bitcast(&mut self, ty: TypeId, value: Value) -> Option<Value> {
        let (numbers, scalar) = (self.numbers(value)?, ty.component()?);
        let size = |scalar: Scalar| scalar.bits() as usize / 8;
        let bytes_of = |x: &Number| x.bits().to_le_bytes().into_iter().take(size(x.scalar()));
        let bytes: SmallVec<[u8; 32]> = numbers.iter().flat_map(bytes_of).collect();
        self.tabulate(ty, |lane| {
            let bytes = bytes.chunks(size(scalar)).nth(lane)?;
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Some(Number::from_bits(scalar, bits))
        })
    }

    fn all_numbers(&self, operands: &[Value]) -> Option<SmallVec<[Numbers; 3]>> {
        if !operands.iter().all(|&operand| self.is_literal(operand)) {
            return None;
        }
        operands.iter().map(|&operand| self.numbers(operand)).collect()
    }

    pub(super) fn evaluate_math(
        &mut self,
        op: MathOp,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        let (operands, scalar) = (self.all_numbers(operands)?, ty.component()?);
        self.tabulate(ty, |lane| math_lane(op, scalar, &operands, lane))
    }

    /// For the operations that take no doubles, which only a call on literals gives them.
    pub(super) fn in_floats(
        &mut self,
        op: MathOp,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        if ty.component() != Some(Scalar::F64) || !op.properties().has(Traits::NO_DOUBLES) {
            return None;
        }
        let narrow = ty.with_component(Scalar::F32);
        let operands: Values =
            operands.iter().map(|&x| self.emit(Op::Convert, narrow, &[x])).collect();
        let result = self.emit(Op::Math(op), narrow, &operands);
        Some(self.emit(Op::Convert, ty, &[result]))
    }
}
