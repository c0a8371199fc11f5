//! Finding and reading what an expression names.

use hlslc_hir::{Annotations, BinaryOp, ExprId, ExprKind, Modifiers, Shape, Swizzle, TypeId};
use hlslc_ir::{Flags, Op, Value, Values};

use crate::Body;
use crate::arithmetic::Bits;

/// What an expression names, with all its operands evaluated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// It is not in memory.
    Value(Value),
    Memory(Value),
    /// Two or more components of a scalar, vector or matrix in memory.
    Components(Value, Swizzle),
    /// A bit-field of this type.
    Bits(Value, Bits, TypeId),
}

/// A place that may be written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub place: Place,
    /// A texel has no members, so a part of one is named in a copy.
    pub staging: Option<Staging>,
    pub is_precise: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Staging {
    pub texel: Value,
    pub copy: Value,
}

/// Why a place is wanted.
enum Purpose<'s> {
    Read,
    Write(&'s mut Option<Staging>),
}

impl Body<'_, '_> {
    /// The value of a variable, of memory, or of a part of anything.
    pub fn read(&mut self, expr: ExprId) -> Value {
        let place = self.place(expr, &mut Purpose::Read);
        self.require_aligned(expr);
        self.volatile_if(self.is_volatile(expr), |body| body.load_place(place))
    }

    pub fn target(&mut self, expr: ExprId) -> Target {
        let mut staging = None;
        let place = self.place(expr, &mut Purpose::Write(&mut staging));
        Target {
            place,
            staging,
            is_precise: self.is_precise(expr),
            is_volatile: self.is_volatile(expr),
        }
    }

    pub fn load(&mut self, target: &Target) -> Value {
        self.volatile_if(target.is_volatile, |body| {
            body.stage(target);
            body.load_place(target.place)
        })
    }

    /// Whether the variable, buffer or any field that `place` lies in is declared with `modifier`.
    pub fn is_declared(&self, mut place: ExprId, modifier: Modifiers) -> bool {
        let program = self.unit.program;
        let says_so = |annotations: &Annotations| annotations.modifiers.contains(modifier);
        loop {
            place = match program[place].kind {
                ExprKind::Local(local) => return says_so(&program[local].annotations),
                ExprKind::Global(global) => return says_so(&program[global].annotations),
                ExprKind::Member(base, index) => {
                    if self.types().member_modifiers(program[base].ty, index).contains(modifier) {
                        return true;
                    }
                    base
                }
                ExprKind::Element(base, _)
                | ExprKind::Swizzle(base, _)
                | ExprKind::BitField { storage: base, .. }
                | ExprKind::Contents(base)
                | ExprKind::Texel { texture: base, .. } => base,
                _ => return false,
            }
        }
    }

    /// Brings the copy of a texel up to date.
    pub fn stage(&mut self, target: &Target) {
        if let Some(Staging { texel, copy }) = target.staging {
            let value = self.builder.load(texel);
            self.builder.store(copy, value);
        }
    }

    fn load_place(&mut self, place: Place) -> Value {
        match place {
            Place::Value(value) => value,
            Place::Memory(place) => self.builder.load(place),
            Place::Components(base, swizzle) => {
                let (whole, components) = (self.builder.ty(base), swizzle.components());
                let scalar = whole.component().expect("it has components");
                let ty = TypeId::lanes(scalar, components.len() as u8);
                if !matches!(whole.shape().map(Shape::collapsed), Some(Shape::Matrix(..))) {
                    let whole = self.builder.load(base);
                    return self.swizzle(whole, swizzle, ty);
                }
                let load = |&index: &u8| {
                    let place = self.component_place(base, index);
                    self.builder.load(place)
                };
                let scalars: Values = components.iter().map(load).collect();
                self.construct(ty, &scalars)
            }
            Place::Bits(storage, bits, ty) => {
                let storage = self.builder.load(storage);
                self.extract_bits(storage, bits, ty)
            }
        }
    }

    fn place(&mut self, id: ExprId, purpose: &mut Purpose) -> Place {
        let program = self.unit.program;
        let expr = &program[id];
        let root = match expr.kind {
            ExprKind::Member(base, index) => {
                let whole = self.whole(id, base, purpose);
                return self.member_place(whole, program[base].ty, index);
            }
            ExprKind::Element(base, index) => {
                let whole = self.whole(id, base, purpose);
                let index = self.operand_of(id, index);
                return self.element_place(whole, program[base].ty, index);
            }
            ExprKind::Swizzle(base, swizzle) => {
                let whole = self.whole(id, base, purpose);
                return self.swizzle_place(whole, swizzle, expr.ty);
            }
            ExprKind::BitField { storage, offset, width } => {
                let bits = Bits { offset, width };
                return match self.whole(id, storage, purpose) {
                    Place::Memory(storage) => Place::Bits(storage, bits, expr.ty),
                    other => {
                        let storage = self.load_place(other);
                        Place::Value(self.extract_bits(storage, bits, expr.ty))
                    }
                };
            }
            _ => self.root(id),
        };
        let is_place = self.builder.function[root].op.is_place();
        if is_place { Place::Memory(root) } else { Place::Value(root) }
    }

