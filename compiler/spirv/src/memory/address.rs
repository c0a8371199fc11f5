//! The addresses of places behind buffer pointers, and their alignment.

use hlslc_hir::{Pointer, Scalar, Type, TypeId};
use hlslc_ir::Inst;
use hlslc_layout::{Address, Part};
use smallvec::SmallVec;
use spirv::Op;

use super::place::{Chain, Index, Place};
use crate::emitter::{Emitter, UINT2};
use crate::writer::{Id, ids};

/// Where a place lies from the pointer that it was reached through.
#[derive(Clone)]
pub(crate) struct Physical {
    pub address: Address,
    /// See [`Part::scatter`].
    pub scatter: Option<u32>,
    offset: u64,
    /// Each run-time index, with its stride.
    steps: SmallVec<[(Index, u32); 1]>,
    is_in_matrix: bool,
}

impl Physical {
    pub fn new(address: Address) -> Physical {
        Physical { address, scatter: None, offset: 0, steps: SmallVec::new(), is_in_matrix: false }
    }

    pub fn enter_member(&mut self, whole: Part, (offset, member): (u64, Part)) {
        self.address = self.address.after(offset as u32);
        self.offset = self.offset.wrapping_add(offset);
        self.enter(whole, member);
    }

    pub fn enter_element(&mut self, whole: Part, index: Index, (stride, element): (u32, Part)) {
        self.address = self.address.after_steps(stride);
        self.steps.push((index, stride));
        self.enter(whole, element);
    }

    /// Whether it may lie more than 2 GiB into an unsized array.
    pub fn may_be_far(&self) -> bool {
        self.offset > i32::MAX as u64 || !self.steps.is_empty()
    }

    fn enter(&mut self, whole: Part, part: Part) {
        self.scatter = part.scatter;
        self.is_in_matrix |= whole.ty.is_matrix();
    }
}

impl Emitter<'_, '_> {
    /// The proven alignment of a place and the one that its scalars need, if that is more.
    pub(super) fn shortfall(&self, chain: &Chain) -> Option<(u32, u32)> {
        let proven = chain.physical.as_ref()?.address.alignment();
        let needed = self.globals.layouts.widest_scalar(self.globals.types, chain.ty);
        (proven < needed).then_some((proven, needed))
    }

    /// Whether it is an array whose layout suits only the declared order of the matrices in it. The
    /// validator judges each pointer's pointee alone, and sees orders only if that is a struct.
    pub(super) fn hides_order(&self, chain: &Chain) -> bool {
        let (Some(_), Some(rule)) = (&chain.physical, chain.rule) else { return false };
        let (types, layouts) = (self.globals.types, self.globals.layouts);
        let alignment = |ty| layouts.of(types, ty, rule).alignment;
        let row_alignment = |ty| types.member(ty, 0).filter(|_| ty.is_matrix()).map(alignment);
        let element = types.innermost(chain.ty);
        if element == chain.ty {
            return false;
        }
        match row_alignment(element) {
            Some(needed) => !layouts.array_stride(types, element, rule).is_multiple_of(needed),
            None => types.contains(element, &|part| {
                let Type::Numeric(_) = part else { return false };
                let ty = types.intern(part);
                row_alignment(ty).is_some_and(|needed| needed > alignment(ty))
            }),
        }
    }

    pub(super) fn report_shortfall(&mut self, chain: &Chain) {
        let Some((proven, _)) = self.shortfall(chain) else { return };
        let (types, span) = (self.globals.types, self.globals.writer.span);
        let diagnostic = self.globals.layouts.under_aligned(types, chain.ty, proven, span);
        self.globals.report(diagnostic);
    }

    pub fn address_of(&mut self, inst: &Inst) -> Id {
        let Place::Chain(chain) = self.place(inst.operands[0]) else {
            unreachable!("only a pointee has an address")
        };
        self.address(&chain, inst.ty)
    }

    /// The same bytes as a place of type `ty`.
    pub(super) fn reinterpret(&mut self, chain: &Chain, ty: TypeId) -> Chain {
        self.rebase(chain, ty, Self::address)
    }

    /// An element of an unsized array, as a pointee of its own where an access chain may miss it:
    /// a driver may compute a chain's offset in 32 bits.
    pub(super) fn reach_unsized(&mut self, element: Chain) -> Chain {
        match element.physical.as_ref().is_some_and(Physical::may_be_far) {
            true => self.rebase(&element, element.ty, Self::computed_address),
            false => element,
        }
    }

