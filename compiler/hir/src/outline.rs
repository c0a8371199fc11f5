//! What a unit declares that a host could share with it, under the names that the HIR forgets.

use hlslc_source::{Span, Symbol};
use rustc_hash::FxHashMap;

use crate::{EnumId, Number, ObjectKind, StructId, TypeId, Types};

/// The types and constants of a unit, used or not.
#[derive(Clone, Debug)]
pub struct Outline {
    pub types: Types,
    pub declarations: Vec<Declaration>,
    /// The types that the unit puts into memory.
    pub placements: Vec<Placement>,
    /// The types that the checker was asked about, in order.
    pub asked: Vec<Placement>,
}

/// Something that is declared outside any function.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub path: DeclarationPath,
    pub span: Span,
    /// Whether it matters only where another declaration or a placement leads to it, as the types
    /// of the library and those of stage inputs do.
    pub is_incidental: bool,
    /// Where its enumerators or bit-fields are declared.
    pub parts: FxHashMap<Symbol, Span>,
    pub kind: Declared,
}

/// A name that follows from the source alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeclarationPath {
    /// The namespaces around it, outermost first.
    pub namespace: Vec<String>,
    /// The words of the structs around it.
    pub owner: String,
    /// Its own name, and then the words of its template's arguments.
    pub name: String,
}

#[derive(Clone, Debug)]
pub enum Declared {
    Struct(StructId),
    /// The members of a `cbuffer` or a `tbuffer`.
    Block(StructId),
    Enum(EnumId),
    /// Another name for a struct, an enum or a pointer.
    Alias(TypeId),
    /// Numbers or enums, with the leaves of its value.
    Constant(TypeId, Vec<Number>),
}

/// A type, and the kind of memory that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub ty: TypeId,
    pub memory: Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// What a pointer points to, with the alignment that is written in its type.
    Pointee(u32),
    Buffer(ObjectKind),
    PushConstants,
    ShaderRecord,
}