    /// The place or value that is no part of another.
    fn root(&mut self, id: ExprId) -> Value {
        let expr = &self.unit.program[id];
        match expr.kind {
            ExprKind::Local(local) => self.local(local),
            ExprKind::Global(global) => {
                self.volatile_if(self.is_volatile(id), |body| body.global(global))
            }
            ExprKind::Contents(buffer) => {
                let buffer = self.operand_of(id, buffer);
                self.builder.inst(Op::Contents, expr.ty, &[buffer])
            }
            ExprKind::Texel { texture, coordinates, level } => {
                let operands = [texture, coordinates].into_iter().chain(level);
                let operands: Values = operands.map(|part| self.operand_of(id, part)).collect();
                self.builder.inst(Op::Texel, expr.ty, &operands)
            }
            ExprKind::Pointee { pointer, alignment, offset } => {
                let declared = self.types().as_pointer(self.unit.program[pointer].ty);
                let pointer = self.operand_of(id, pointer);
                let pointee = self.volatile_if(declared.is_some_and(|it| it.is_volatile), |body| {
                    body.pointee(pointer, alignment, offset)
                });
                let is_reference = self.unit.program.reference_call(id).is_some();
                self.builder.function[pointee].flags.set(Flags::REFERENCE, is_reference);
                pointee
            }
            _ => self.value(id),
        }
    }

    /// The place of `base`, of which `part` names a part.
    fn whole(&mut self, part: ExprId, base: ExprId, purpose: &mut Purpose) -> Place {
        let whole = self.place(base, purpose);
        let part = &self.unit.program[part];
        self.locate(part.span);
        let Place::Memory(texel) = whole else { return whole };
        let ty = self.builder.ty(texel);
        if self.builder.function[texel].op != Op::Texel {
            return whole;
        }
        match purpose {
            Purpose::Read => Place::Value(
                self.volatile_if(self.is_volatile(base), |body| body.builder.load(texel)),
            ),
            Purpose::Write(_) if self.is_lone_texel(texel) => whole,
            Purpose::Write(staging) => {
                let copy = self.builder.local(None, ty);
                **staging = Some(Staging { texel, copy });
                Place::Memory(copy)
            }
        }
    }

    /// Whether it is a texel of one scalar, which every part of it names whole.
    fn is_lone_texel(&self, place: Value) -> bool {
        let inst = &self.builder.function[place];
        inst.op == Op::Texel && inst.ty.shape().is_some_and(|shape| shape.count() == 1)
    }

    fn has_no_members(&self, place: Value) -> bool {
        self.builder.ty(place).as_scalar().is_some() || self.is_lone_texel(place)
    }

    fn member_place(&mut self, whole: Place, ty: TypeId, index: u32) -> Place {
        match whole {
            Place::Value(value) => Place::Value(self.member_of(value, ty, index)),
            Place::Memory(place) if !self.has_no_members(place) => {
                Place::Memory(self.builder.member(place, index))
            }
            Place::Components(base, swizzle) => {
                Place::Memory(self.component_place(base, swizzle.components()[index as usize]))
            }
            _ => whole,
        }
    }

    fn element_place(&mut self, whole: Place, ty: TypeId, index: Value) -> Place {
        match whole {
            Place::Value(value) => Place::Value(self.element_of(value, ty, index)),
            Place::Memory(place) if !self.has_no_members(place) => {
                Place::Memory(self.builder.element(place, index))
            }
            Place::Components(base, swizzle) if !ty.is_its_only_member() => {
                let numbers = swizzle.components().iter();
                let numbers: Values = numbers.map(|&at| self.builder.uint(at.into())).collect();
                let table_type = ty.with_component(hlslc_hir::Scalar::U32);
                let table = self.construct(table_type, &numbers);
                let index = self.element_of(table, table_type, index);
                Place::Memory(self.component_place_at(base, index))
            }
            _ => whole,
        }
    }

    fn swizzle_place(&mut self, whole: Place, swizzle: Swizzle, ty: TypeId) -> Place {
        let (base, swizzle) = match whole {
            Place::Memory(base) => (base, swizzle),
            Place::Components(base, outer) => {
                let inner = swizzle.components().iter();
                (base, inner.map(|&at| outer.components()[usize::from(at)]).collect())
            }
            Place::Bits(..) if swizzle.components().len() == 1 => return whole,
            Place::Value(_) | Place::Bits(..) => {
                let value = self.load_place(whole);
                return Place::Value(self.swizzle(value, swizzle, ty));
            }
        };
        let components = swizzle.components();
        match (components, self.builder.ty(base).shape()) {
            (&[only], _) => Place::Memory(self.component_place(base, only)),
            (_, Some(Shape::Vector(size))) if components.iter().copied().eq(0..size) => {
                Place::Memory(base)
            }
            _ => Place::Components(base, swizzle),
        }
    }

    /// The place of one scalar of a scalar, vector or matrix, counted by rows.
    pub fn component_place(&mut self, base: Value, index: u8) -> Value {
        match self.builder.ty(base).shape() {
            _ if self.has_no_members(base) => base,
            Some(Shape::Matrix(_, columns)) => {
                let row = self.builder.member(base, (index / columns).into());
                self.builder.member(row, (index % columns).into())
            }
            _ => self.builder.member(base, index.into()),
        }
    }

    /// As [`component_place`](Self::component_place), by a run-time index.
    fn component_place_at(&mut self, base: Value, index: Value) -> Value {
        match self.builder.ty(base).shape() {
            _ if self.has_no_members(base) => base,
            Some(Shape::Matrix(_, columns)) => {
                let row = self.with_constant(BinaryOp::Divide, index, columns.into());
                let column = self.with_constant(BinaryOp::Remainder, index, columns.into());
                let row = self.builder.element(base, row);
                self.builder.element(row, column)
            }
            _ => self.builder.element(base, index),
        }
    }
}
