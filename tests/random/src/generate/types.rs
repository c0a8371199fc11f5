//! Random types, and constants of them.

use std::rc::Rc;

use super::Generator;
use crate::program::{Node, Op};
use crate::types::{Field, Scalar, Shape, Struct, Type, UINT};

/// The most leaves of an array, or of a struct's field, that holds no long vector.
const MAX_LEAVES: usize = 9;

impl Generator<'_> {
    pub fn choose_types(&mut self) {
        let int = Type::scalar(Scalar::I32);
        let vector = Type::Numeric(Scalar::U32, Shape::Vector(self.rng.usize(2..=3)));
        self.pointees = vec![UINT, int, vector];
        if self.features.bytes || self.features.pointers {
            let mut fields = self.pointees.clone();
            fields.push(Type::Array(Rc::new(UINT), 2));
            self.rng.shuffle(&mut fields);
            let packet = self.declare_struct(fields.into_iter().take(3).map(field).collect());
            self.pointees.push(packet);
        }
        self.palette = (0..self.rng.usize(2..=3)).map(|_| self.numeric_type()).collect();
        if self.features.records || self.features.read_only {
            let fields = (0..self.rng.usize(2..=3)).map(|_| field(self.stored_type())).collect();
            self.record = self.declare_struct(fields);
            self.palette.push(self.record.clone());
        }
        self.choose_handles();
        if self.features.aggregates {
            for _ in 0..self.rng.usize(1..=3) {
                let aggregate = self.aggregate_type();
                self.palette.push(aggregate);
            }
        }
    }

    fn choose_handles(&mut self) {
        if self.features.bytes {
            self.palette.push(Type::Bytes);
        }
        if self.features.records {
            self.palette.push(Type::Records(Rc::new(self.record.clone())));
        }
        for _ in 0..2 * usize::from(self.features.pointers) {
            let pointer = self.pointer_type();
            self.palette.push(pointer);
        }
    }

    pub fn palette_type(&mut self) -> Type {
        self.palette[self.rng.usize(..self.palette.len())].clone()
    }

    pub fn pointee_type(&mut self) -> Type {
        self.pointees[self.rng.usize(..self.pointees.len())].clone()
    }

    pub fn pointer_type(&mut self) -> Type {
        Type::Pointer(Rc::new(self.pointee_type()))
    }

    pub fn scalar(&mut self) -> Scalar {
        self.features.scalars[self.rng.usize(..self.features.scalars.len())]
    }

    pub fn shape(&mut self) -> Shape {
        let least = if self.features.dimensions_of_one { 1 } else { 2 };
        if let Some(length) = self.long_length(45) {
            Shape::Vector(length)
        } else if self.features.matrices && self.chance(40) {
            Shape::Matrix(self.rng.usize(least..=3), self.rng.usize(least..=3))
        } else if self.features.vectors && self.chance(50) {
            Shape::Vector(self.rng.usize(least..=4))
        } else {
            Shape::Scalar
        }
    }

    /// The size of a long vector, `percent` times in a hundred if the program has any.
    pub fn long_length(&mut self, percent: u32) -> Option<usize> {
        self.features.long_vectors.filter(|_| self.chance(percent))
    }

    fn numeric_type(&mut self) -> Type {
        match self.shape() {
            shape @ Shape::Matrix(..) if self.chance(60) => Type::Numeric(Scalar::F32, shape),
            shape => Type::Numeric(self.scalar(), shape),
        }
    }

    /// A field of a record.
    fn stored_type(&mut self) -> Type {
        let ty = match self.shape() {
            shape @ Shape::Matrix(..) => return Type::Numeric(Scalar::F32, shape),
            // The record also lies in a constant buffer then.
            shape if shape.is_long() && self.features.read_only => UINT,
            shape => match self.scalar() {
                scalar @ (Scalar::Bool | Scalar::I32 | Scalar::F32) => Type::Numeric(scalar, shape),
                _ => Type::Numeric(Scalar::U32, shape),
            },
        };
        if self.chance(35) { Type::Array(Rc::new(ty), 2) } else { ty }
    }

    fn small_type(&mut self, most: usize) -> Type {
        let is_long = |ty: &Type| ty.numeric().is_some_and(|(_, shape)| shape.is_long());
        Some(self.palette_type()).filter(|ty| ty.size() <= most || is_long(ty)).unwrap_or(UINT)
    }

    fn aggregate_type(&mut self) -> Type {
        if self.chance(50) {
            let length = self.rng.usize(2..=4);
            return Type::Array(Rc::new(self.small_type(MAX_LEAVES / length)), length);
        }
        let mut fields = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            if self.chance(15) {
                for _ in 0..2 {
                    let ty = Type::scalar(self.pick(&[Scalar::U32, Scalar::I32]));
                    fields.push(Field { ty, width: Some(self.pick(&[1, 3, 8, 15, 17, 31])) });
                }
            } else {
                fields.push(field(self.small_type(MAX_LEAVES / 2)));
            }
        }
        self.declare_struct(fields)
    }

    fn declare_struct(&mut self, fields: Vec<Field>) -> Type {
        let declared = Rc::new(Struct { name: format!("S{}", self.structs.len()), fields });
        self.structs.push(declared.clone());
        Type::Struct(declared)
    }

    /// Mostly small numbers, and those at the edges of a width.
    pub fn leaf(&mut self, scalar: Scalar) -> u64 {
        if scalar.is_float() {
            let steps = f64::from(self.rng.i32(-4..=6));
            return (if self.chance(80) { steps } else { steps / 2.0 }).to_bits();
        }
        let edge = 1u64 << self.pick(&[4, 5, 15, 16, 31, 32, scalar.bits() - 1, scalar.bits() - 1]);
        scalar.wrap(match self.rng.u32(..10) {
            0..=3 => self.rng.u64(..4),
            4 => self.rng.u64(..40),
            5 => self.rng.i64(-3..0) as u64,
            6 | 7 => edge.wrapping_add_signed(self.rng.i64(-1..=1)),
            _ => self.rng.u64(..),
        })
    }

    /// A constant of a type that holds only data.
    pub fn literal(&mut self, ty: &Type) -> Node {
        if let Type::Numeric(scalar, Shape::Scalar) = *ty {
            return Node::constant(scalar, self.leaf(scalar));
        }
        let parts: Vec<_> = ty.parts().iter().map(|part| self.literal(part)).collect();
        Node::new(Op::Construct, ty, parts)
    }
}

fn field(ty: Type) -> Field {
    Field { ty, width: None }
}
