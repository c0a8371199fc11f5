//! Vectors, seen as lanes. Whatever only moves lanes becomes at most one instruction.

use hlslc_hir::{Swizzle, TypeId};
use hlslc_ir::{Op, Value, Values};
use smallvec::SmallVec;

use super::Folder;

/// How many instructions a lane is traced through, which keeps long chains linear.
const MAX_TRACE: usize = 16;

/// Where a component comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Scalar(Value),
    Of(Value, u32),
}

type Lanes = SmallVec<[Lane; 4]>;

impl Folder<'_> {
    fn width(&self, value: Value) -> u32 {
        self.ty(value).shape().map_or(1, |shape| shape.count())
    }

    fn scalar_type(&self, vector: Value) -> TypeId {
        TypeId::scalar(self.ty(vector).component().expect("a vector is numeric"))
    }

    /// Follows a lane to the first instruction that computes it.
    fn trace(&mut self, mut vector: Value, mut index: u32) -> Lane {
        for _ in 0..MAX_TRACE {
            match self.op(vector) {
                Op::Zero => return Lane::Scalar(self.zero(self.scalar_type(vector))),
                Op::Undefined => return Lane::Scalar(self.undefined(self.scalar_type(vector))),
                Op::Insert(inserted) if inserted == index => {
                    return Lane::Scalar(self.operand(vector, 1));
                }
                Op::Insert(_) => vector = self.operand(vector, 0),
                Op::Shuffle(swizzle) => {
                    index = swizzle.components()[index as usize].into();
                    (vector, index) = self.locate(&self.function[vector].operands, index);
                }
                Op::Construct | Op::Composite => {
                    (vector, index) = self.locate(&self.function[vector].operands, index);
                    if self.width(vector) == 1 {
                        return Lane::Scalar(vector);
                    }
                }
                _ => break,
            }
        }
        Lane::Of(vector, index)
    }

    /// The part that holds lane `index` of them all, and the lane's index in it.
    fn locate(&self, parts: &[Value], mut index: u32) -> (Value, u32) {
        for &part in parts {
            if index < self.width(part) {
                return (part, index);
            }
            index -= self.width(part);
        }
        unreachable!("a lane lies within its vector")
    }

    fn lanes(&mut self, value: Value) -> Lanes {
        match self.width(value) {
            1 => Lanes::from_slice(&[Lane::Scalar(value)]),
            width => (0..width).map(|index| self.trace(value, index)).collect(),
        }
    }

    pub(super) fn extract_lane(&mut self, vector: Value, index: u32) -> Value {
        let ty = self.scalar_type(vector);
        match self.trace(vector, index) {
            Lane::Scalar(scalar) => scalar,
            Lane::Of(vector, index) => self.verbatim(Op::Extract(index), ty, &[vector]),
        }
    }

    pub(super) fn insert_lane(&mut self, vector: Value, index: u32, scalar: Value) -> Value {
        if self.op(scalar) == Op::Undefined {
            return vector;
        }
        let (ty, mut lanes) = (self.ty(vector), self.lanes(vector));
        lanes[index as usize] = Lane::Scalar(scalar);
        self.assemble(ty, &lanes)
            .unwrap_or_else(|| self.verbatim(Op::Insert(index), ty, &[vector, scalar]))
    }

    pub(super) fn construct_vector(&mut self, ty: TypeId, parts: &[Value]) -> Value {
        let lanes: Lanes = parts.iter().flat_map(|&part| self.lanes(part)).collect();
        self.assemble(ty, &lanes).unwrap_or_else(|| self.verbatim(Op::Construct, ty, parts))
    }

    pub(super) fn shuffle(
        &mut self,
        ty: TypeId,
        swizzle: Swizzle,
        a: Value,
        b: Value,
    ) -> Option<Value> {
        let lane = |&index: &u8| {
            let (vector, index) = self.locate(&[a, b], index.into());
            self.trace(vector, index)
        };
        let lanes: Lanes = swizzle.components().iter().map(lane).collect();
        self.assemble(ty, &lanes)
    }

    /// The scalar that is in every lane of a vector.
    pub(super) fn splatted(&mut self, vector: Value) -> Option<Value> {
        let lanes = self.lanes(vector);
        lanes.iter().all(|&lane| lane == lanes[0]).then(|| self.extract_lane(vector, 0))
    }

    /// The vector of these lanes, if one instruction can make it.
    fn assemble(&mut self, ty: TypeId, lanes: &[Lane]) -> Option<Value> {
        let literal = |lane: &Lane| match *lane {
            Lane::Scalar(scalar) if self.is_literal(scalar) => Some(scalar),
            _ => None,
        };
        if let Some(literals) = lanes.iter().map(literal).collect::<Option<Values>>() {
            return Some(self.composite(ty, &literals));
        }
        if let Some(whole) = self.converted_together(ty, lanes) {
            return Some(whole);
        }
        let sources: Lanes = lanes.iter().map(|&lane| self.unextracted(lane)).collect();
        if let Some(parts) = self.parts(&sources) {
            return Some(match parts[..] {
                [whole] => whole,
                _ => self.verbatim(Op::Construct, ty, &parts),
            });
        }
        self.as_shuffle(ty, &sources).or_else(|| {
            let parts = self.parts(lanes)?;
            Some(self.verbatim(Op::Construct, ty, &parts))
        })
    }

    /// One conversion of a vector, in place of one of each of its lanes.
    fn converted_together(&mut self, ty: TypeId, lanes: &[Lane]) -> Option<Value> {
        let Lane::Scalar(first) = lanes[0] else { return None };
        let (op, flags) = (self.op(first), self.function[first].flags);
        let source = |lane: &Lane| match *lane {
            Lane::Scalar(scalar)
                if (self.op(scalar), self.function[scalar].flags) == (op, flags) =>
            {
                Some(self.unextracted(Lane::Scalar(self.operand(scalar, 0))))
                    .filter(|source| matches!(source, Lane::Of(..)))
            }
            _ => None,
        };
        matches!(op, Op::Convert | Op::Bitcast).then_some(())?;
        let sources: Lanes = lanes.iter().map(source).collect::<Option<_>>()?;
        let [whole] = self.parts(&sources)?[..] else { return None };
        let outer = std::mem::replace(&mut self.flags, flags);
        let converted = self.emit(op, ty, &[whole]);
        self.flags = outer;
        Some(converted)
    }

    /// A lane of a vector in place of a scalar extracted from it.
    fn unextracted(&self, lane: Lane) -> Lane {
        if let Lane::Scalar(scalar) = lane
            && let Op::Extract(index) = self.op(scalar)
            && self.ty(self.operand(scalar, 0)).is_vector()
        {
            return Lane::Of(self.operand(scalar, 0), index);
        }
        lane
    }

    /// The scalars and whole vectors that these lanes are, end to end.
    fn parts(&self, mut lanes: &[Lane]) -> Option<Values> {
        let mut parts = Values::new();
        while let Some(&first) = lanes.first() {
            let (Lane::Scalar(part) | Lane::Of(part, _)) = first;
            let (run, rest) = lanes.split_at_checked(self.width(part) as usize)?;
            let is_whole = (0..).zip(run).all(|(index, &lane)| lane == Lane::Of(part, index));
            if !is_whole && first != Lane::Scalar(part) {
                return None;
            }
            parts.push(part);
            lanes = rest;
        }
        Some(parts)
    }

    /// A shuffle of two vectors. An undefined lane takes any component.
    fn as_shuffle(&mut self, ty: TypeId, lanes: &[Lane]) -> Option<Value> {
        let mut vectors = SmallVec::<[Value; 2]>::new();
        let mut components = SmallVec::<[u8; 4]>::new();
        for (position, &lane) in (0..).zip(lanes) {
            let (vector, index) = match lane {
                Lane::Of(vector, index) => (vector, index),
                Lane::Scalar(scalar) if self.op(scalar) == Op::Undefined => {
                    let own = vectors.first().filter(|&&first| position < self.width(first));
                    components.push(own.map_or(0, |_| position as u8));
                    continue;
                }
                Lane::Scalar(_) => return None,
            };
            if !vectors.contains(&vector) {
                vectors.push(vector);
            }
            let offset = if vector == vectors[0] { 0 } else { self.width(vectors[0]) };
            components.push((offset + index) as u8);
        }
        let (a, b) = match vectors[..] {
            [only]
                if self.ty(only) == ty && components.iter().copied().eq(0..lanes.len() as u8) =>
            {
                return Some(only);
            }
            [only] => (only, only),
            [a, b] => (a, b),
            _ => return None,
        };
        Some(self.verbatim(Op::Shuffle(components.into_iter().collect()), ty, &[a, b]))
    }
}
