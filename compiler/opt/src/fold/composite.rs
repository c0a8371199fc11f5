//! Taking structs, arrays and matrices apart, and putting them together.

use hlslc_hir::{BinaryOp, Number, Type, TypeId};
use hlslc_ir::{Flags, Op, Value, Values};

use super::{Folder, Index};
use crate::limits::MAX_INSTRUCTIONS;

/// An insertion into a known composite of at most this many members rebuilds it.
const MAX_REBUILT_MEMBERS: u32 = 16;

impl Folder<'_> {
    fn member_type(&self, whole: Value, index: u32) -> TypeId {
        let types = &self.module.types;
        types.value_type(types.member_type(self.ty(whole), index))
    }

    fn member_count(&self, whole: Value) -> Option<u32> {
        self.module.types.member_count(self.ty(whole))
    }

    pub fn construct(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if ty.is_vector() {
            return self.construct_vector(ty, members);
        }
        if members.iter().all(|&member| self.is_literal(member)) {
            return self.composite(ty, members);
        }
        self.taken_apart(ty, members).unwrap_or_else(|| self.verbatim(Op::Construct, ty, members))
    }

    /// The value of type `ty` whose members, in order, these are.
    fn taken_apart(&self, ty: TypeId, members: &[Value]) -> Option<Value> {
        let whole = *self.function[members[0]].operands.first()?;
        let is_member = |(index, &member): (u32, &Value)| {
            self.op(member) == Op::Extract(index) && self.operand(member, 0) == whole
        };
        (self.ty(whole) == ty && (0..).zip(members).all(is_member)).then_some(whole)
    }

    pub fn extract(&mut self, mut whole: Value, index: u32) -> Value {
        if self.ty(whole).is_vector() {
            return self.extract_lane(whole, index);
        }
        while let Op::Insert(inserted) = self.op(whole) {
            if inserted == index {
                return self.operand(whole, 1);
            }
            whole = self.operand(whole, 0);
        }
        if matches!(self.op(whole), Op::Construct | Op::Composite) {
            return self.operand(whole, index as usize);
        }
        let ty = self.member_type(whole, index);
        match self.op(whole) {
            Op::Zero => self.zero(ty),
            Op::Undefined => self.undefined(ty),
            Op::Table(list) => self.listed_member(list, index, ty),
            Op::Resources(list) => {
                let member = self.listed_member(list, index, ty);
                if self.function[whole].flags.contains(Flags::VOLATILE)
                    || self.is_volatile_field(self.ty(whole), index)
                {
                    self.function[member].flags |= Flags::VOLATILE;
                }
                member
            }
            Op::Resource(_) => {
                let index = self.number(Number::uint(index));
                self.index_resource(whole, ty, index)
            }
            Op::NonUniform => {
                let member = self.extract(self.operand(whole, 0), index);
                self.emit(Op::NonUniform, ty, &[member])
            }
            _ => self
                .split_member(whole, Index::Constant(index), ty)
                .or_else(|| self.load_member(whole, index))
                .unwrap_or_else(|| self.verbatim(Op::Extract(index), ty, &[whole])),
        }
    }

    pub fn part(&mut self, whole: Value, index: Index) -> Value {
        match index {
            Index::Constant(index) => self.extract(whole, index),
            Index::Dynamic(index) => self.extract_at(whole, index),
        }
    }

    fn index_resource(&mut self, array: Value, ty: TypeId, index: Value) -> Value {
        let mut indices = self.function[array].operands.clone();
        indices.push(index);
        let (element, inherited) = (
            self.verbatim(self.op(array), ty, &indices),
            self.function[array].flags & Flags::VOLATILE,
        );
        self.function[element].flags |= inherited;
        element
    }

    pub fn insert(&mut self, whole: Value, index: u32, part: Value) -> Value {
        let ty = self.ty(whole);
        if ty.is_vector() {
            return self.insert_lane(whole, index, part);
        }
        let is_known = self.is_literal(whole) || self.op(whole) == Op::Construct;
        let count = self.member_count(whole).unwrap_or(0);
        if count > 0
            && (is_known && count <= MAX_REBUILT_MEMBERS || self.module.types.contains_resource(ty))
        {
            let member = |other| if other == index { part } else { self.extract(whole, other) };
            let members: Values = (0..count).map(member).collect();
            return self.construct(ty, &members);
        }
        self.verbatim(Op::Insert(index), ty, &[whole, part])
    }

    pub fn extract_at(&mut self, whole: Value, index: Value) -> Value {
        let (ty, count) = (self.member_type(whole, 0), self.member_count(whole));
        let reads_zero =
            !self.assumptions.trusts_indices && !self.module.types.contains_resource(ty);
        match (self.op(whole), self.constant_index(index)) {
            (Op::Resource(_), _) => return self.index_resource(whole, ty, index),
            (_, Some(index)) if count.is_none_or(|count| index < count) => {
                return self.extract(whole, index);
            }
            (_, Some(_)) if reads_zero => return self.zero(ty),
            (Op::Undefined, _) | (_, Some(_)) => return self.undefined(ty),
            (Op::Zero, _) => return self.zero(ty),
            _ => {}
        }
        match count {
            Some(1) if !reads_zero => self.extract(whole, 0),
            _ if let Some(member) = self.split_member(whole, Index::Dynamic(index), ty) => member,
            Some(count @ 1..) if self.module.types.contains_resource(ty) => {
                let members: Values = (0..count).map(|at| self.extract(whole, at)).collect();
                self.select_by_index(index, &members)
            }
            _ => self
                .load_element(whole, index)
                .unwrap_or_else(|| self.verbatim(Op::ExtractAt, ty, &[whole, index])),
        }
    }

    /// Of an array or matrix, this takes a select for each member.
    pub fn insert_at(&mut self, whole: Value, index: Value, part: Value) -> Value {
        let (ty, count) = (self.ty(whole), self.member_count(whole).unwrap_or(0));
        match self.constant_index(index) {
            Some(index) if index < count => self.insert(whole, index, part),
            Some(_) => whole,
            None if ty.is_vector() => self.verbatim(Op::InsertAt, ty, &[whole, index, part]),
            None => {
                let member = |candidate| {
                    let old = self.extract(whole, candidate);
                    self.select_if_index(index, candidate, part, old)
                };
                let members: Values = (0..count).map(member).collect();
                self.construct(ty, &members)
            }
        }
    }

    pub(super) fn select_by_index(&mut self, index: Value, members: &[Value]) -> Value {
        let (&last, others) = members.split_last().expect("there are members");
        others.iter().enumerate().rfold(last, |rest, (position, &member)| {
            self.select_if_index(index, position as u32, member, rest)
        })
    }

    fn select_if_index(&mut self, index: Value, wanted: u32, a: Value, b: Value) -> Value {
        let scalar = self.ty(index).as_scalar().expect("an index is a scalar");
        let wanted = self.number(Number::from_integer(scalar, wanted.into()));
        let is_wanted = self.emit(Op::Binary(BinaryOp::Equal), TypeId::BOOL, &[index, wanted]);
        self.emit(Op::Select, self.ty(a), &[is_wanted, a, b])
    }

    /// Turns a select of structs, arrays or matrices into one for each member, so that those that
    /// are not used cost nothing.
    pub(super) fn select_members(&mut self, condition: Value, a: Value, b: Value) -> Option<Value> {
        let ty = self.ty(a);
        let count = self.member_count(a).filter(|_| !ty.is_vector() && !ty.is_long_vector())?;
        let is_long = matches!(self.module.types.get(ty), Type::Array(..) if count > 256);
        if self.function.values.len() > MAX_INSTRUCTIONS
            || is_long && !self.module.types.contains_resource(ty)
        {
            return None;
        }
        let member = |index| {
            let (a, b) = (self.extract(a, index), self.extract(b, index));
            self.emit(Op::Select, self.ty(a), &[condition, a, b])
        };
        let members: Values = (0..count).map(member).collect();
        Some(self.construct(ty, &members))
    }
}
