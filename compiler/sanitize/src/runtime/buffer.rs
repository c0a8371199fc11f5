//! Access to the words of the report buffer.

use hlslc_checks::layout::{ALIGNMENT_BYTES, MAGIC, header};
use hlslc_hir::{BinaryOp, Heap, TypeId};
use hlslc_ir::{AtomicOp, Builder, Flags, Op, SpecializationId, Value};

use crate::build::{Build, UINT2, pointer_to};

/// The buffer is an array of this many bytes, since an index into an unsized one costs more. Only
/// the arena can lie further on, and that is reached by addresses.
const INDEXED_BYTES: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Buffer {
    halves: [Value; 2],
    address: Value,
}

impl Buffer {
    pub fn new(builder: &mut Builder, constants: [SpecializationId; 2]) -> Buffer {
        let halves = constants.map(|id| builder.inst(Op::Specialization(id), TypeId::UINT, &[]));
        Buffer { halves, address: builder.inst(Op::Construct, UINT2, &halves) }
    }

    /// Returns `result` from the function unless the host has given a buffer.
    pub fn require(self, builder: &mut Builder, result: Option<Value>) {
        let bits = builder.binary(BinaryOp::Or, self.halves[0], self.halves[1]);
        let is_null = builder.with(BinaryOp::Equal, bits, 0);
        builder.return_if(is_null, result);
        let magic = self.header(builder, header::MAGIC);
        let is_foreign = builder.with(BinaryOp::NotEqual, magic, MAGIC);
        builder.return_if(is_foreign, result);
    }

    /// As a `uint64_t`.
    pub fn address(self, builder: &mut Builder) -> Value {
        builder.inst(Op::Bitcast, TypeId::UINT64, &[self.address])
    }

    fn element(self, builder: &mut Builder, ty: TypeId, index: Value) -> Value {
        let (types, layouts) = (&builder.module.types, &builder.module.layouts);
        let pointee = types.array(ty, Some(INDEXED_BYTES / layouts.size_of(types, ty)));
        let pointer = builder.inst(Op::Bitcast, pointer_to(builder, pointee), &[self.address]);
        let op = Op::Pointee { alignment: ALIGNMENT_BYTES, offset: 0 };
        let whole = builder.inst(op, pointee, &[pointer]);
        builder.element(whole, index)
    }

    /// The place of the word that lies `offset` after `start`.
    fn word(self, builder: &mut Builder, start: Value, offset: u32) -> Value {
        let index = builder.with(BinaryOp::Add, start, offset);
        self.element(builder, TypeId::UINT, index)
    }

    pub fn header(self, builder: &mut Builder, word: u32) -> Value {
        let word = builder.uint(word);
        self.load(builder, word, 0)
    }

    pub fn load(self, builder: &mut Builder, start: Value, offset: u32) -> Value {
        let place = self.word(builder, start, offset);
        builder.load(place)
    }

    /// Loads a word that other invocations write.
    pub fn poll(self, builder: &mut Builder, start: Value, offset: u32) -> Value {
        let value = self.load(builder, start, offset);
        builder.function[value].flags |= Flags::VOLATILE;
        value
    }

    /// Loads the `uint64_t` at an even word.
    pub fn load_long(self, builder: &mut Builder, start: Value, offset: u32) -> Value {
        let word = builder.with(BinaryOp::Add, start, offset);
        let index = builder.with(BinaryOp::ShiftRight, word, 1);
        let place = self.element(builder, TypeId::UINT64, index);
        builder.load(place)
    }

    pub fn store(self, builder: &mut Builder, start: Value, offset: u32, value: Value) {
        let place = self.word(builder, start, offset);
        builder.store(place, value);
    }

    pub fn atomic(
        self,
        builder: &mut Builder,
        op: AtomicOp,
        (start, offset): (Value, u32),
        values: &[Value],
    ) -> Value {
        let place = self.word(builder, start, offset);
        builder.inst(Op::Atomic(op), TypeId::UINT, &[&[place], values].concat())
    }

    pub fn heap_size(self, builder: &mut Builder, heap: Heap) -> Value {
        let unknown = builder.uint(header::UNKNOWN_HEAP_SIZE);
        self.require(builder, Some(unknown));
        match heap {
            Heap::Resource => self.header(builder, header::RESOURCE_HEAP_SIZE),
            Heap::Sampler => self.header(builder, header::SAMPLER_HEAP_SIZE),
        }
    }
}
