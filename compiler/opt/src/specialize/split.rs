//! How a variable is cut into cells: scalar replacement, decided by its type and usage.

use cranelift_entity::{PrimaryMap, entity_impl};
use hlslc_hir::{Numeric, ObjectKind, Shape, Type, TypeId, Types};
use rustc_hash::FxHashMap;

use crate::summary::AccessKinds;

/// An array that is only copied and read is cut up if it takes at most this many cells.
const MAX_COPIED_ARRAY_CELLS: u64 = 16;
/// An array whose elements are written, at constant indices, is cut up to this size.
const MAX_WRITTEN_ARRAY_CELLS: u64 = 1 << 12;
/// A variable that is only written whole, so that cells would save nothing, takes at most this many.
const MAX_COPIED_CELLS: u32 = 256;
/// No aggregate takes more cells.
const MAX_CELLS: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SplitId(u32);
entity_impl!(SplitId);

/// The cells of one type under one usage.
pub struct Split {
    pub declared: TypeId,
    /// The value type.
    pub ty: TypeId,
    pub cells: u32,
    pub storage: Storage,
}

pub enum Storage {
    /// One cell holds the value.
    Value,
    /// One cell holds the place of a local.
    Memory,
    /// The first cell and the split of each field.
    Struct(Box<[(u32, SplitId)]>),
    Array(SplitId, u32),
}

impl Split {
    /// How many members have cells of their own.
    pub fn member_count(&self) -> u32 {
        match &self.storage {
            Storage::Value | Storage::Memory => 0,
            Storage::Struct(fields) => fields.len() as u32,
            Storage::Array(_, length) => *length,
        }
    }

    /// The first cell and the split of a member, if it has cells of its own.
    pub fn member(&self, index: u32) -> Option<(u32, SplitId)> {
        match self.storage {
            Storage::Struct(ref fields) => fields.get(index as usize).copied(),
            Storage::Array(element, length) if index < length => {
                Some((index * (self.cells / length), element))
            }
            _ => None,
        }
    }

    /// The index of the member in which `cell` lies.
    pub fn member_at(&self, cell: u32) -> Option<u32> {
        match &self.storage {
            Storage::Value | Storage::Memory => None,
            Storage::Struct(fields) => {
                Some(fields.partition_point(|field| field.0 <= cell) as u32 - 1)
            }
            Storage::Array(_, length) => Some(cell / (self.cells / length)),
        }
    }
}

#[derive(Default)]
pub struct Splits {
    splits: PrimaryMap<SplitId, Split>,
    known: FxHashMap<(TypeId, AccessKinds), SplitId>,
}

impl std::ops::Index<SplitId> for Splits {
    type Output = Split;

    fn index(&self, id: SplitId) -> &Split {
        &self.splits[id]
    }
}

impl Splits {
    pub fn get(&mut self, types: &Types, declared: TypeId, usage: AccessKinds) -> SplitId {
        let is_numeric = declared.numeric().is_some() && !declared.is_long_vector();
        let usage =
            if is_numeric { usage & AccessKinds::ESCAPES } else { usage - AccessKinds::WRITTEN };
        if let Some(&id) = self.known.get(&(declared, usage)) {
            return id;
        }
        let ty = types.value_type(declared);
        let (cells, storage) = match self.cut(types, declared, usage) {
            (cells, _) if cells > MAX_COPIED_CELLS && may_stay_whole(types, declared, usage) => {
                (1, Storage::Value)
            }
            cut => cut,
        };
        let id = self.splits.push(Split { declared, ty, cells, storage });
        self.known.insert((declared, usage), id);
        id
    }

    fn cut(&mut self, types: &Types, declared: TypeId, usage: AccessKinds) -> (u32, Storage) {
        match types.get(types.value_type(declared)) {
            _ if usage.contains(AccessKinds::ESCAPES) && !types.contains_resource(declared) => {
                (1, Storage::Memory)
            }
            Type::Object(object) if object.kind == ObjectKind::RayQuery => (1, Storage::Memory),
            Type::Array(_, Some(length)) => self.cut_array(types, declared, length, usage),
            Type::Numeric(Numeric { shape: Shape::LongVector(size), .. })
                if usage.contains(AccessKinds::ELEMENT_WRITTEN) =>
            {
                self.cut_array(types, declared, size.into(), usage)
            }
            Type::Struct(id) => {
                let mut cells = 0;
                let mut fields = Vec::with_capacity(types[id].fields.len());
                for field in &types[id].fields {
                    let split = self.get(types, field.ty, usage);
                    fields.push((cells, split));
                    cells += self[split].cells;
                    if u64::from(cells) > MAX_CELLS {
                        let is_copied =
                            (usage - AccessKinds::PART_WRITTEN - AccessKinds::JOINS).is_empty();
                        return (1, if is_copied { Storage::Value } else { Storage::Memory });
                    }
                }
                (cells, Storage::Struct(fields.into()))
            }
            _ => (1, Storage::Value),
        }
    }

    fn cut_array(
        &mut self,
        types: &Types,
        ty: TypeId,
        length: u32,
        usage: AccessKinds,
    ) -> (u32, Storage) {
        let element = self.get(types, types.member(ty, 0).unwrap_or(ty), usage);
        let cells = u64::from(self[element].cells) * u64::from(length);
        let is_written = usage.contains(AccessKinds::ELEMENT_WRITTEN);
        let limit = match usage {
            // Memory cannot hold a resource.
            _ if types.contains_resource(ty) => MAX_CELLS,
            _ if usage.contains(AccessKinds::INDEXED) => 0,
            _ if is_written => MAX_WRITTEN_ARRAY_CELLS,
            _ => MAX_COPIED_ARRAY_CELLS,
        };
        if has_query(types, ty) {
            (1, Storage::Memory)
        } else if length > 0 && cells <= limit {
            (cells as u32, Storage::Array(element, length))
        } else {
            (1, if is_written { Storage::Memory } else { Storage::Value })
        }
    }
}

fn has_query(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|ty| matches!(ty, Type::Object(it) if it.kind == ObjectKind::RayQuery))
}

/// An array of resources is also written whole if only the rest of its variable is written by parts.
fn may_stay_whole(types: &Types, ty: TypeId, usage: AccessKinds) -> bool {
    let is_array = matches!(types.get(ty), Type::Array(..)) || ty.is_long_vector();
    let by_parts = if is_array { AccessKinds::ELEMENT_WRITTEN } else { AccessKinds::PART_WRITTEN };
    !usage.intersects(by_parts | AccessKinds::ESCAPES | AccessKinds::JOINS) && !has_query(types, ty)
}

/// Whether a variable may keep whole a value of this type that a join would cut up.
pub fn is_cut_only_at_joins(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() || types.contains_resource(ty) && types.as_object(ty).is_none()
}
