//! What a host shares with shaders, apart from any language. It borrows nothing from a compilation,
//! so the items of many can be merged.

use std::fmt;
use std::ops::Range;

use hlslc_hir::Number;

use crate::model::Scalar;

/// A type or a constant.
#[derive(Clone, Debug)]
pub struct Item {
    pub(super) name: Name,
    pub(super) docs: Docs,
    pub(super) definition: Definition,
}

/// The lines of a `///` comment.
pub(super) type Docs = Vec<String>;

/// Identifiers, which a language may still reserve.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name {
    pub namespace: Vec<String>,
    pub own: String,
}

#[derive(Clone, Debug)]
pub(super) enum Definition {
    Struct(Struct),
    Enum(Enum),
    Alias(Type),
    Constant(Constant),
}

#[derive(Clone, Debug)]
pub(super) enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix(Matrix),
    Array {
        element: Box<Type>,
        length: Option<u32>,
        stride: u32,
    },
    /// A struct or an enum.
    Named(Name),
    Pointer {
        pointee: Box<Type>,
        alignment: u32,
        stride: u32,
    },
    /// This many bytes of which nothing is known.
    Opaque(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub scalar: Scalar,
    pub rows: u32,
    pub columns: u32,
    pub row_major: bool,
    pub stride: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Struct {
    pub size: u32,
    /// The step of a pointer to it, or 0 if that has none.
    pub stride: u32,
    pub members: Vec<Member>,
    /// The members whose addresses the host can take.
    pub addresses: Vec<MemberAddress>,
    /// The bytes to push, if it holds push constants.
    pub pushed: Option<Range<u32>>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    pub docs: Docs,
    pub offset: u32,
    pub size: u32,
    pub ty: Type,
    pub bit_fields: Vec<BitField>,
}

#[derive(Clone, Debug)]
pub(super) struct BitField {
    pub name: String,
    pub docs: Docs,
    pub offset: u32,
    pub width: u32,
    /// A scalar or an enum.
    pub ty: Type,
    pub is_signed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct MemberAddress {
    pub name: String,
    pub offset: u32,
    /// A pointer to the member, or to the first element of an array.
    pub ty: Type,
}

#[derive(Clone, Debug)]
pub(super) struct Enum {
    pub scalar: Scalar,
    /// The words of the structs in which its enumerators can be named, unless it is an `enum class`.
    pub unscoped_in: Option<String>,
    pub enumerators: Vec<(String, Docs, Number)>,
}

#[derive(Clone, Debug)]
pub(super) struct Constant {
    /// A scalar or an enum.
    pub element: Type,
    /// The lengths of its arrays, rows and vectors, outermost first.
    pub dimensions: Vec<u32>,
    pub leaves: Vec<Number>,
}

impl Type {
    pub fn innermost(&self) -> &Type {
        match self {
            Type::Array { element, .. } => element.innermost(),
            _ => self,
        }
    }

    pub fn is_unsized(&self) -> bool {
        matches!(self, Type::Array { length: None, .. })
    }
}

impl Matrix {
    /// How many columns or rows lie one after the other, and the length of each.
    pub fn vectors(self) -> (u32, u32) {
        if self.row_major { (self.rows, self.columns) } else { (self.columns, self.rows) }
    }
}

/// As HLSL spells it.
pub(super) fn hlsl_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::Int8 => "int8_t",
        Scalar::Uint8 => "uint8_t",
        Scalar::Int16 => "int16_t",
        Scalar::Uint16 => "uint16_t",
        Scalar::Int32 => "int",
        Scalar::Uint32 => "uint",
        Scalar::Int64 => "int64_t",
        Scalar::Uint64 => "uint64_t",
        Scalar::Float16 => "half",
        Scalar::Float32 => "float",
        Scalar::Float64 => "double",
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.namespace.iter().try_for_each(|part| write!(f, "{part}::"))?;
        f.write_str(&self.own)
    }
}

/// All that tells it from another type.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Scalar(scalar) => write!(f, "`{}`", hlsl_name(*scalar)),
            Type::Vector(scalar, count @ 5..) => {
                write!(f, "`vector<{}, {count}>`", hlsl_name(*scalar))
            }
            Type::Vector(scalar, count) => write!(f, "`{}{count}`", hlsl_name(*scalar)),
            Type::Matrix(Matrix { scalar, rows, columns, row_major, stride }) => {
                let order = if *row_major { "row_major" } else { "column_major" };
                write!(f, "`{order} {}{rows}x{columns}` (stride {stride})", hlsl_name(*scalar))
            }
            Type::Array { element, length, stride } => {
                let length = length.map_or("any number of".to_owned(), |it| it.to_string());
                write!(f, "array (stride {stride}) of {length} {element}")
            }
            Type::Named(name) => write!(f, "`{name}`"),
            Type::Pointer { pointee, alignment, stride } => {
                write!(f, "pointer (alignment {alignment}, stride {stride}) to {pointee}")
            }
            Type::Opaque(size) => write!(f, "{size} unknown bytes"),
        }
    }
}
