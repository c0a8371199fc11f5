//! The type table, which the HIR and the IR share.

mod definitions;
mod display;
mod numeric;
mod object;
mod query;
mod scalar;

use std::cell::RefCell;
use std::fmt;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use hlslc_source::SharedMap;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use definitions::{
    BitField, Enum, EnumId, Field, SpirvOperand, SpirvType, SpirvTypeId, Struct, StructId,
    checked_opcode,
};
use numeric::NUMERIC_IDS;
pub use numeric::{Numeric, Order, Shape};
pub use object::{Access, Dimension, Object, ObjectKind, Texture, Topology};
pub use scalar::Scalar;

use crate::Attribute;

/// An interned [`Type`]: equal ids mean equal types.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);

impl TypeId {
    pub const VOID: TypeId = TypeId(NUMERIC_IDS);
    pub const STRING: TypeId = TypeId(NUMERIC_IDS + 1);
    pub const NULL: TypeId = TypeId(NUMERIC_IDS + 2);
    pub const ERROR: TypeId = TypeId(NUMERIC_IDS + 3);
}

impl fmt::Debug for TypeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.numeric() {
            Some(numeric) => write!(f, "{numeric}"),
            None => write!(f, "type{}", self.0 - NUMERIC_IDS),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    String,
    /// The type of `nullptr`. Only the checker sees it.
    Null,
    /// The type of an expression, field, parameter or result that has an error.
    Error,
    Numeric(Numeric),
    /// The element, and the length unless the array is unsized.
    Array(TypeId, Option<u32>),
    Struct(StructId),
    Enum(EnumId),
    Pointer(Pointer),
    Object(Object),
    Spirv(SpirvTypeId),
    /// `vk::ext_result_id<T>`: a `T` that inline SPIR-V hands on. Its value type is `T`'s.
    ResultId(TypeId),
}

/// `vk::BufferPointer<T, A>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub pointee: TypeId,
    /// `A` as written: a power of two, or 0 for the size of the pointee's widest scalar.
    pub alignment: u32,
    pub is_const: bool,
    pub is_coherent: bool,
    pub is_volatile: bool,
}

/// All types of one compilation. Interning takes `&self`, so that a query can make its answer.
#[derive(Clone, Debug)]
pub struct Types {
    /// Each with 0, or with its number among the `decorated`.
    interned: RefCell<IndexSet<(Type, u32), FxBuildHasher>>,
    decorated: Vec<Vec<Attribute>>,
    structs: SharedMap<StructId, Struct>,
    /// Which structs contain a resource, where that has been asked since they last changed.
    has_resource: RefCell<SecondaryMap<StructId, Option<bool>>>,
    enums: PrimaryMap<EnumId, Enum>,
    spirv_types: IndexSet<SpirvType, FxBuildHasher>,
}

impl Default for Types {
    fn default() -> Types {
        let fixed = [Type::Void, Type::String, Type::Null, Type::Error];
        Types {
            interned: RefCell::new(fixed.into_iter().map(|ty| (ty, 0)).collect()),
            decorated: Vec::new(),
            structs: SharedMap::new(),
            has_resource: RefCell::default(),
            enums: PrimaryMap::new(),
            spirv_types: IndexSet::default(),
        }
    }
}

impl Types {
    /// Makes clones cheap.
    pub fn share(&mut self) {
        self.structs.share();
    }

    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        match id.numeric() {
            Some(numeric) => Type::Numeric(numeric),
            None => self.interned.borrow()[(id.0 - NUMERIC_IDS) as usize].0,
        }
    }

    pub fn intern(&self, ty: Type) -> TypeId {
        match ty {
            Type::Numeric(numeric) => numeric.id(),
            _ => self.insert(ty, 0),
        }
    }

    fn insert(&self, ty: Type, number: u32) -> TypeId {
        TypeId(NUMERIC_IDS + self.interned.borrow_mut().insert_full((ty, number)).0 as u32)
    }

    /// A twin of an array or an inline SPIR-V type that has these decorations besides its own. As
    /// with matrix order, two arrays that differ only in them are the [same](Self::same) and have
    /// one value type.
    pub fn decorate(&mut self, ty: TypeId, decorations: &[Attribute]) -> TypeId {
        self.decorated.push([self.decorations(ty), decorations].concat());
        self.insert(self.get(ty), self.decorated.len() as u32)
    }

    pub fn decorations(&self, ty: TypeId) -> &[Attribute] {
        let index = self.decoration_number(ty).checked_sub(1);
        index.map_or(&[], |index| &self.decorated[index as usize])
    }

    fn decoration_number(&self, ty: TypeId) -> u32 {
        ty.0.checked_sub(NUMERIC_IDS).map_or(0, |index| self.interned.borrow()[index as usize].1)
    }

    /// Whether it or any element or field in it is an array with decorations.
    pub fn has_decorated_array(&self, ty: TypeId) -> bool {
        !self.decorated.is_empty()
            && match self.get(ty) {
                Type::Array(element, _) => {
                    !self.decorations(ty).is_empty() || self.has_decorated_array(element)
                }
                Type::Struct(id) => {
                    self[id].fields.iter().any(|field| self.has_decorated_array(field.ty))
                }
                _ => false,
            }
    }

    pub fn array(&self, element: TypeId, length: Option<u32>) -> TypeId {
        self.intern(Type::Array(element, length))
    }

    pub fn object(&self, kind: ObjectKind, element: TypeId) -> TypeId {
        self.intern(Type::Object(Object::new(kind, element)))
    }

    pub fn add_struct(&mut self, definition: Struct) -> (StructId, TypeId) {
        let id = self.structs.push(definition);
        (id, self.intern(Type::Struct(id)))
    }

    pub fn add_enum(&mut self, definition: Enum) -> (EnumId, TypeId) {
        let id = self.enums.push(definition);
        (id, self.intern(Type::Enum(id)))
    }

    pub fn add_spirv_type(&mut self, definition: SpirvType) -> TypeId {
        let (index, _) = self.spirv_types.insert_full(definition);
        self.intern(Type::Spirv(SpirvTypeId::new(index)))
    }

    /// Gives `vk::ext_type<number>` its operands, unless it has them or nothing names it.
    pub fn complete_spirv_type(&mut self, number: u32, operands: Vec<SpirvOperand>) {
        let is_open = |ty: &SpirvType| ty.number == Some(number) && ty.operands.is_empty();
        if let Some(index) = self.spirv_types.iter().position(is_open) {
            let complete = SpirvType { operands, ..self.spirv_types[index].clone() };
            self.spirv_types.replace_index(index, complete).expect("no other type has its number");
        }
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        self.has_resource.get_mut()[id] = None;
        &mut self.structs[id]
    }
}

impl Index<EnumId> for Types {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id]
    }
}

impl IndexMut<EnumId> for Types {
    fn index_mut(&mut self, id: EnumId) -> &mut Enum {
        &mut self.enums[id]
    }
}

impl Index<SpirvTypeId> for Types {
    type Output = SpirvType;

    fn index(&self, id: SpirvTypeId) -> &SpirvType {
        &self.spirv_types[id.index()]
    }
}
