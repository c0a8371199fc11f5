//! Builds a function while simplifying each instruction and merging it with an equal, earlier one.
//!
//! A rewrite never reassociates floating-point arithmetic, and never touches an operation that
//! depends on other invocations.

mod algebra;
mod checks;
mod composite;
mod constant;
mod evaluate;
mod memory;
mod split;
mod vector;
mod volatile;

use std::hash::BuildHasher;

use cranelift_entity::SecondaryMap;
use hashbrown::HashTable;
use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{
    BlockId, Effect, Flags, Function, Inst, Item, LocalId, Module, Op, Origin, Value, Values,
};
use rustc_hash::FxBuildHasher;

pub use self::memory::copies_constant_buffer;
pub use self::split::Index;

/// What may be assumed about the whole module.
#[derive(Clone, Copy)]
pub struct Assumptions {
    /// Whether the sign of a zero may be ignored, as Vulkan allows in what is not `precise`.
    pub ignores_zero_sign: bool,
    /// Whether no buffer pointer is written through, so that read-only buffers cannot change.
    pub has_stable_buffers: bool,
    /// Whether an index that is out of bounds may read anything. If it is checked, it reads zero.
    pub trusts_indices: bool,
    /// Whether a later specialization will load the members of copies of constant buffers.
    pub keeps_constant_copies: bool,
}

pub struct Folder<'m> {
    pub module: &'m Module,
    pub function: Function,
    /// Where items are appended.
    pub block: BlockId,
    /// The origin of new instructions.
    pub origin: Origin,
    /// The flags of new instructions.
    pub flags: Flags,
    assumptions: Assumptions,
    available: HashTable<Available>,
    /// For every region so far, whether its values are still visible. Constants lie in the first.
    is_open: Vec<bool>,
    open: Vec<u32>,
    /// For each local in memory, how many values there were when it was last written.
    written_at: SecondaryMap<LocalId, usize>,
    /// The same for all other memory, and for the last read of any that may change.
    shared_written_at: usize,
    shared_read_at: usize,
}

#[derive(Clone, Copy)]
struct Available {
    value: Value,
    region: u32,
    hash: u64,
}

/// The values made since some point, which go out of sight together.
#[derive(Clone, Copy)]
pub struct Region(usize);

