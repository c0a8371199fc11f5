//! Byte buffers, which are arrays of 32-bit words whatever is loaded from them.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::{Inst, Op as IrOp, Value};
use hlslc_layout::{Part, Rule};
use spirv::Op;

use super::Held;
use super::place::{Chain, Index};
use crate::codes;
use crate::descriptor::View;
use crate::emitter::{Emitter, UINT2};
use crate::writer::Id;

const WORD: u32 = 4;

/// How far into an expression to look for the factors of an offset.
const MAX_FACTOR_DEPTH: u32 = 4;

/// A place at `base + offset` bytes.
#[derive(Clone)]
pub(crate) struct Bytes {
    pub buffer: Value,
    pub words: Chain,
    pub part: Part,
    base: Option<Id>,
    offset: u32,
    /// Whether `base` is a multiple of 4. It must be, unless all that is accessed is narrower.
    is_base_aligned: bool,
}

/// Adjacent stores of one narrow type that are held back, since the next may fill their word.
type Pending = Vec<(Bytes, Id)>;

impl Emitter<'_, '_> {
    pub(super) fn bytes(&mut self, inst: &Inst) -> Bytes {
        let (buffer, start) = (inst.operands[0], inst.operands[1]);
        let widest = self.globals.layouts.widest_scalar(self.globals.types, inst.ty);
        let (base, offset) = match self.function.number(start) {
            Some(number) => (None, number.bits() as u32),
            None => (Some(self.value(start)), 0),
        };
        Bytes {
            buffer,
            words: self.contents(buffer, View::Declared),
            part: Part::new(inst.ty, Rule::Bytes),
            base,
            offset,
            is_base_aligned: base.is_none() || widest >= WORD || self.low_zeros(start, 0) >= 2,
        }
    }

    /// A place in a structured buffer, by its bytes.
    pub(super) fn bytes_in_buffer(&mut self, place: Value) -> Bytes {
        let inst = &self.function[place];
        match inst.op {
            IrOp::Member(index) => {
                let whole = self.bytes_in_buffer(inst.operands[0]);
                self.member_bytes(whole, index)
            }
            IrOp::Element => {
                let whole = self.bytes_in_buffer(inst.operands[0]);
                let index = self.index(inst.operands[1]);
                self.element_bytes(whole, index)
            }
            _ => {
                let (buffer, words) =
                    (inst.operands[0], self.contents(inst.operands[0], View::Declared));
                let part = Part::new(inst.ty, words.rule.expect("a buffer has a layout"));
                Bytes { buffer, words, part, base: None, offset: 0, is_base_aligned: true }
            }
        }
    }

    /// How many low bits of an integer are sure to be zero.
    fn low_zeros(&self, value: Value, depth: u32) -> u32 {
        let inst = &self.function[value];
        let zeros = |index: usize| self.low_zeros(inst.operands[index], depth + 1);
        match inst.op {
            IrOp::Number(number) => number.bits().trailing_zeros(),
            _ if depth == MAX_FACTOR_DEPTH => 0,
            IrOp::Binary(BinaryOp::Multiply) => zeros(0) + zeros(1),
            IrOp::Binary(BinaryOp::Add | BinaryOp::Subtract) => zeros(0).min(zeros(1)),
            IrOp::Binary(BinaryOp::And) => zeros(0).max(zeros(1)),
            IrOp::Binary(BinaryOp::ShiftLeft) => {
                zeros(0)
                    + self.function.number(inst.operands[1]).map_or(0, |by| by.bits() as u32 & 63)
            }
            _ => 0,
        }
    }

    pub(super) fn member_bytes(&mut self, whole: Bytes, index: u32) -> Bytes {
        let member = self.globals.layouts.member(self.globals.types, whole.part, index);
        let (offset, part) = member.expect("the type has this member");
        Bytes { part, offset: whole.offset.wrapping_add(offset), ..whole }
    }

