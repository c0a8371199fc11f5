//! The layout of scalars, vectors and matrices.

use hlslc_hir::{Numeric, Order, Scalar, Shape};
use hlslc_options::MatrixOrder;

use crate::{Layout, Layouts, REGISTER, Rule};

/// How a matrix lies in memory: as `count` vectors of `length` adjacent scalars, `stride` bytes apart.
///
/// A matrix with a dimension of 1 is one vector, except under [`Rule::Registers`], where it may be
/// several vectors of one scalar each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatrixLayout {
    /// Whether the vectors are HLSL's rows, which SPIR-V calls `ColMajor`.
    pub is_row_major: bool,
    pub count: u8,
    pub length: u8,
    pub stride: u32,
    pub scalar_size: u32,
}

impl MatrixLayout {
    /// The distance from an element to the one below it.
    pub fn row_stride(self) -> u32 {
        if self.is_row_major { self.stride } else { self.scalar_size }
    }
}

impl Layouts {
    /// The layout of `numeric`, if it is a matrix.
    pub fn matrix(&self, numeric: Numeric, rule: Rule) -> Option<MatrixLayout> {
        let Shape::Matrix(rows, columns) = numeric.shape else { return None };
        let is_row_major = match numeric.order {
            _ if !rule.has_registers() && (rows == 1 || columns == 1) => rows == 1,
            _ if rule == Rule::Bytes => self.options.bytes_are_row_major,
            Order::Default => self.options.matrix_order == MatrixOrder::RowMajor,
            order => order == Order::RowMajor,
        };
        let (count, length) = if is_row_major { (rows, columns) } else { (columns, rows) };
        let stride = match rule {
            Rule::Scalar | Rule::Bytes | Rule::SizeOf => vector(numeric.scalar, length, rule).size,
            _ => rule.aggregate_alignment(vector(numeric.scalar, length, Rule::Std430).alignment),
        };
        let scalar_size = scalar_size(numeric.scalar);
        Some(MatrixLayout { is_row_major, count, length, stride, scalar_size })
    }

    pub(crate) fn of_numeric(&self, numeric: Numeric, rule: Rule) -> Layout {
        if let Shape::LongVector(length) = numeric.shape {
            return long_vector(numeric.scalar, length, rule);
        }
        let Some(matrix) = self.matrix(numeric, rule).filter(|matrix| matrix.count > 1) else {
            return vector(numeric.scalar, numeric.shape.count() as u8, rule);
        };
        let last = vector(numeric.scalar, matrix.length, rule);
        let last_size = if rule.pads_the_end() { matrix.stride } else { last.size };
        let is_packed = rule.packs_vectors() && !rule.has_registers();
        Layout {
            size: matrix.stride * u32::from(matrix.count - 1) + last_size,
            alignment: if is_packed { last.alignment } else { matrix.stride },
            ..last
        }
    }

    /// Whether it lies in memory as one vector of two to four components.
    pub(crate) fn is_vector(&self, numeric: Numeric, rule: Rule) -> bool {
        numeric.shape.count() > 1
            && !numeric.id().is_long_vector()
            && self.matrix(numeric, rule).is_none_or(|matrix| matrix.count == 1)
    }
}

pub(crate) fn scalar_size(scalar: Scalar) -> u32 {
    scalar.bits() / 8
}

/// It must suit both an array of scalars and a vector of `SPV_EXT_long_vector`. Vulkan aligns the
/// latter as four scalars, and lets it cross a multiple of 16 bytes only if it starts at one.
fn long_vector(scalar: Scalar, length: u16, rule: Rule) -> Layout {
    let size = scalar_size(scalar);
    let alignment = if rule.packs_vectors() { size } else { REGISTER.max(4 * size) };
    Layout { size: size * u32::from(length), alignment, widest_scalar: size }
}

fn vector(scalar: Scalar, length: u8, rule: Rule) -> Layout {
    let (size, length) = (scalar_size(scalar), u32::from(length));
    let alignment = if rule.packs_vectors() { size } else { size * length.next_power_of_two() };
    Layout { size: size * length, alignment, widest_scalar: size }
}