impl<'m> Folder<'m> {
    pub fn new(module: &'m Module, assumptions: Assumptions, function: Function) -> Folder<'m> {
        Folder {
            module,
            block: function.body,
            function,
            origin: Origin::default(),
            flags: Flags::empty(),
            assumptions,
            available: HashTable::with_capacity(128),
            is_open: vec![true],
            open: vec![0],
            written_at: SecondaryMap::new(),
            shared_written_at: 0,
            shared_read_at: 0,
        }
    }

    /// Makes room for about so many instructions, since growing the tables costs more than filling them.
    pub fn reserve(&mut self, count: usize) {
        self.function.values.reserve(count);
        self.available.reserve(count, |entry| entry.hash);
    }

    pub fn open_region(&mut self) -> Region {
        self.open.push(self.is_open.len() as u32);
        self.is_open.push(true);
        Region(self.open.len() - 1)
    }

    /// Closes `region`, and any opened after it.
    pub fn close_region(&mut self, region: Region) {
        for closed in self.open.drain(region.0..) {
            self.is_open[closed as usize] = false;
        }
    }

    pub fn ty(&self, value: Value) -> TypeId {
        self.function[value].ty
    }

    pub fn op(&self, value: Value) -> Op {
        self.function[value].op
    }

    fn operand(&self, value: Value, index: usize) -> Value {
        self.function[value].operands[index]
    }

    /// The result of an instruction, which is appended only if no visible value equals it.
    pub fn emit(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.simplify(op, ty, operands).unwrap_or_else(|| self.verbatim(op, ty, operands))
    }

    fn simplify(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::Zero, _) => Some(self.zero(ty)),
            (Op::Construct | Op::Composite, _) => Some(self.construct(ty, operands)),
            (Op::Extract(index), &[whole]) => Some(self.extract(whole, index)),
            (Op::Insert(index), &[whole, part]) => Some(self.insert(whole, index, part)),
            (Op::Element, &[base, index]) => self.fixed_element(base, index),
            (Op::Pointee { .. }, &[pointer]) => self.referred_place(ty, pointer),
            (Op::ExtractAt, &[whole, index]) => Some(self.extract_at(whole, index)),
            (Op::InsertAt, &[whole, index, part]) => Some(self.insert_at(whole, index, part)),
            (Op::Shuffle(swizzle), &[a, b]) => self.shuffle(ty, swizzle, a, b),
            (Op::Unary(op), &[value]) => self.simplify_unary(op, ty, value),
            (Op::Binary(op), &[a, b]) => self.simplify_binary(op, ty, a, b),
            (Op::Convert, &[value]) => self.simplify_conversion(ty, value),
            (Op::Bitcast, &[value]) => self.simplify_bitcast(ty, value),
            (Op::Select, &[condition, a, b]) => self.simplify_select(ty, condition, a, b),
            (Op::Math(op), _) => self.simplify_math(op, ty, operands),
            (Op::Check(check), &[first, ..]) => self.always_passes(check, first).then_some(first),
            (Op::Precise, &[value]) => {
                self.function[value].flags |= Flags::PRECISE;
                Some(value)
            }
            (Op::NonUniform, &[value]) => (self.op(value) == Op::NonUniform).then_some(value),
            _ => None,
        }
    }

    /// Like [`emit`](Self::emit), without simplifying.
    fn verbatim(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let is_volatile =
            matches!(op, Op::Load | Op::Store | Op::Atomic(_)) && self.is_volatile(operands[0]);
        if is_volatile || !self.is_mergeable(op, operands) {
            self.note_access(op, operands);
            let value = self.append(op, ty, operands);
            self.function[value].flags.set(Flags::VOLATILE, is_volatile);
            return value;
        }
        let hash = FxBuildHasher.hash_one((op, ty, operands));
        let flags = self.flags_for(op, ty);
        let function = &self.function;
        let found = self.available.find_entry(hash, |entry| {
            let inst = &function[entry.value];
            entry.hash == hash
                && (inst.op, inst.ty, &inst.operands[..]) == (op, ty, operands)
                && !(inst.flags ^ flags).contains(Flags::RELAXED)
        });
        if let Ok(entry) = found {
            let Available { value, region, .. } = *entry.get();
            if self.is_open[region as usize] {
                self.function[value].flags |= flags;
                return value;
            }
            entry.remove();
        }
        let value = self.append(op, ty, operands);
        let region = if op.is_constant() { 0 } else { self.open[self.open.len() - 1] };
        self.available.insert_unique(hash, Available { value, region, hash }, |entry| entry.hash);
        value
    }

    fn is_mergeable(&self, op: Op, operands: &[Value]) -> bool {
        match op {
            Op::Load => self.is_invariant(operands[0]),
            // All unset resources are one value, but each use of one is an error of its own.
            Op::Contents | Op::Bytes | Op::Texel | Op::Counter | Op::Image(_)
                if operands.iter().take(2).any(|&it| self.is_unset_resource(it)) =>
            {
                false
            }
            _ => self.module.effect(op) == Effect::Pure,
        }
    }

    fn is_unset_resource(&self, value: Value) -> bool {
        self.op(value).is_constant() && self.module.types.is_resource(self.ty(value))
    }

    fn flags_for(&self, op: Op, ty: TypeId) -> Flags {
        let flags = if op == Op::Load { self.flags - Flags::VOLATILE } else { self.flags };
        match ty.component() {
            _ if op.is_constant() => Flags::empty(),
            None | Some(Scalar::Bool) => flags - Flags::RELAXED,
            Some(_) => flags,
        }
    }

    /// Appends an instruction as it is.
    pub fn append(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let value = self.detached(op, ty, operands);
        if !op.is_constant() {
            self.function[self.block].items.push(Item::Inst(value));
        }
        value
    }

    /// Makes an instruction that stands in no block.
    pub fn detached(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let (operands, flags) = (Values::from_slice(operands), self.flags_for(op, ty));
        self.function.values.push(Inst { op, ty, operands, flags, origin: self.origin })
    }
}
