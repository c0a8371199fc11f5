//! Finds a site's record, counts its failures, and describes the first.

use hlslc_checks::layout::{header, record};
use hlslc_hir::BinaryOp::{Add, And, Equal, Less, Multiply, Or};
use hlslc_hir::TypeId;
use hlslc_ir::{AtomicOp, Builder, Value};

use super::buffer::Buffer;
use super::{Entry, invocation};
use crate::build::Build;

/// `failure` is a site's key and tag, and then the words of its values.
pub fn report(builder: &mut Builder, buffer: Buffer, entry: Entry, failure: &[Value]) {
    let (key, tag, values) = (failure[0], failure[1], &failure[2..]);
    let (zero, one) = (builder.uint(0), builder.uint(1));
    buffer.require(builder, None);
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
    builder.return_if(is_repeat, None);

    let stage = entry.map_or(record::NO_STAGE, |it| builder.module.entry_points[it].model as u32);
    let mut words = vec![(record::TAG, tag), (record::STAGE, builder.uint(stage))];
    let invocation = entry.map(|entry| invocation::words(builder, entry)).unwrap_or_default();
    words.extend((record::INVOCATION..).zip(invocation));
    let order = buffer.atomic(builder, AtomicOp::Add, (zero, header::RECORDED), &[one]);
    words.push((record::ORDER, order));
    words.extend((record::VALUES..).zip(values.iter().copied()));
    write(builder, buffer, start, &words);
}

/// Stores each word at its offset, and zeros between them. A driver copies this code to every site,
/// and one store in a loop takes it far less time to compile than a dozen do.
fn write(builder: &mut Builder, buffer: Buffer, start: Value, words: &[(u32, Value)]) {
    let (first, last, zero) = (builder.uint(words[0].0), words[words.len() - 1].0, builder.uint(0));
    builder.repeat([first], &[], |builder, node, [offset]| {
        let value = words.iter().fold(zero, |other, &(own, word)| {
            let is_own = builder.with(Equal, offset, own);
            builder.select(is_own, word, other)
        });
        let word = builder.binary(Add, start, offset);
        buffer.store(builder, word, 0, value);
        let is_last = builder.with(Equal, offset, last);
        builder.leave_if(is_last, node, &[]);
        [builder.with(Add, offset, 1)]
    });
}
