//! Scalars, vectors and matrices. Their ids spell them out, so they need no table.

use std::fmt;

use super::{Scalar, TypeId};

/// How a matrix lies in memory, in HLSL's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// As the command line says.
    Default,
    RowMajor,
    ColumnMajor,
}

/// The dimensions of a numeric type, each from 1 to 4 but for that of a long vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows, then columns. Indexing a matrix gives a row.
    Matrix(u8, u8),
    /// From 5 to [`Shape::LONGEST`] components. It computes as a vector does, but has no swizzles,
    /// and is put together and indexed as an array is.
    LongVector(u16),
}

impl Shape {
    /// The most components that a long vector has.
    pub const LONGEST: u16 = 1024;

    /// That of `vector<T, size>`, long or not.
    pub const fn of_vector(size: u16) -> Shape {
        if size <= 4 { Shape::Vector(size as u8) } else { Shape::LongVector(size) }
    }

    /// The size of a vector, long or not.
    pub const fn vector_size(self) -> Option<u16> {
        match self {
            Shape::Vector(size) => Some(size as u16),
            Shape::LongVector(size) => Some(size),
            _ => None,
        }
    }

    /// The number of scalars.
    pub const fn count(self) -> u32 {
        match self {
            Shape::Scalar => 1,
            Shape::Vector(size) => size as u32,
            Shape::LongVector(size) => size as u32,
            Shape::Matrix(rows, columns) => rows as u32 * columns as u32,
        }
    }

    /// The shape of the value: SPIR-V has no vector or matrix with a dimension of 1.
    pub const fn collapsed(self) -> Shape {
        match self {
            Shape::Vector(1) | Shape::Matrix(1, 1) => Shape::Scalar,
            Shape::Matrix(1, size) | Shape::Matrix(size, 1) => Shape::Vector(size),
            other => other,
        }
    }
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
    /// [`Order::Default`] for all but matrices.
    pub order: Order,
}

/// Ids below this have 5 bits of scalar, then 2 each of kind, rows, columns and order. From here on
/// the size of a long vector follows its scalar.
const LONG_VECTOR_IDS: u32 = 1 << 13;

/// Ids below this are numeric.
pub(super) const NUMERIC_IDS: u32 = LONG_VECTOR_IDS + ((Shape::LONGEST as u32 + 1) << 5);

/// What the bits of an id above its scalar's mean. Types are taken apart too often to work it out
/// each time.
static FORMS: [(Shape, Order); NUMERIC_IDS as usize >> 5] = {
    let mut forms = [(Shape::Scalar, Order::Default); _];
    let (mut bits, first_long) = (0, LONG_VECTOR_IDS as usize >> 5);
    while bits < first_long {
        let (rows, columns) = ((bits >> 2 & 3) as u8 + 1, (bits >> 4 & 3) as u8 + 1);
        let shape = match bits & 3 {
            0 => Shape::Scalar,
            1 => Shape::Vector(columns),
            _ => Shape::Matrix(rows, columns),
        };
        let order = match bits >> 6 {
            0 => Order::Default,
            1 => Order::RowMajor,
            _ => Order::ColumnMajor,
        };
        forms[bits] = (shape, order);
        bits += 1;
    }
    while bits < forms.len() {
        forms[bits].0 = Shape::LongVector((bits - first_long) as u16);
        bits += 1;
    }
    forms
};

impl Numeric {
    pub const fn new(scalar: Scalar, shape: Shape) -> Numeric {
        Numeric { scalar, shape, order: Order::Default }
    }

    pub const fn id(self) -> TypeId {
        let (kind, rows, columns, order) = match self.shape {
            Shape::Scalar => (0, 1, 1, Order::Default),
            Shape::Vector(size) => (1, 1, size, Order::Default),
            Shape::Matrix(rows, columns) => (2, rows, columns, self.order),
            Shape::LongVector(size) => {
                debug_assert!(matches!(size, 5..=Shape::LONGEST));
                return TypeId(LONG_VECTOR_IDS + ((size as u32) << 5 | self.scalar as u32));
            }
        };
        debug_assert!(matches!((rows, columns), (1..=4, 1..=4)));
        let dimensions = (rows as u32 - 1) | (columns as u32 - 1) << 2;
        TypeId(self.scalar as u32 | kind << 5 | dimensions << 7 | (order as u32) << 11)
    }
}