    fn rebase(
        &mut self,
        chain: &Chain,
        ty: TypeId,
        address_of: fn(&mut Self, &Chain, TypeId) -> Id,
    ) -> Chain {
        let pointer = Pointer {
            pointee: ty,
            alignment: 0,
            is_const: false,
            is_coherent: chain.is_coherent,
            is_volatile: false,
        };
        let base = address_of(self, chain, self.globals.types.intern(Type::Pointer(pointer)));
        Chain {
            is_volatile: chain.is_volatile,
            ..self.pointee_chain(base, pointer, chain.physical().address)
        }
    }

    /// The address of a place, as a buffer pointer of type `ty`.
    fn address(&mut self, chain: &Chain, ty: TypeId) -> Id {
        let (types, target) = (self.globals.types, self.ty(ty));
        // An access chain to a matrix or into one may only be loaded from or stored to (VUID 04709).
        let is_of_matrix = chain.physical().is_in_matrix || types.innermost(chain.ty).is_matrix();
        if is_of_matrix || self.hides_order(chain) {
            return self.computed_address(chain, ty);
        }
        let pointer = types.as_pointer(ty).expect("an address is a pointer");
        let (found, wanted) = (self.pointee(chain), self.globals.pointee_type(pointer));
        if found != wanted {
            let natural = self.pointer(chain);
            return self.retype_pointer(natural, target);
        }
        if chain.indices.is_empty() { chain.base } else { self.access_chain(chain, target) }
    }

    /// The same by arithmetic, without an access chain.
    fn computed_address(&mut self, chain: &Chain, ty: TypeId) -> Id {
        let (words, target) = (self.offset_address(chain.base, chain.physical()), self.ty(ty));
        self.pure(Op::Bitcast, target, &[words])
    }

    /// The place's address as two words, which needs no 64-bit integers.
    fn offset_address(&mut self, base: Id, physical: &Physical) -> Id {
        let (uint, pair) = (self.ty(TypeId::UINT), self.ty(UINT2));
        let words = self.pure(Op::Bitcast, pair, &[base]);
        if physical.offset == 0 && physical.steps.is_empty() {
            return words;
        }
        let mut sum = [0, 1].map(|index| self.extract(words, index, uint));
        if physical.offset != 0 {
            let (low, high) = (physical.offset as u32, (physical.offset >> 32) as u32);
            let (low, high) = (self.uint(low), (high != 0).then(|| self.uint(high)));
            sum = self.add_wide(sum, low, high);
        }
        for &(index, stride) in &physical.steps {
            let [low, high] = self.wide_product(index, stride);
            sum = self.add_wide(sum, low, Some(high));
        }
        self.construct(pair, &sum)
    }

    fn wide_product(&mut self, index: Index, stride: u32) -> [Id; 2] {
        let (ty, uint) = (TypeId::scalar(index.scalar), self.ty(TypeId::UINT));
        let factor = self.uint(stride);
        if index.scalar.bits() == 64 {
            let words = self.bitcast(index.id, ty, UINT2);
            let [low, high] = [0, 1].map(|word| self.extract(words, word, uint));
            let [low, carry] = self.with_overflow(Op::UMulExtended, low, factor);
            let high = self.scale(high, stride);
            return [low, self.add(high, carry)];
        }
        let op = if index.scalar.is_signed_integer() { Op::SMulExtended } else { Op::UMulExtended };
        let low = self.convert(index.id, ty, Scalar::U32);
        self.with_overflow(op, low, factor)
    }

    fn add_wide(&mut self, [low, high]: [Id; 2], other_low: Id, other_high: Option<Id>) -> [Id; 2] {
        let [low, carry] = self.with_overflow(Op::IAddCarry, low, other_low);
        let high = self.add(high, carry);
        [low, other_high.map_or(high, |other| self.add(high, other))]
    }

    /// The low and high words of a sum or product.
    fn with_overflow(&mut self, op: Op, a: Id, b: Id) -> [Id; 2] {
        let uint = self.ty(TypeId::UINT);
        let ty = self.globals.simple_type(Op::TypeStruct, ids(&[uint, uint]));
        let both = self.pure(op, ty, &[a, b]);
        [0, 1].map(|index| self.extract(both, index, uint))
    }
}
