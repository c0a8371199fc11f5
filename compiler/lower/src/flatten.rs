//! Constructors, brace lists and flat casts. Parts are taken apart only as far as the target demands.

use hlslc_hir::{ExprId, Scalar, Shape, Type, TypeId};
use hlslc_ir::{Inst, Op, Value, Values};
use smallvec::SmallVec;

use crate::arithmetic::Bits;
use crate::convert::{MAX_MEMBERS, MAX_PIECES};
use crate::{Body, codes};

/// The most instructions that fill the arrays and structs of one module, element by element.
const MAX_FILLED: usize = 3 << 20;

/// For how many instructions `inst` counts, by its memory. The module may list a constant's members.
fn weight(inst: &Inst) -> usize {
    1 + inst.operands.len() / if inst.op == Op::Composite { 4 } else { 16 }
}

/// What is left of the parts, with the next piece last.
struct Source {
    pieces: SmallVec<[Piece; 8]>,
    budget: u32,
    bit_fields: BitFields,
}

/// Which leaves a run of bit-fields has.
#[derive(Clone, Copy, PartialEq)]
enum BitFields {
    /// The value of each.
    Apart,
    /// The integer that holds them.
    Packed,
    /// That integer, once for each.
    Repeated,
}

#[derive(Clone, Copy)]
enum Piece {
    Whole(Value),
    /// The members of a value from this one on.
    Rest(Value, u32),
}

impl Source {
    fn spend(&mut self) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        Some(())
    }
}

impl Body<'_, '_> {
    pub fn flatten(&mut self, id: ExprId, parts: &[ExprId]) -> Value {
        let parts: Values = parts.iter().map(|&part| self.operand_of(id, part)).collect();
        self.refill(&parts, self.unit.program[id].ty)
    }

    /// A value of type `ty` from the leading leaves of `parts`.
    pub fn refill(&mut self, parts: &[Value], ty: TypeId) -> Value {
        self.pour(parts, ty, BitFields::Apart)
    }

    pub fn repack(&mut self, id: ExprId, whole: ExprId) -> Value {
        let whole = self.operand_of(id, whole);
        let ty = self.unit.program[id].ty;
        let has_bit_fields = self.types().has_bit_fields(ty);
        self.pour(
            &[whole],
            ty,
            if has_bit_fields { BitFields::Packed } else { BitFields::Repeated },
        )
    }

    fn pour(&mut self, parts: &[Value], ty: TypeId, bit_fields: BitFields) -> Value {
        let value = self.within_fill_limit(ty, |body| {
            let pieces = parts.iter().rev().copied().map(Piece::Whole).collect();
            let filled = body.fill(ty, &mut Source { pieces, budget: MAX_PIECES, bit_fields });
            filled.unwrap_or_else(|| body.too_many(ty))
        });
        self.precise_by_fields(value, ty)
    }

    /// The value of type `ty` that `fill` makes, unless the module has filled too many aggregates.
    pub fn within_fill_limit(
        &mut self,
        ty: TypeId,
        fill: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        if ty.numeric().is_some() {
            return fill(self);
        }
        if self.unit.filled > MAX_FILLED {
            return self.undefined(ty);
        }
        let first = self.builder.function.values.len();
        let value = fill(self);
        let made = &self.builder.function.values.values().as_slice()[first..];
        self.unit.filled += made.iter().map(weight).sum::<usize>();
        if self.unit.filled <= MAX_FILLED {
            return value;
        }
        let message = format!(
            "casts and brace lists pass the limit of {MAX_FILLED} instructions here; use a loop"
        );
        self.give_up(&codes::TOO_MANY_ELEMENTS, message, ty)
    }

    /// A value of type `ty` from the next leaves. `None` if it has too many.
    fn fill(&mut self, ty: TypeId, source: &mut Source) -> Option<Value> {
        source.spend()?;
        let value_type = self.types().value_type(ty);
        let count = self.types().member_count(value_type);
        if let Some(whole) = self.take_whole(value_type, source) {
            return Some(self.convert(whole, ty));
        }
        let members = match (self.types().get(value_type), count) {
            (_, None) => return self.next_leaf(ty, source),
            (_, Some(count)) if count > MAX_MEMBERS => return None,
            (Type::Numeric(numeric), Some(count))
                if numeric.shape == Shape::Vector(count as u8) =>
            {
                self.gather(ty.component().unwrap_or(numeric.scalar), count as u8, source)?
            }
            (_, Some(count)) => (0..count)
                .map(|index| self.fill_member(value_type, index, source))
                .collect::<Option<_>>()?,
        };
        Some(self.construct(ty, &members))
    }

