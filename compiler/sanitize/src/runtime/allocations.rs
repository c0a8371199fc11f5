//! Finds the allocation in which a pointer lies, and holds an access to it.
//!
//! # How it works
//!
//! A pointer into the arena finds its allocation through the arena's map. Any other is sought in the
//! host's sorted table, by bisection. That takes ten dependent loads for a thousand allocations, so
//! the caller keeps the range that was last found. The table does not change while shaders run, and
//! so that range stays valid. One of the arena can be freed, and is never kept.

use hlslc_checks::layout::{allocation, header};
use hlslc_hir::BinaryOp::{
    Add, Equal, Greater, Less, LessEqual, Multiply, Or, ShiftRight, Subtract,
};
use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{Builder, Exit, Op, Value};

use super::buffer::Buffer;
use super::{Routine, Runtime};
use crate::build::Build;

/// The start and the size of some memory.
pub const RANGE: TypeId = TypeId::vector(Scalar::U64, 2);

/// An allocation, or zeros for none.
#[derive(Clone, Copy)]
pub struct Found {
    pub start: Value,
    pub size: Value,
    pub state: Value,
    /// The word where its first entry in the arena's map starts, or 0 if it is the host's.
    pub arena_entry: Value,
}

impl Found {
    /// In place of a state, this says that there is nothing to report.
    pub const PASSED: u32 = u32::MAX;
    const PACKED: TypeId = TypeId::vector(Scalar::U64, 4);

    pub fn none(builder: &mut Builder) -> Value {
        builder.zero(Found::PACKED)
    }

    pub fn pack(self, builder: &mut Builder) -> Value {
        let parts = [self.start, self.size, self.state, self.arena_entry];
        let parts = parts.map(|part| builder.convert(part, Scalar::U64));
        builder.inst(Op::Construct, Found::PACKED, &parts)
    }

    /// The allocation of `pointer`, for an access at `address`.
    pub fn of(
        runtime: &mut Runtime,
        builder: &mut Builder,
        pointer: Value,
        address: Value,
    ) -> Found {
        let packed = runtime.call(builder, Routine::Find, &[pointer, address]);
        Found::unpack(builder, packed)
    }

    pub fn unpack(builder: &mut Builder, packed: Value) -> Found {
        let [start, size, state, entry] = [0, 1, 2, 3].map(|index| builder.extract(packed, index));
        let [state, arena_entry] = [state, entry].map(|part| builder.convert(part, Scalar::U32));
        Found { start, size, state, arena_entry }
    }

    /// The [values](hlslc_checks::layout::address_values) of a failed access to it.
    pub fn words(self, builder: &mut Builder, address: Value, size: Value) -> Vec<Value> {
        let [address, start, length] =
            [address, self.start, self.size].map(|it| builder.halves(it));
        [&address[..], &[size], &start, &length, &[self.state]].concat()
    }
}

/// In the host's table.
pub fn find(builder: &mut Builder, buffer: Buffer, pointer: Value, address: Value) -> Value {
    let (none, zero) = (Found::none(builder), builder.uint(0));
    let mut count = count_up_to(builder, buffer, pointer);
    let is_before_all = builder.with(Equal, count, 0);
    builder.return_if(is_before_all, Some(none));

    // Where two allocations touch, a pointer that looks back is the end of the first.
    let looks_back = [builder.binary(Less, address, pointer), builder.with(Greater, count, 1)];
    let looks_back = builder.all(&looks_back);
    count = builder.guard(looks_back, count, |builder| {
        let earlier = builder.with(Subtract, count, 1);
        let (_, [start, size]) = last_of(builder, buffer, earlier);
        let end = builder.binary(Add, start, size);
        let is_end = builder.binary(Equal, end, pointer);
        builder.select(is_end, earlier, count)
    });

    let (entry, [start, size]) = last_of(builder, buffer, count);
    let offset = builder.binary(Subtract, pointer, start);
    let is_past = builder.binary(Greater, offset, size);
    builder.return_if(is_past, Some(none));
    let state = buffer.load(builder, entry, allocation::STATE);
    Found { start, size, state, arena_entry: zero }.pack(builder)
}

