//! The variables of the calls that are being evaluated.

use hlslc_hir::{ExprId, ExprKind, LocalId, Number, Swizzle, Type, TypeId};
use hlslc_source::Span;

use super::{Machine, NOT_KNOWN};
use crate::constant::Leaves;
use crate::limits;
use crate::ty::leaf_count;

pub const NOT_NUMBERS: &str =
    "a constant cannot hold resources, pointers, bit-fields or this many scalars";

/// Scalars in memory.
#[derive(Clone, Copy)]
pub enum Place {
    /// So many in a row.
    Row { start: usize, count: usize },
    /// Several components of the vector or matrix that starts there.
    Swizzled { start: usize, swizzle: Swizzle },
}

impl Place {
    fn count(self) -> usize {
        match self {
            Place::Row { count, .. } => count,
            Place::Swizzled { swizzle, .. } => swizzle.components().len(),
        }
    }

    fn address(self, index: usize) -> usize {
        match self {
            Place::Row { start, .. } => start + index,
            Place::Swizzled { start, swizzle } => start + usize::from(swizzle.components()[index]),
        }
    }

    pub fn addresses(self) -> impl Iterator<Item = usize> {
        (0..self.count()).map(move |index| self.address(index))
    }

    fn swizzled(self, swizzle: Swizzle) -> Place {
        match (self, swizzle.components()) {
            (_, &[only]) => Place::Row { start: self.address(only.into()), count: 1 },
            (Place::Row { start, .. }, _) => Place::Swizzled { start, swizzle },
            (Place::Swizzled { start, swizzle: inner }, outer) => {
                let swizzle = outer.iter().map(|&it| inner.components()[usize::from(it)]).collect();
                Place::Swizzled { start, swizzle }
            }
        }
    }
}

impl Machine<'_, '_> {
    fn count(&self, ty: TypeId) -> u64 {
        leaf_count(self.evaluator.types, self.evaluator.classes, ty)
    }

    /// Room for a `ty`, all unset.
    pub(super) fn allocate(&mut self, ty: TypeId, span: Span) -> Option<Place> {
        let (types, count) = (self.evaluator.types, self.count(ty));
        let is_other = |ty| {
            !matches!(
                ty,
                Type::Numeric(_) | Type::Enum(_) | Type::Array(_, Some(_)) | Type::Struct(_)
            )
        };
        if ty.numeric().is_none() {
            if types.has_error(ty) {
                return self.fail(super::Reason::EarlierError, span);
            }
            if count > limits::FLAT_SCALARS
                || types.contains(ty, &is_other)
                || types.has_bit_fields(ty)
            {
                return self.refuse(NOT_NUMBERS, span);
            }
        }
        self.spend(count, span)?;
        let (start, count) = (self.memory.len(), count as usize);
        self.memory.resize(start + count, None);
        Some(Place::Row { start, count })
    }

    /// Brings `local` to life, unset. In a loop it has the same place each time.
    pub(super) fn declare(&mut self, local: LocalId, span: Span) -> Option<Place> {
        let ty = self.evaluator.program[local].ty;
        let Some(&start) = self.variables.get(&local) else {
            self.variables.insert(local, self.memory.len());
            return self.allocate(ty, span);
        };
        let count = self.count(ty) as usize;
        self.spend(count as u64, span)?;
        self.memory[start..start + count].fill(None);
        Some(Place::Row { start, count })
    }

    /// Whether `expr` is a variable of the innermost call, or a part of one.
    pub(super) fn is_variable(&self, expr: ExprId) -> bool {
        let program = self.evaluator.program;
        matches!(program[program.root(expr)].kind, ExprKind::Local(it) if self.variables.contains_key(&it))
    }

    pub(super) fn place(&mut self, expr: ExprId) -> Option<Place> {
        let span = self.evaluator.program[expr].span;
        self.nested(span, |machine| machine.locate(expr)).or_else(|| self.refuse(NOT_KNOWN, span))
    }

    fn locate(&mut self, expr: ExprId) -> Option<Place> {
        let evaluator = self.evaluator;
        let ty = evaluator.program[expr].ty;
        let (base, whole, index) = match evaluator.program[expr].kind {
            ExprKind::Local(local) => {
                return Some(Place::Row {
                    start: *self.variables.get(&local)?,
                    count: self.count(ty) as usize,
                });
            }
            ExprKind::Swizzle(base, swizzle) => return Some(self.place(base)?.swizzled(swizzle)),
            ExprKind::Member(base, index) => (base, self.place(base)?, index),
            ExprKind::Element(base, index) => (base, self.place(base)?, self.index(base, index)?),
            _ => return None,
        };
        let range = evaluator.member_range(evaluator.program[base].ty, index, ty);
        Some(Place::Row { start: whole.address(range.start), count: range.len() })
    }

    pub(super) fn load(&mut self, place: Place, span: Span) -> Option<Leaves> {
        if place.addresses().any(|address| self.memory[address].is_none()) {
            return self.refuse("this has not been given a constant value", span);
        }
        Some(
            place
                .addresses()
                .map(|address| self.memory[address].unwrap_or(Number::int(0)))
                .collect(),
        )
    }

    pub(super) fn store(&mut self, place: Place, value: &[Number]) {
        for (address, &number) in place.addresses().zip(value) {
            self.memory[address] = Some(number);
        }
    }

    /// Copies what is set, and what is not.
    pub(super) fn copy(&mut self, from: Place, to: Place) {
        for (from, to) in from.addresses().zip(to.addresses()) {
            self.memory[to] = self.memory[from];
        }
    }
}
