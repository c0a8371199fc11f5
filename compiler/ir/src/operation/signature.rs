//! The terms in which the table gives the types of operands and results.
//!
//! A signature has variables: one type, one scalar and a few sizes. The first operand that mentions
//! a variable binds it, and the later ones and the result must agree. So `(FLOATS, FLOATS) ->
//! SCALAR` takes a `half3` and a `half3` to a `half`.

use hlslc_hir::{ObjectKind, Scalar, TypeId};

use Component::{Bound, Free, Is};
use Pattern::{Exactly, Numeric, Object, Place};
use Size::{Coordinates, Fixed, Lanes, Position};

#[derive(Clone, Copy)]
pub(crate) struct Signature {
    pub operands: &'static [Pattern],
    pub result: Pattern,
}

/// What an operand or a result must be. An operand is a value, unless it is said to be a place.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    Exactly(TypeId),
    /// Its rows and columns. A vector has one row, and a scalar also one column.
    Numeric(Component, Size, Size),
    Anything,
    /// The type variable.
    T,
    /// The member of `T` that the operation names, or else its element.
    Part,
    Pointer,
    Object(fn(ObjectKind) -> bool),
    /// It binds the scalar variable to that of its texels, and the sizes that belong to a texture.
    Texture,
    /// It may be left out after a texture that brings its own.
    Sampler,
    Place(&'static Pattern),
    /// A struct of two members.
    Pair(&'static [Pattern; 2]),
    /// A last operand that may be left out.
    Optional(&'static Pattern),
    /// Any number of last operands.
    Repeated(&'static Pattern),
}

#[derive(Clone, Copy)]
pub(crate) enum Component {
    Is(Scalar),
    /// The scalar variable, which must pass the test.
    Bound(fn(Scalar) -> bool),
    /// Any scalar that passes the test.
    Free(fn(Scalar) -> bool),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    Fixed(u8),
    /// The variable for what is a scalar or a vector.
    Lanes,
    /// These three variables are at least 2.
    Rows,
    Inner,
    Columns,
    /// The dimensions of the texture.
    Position,
    /// The same with the layer, if it is an array.
    Coordinates,
    /// How many sizes the texture has.
    Extent,
}

pub(super) const fn row(component: Component, size: Size) -> Pattern {
    Numeric(component, Fixed(1), size)
}

pub(super) const fn vector(size: Size) -> Pattern {
    row(Bound(Scalar::is_float), size)
}

pub(super) const fn matrix(rows: Size, columns: Size) -> Pattern {
    Numeric(Bound(Scalar::is_float), rows, columns)
}

pub(super) const ANY: Component = Bound(|_| true);

pub(super) const VOID: Pattern = Exactly(TypeId::VOID);
pub(super) const STRING: Pattern = Exactly(TypeId::STRING);
pub(super) const BOOL: Pattern = Exactly(TypeId::BOOL);
pub(super) const INT: Pattern = Exactly(TypeId::INT);
pub(super) const UINT: Pattern = Exactly(TypeId::UINT);
pub(super) const LONG: Pattern = Exactly(TypeId::UINT64);
pub(crate) const FLOAT: Pattern = Exactly(TypeId::FLOAT);
pub(super) const FLOAT2: Pattern = Exactly(TypeId::vector(Scalar::F32, 2));
pub(super) const FLOAT3: Pattern = Exactly(TypeId::vector(Scalar::F32, 3));
pub(super) const TRANSFORM: Pattern = Exactly(TypeId::matrix(Scalar::F32, 4, 3));
pub(crate) const BALLOT: Pattern = Exactly(TypeId::vector(Scalar::U32, 4));
pub(crate) const INDEX: Pattern = row(Free(Scalar::is_integer), Fixed(1));

// Scalars or vectors, all of one size.
pub(super) const BOOLS: Pattern = row(Is(Scalar::Bool), Lanes);
pub(super) const INTS: Pattern = row(Is(Scalar::I32), Lanes);
pub(super) const UINTS: Pattern = row(Is(Scalar::U32), Lanes);
pub(super) const SINGLES: Pattern = row(Is(Scalar::F32), Lanes);
pub(super) const FLOATS: Pattern = vector(Lanes);
pub(super) const INTEGERS: Pattern = row(Bound(Scalar::is_integer), Lanes);
pub(super) const WORDS: Pattern = row(Bound(|it| it.is_integer() && it.bits() == 32), Lanes);
pub(super) const NUMBERS: Pattern = row(Bound(|it| it != Scalar::Bool), Lanes);
pub(super) const BITS: Pattern = row(Bound(|it| !it.is_float()), Lanes);
pub(super) const SCALARS: Pattern = row(ANY, Lanes);
pub(super) const CONVERTED: Pattern = row(Free(|_| true), Lanes);

/// The scalar variable.
pub(super) const SCALAR: Pattern = row(ANY, Fixed(1));
pub(super) const INTEGER: Pattern = row(Bound(Scalar::is_integer), Fixed(1));
pub(super) const TEXEL: Pattern = row(ANY, Fixed(4));
pub(super) const LOCATION: Pattern = row(Is(Scalar::F32), Coordinates);
pub(super) const ADDRESS: Pattern = row(Free(Scalar::is_integer), Coordinates);
pub(crate) const GRADIENT: Pattern = row(Is(Scalar::F32), Position);
pub(crate) const OFFSET: Pattern = row(Is(Scalar::I32), Position);

pub(super) const MEMORY: Pattern = Place(&Pattern::Anything);
pub(super) const QUERY: Pattern = Place(&Object(|kind| kind == ObjectKind::RayQuery));
pub(super) const HIT: Pattern = Place(&Object(|kind| kind == ObjectKind::HitRecord));
pub(super) const SCENE: Pattern = Object(|kind| kind == ObjectKind::AccelerationStructure);
pub(super) const RESOURCE: Pattern = Object(ObjectKind::is_resource);
pub(super) const BYTES: Pattern = Object(|kind| matches!(kind, ObjectKind::ByteBuffer(_)));