    fn fill_member(&mut self, ty: TypeId, index: u32, source: &mut Source) -> Option<Value> {
        let member = self.types().member(ty, index)?;
        let bit_fields = self.bit_fields(ty, index, source);
        if bit_fields.is_empty() {
            let value = self.fill(member, source)?;
            if self.types().member_modifiers(ty, index).is_coherent() {
                self.make_coherent(value);
            }
            return Some(value);
        }
        let values: Option<Values> = bit_fields.iter().map(|f| self.fill(f.ty, source)).collect();
        let (values, mut packed) = (values?, self.builder.zero(member));
        for (field, value) in bit_fields.iter().zip(values) {
            packed =
                self.insert_bits(packed, Bits { offset: field.offset, width: field.width }, value);
        }
        Some(packed)
    }

    /// A heap's resource is coherent if what first receives it is, which for a member shows only here.
    fn make_coherent(&mut self, value: Value) {
        let inst = &mut self.builder.function[value];
        match &mut inst.op {
            Op::FromHeap { is_coherent, .. } => *is_coherent = true,
            Op::Construct if self.builder.module.types.is_resource(inst.ty) => {
                inst.operands.clone().into_iter().for_each(|element| self.make_coherent(element));
            }
            _ => {}
        }
    }

    fn bit_fields(&self, ty: TypeId, index: u32, source: &Source) -> Vec<hlslc_hir::BitField> {
        let record = self.types().as_struct(ty).filter(|_| source.bit_fields != BitFields::Packed);
        record.map_or(Vec::new(), |record| record.fields[index as usize].bit_fields.clone())
    }

    /// Takes the next piece, or the start of it, if that converts to the value type `ty` as a whole.
    fn take_whole(&mut self, ty: TypeId, source: &mut Source) -> Option<Value> {
        let fits =
            |other: TypeId| other == ty || (ty.shape().is_some() && ty.shape() == other.shape());
        let next = self.peek(source)?;
        let (mut start, mut depth) = (self.builder.ty(next), 0);
        while !fits(start) {
            if self.types().as_struct(start).is_some_and(|record| {
                record.fields.first().is_some_and(|first| !first.bit_fields.is_empty())
            }) {
                return None;
            }
            start = self.types().value_type(self.types().member(start, 0)?);
            depth += 1;
        }
        for _ in 0..depth {
            self.split(source);
        }
        let whole = self.peek(source);
        source.pieces.pop();
        whole
    }

    /// The scalars and vectors that make up a vector.
    fn gather(&mut self, scalar: Scalar, size: u8, source: &mut Source) -> Option<Values> {
        let (mut parts, mut missing) = (Values::new(), size);
        while missing > 0 {
            source.spend()?;
            let Some(next) = self.peek(source) else { break };
            let ty = self.builder.ty(next);
            let (part, lanes) = match ty.shape() {
                Some(Shape::Vector(lanes)) if lanes > missing => {
                    source.pieces.pop();
                    source.pieces.push(Piece::Rest(next, missing.into()));
                    (self.slice(next, 0, missing), missing)
                }
                Some(shape @ (Shape::Scalar | Shape::Vector(_))) => {
                    source.pieces.pop();
                    (next, shape.count() as u8)
                }
                _ => {
                    self.split(source);
                    continue;
                }
            };
            parts.push(self.convert(part, TypeId::lanes(scalar, lanes)));
            missing -= lanes;
        }
        parts.extend((0..missing).map(|_| self.builder.zero(TypeId::scalar(scalar))));
        Some(parts)
    }

    fn next_leaf(&mut self, ty: TypeId, source: &mut Source) -> Option<Value> {
        while let Some(next) = self.peek(source) {
            source.spend()?;
            if self.types().member_count(self.builder.ty(next)).is_none() {
                source.pieces.pop();
                return Some(self.convert(next, ty));
            }
            self.split(source);
        }
        Some(self.zero(ty))
    }

    /// Replaces the next piece by its members.
    fn split(&mut self, source: &mut Source) {
        if let Some(next) = self.peek(source) {
            source.pieces.pop();
            source.pieces.push(Piece::Rest(next, 0));
        }
    }

    /// The next piece, which it leaves in the source as a whole one.
    fn peek(&mut self, source: &mut Source) -> Option<Value> {
        loop {
            let (value, index) = match *source.pieces.last()? {
                Piece::Whole(value) => return Some(value),
                Piece::Rest(value, index) => (value, index),
            };
            source.pieces.pop();
            let ty = self.builder.ty(value);
            if self.types().member_count(ty).is_none_or(|count| index >= count) {
                continue;
            }
            source.pieces.push(Piece::Rest(value, index + 1));
            let member = self.extract(value, index);
            let bit_fields = self.bit_fields(ty, index, source);
            if bit_fields.is_empty() {
                source.pieces.push(Piece::Whole(member));
            }
            for field in bit_fields.iter().rev() {
                let bits = Bits { offset: field.offset, width: field.width };
                source.pieces.push(Piece::Whole(match source.bit_fields {
                    BitFields::Repeated => member,
                    _ => self.extract_bits(member, bits, field.ty),
                }));
            }
        }
    }
}
