//! The memory of `vk::test`, which [`hlslc_checks::layout::arena`] describes.

use hlslc_checks::layout::{allocation, arena, header};
use hlslc_hir::BinaryOp::{Add, And, Divide, Equal, Greater, Less, Multiply, NotEqual, Subtract};
use hlslc_hir::Scalar;
use hlslc_ir::{AtomicOp, Builder, Exit, Value};

use super::allocations::Found;
use super::buffer::Buffer;
use super::{Entry, Runtime};
use crate::build::Build;

/// The address of a granule.
fn address_of(builder: &mut Builder, buffer: Buffer, granule: Value) -> Value {
    let start = buffer.header(builder, header::ARENA_START_BYTES);
    let offset = builder.with(Multiply, granule, arena::GRANULE_BYTES);
    let [start, offset] = [start, offset].map(|bytes| builder.convert(bytes, Scalar::U64));
    let (base, bytes) = (buffer.address(builder), builder.binary(Add, start, offset));
    builder.binary(Add, base, bytes)
}

/// The word where a granule's entry in the map starts.
fn entry_of(builder: &mut Builder, buffer: Buffer, granule: Value) -> Value {
    let map = buffer.header(builder, header::ARENA_MAP);
    let offset = builder.with(Multiply, granule, arena::ENTRY_WORDS);
    builder.binary(Add, map, offset)
}

fn granule_count(builder: &mut Builder, buffer: Buffer) -> Value {
    let count = buffer.header(builder, header::ARENA_GRANULES);
    builder.convert(count, Scalar::U64)
}

/// If `pointer` lies in the arena, returns what is [`Found`] there from the function.
pub fn return_if_inside(builder: &mut Builder, buffer: Buffer, pointer: Value) {
    let zero = builder.uint(0);
    let start = address_of(builder, buffer, zero);
    let offset = builder.binary(Subtract, pointer, start);
    let granule = builder.with(Divide, offset, arena::GRANULE_BYTES);
    let count = granule_count(builder, buffer);
    let is_inside = builder.binary(Less, granule, count);
    builder.when(is_inside, |builder| {
        let granule = builder.convert(granule, Scalar::U32);
        let entry = entry_of(builder, buffer, granule);
        let owner = buffer.poll(builder, entry, arena::OWNER);
        let (is_unused, none) = (builder.with(Equal, owner, 0), Found::none(builder));
        builder.return_if(is_unused, Some(none));

        let first = builder.with(Subtract, owner, 1);
        let arena_entry = entry_of(builder, buffer, first);
        let word = buffer.poll(builder, arena_entry, arena::SIZE);
        let is_live = builder.with(Less, word, arena::FREED_BIT);
        let [live, freed] = [allocation::LIVE, allocation::FREED].map(|state| builder.uint(state));
        let found = Found {
            start: address_of(builder, buffer, first),
            size: builder.with(And, word, !arena::FREED_BIT),
            state: builder.select(is_live, live, freed),
            arena_entry,
        };
        let found = found.pack(builder);
        builder.exit(Exit::Return(Some(found)));
    });
}

pub fn allocate(builder: &mut Builder, buffer: Buffer, bytes: Value) -> Value {
    let null = builder.constant(Scalar::U64, 0);
    buffer.require(builder, Some(null));
    let whole = builder.with(Divide, bytes, arena::GRANULE_BYTES);
    let wanted = builder.with(Add, whole, arena::SPARE_GRANULES);
    let (count, zero) = (granule_count(builder, buffer), builder.uint(0));
    let require_room = |builder: &mut Builder, used: Value| {
        let used = builder.convert(used, Scalar::U64);
        let end = builder.binary(Add, used, wanted);
        let is_exhausted = builder.binary(Greater, end, count);
        builder.when(is_exhausted, |builder| {
            let one = builder.uint(1);
            buffer.atomic(builder, AtomicOp::Exchange, (zero, header::ARENA_EXHAUSTED), &[one]);
            builder.exit(Exit::Return(Some(null)));
        });
    };
    let used = buffer.poll(builder, zero, header::ARENA_USED);
    require_room(builder, used);
    let [wanted, size] = [wanted, bytes].map(|number| builder.convert(number, Scalar::U32));
    let first = buffer.atomic(builder, AtomicOp::Add, (zero, header::ARENA_USED), &[wanted]);
    require_room(builder, first);

    let entry = entry_of(builder, buffer, first);
    buffer.atomic(builder, AtomicOp::Exchange, (entry, arena::SIZE), &[size]);
    let (owner, end) = (builder.with(Add, first, 1), builder.binary(Add, first, wanted));
    builder.repeat([first], &[], |builder, node, [granule]| {
        let is_done = builder.binary(Equal, granule, end);
        builder.leave_if(is_done, node, &[]);
        let entry = entry_of(builder, buffer, granule);
        buffer.atomic(builder, AtomicOp::Exchange, (entry, arena::OWNER), &[owner]);
        [builder.with(Add, granule, 1)]
    });
    address_of(builder, buffer, first)
}

pub fn free(
    runtime: &mut Runtime,
    builder: &mut Builder,
    buffer: Buffer,
    entry: Entry,
    site: [Value; 2],
    address: Value,
) {
    let is_null = builder.with(Equal, address, 0);
    builder.return_if(is_null, None);
    buffer.require(builder, None);
    let mut found = Found::of(runtime, builder, address, address);
    let is_start =
        [builder.binary(Equal, found.start, address), builder.with(NotEqual, found.arena_entry, 0)];
    let is_start = builder.all(&is_start);
    builder.when(is_start, |builder| {
        // Of two invocations that free at once, only one sees the bit clear.
        let bit = builder.uint(arena::FREED_BIT);
        let old = buffer.atomic(builder, AtomicOp::Or, (found.arena_entry, arena::SIZE), &[bit]);
        let was_live = builder.with(Less, old, arena::FREED_BIT);
        builder.return_if(was_live, None);
    });
    let (freed, no_bytes) = (builder.uint(allocation::FREED), builder.uint(0));
    found.state = builder.select(is_start, freed, found.state);
    let words = found.words(builder, address, no_bytes);
    runtime.report(builder, entry, site, &words);
}