impl TypeId {
    pub const BOOL: TypeId = TypeId::scalar(Scalar::Bool);
    pub const INT: TypeId = TypeId::scalar(Scalar::I32);
    pub const UINT: TypeId = TypeId::scalar(Scalar::U32);
    pub const INT64: TypeId = TypeId::scalar(Scalar::I64);
    pub const UINT64: TypeId = TypeId::scalar(Scalar::U64);
    pub const FLOAT: TypeId = TypeId::scalar(Scalar::F32);

    pub const fn scalar(scalar: Scalar) -> TypeId {
        Numeric::new(scalar, Shape::Scalar).id()
    }

    pub const fn vector(scalar: Scalar, size: u8) -> TypeId {
        Numeric::new(scalar, Shape::Vector(size)).id()
    }

    /// A vector, or a scalar where `size` is 1.
    pub const fn lanes(scalar: Scalar, size: u8) -> TypeId {
        Numeric::new(scalar, Shape::Vector(size).collapsed()).id()
    }

    pub const fn matrix(scalar: Scalar, rows: u8, columns: u8) -> TypeId {
        Numeric::new(scalar, Shape::Matrix(rows, columns)).id()
    }

    /// The parts of a scalar, vector or matrix type.
    #[inline]
    pub const fn numeric(self) -> Option<Numeric> {
        if self.0 >= NUMERIC_IDS {
            return None;
        }
        let (shape, order) = FORMS[self.0 as usize >> 5];
        Some(Numeric { scalar: Scalar::ALL[self.0 as usize & 31], shape, order })
    }

    /// The scalar of a scalar, vector or matrix type.
    #[inline]
    pub fn component(self) -> Option<Scalar> {
        self.numeric().map(|numeric| numeric.scalar)
    }

    /// The shape of a scalar, vector or matrix type.
    #[inline]
    pub fn shape(self) -> Option<Shape> {
        self.numeric().map(|numeric| numeric.shape)
    }

    /// A long vector is not one.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.shape(), Some(Shape::Vector(_)))
    }

    #[inline]
    pub fn is_long_vector(self) -> bool {
        (LONG_VECTOR_IDS..NUMERIC_IDS).contains(&self.0)
    }

    #[inline]
    pub fn is_matrix(self) -> bool {
        matches!(self.shape(), Some(Shape::Matrix(..)))
    }

    /// Whether the type and its one member have the same value type, so that no index leads from
    /// the one to the other.
    pub fn is_its_only_member(self) -> bool {
        matches!(self.shape(), Some(Shape::Scalar | Shape::Vector(1) | Shape::Matrix(1, _)))
    }

    /// The scalar, if the type is nothing more.
    #[inline]
    pub fn as_scalar(self) -> Option<Scalar> {
        Scalar::ALL.get(self.0 as usize).copied()
    }

    /// The same shape with another scalar. A type that is not numeric becomes that scalar.
    #[inline]
    pub fn with_component(self, scalar: Scalar) -> TypeId {
        let shape = match self.0 {
            ..LONG_VECTOR_IDS => self.0 % (1 << 11),
            LONG_VECTOR_IDS..NUMERIC_IDS => self.0,
            _ => 0,
        };
        TypeId(shape & !31 | scalar as u32)
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.order {
            Order::Default => "",
            Order::RowMajor => "row_major ",
            Order::ColumnMajor => "column_major ",
        })?;
        let scalar = self.scalar.name();
        match self.shape {
            Shape::Scalar => f.write_str(scalar),
            Shape::Vector(size) => write!(f, "{scalar}{size}"),
            Shape::Matrix(rows, columns) => write!(f, "{scalar}{rows}x{columns}"),
            Shape::LongVector(size) => write!(f, "vector<{scalar}, {size}>"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_numeric_type_survives_its_id() {
        for scalar in Scalar::ALL {
            assert_eq!(TypeId::scalar(scalar).as_scalar(), Some(scalar));
            for size in 1..=Shape::LONGEST {
                let vector = Numeric::new(scalar, Shape::of_vector(size));
                assert_eq!(vector.id().numeric(), Some(vector));
                assert_eq!(vector.id().is_long_vector(), size > 4);
            }
            for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |c| (rows, c))) {
                let vector = Numeric::new(scalar, Shape::Vector(columns));
                assert_eq!(vector.id().numeric(), Some(vector));
                assert_eq!(vector.id().as_scalar(), None);
                for order in [Order::Default, Order::RowMajor, Order::ColumnMajor] {
                    let matrix = Numeric { scalar, shape: Shape::Matrix(rows, columns), order };
                    assert_eq!(matrix.id().numeric(), Some(matrix));
                }
            }
        }
    }
}
