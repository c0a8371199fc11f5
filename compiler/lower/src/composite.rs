//! Putting values together and taking them apart.
//!
//! A `float1`, and a matrix with one row or column, have fewer levels as values than their declared
//! types have. The functions that take a declared type bridge that.

use hlslc_hir::{Shape, Swizzle, TypeId};
use hlslc_ir::{Op, Value, Values};

use crate::Body;
use crate::statics::is_opaque;

impl Body<'_, '_> {
    pub fn zero(&mut self, ty: TypeId) -> Value {
        if is_opaque(self.types(), ty) { self.undefined(ty) } else { self.builder.zero(ty) }
    }

    /// The value of type `ty` with these members. A vector may also be made of smaller vectors.
    pub fn construct(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if let (Some(_), &[only]) = (ty.numeric(), members) {
            return only;
        }
        if ty.is_long_vector() && self.builder.ty(members[0]).is_vector() {
            return self.join_pieces(ty, members);
        }
        let function = &self.builder.function;
        let is_known = |&member: &Value| {
            matches!(function[member].op, Op::Number(_) | Op::Zero | Op::Composite | Op::Table(_))
        };
        let is_constant = members.iter().all(is_known)
            && self.types().member_count(self.types().value_type(ty)) == Some(members.len() as u32);
        self.builder.inst(if is_constant { Op::Composite } else { Op::Construct }, ty, members)
    }

    /// A member of a value, as its value type counts them.
    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let inst = &self.builder.function[composite];
        let has_each_member = matches!(inst.op, Op::Composite | Op::Construct)
            && self.types().member_count(inst.ty) == Some(inst.operands.len() as u32);
        if has_each_member {
            return inst.operands[index as usize];
        }
        if let Op::Table(_) | Op::Zero = inst.op
            && inst.ty.numeric().is_none()
        {
            let ty = self.types().member_type(inst.ty, index);
            return self.listed_member(inst.op, index, ty);
        }
        self.builder.extract(composite, index)
    }

    /// The rows of a matrix, or the members of anything else. A scalar is its own only part.
    pub fn parts(&mut self, value: Value) -> Values {
        match self.types().member_count(self.builder.ty(value)) {
            Some(count) => (0..count).map(|index| self.extract(value, index)).collect(),
            None => Values::from_slice(&[value]),
        }
    }

    /// A member of a value of declared type `ty`.
    pub fn member_of(&mut self, value: Value, ty: TypeId, index: u32) -> Value {
        if ty.is_its_only_member() { value } else { self.extract(value, index) }
    }

    /// A member, by a run-time index, of a value of declared type `ty`.
    pub fn element_of(&mut self, value: Value, ty: TypeId, index: Value) -> Value {
        if ty.is_its_only_member() {
            return value;
        }
        let element = self.types().member_type(ty, 0);
        self.builder.inst(Op::ExtractAt, element, &[value, index])
    }

    /// Components of a scalar, vector or matrix value, as a value of type `ty`.
    pub fn swizzle(&mut self, value: Value, swizzle: Swizzle, ty: TypeId) -> Value {
        let components = swizzle.components();
        let inst = &self.builder.function[value];
        let shape = inst.ty.shape().unwrap_or(Shape::Scalar);
        if let Shape::Vector(size) = shape {
            if components.iter().copied().eq(0..size) {
                return value;
            }
            if components.len() > 1 && inst.op != Op::Composite {
                return self.builder.inst(Op::Shuffle(swizzle), ty, &[value, value]);
            }
        }
        let scalars: Values =
            components.iter().map(|&at| self.component(value, at.into())).collect();
        self.construct(ty, &scalars)
    }

    /// One scalar of a scalar, vector or matrix value, counted by rows.
    pub fn component(&mut self, value: Value, index: u32) -> Value {
        match self.builder.ty(value).shape() {
            Some(Shape::Vector(_) | Shape::LongVector(_)) => self.extract(value, index),
            Some(Shape::Matrix(_, columns)) => {
                let row = self.extract(value, index / u32::from(columns));
                self.extract(row, index % u32::from(columns))
            }
            _ => value,
        }
    }

    /// `count` adjacent components of a vector value.
    pub fn slice(&mut self, vector: Value, start: u8, count: u8) -> Value {
        let scalar = self.builder.ty(vector).component().expect("it is a vector");
        self.swizzle(vector, (start..start + count).collect(), TypeId::lanes(scalar, count))
    }

    /// The upper left part of a matrix.
    pub fn truncate(&mut self, matrix: Value, ty: TypeId) -> Value {
        let shape = ty.shape().expect("it is a matrix");
        if !self.builder.ty(matrix).is_matrix() {
            return self.slice(matrix, 0, shape.count() as u8);
        }
        let (rows, columns) = match shape {
            Shape::Matrix(rows, columns) => (rows, columns),
            other => (1, other.count() as u8),
        };
        let row = |index: u8| {
            let row = self.extract(matrix, index.into());
            self.slice(row, 0, columns)
        };
        let rows: Values = (0..rows).map(row).collect();
        self.construct(ty, &rows)
    }
}
