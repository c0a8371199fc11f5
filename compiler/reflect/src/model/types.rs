//! Types, as they lie in memory. All offsets, sizes and strides are in bytes.

use serde::{Deserialize, Serialize};

/// A scalar as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Scalar {
    /// Four bytes, of which any value but 0 is true.
    Bool,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float16,
    Float32,
    Float64,
    Int8,
    Uint8,
}

impl Scalar {
    /// Its size.
    pub fn size(self) -> u32 {
        match self {
            Scalar::Int8 | Scalar::Uint8 => 1,
            Scalar::Int16 | Scalar::Uint16 | Scalar::Float16 => 2,
            Scalar::Bool | Scalar::Int32 | Scalar::Uint32 | Scalar::Float32 => 4,
            Scalar::Int64 | Scalar::Uint64 | Scalar::Float64 => 8,
        }
    }
}

/// A type with its layout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Type {
    /// A scalar, or an enum.
    #[non_exhaustive]
    Scalar {
        /// Which.
        scalar: Scalar,
    },
    /// Adjacent scalars.
    #[non_exhaustive]
    Vector {
        /// The type of a component.
        scalar: Scalar,
        /// The number of components.
        count: u32,
    },
    /// A matrix, in HLSL's terms: SPIR-V's rows are these columns.
    #[non_exhaustive]
    Matrix {
        /// The type of an element.
        scalar: Scalar,
        /// The number of rows.
        rows: u32,
        /// The number of columns.
        columns: u32,
        /// Whether the elements of a row are adjacent. Otherwise those of a column are.
        row_major: bool,
        /// The distance between such rows or columns.
        stride: u32,
    },
    /// An array.
    #[non_exhaustive]
    Array {
        /// The type of an element.
        element: Box<Type>,
        /// The number of elements, or `None` if the buffer's size decides it.
        length: Option<u32>,
        /// The distance between elements.
        stride: u32,
    },
    /// A struct.
    #[non_exhaustive]
    Struct {
        /// Its index in [`Reflection::structs`](super::Reflection::structs).
        index: usize,
    },
    /// A `vk::BufferPointer`: a device address of 8 bytes.
    #[non_exhaustive]
    Pointer {
        /// What it points to.
        pointee: Box<Type>,
        /// What the address must be a multiple of.
        alignment: u32,
        /// How far `p + 1` is from `p`.
        stride: u32,
    },
    /// A type that only inline SPIR-V describes, a struct that is never defined, or the `void`
    /// of a pointer.
    #[non_exhaustive]
    Opaque {
        /// Its size, which is 0 if unknown.
        size: u32,
    },
}

/// The rules that laid out a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StructLayout {
    /// Those of structured buffers, push constants and pointees. A struct for which other rules
    /// give the same result has only this entry.
    Storage,
    /// Those of constant buffers.
    Uniform,
    /// Those of `Load<T>` and `Store<T>` on a byte buffer.
    Bytes,
}

/// One layout of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Struct {
    /// Its name, with template arguments and without a namespace. It need not be unique.
    pub name: String,
    /// The rules that laid it out.
    pub layout: StructLayout,
    /// Its size. An unsized array at its end counts as empty.
    pub size: u32,
    /// Its members, as declared. A base class is the first.
    pub members: Vec<Member>,
}

/// A member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// Its name. An integer that holds bit-fields has the name of the first.
    pub name: String,
    /// Its offset in the struct.
    pub offset: u32,
    /// Its size, which is 0 for an unsized array.
    pub size: u32,
    /// Its type.
    #[serde(rename = "type")]
    pub ty: Type,
    /// The bit-fields that lie in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bit_fields: Vec<BitField>,
}

/// A bit-field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BitField {
    /// Its name.
    pub name: String,
    /// Its lowest bit, counted from the integer's least significant.
    pub offset: u32,
    /// Its number of bits.
    pub width: u32,
}
