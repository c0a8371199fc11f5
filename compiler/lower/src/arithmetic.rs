//! Operators. The IR has them for scalars and vectors, so matrices go row by row.

use hlslc_hir::{BinaryOp, Number, Scalar, Shape, Type, TypeId, UnaryOp};
use hlslc_ir::{Op, Value, Values};

use crate::Body;

impl Body<'_, '_> {
    /// Applies `op` to operands of one shape, for a result of type `ty`.
    pub fn by_rows(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.map_rows(ty, operands, |body, ty, operands| body.builder.inst(op, ty, operands))
    }

    /// Calls `apply` with each row of matrix operands, or else once with the operands themselves.
    /// Operands that are not matrices reach every call whole. A long vector goes by its pieces.
    pub fn map_rows(
        &mut self,
        ty: TypeId,
        operands: &[Value],
        mut apply: impl FnMut(&mut Self, TypeId, &[Value]) -> Value,
    ) -> Value {
        if self.is_cut_into_pieces(ty) {
            return self.map_pieces(ty, operands, &mut apply);
        }
        let (Some(scalar), Some(Shape::Matrix(rows, columns))) =
            (ty.component(), ty.shape().map(Shape::collapsed))
        else {
            return apply(self, ty, operands);
        };
        let mut results = Values::new();
        for row in 0..u32::from(rows) {
            let part = |&operand: &Value| match self.builder.ty(operand).shape() {
                Some(Shape::Matrix(..)) => self.extract(operand, row),
                _ => operand,
            };
            let parts: Values = operands.iter().map(part).collect();
            results.push(apply(self, TypeId::vector(scalar, columns), &parts));
        }
        self.construct(ty, &results)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value, ty: TypeId) -> Value {
        match self.builder.function.number(operand).and_then(|known| known.unary(op)) {
            Some(result) => self.builder.number(result),
            None => self.by_rows(Op::Unary(op), ty, &[operand]),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, mut b: Value, ty: TypeId) -> Value {
        let operand_type = self.builder.ty(a);
        let Some(scalar) = operand_type.component() else {
            return self.compare_pointers(op, a, b);
        };
        let function = &self.builder.function;
        if let Some(result) = function.number(a).and_then(|a| a.binary(op, function.number(b)?)) {
            return self.builder.number(result);
        }
        if op.is_shift() {
            let mask = self.integer(scalar, (scalar.bits() - 1).into());
            let mask = self.splat(mask, operand_type);
            b = self.binary(BinaryOp::And, b, mask, operand_type);
        }
        self.by_rows(Op::Binary(op), ty, &[a, b])
    }

    /// The constant of an integer type with these low bits.
    pub fn integer(&mut self, scalar: Scalar, bits: u64) -> Value {
        self.builder.number(Number::from_bits(scalar, bits))
    }

    /// An operator on a scalar integer and a constant.
    pub fn with_constant(&mut self, op: BinaryOp, value: Value, bits: u64) -> Value {
        let is_identity = match op {
            BinaryOp::Multiply | BinaryOp::Divide => bits == 1,
            _ => op.is_shift() && bits == 0,
        };
        if is_identity {
            return value;
        }
        let ty = self.builder.ty(value);
        let constant = self.integer(ty.component().expect("it is an integer"), bits);
        self.binary(op, value, constant, if op.is_comparison() { TypeId::BOOL } else { ty })
    }

    /// The value of a bit-field of type `ty`, which lies in the integer `storage`.
    pub fn extract_bits(&mut self, storage: Value, bits: Bits, ty: TypeId) -> Value {
        if bits.width == 0 {
            return self.zero(ty);
        }
        let size = self.builder.ty(storage).component().map_or(32, Scalar::bits);
        let is_signed = match self.types().get(ty) {
            Type::Enum(id) => self.types()[id].is_signed,
            _ => ty.component().is_some_and(Scalar::is_signed_integer),
        };
        let storage = self.convert(storage, TypeId::scalar(Scalar::integer(size, is_signed)));
        let (offset, spare) = (u64::from(bits.offset), u64::from(size) - u64::from(bits.width));
        let field = if is_signed {
            let top = self.with_constant(BinaryOp::ShiftLeft, storage, spare - offset);
            self.with_constant(BinaryOp::ShiftRight, top, spare)
        } else {
            let low = self.with_constant(BinaryOp::ShiftRight, storage, offset);
            self.with_constant(BinaryOp::And, low, bits.mask() >> offset)
        };
        self.convert(field, ty)
    }

    /// The integer `storage` with a bit-field replaced.
    pub fn insert_bits(&mut self, storage: Value, bits: Bits, field: Value) -> Value {
        if bits.width == 0 {
            return storage;
        }
        let ty = self.builder.ty(storage);
        let field = self.convert(field, ty);
        let field = self.with_constant(BinaryOp::ShiftLeft, field, bits.offset.into());
        let field = self.with_constant(BinaryOp::And, field, bits.mask());
        let others = self.with_constant(BinaryOp::And, storage, !bits.mask());
        self.binary(BinaryOp::Or, others, field, ty)
    }
}

/// Where a bit-field lies in its integer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits {
    pub offset: u8,
    pub width: u8,
}

impl Bits {
    fn mask(self) -> u64 {
        (((1u128 << self.width) - 1) << self.offset) as u64
    }
}