    pub(super) fn element_bytes(&mut self, whole: Bytes, index: Index) -> Bytes {
        let element = self.globals.layouts.element(self.globals.types, whole.part);
        let (stride, part) = element.expect("the type has elements");
        let index = self.index_as_uint(index);
        let step = self.scale(index, stride);
        let base = Some(whole.base.map_or(step, |base| self.add(base, step)));
        Bytes { part, base, is_base_aligned: whole.is_base_aligned && stride % WORD == 0, ..whole }
    }

    fn byte_offset(&mut self, bytes: &Bytes) -> Id {
        let offset = self.uint(bytes.offset);
        bytes.base.map_or(offset, |base| self.add(base, offset))
    }

    /// The word that holds the place's first byte, or the one that is `skip` words further on.
    pub(super) fn word(&mut self, bytes: &Bytes, skip: u32) -> Chain {
        let (start, whole_words) = match bytes.base {
            Some(base) if bytes.is_base_aligned => (base, bytes.offset / WORD),
            _ => (self.byte_offset(bytes), 0),
        };
        let (first, rest) =
            (self.binary_with(BinaryOp::ShiftRight, start, 2), self.uint(whole_words + skip));
        let index = self.add(first, rest);
        scalar_at(bytes.words.clone(), index, TypeId::UINT)
    }

    /// The place in a second variable of the buffer, whose elements are of the place's own type.
    pub(super) fn typed_element(&mut self, bytes: &Bytes, scalar: Scalar) -> Chain {
        let ty = TypeId::scalar(scalar);
        let offset = self.byte_offset(bytes);
        let index = self.binary_with(BinaryOp::ShiftRight, offset, (scalar.bits() / 8).ilog2());
        scalar_at(self.contents(bytes.buffer, View::Scalars(ty)), index, ty)
    }

    /// The position in its word, in bits, of a place of `size` bytes.
    fn narrow_shift(&mut self, bytes: &Bytes, size: u32) -> Id {
        let offset =
            if bytes.is_base_aligned { self.uint(bytes.offset) } else { self.byte_offset(bytes) };
        let within = self.binary_with(BinaryOp::And, offset, WORD - size);
        self.binary_with(BinaryOp::ShiftLeft, within, 3)
    }

    fn load_word(&mut self, bytes: &Bytes, skip: u32) -> Id {
        let word = self.word(bytes, skip);
        let held = self.load_whole(&word);
        self.as_value(held)
    }

    /// The value type of a place without members, and its size.
    fn leaf(&mut self, bytes: &Bytes) -> (TypeId, u32) {
        let types = self.globals.types;
        let ty = types.value_type(bytes.part.ty);
        if ty.numeric().is_none() && types.as_pointer(ty).is_none() {
            let message = format!("a byte buffer cannot hold a `{}`", types.name(ty));
            self.globals.error(&codes::NOT_REPRESENTABLE, message);
            return (TypeId::UINT, WORD);
        }
        (ty, self.globals.layouts.size_of(types, ty))
    }

    pub(super) fn load_bytes(&mut self, bytes: &Bytes) -> Id {
        let ((ty, size), word) = (self.leaf(bytes), self.load_word(bytes, 0));
        let (bits, bits_type) = match size {
            _ if ty == TypeId::BOOL => return self.convert(word, TypeId::UINT, Scalar::Bool),
            1 | 2 => {
                let (shift, narrow) = (self.narrow_shift(bytes, size), unsigned(size));
                let is_low = self.globals.number_of(shift) == Some(Number::uint(0));
                let low =
                    if is_low { word } else { self.binary(BinaryOp::ShiftRight, word, shift) };
                (self.convert(low, TypeId::UINT, narrow), TypeId::scalar(narrow))
            }
            8 => {
                let (high, pair) = (self.load_word(bytes, 1), self.ty(UINT2));
                (self.construct(pair, &[word, high]), UINT2)
            }
            _ => (word, TypeId::UINT),
        };
        self.bitcast(bits, bits_type, ty)
    }