/// How many entries of the table start at or before `pointer`.
fn count_up_to(builder: &mut Builder, buffer: Buffer, pointer: Value) -> Value {
    let initial = [builder.uint(0), buffer.header(builder, header::ALLOCATION_COUNT)];
    builder.repeat(initial, &[TypeId::UINT], |builder, node, [low, high]| {
        let is_done = builder.binary(Equal, low, high);
        builder.leave_if(is_done, node, &[low]);
        let sum = builder.binary(Add, low, high);
        let middle = builder.with(ShiftRight, sum, 1);
        let entry = entry_start(builder, middle);
        let start = buffer.load_long(builder, entry, allocation::START);
        let (counts, next) =
            (builder.binary(LessEqual, start, pointer), builder.with(Add, middle, 1));
        [builder.select(counts, next, low), builder.select(counts, high, middle)]
    })[0]
}

fn entry_start(builder: &mut Builder, index: Value) -> Value {
    let offset = builder.with(Multiply, index, allocation::WORDS);
    builder.with(Add, offset, allocation::TABLE)
}

/// Where the last of `count` entries starts, and its range.
fn last_of(builder: &mut Builder, buffer: Buffer, count: Value) -> (Value, [Value; 2]) {
    let index = builder.with(Subtract, count, 1);
    let entry = entry_start(builder, index);
    (
        entry,
        [allocation::START, allocation::SIZE].map(|word| buffer.load_long(builder, entry, word)),
    )
}

/// Whether `size` bytes at `address` lie in a range. Nothing in this can wrap.
fn holds(builder: &mut Builder, [start, length]: [Value; 2], address: Value, size: Value) -> Value {
    let offset = builder.binary(Subtract, address, start);
    let room = builder.binary(Subtract, length, offset);
    let fits = [builder.binary(LessEqual, offset, length), builder.binary(LessEqual, size, room)];
    builder.all(&fits)
}

pub fn check(
    runtime: &mut Runtime,
    builder: &mut Builder,
    buffer: Buffer,
    parameters: &[Value],
) -> Value {
    let &[pointer, address, size, last] = parameters else {
        unreachable!("the routine takes these")
    };
    let (zero, state) = (builder.uint(0), builder.uint(Found::PASSED));
    let passed = Found { start: zero, size: zero, state, arena_entry: zero }.pack(builder);
    let long_size = builder.convert(size, Scalar::U64);
    let kept = builder.load(last);
    let kept = [0, 1].map(|index| builder.extract(kept, index));
    // A pointer at the end of the range may be the start of a freed one, which only a search tells.
    let offset = builder.binary(Subtract, pointer, kept[0]);
    let is_kept = [builder.binary(Less, offset, kept[1]), holds(builder, kept, address, long_size)];
    let is_kept = builder.all(&is_kept);
    builder.return_if(is_kept, Some(passed));

    buffer.require(builder, Some(passed));
    let counts =
        [header::ALLOCATION_COUNT, header::ARENA_GRANULES].map(|it| buffer.header(builder, it));
    let any = builder.binary(Or, counts[0], counts[1]);
    let knows_nothing = builder.with(Equal, any, 0);
    builder.when(knows_nothing, |builder| {
        let everything = [0, u64::MAX].map(|bound| builder.constant(Scalar::U64, bound));
        keep(builder, last, everything);
        builder.exit(Exit::Return(Some(passed)));
    });

    let found = Found::of(runtime, builder, pointer, address);
    let range = [found.start, found.size];
    let is_live = builder.with(Equal, found.state, allocation::LIVE);
    let is_lasting = [is_live, builder.with(Equal, found.arena_entry, 0)];
    let is_lasting = builder.all(&is_lasting);
    builder.when(is_lasting, |builder| keep(builder, last, range));
    let is_valid = [is_live, holds(builder, range, address, long_size)];
    let is_valid = builder.all(&is_valid);
    Found { state: builder.select(is_valid, state, found.state), ..found }.pack(builder)
}

fn keep(builder: &mut Builder, last: Value, range: [Value; 2]) {
    let range = builder.inst(Op::Construct, RANGE, &range);
    builder.store(last, range);
}
