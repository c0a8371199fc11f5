//! Making and reading constants.

use hlslc_hir::{Number, TypeId};
use hlslc_ir::arithmetic::Numbers;
use hlslc_ir::{MembersId, Op, Value, Values};
use smallvec::smallvec;

use super::Folder;

impl Folder<'_> {
    pub fn number(&mut self, number: Number) -> Value {
        self.verbatim(Op::Number(number), TypeId::scalar(number.scalar()), &[])
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        match ty.as_scalar() {
            Some(scalar) => self.number(Number::from_bits(scalar, 0)),
            None => self.verbatim(Op::Zero, ty, &[]),
        }
    }

    pub fn undefined(&mut self, ty: TypeId) -> Value {
        self.verbatim(Op::Undefined, ty, &[])
    }

    /// Whether it may be a member of an [`Op::Composite`].
    pub(super) fn is_literal(&self, value: Value) -> bool {
        use Op::*;
        matches!(self.op(value), Number(_) | Zero | Composite | Table(_) | Undefined)
    }

    /// The constant made of these constants, one for each member.
    pub fn composite(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if members.iter().all(|&member| self.op(member) == Op::Undefined) {
            return self.undefined(ty);
        }
        let define = |&member: &Value| match self.op(member) {
            Op::Undefined => self.zero(self.ty(member)),
            _ => member,
        };
        let members: Values = members.iter().map(define).collect();
        if members.iter().all(|&member| self.op(member).is_zero()) {
            return self.zero(ty);
        }
        self.verbatim(Op::Composite, ty, &members)
    }

    /// The member of type `ty` of a table or of split resources.
    pub(super) fn listed_member(&mut self, list: MembersId, index: u32, ty: TypeId) -> Value {
        let (types, lists) = (&self.module.types, &self.module.members);
        match lists.get(list, index) {
            Op::Table(inner) if ty.numeric().is_some() => {
                let part = types.member_type(ty, 0);
                let part = |index| self.listed_member(inner, index, part);
                let parts: Values = (0..lists.count(inner)).map(part).collect();
                self.composite(ty, &parts)
            }
            member => self.emit(member, ty, &[]),
        }
    }

    pub(super) fn numbers(&self, value: Value) -> Option<Numbers> {
        let inst = &self.function[value];
        match inst.op {
            Op::Number(number) => Some(smallvec![number]),
            Op::Composite => inst.operands.iter().map(|&lane| self.function.number(lane)).collect(),
            Op::Zero => {
                let size = inst.ty.shape()?.vector_size()?;
                Some(smallvec![Number::from_bits(inst.ty.component()?, 0); size.into()])
            }
            _ => None,
        }
        .filter(|_| inst.ty.numeric().is_some())
    }

    /// The number in every component of a constant scalar or vector.
    pub(super) fn uniform_number(&self, value: Value) -> Option<Number> {
        let numbers = self.numbers(value)?;
        numbers.iter().all(|&number| number == numbers[0]).then_some(numbers[0])
    }

    /// The scalar or vector of type `ty` whose components `lane` gives, if it gives them all.
    pub(super) fn tabulate(
        &mut self,
        ty: TypeId,
        lane: impl FnMut(usize) -> Option<Number>,
    ) -> Option<Value> {
        let numbers: Numbers =
            (0..ty.shape()?.count() as usize).map(lane).collect::<Option<_>>()?;
        let lanes: Values = numbers.iter().map(|&number| self.number(number)).collect();
        Some(if let [scalar] = lanes[..] { scalar } else { self.composite(ty, &lanes) })
    }

    /// The value of a constant index. One that no array could have gives `u32::MAX`.
    pub fn constant_index(&self, index: Value) -> Option<u32> {
        Some(self.function.number(index)?.as_integer()?.try_into().unwrap_or(u32::MAX))
    }
}
