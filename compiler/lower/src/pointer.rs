//! Buffer pointers. Null tests and equality go through `uint2`, so that they need no `Int64`.

use hlslc_hir::{BinaryOp, Expr, ExprId, ExprKind, TypeId};
use hlslc_ir::{CheckOp, Op, Value};

use crate::convert::UINT2;
use crate::place::Place;
use crate::{Body, codes};

impl Body<'_, '_> {
    pub fn pointee(&mut self, pointer: Value, alignment: u32, offset: u32) -> Value {
        let ty = self.pointee_type(self.builder.ty(pointer));
        self.builder.inst(Op::Pointee { alignment, offset }, ty, &[pointer])
    }

    /// The emitter judges the accesses that reach it, but the optimizer may drop a read. Only a
    /// promise below a word can fall short, since wider scalars are then read by words.
    pub fn require_aligned(&mut self, read: ExprId) {
        const WORD: u32 = 4;
        let program = self.unit.program;
        let ExprKind::Pointee { alignment: alignment @ ..WORD, .. } =
            program[program.root(read)].kind
        else {
            return;
        };
        let (layouts, Expr { ty, span, .. }) = (&self.builder.module.layouts, &program[read]);
        if alignment < layouts.widest_scalar(self.types(), *ty) {
            let diagnostic = layouts.under_aligned(self.types(), *ty, alignment, *span);
            self.unit.diagnostics.report(diagnostic);
        }
    }

    pub fn address_of(&mut self, place: ExprId, ty: TypeId) -> Value {
        let Place::Memory(place) = self.target(place).place else {
            self.error(&codes::NO_ADDRESS, "this has no address");
            return self.undefined(ty);
        };
        self.builder.inst(Op::AddressOf, ty, &[place])
    }

    pub fn is_not_null(&mut self, pointer: Value) -> Value {
        let bits = self.any_bits(pointer);
        self.with_constant(BinaryOp::NotEqual, bits, 0)
    }

    /// A `uint` that is 0 only for a null pointer.
    fn any_bits(&mut self, pointer: Value) -> Value {
        let words = self.convert(pointer, UINT2);
        let [low, high] = [0, 1].map(|index| self.extract(words, index));
        self.builder.binary(BinaryOp::Or, low, high)
    }

    pub fn compare_pointers(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let join = match op {
            BinaryOp::Equal => BinaryOp::And,
            BinaryOp::NotEqual => BinaryOp::Or,
            _ => {
                let [a, b] = [a, b].map(|pointer| self.convert(pointer, TypeId::UINT64));
                return self.builder.binary(op, a, b);
            }
        };
        for (pointer, other) in [(a, b), (b, a)] {
            if self.builder.function[other].op == Op::Zero {
                let bits = self.any_bits(pointer);
                return self.with_constant(op, bits, 0);
            }
        }
        let [a, b] = [a, b].map(|pointer| self.convert(pointer, UINT2));
        let halves = self.builder.binary(op, a, b);
        let [low, high] = [0, 1].map(|index| self.extract(halves, index));
        self.builder.binary(join, low, high)
    }

    /// `pointer`, of declared type `ty`, moved by `count` elements.
    pub fn step(&mut self, pointer: Value, ty: TypeId, count: Value, backwards: bool) -> Value {
        if self.builder.function.number(count).is_some_and(|count| count.bits() == 0) {
            return pointer;
        }
        let count = self.convert(count, TypeId::UINT64);
        let offset = self.with_constant(BinaryOp::Multiply, count, self.stride(ty));
        let address = self.convert(pointer, TypeId::UINT64);
        let op = if backwards { BinaryOp::Subtract } else { BinaryOp::Add };
        let address = self.builder.binary(op, address, offset);
        let stepped = self.convert(address, ty);
        let checks = self.unit.options.sanitize;
        match checks.null || checks.address {
            true => self.builder.inst(Op::Check(CheckOp::Step), ty, &[stepped, pointer]),
            false => stepped,
        }
    }

    /// How many elements `a` lies after `b`. Both have the pointee of `ty`.
    pub fn distance(&mut self, a: Value, b: Value, ty: TypeId) -> Value {
        let [a, b] = [a, b].map(|pointer| self.convert(pointer, TypeId::UINT64));
        let bytes = self.builder.binary(BinaryOp::Subtract, a, b);
        let bytes = self.convert(bytes, TypeId::INT64);
        self.with_constant(BinaryOp::Divide, bytes, self.stride(ty))
    }

    fn stride(&self, pointer: TypeId) -> u64 {
        let layouts = &self.builder.module.layouts;
        layouts
            .array_stride(self.types(), self.pointee_type(pointer), layouts.storage_rule())
            .into()
    }

    fn pointee_type(&self, pointer: TypeId) -> TypeId {
        self.types().as_pointer(pointer).expect("it is a pointer").pointee
    }
}
