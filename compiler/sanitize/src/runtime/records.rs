//! Finds a site's record, counts its failures, and describes the first.

use hlslc_checks::layout::{header, record};
use hlslc_hir::BinaryOp::{Add, And, Equal, Less, Multiply, NotEqual, Or};
use hlslc_hir::TypeId;
use hlslc_ir::{AtomicOp, Builder, Value};

use super::buffer::Buffer;
use super::{Entry, Routine, Runtime, invocation};
use crate::build::Build;

pub fn report(
    runtime: &mut Runtime,
    builder: &mut Builder,
    entry: Entry,
    site: [Value; 2],
    words: &[Value],
) {
    let start = runtime.call(builder, Routine::Claim(entry), &site);
    if words.is_empty() {
        return;
    }
    let is_first = builder.with(NotEqual, start, 0);
    builder.when(is_first, |builder| {
        for (offset, &value) in (0..).zip(words) {
            let word = builder.with(Add, start, offset);
            runtime.call(builder, Routine::Record, &[word, value]);
        }
    });
}

pub fn claim(builder: &mut Builder, buffer: Buffer, entry: Entry, key: Value, tag: Value) -> Value {
    let (zero, one) = (builder.uint(0), builder.uint(1));
    buffer.require(builder, Some(zero));
    // The word that counts this failure, and the record if that was free.
    let found = builder.repeat([zero], &[TypeId::UINT; 2], |builder, node, [tries]| {
        let (is_full, dropped) =
            (builder.with(Equal, tries, record::PROBES), builder.uint(header::DROPPED));
        builder.leave_if(is_full, node, &[dropped, zero]);
        let number = builder.binary(Add, key, tries);
        let number = builder.with(And, number, record::CAPACITY - 1);
        let offset = builder.with(Multiply, number, record::WORDS);
        let start = builder.with(Add, offset, record::START);
        let old =
            buffer.atomic(builder, AtomicOp::CompareExchange, (start, record::KEY), &[zero, key]);
        let [is_free, is_own] = [zero, key].map(|wanted| builder.binary(Equal, old, wanted));
        let (counter, claimed) =
            (builder.with(Add, start, record::COUNT), builder.select(is_free, start, zero));
        let is_found = builder.binary(Or, is_free, is_own);
        builder.leave_if(is_found, node, &[counter, claimed]);
        [builder.with(Add, tries, 1)]
    });
    let (counter, start) = (found[0], found[1]);
    let count = buffer.poll(builder, counter, 0);
    let has_room = builder.with(Less, count, record::COUNT_LIMIT);
    builder
        .when(has_room, |builder| _ = buffer.atomic(builder, AtomicOp::Add, (counter, 0), &[one]));
    let is_repeat = builder.with(Equal, start, 0);
    builder.return_if(is_repeat, Some(zero));

    buffer.store(builder, start, record::TAG, tag);
    let stage = entry.map_or(record::NO_STAGE, |it| builder.module.entry_points[it].model as u32);
    let stage = builder.uint(stage);
    buffer.store(builder, start, record::STAGE, stage);
    let words = entry.map(|entry| invocation::words(builder, entry)).unwrap_or_default();
    for (offset, word) in (record::INVOCATION..).zip(words) {
        buffer.store(builder, start, offset, word);
    }
    builder.with(Add, start, record::VALUES)
}
