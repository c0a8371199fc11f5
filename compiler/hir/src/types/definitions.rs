//! Types that a program defines: structs, enums and inline SPIR-V types.

use cranelift_entity::entity_impl;
use hlslc_source::{Span, Symbol};

use super::{Scalar, TypeId};
use crate::{Annotations, Number};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StructId(u32);
entity_impl!(StructId, "struct");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EnumId(u32);
entity_impl!(EnumId, "enum");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpirvTypeId(u32);
entity_impl!(SpirvTypeId, "spirv");

/// A struct, a class, an instance of a class template, or the members of a `cbuffer`.
#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// With its template arguments, and without its namespace. Empty if it has none.
    pub name: String,
    pub span: Span,
    /// What takes up room, in the order of declaration. Static members and methods are not here.
    pub fields: Vec<Field>,
    /// Whether the first field is the base class.
    pub has_base: bool,
    /// False while it is only declared. A pointer's pointee may stay so.
    pub is_complete: bool,
    pub annotations: Annotations,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// For a base, the base's name; for a run of bit-fields, the first one's.
    pub name: Symbol,
    pub ty: TypeId,
    pub span: Span,
    pub annotations: Annotations,
    /// If not empty, this field is the integer in which these bit-fields lie.
    pub bit_fields: Vec<BitField>,
}

impl Field {
    /// One without annotations or bit-fields.
    pub fn new(name: Symbol, ty: TypeId, span: Span) -> Field {
        Field { name, ty, span, annotations: Annotations::default(), bit_fields: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BitField {
    pub name: Symbol,
    /// An integer, `bool` or enum type of the same size as the field.
    pub ty: TypeId,
    pub offset: u8,
    pub width: u8,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: String,
    pub underlying: Scalar,
    /// `enum class`, which converts only by a cast.
    pub is_scoped: bool,
    /// Whether a bit-field of it is extended with its sign. Without a stated type, that takes a
    /// negative enumerator.
    pub is_signed: bool,
    pub enumerators: Vec<(Symbol, Number)>,
}

/// `vk::SpirvType`, `vk::SpirvOpaqueType` or `vk::ext_type`: a type given by its instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpirvType {
    pub opcode: u32,
    /// The size and alignment in a buffer. An opaque type has none.
    pub layout: Option<(u32, u32)>,
    pub operands: Vec<SpirvOperand>,
    /// The `N` of `vk::ext_type<N>`, whose operands are unknown until its definition is lowered.
    pub number: Option<u32>,
}

/// The opcode that inline SPIR-V gives a type or a core instruction, or the message for a bad one.
pub fn checked_opcode(opcode: i128) -> Result<u32, String> {
    let narrow = u16::try_from(opcode).map(u32::from);
    narrow.map_err(|_| format!("the opcode {opcode} has more than 16 bits"))
}

impl SpirvType {
    pub fn operand_types(&self) -> impl Iterator<Item = TypeId> {
        self.operands.iter().filter_map(|operand| match *operand {
            SpirvOperand::Type(ty) => Some(ty),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpirvOperand {
    Type(TypeId),
    /// The id of a constant.
    Constant(Number),
    Literal(Number),
}
