//! The types of random programs. A value is the list of its leaves, in the order of an initializer
//! list.

use std::rc::Rc;

/// In the order of HLSL's promotions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::I8 | Self::U8 => 8,
            Self::I16 | Self::U16 | Self::F16 => 16,
            Self::I32 | Self::U32 | Self::F32 => 32,
            Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    pub fn is_integer(self) -> bool {
        self != Self::Bool && !self.is_float()
    }

    pub fn is_float(self) -> bool {
        self >= Self::F16
    }

    /// The leaf with these low bits: an integer is extended to 64 bits by its sign.
    pub fn wrap(self, bits: u64) -> u64 {
        self.wrap_to(self.bits(), bits)
    }

    pub fn wrap_to(self, width: u32, bits: u64) -> u64 {
        let spare = 64 - width;
        match self.is_signed() {
            true => ((bits << spare) as i64 >> spare) as u64,
            false => bits << spare >> spare,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    /// A vector, or a scalar if `length` is 1.
    pub fn of_length(length: usize) -> Self {
        if length == 1 { Self::Scalar } else { Self::Vector(length) }
    }

    /// Whether it is a vector of more than four components, which has no swizzles.
    pub fn is_long(self) -> bool {
        matches!(self, Self::Vector(5..))
    }

    pub fn size(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Numeric(Scalar, Shape),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
    /// `RWByteAddressBuffer`. The leaf is the buffer's slot.
    Bytes,
    /// `RWStructuredBuffer`. The leaf is the buffer's slot.
    Records(Rc<Type>),
    /// `vk::BufferPointer`. The leaf counts words from the start of the first byte buffer.
    Pointer(Rc<Type>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Field {
    pub ty: Type,
    /// The width of a bit-field.
    pub width: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// `None` for a resource or a pointer.
    pub scalar: Option<Scalar>,
    pub width: Option<u32>,
    /// Its word under scalar layout, which is all that buffers need: they hold only 32-bit leaves.
    pub word: usize,
}

pub const BOOL: Type = Type::scalar(Scalar::Bool);
pub const UINT: Type = Type::scalar(Scalar::U32);

impl Type {
    pub const fn scalar(scalar: Scalar) -> Self {
        Self::Numeric(scalar, Shape::Scalar)
    }

    pub fn numeric(&self) -> Option<(Scalar, Shape)> {
        match *self {
            Self::Numeric(scalar, shape) => Some((scalar, shape)),
            _ => None,
        }
    }

    pub fn component(&self) -> Scalar {
        self.numeric().expect("the type is numeric").0
    }

    pub fn shape(&self) -> Shape {
        self.numeric().expect("the type is numeric").1
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct(_))
    }

    /// The types of its fields, elements, rows or components.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            &Self::Numeric(scalar, Shape::Vector(length)) => vec![Self::scalar(scalar); length],
            &Self::Numeric(scalar, Shape::Matrix(rows, columns)) => {
                vec![Self::Numeric(scalar, Shape::Vector(columns)); rows]
            }
            Self::Array(element, length) => vec![Type::clone(element); *length],
            Self::Struct(it) => it.fields.iter().map(|field| field.ty.clone()).collect(),
            _ => Vec::new(),
        }
    }

    /// The number of leaves.
    pub fn size(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Numeric(_, shape) => shape.size(),
            Self::Array(element, length) => element.size() * length,
            Self::Struct(it) => it.fields.iter().map(|field| field.ty.size()).sum(),
            Self::Bytes | Self::Records(_) | Self::Pointer(_) => 1,
        }
    }

    pub fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.push_leaves(None, &mut leaves);
        leaves
    }

    fn push_leaves(&self, width: Option<u32>, leaves: &mut Vec<Leaf>) {
        let start = leaves.len();
        match self {
            Self::Void => {}
            &Self::Numeric(scalar, shape) => leaves.extend((0..shape.size()).map(|at| {
                let word = match shape {
                    Shape::Matrix(rows, columns) => at % columns * rows + at / columns,
                    _ => at,
                };
                Leaf { scalar: Some(scalar), width, word: start + word }
            })),
            Self::Array(element, length) => {
                (0..*length).for_each(|_| element.push_leaves(None, leaves))
            }
            Self::Struct(it) => {
                it.fields.iter().for_each(|field| field.ty.push_leaves(field.width, leaves))
            }
            Self::Bytes | Self::Records(_) | Self::Pointer(_) => {
                leaves.push(Leaf { scalar: None, width, word: start })
            }
        }
    }

    /// Whether it holds no resource and no pointer.
    pub fn is_data(&self) -> bool {
        self.leaves().iter().all(|leaf| leaf.scalar.is_some())
    }

    /// Whether it is data without bit-fields, which a cast may flatten.
    pub fn is_flat(&self) -> bool {
        self.leaves().iter().all(|leaf| leaf.scalar.is_some() && leaf.width.is_none())
    }

    pub fn has_floats(&self) -> bool {
        self.leaves().iter().any(|leaf| leaf.scalar.is_some_and(Scalar::is_float))
    }
}