    pub(super) fn store_bytes(&mut self, bytes: &Bytes, value: Id) {
        let mut pending = Pending::new();
        self.store_leaves(bytes, value, &mut pending);
        self.flush(&mut pending);
    }

    fn store_leaves(&mut self, bytes: &Bytes, value: Id, pending: &mut Pending) {
        if let Some(count) = self.member_count(bytes.part.ty) {
            for index in 0..count {
                let member = self.member_bytes(bytes.clone(), index);
                let part = self.extract_member(value, bytes.part.ty, index);
                self.store_leaves(&member, part, pending);
            }
            return;
        }
        match self.leaf(bytes) {
            (TypeId::BOOL, _) => {
                let word = self.convert(value, TypeId::BOOL, Scalar::U32);
                self.store_word(bytes, 0, word);
            }
            (ty, size @ (1 | 2)) => {
                let bits = self.bitcast(value, ty, TypeId::scalar(unsigned(size)));
                self.hold_back(bytes, size, bits, pending);
            }
            (ty, 8) => {
                let words = self.bitcast(value, ty, UINT2);
                for index in 0..2 {
                    let word = self.extract_member(words, UINT2, index);
                    self.store_word(bytes, index, word);
                }
            }
            (ty, _) => {
                let word = self.bitcast(value, ty, TypeId::UINT);
                self.store_word(bytes, 0, word);
            }
        }
    }

    fn store_word(&mut self, bytes: &Bytes, skip: u32, value: Id) {
        let word = self.word(bytes, skip);
        self.store_whole(&word, Held::Value(value));
    }

    fn hold_back(&mut self, bytes: &Bytes, size: u32, bits: Id, pending: &mut Pending) {
        let continues = pending.first().is_some_and(|(first, _)| {
            bytes.is_base_aligned
                && first.offset % WORD == 0
                && self.leaf(first).1 == size
                && bytes.offset == first.offset + size * pending.len() as u32
        });
        if !continues {
            self.flush(pending);
        }
        pending.push((bytes.clone(), bits));
        if size * pending.len() as u32 == WORD {
            let (places, parts): (Vec<_>, Vec<_>) = pending.drain(..).unzip();
            let ty = TypeId::vector(unsigned(size), parts.len() as u8);
            let vector = self.construct_members(ty, &parts);
            let word = self.bitcast(vector, ty, TypeId::UINT);
            self.store_word(&places[0], 0, word);
        }
    }

    fn flush(&mut self, pending: &mut Pending) {
        for (place, bits) in pending.drain(..) {
            self.store_narrow(&place, bits);
        }
    }

    /// Another invocation may be writing the rest of the word, so both steps are atomic.
    fn store_narrow(&mut self, bytes: &Bytes, value: Id) {
        let (_, size) = self.leaf(bytes);
        let (shift, ones) = (self.narrow_shift(bytes, size), self.uint((1 << (8 * size)) - 1));
        let mask = self.binary(BinaryOp::ShiftLeft, ones, shift);
        let others = self.binary_with(BinaryOp::Xor, mask, u32::MAX);
        let wide = self.convert(value, TypeId::scalar(unsigned(size)), Scalar::U32);
        let bits = self.binary(BinaryOp::ShiftLeft, wide, shift);
        let word = self.word(bytes, 0);
        let (pointer, scope) = (self.pointer(&word), self.device_scope());
        self.relaxed_atomic(
            Op::AtomicAnd,
            TypeId::UINT,
            pointer,
            scope,
            word.is_volatile,
            &[others],
        );
        self.relaxed_atomic(Op::AtomicOr, TypeId::UINT, pointer, scope, word.is_volatile, &[bits]);
    }
}

fn scalar_at(mut array: Chain, index: Id, ty: TypeId) -> Chain {
    array.indices.push(index);
    Chain { ty, ..array }
}

fn unsigned(size: u32) -> Scalar {
    Scalar::integer(8 * size, false)
}
