//! Making, taking apart and choosing between vectors, matrices, arrays and structs.

use hlslc_hir::{Scalar, Shape, Swizzle, Type, TypeId};
use hlslc_ir::Inst;
use smallvec::SmallVec;
use spirv::Op;

use crate::codes;
use crate::constants::Constant;
use crate::emitter::Emitter;
use crate::memory::Held;
use crate::writer::{Id, Ids, MAX_INSTRUCTION_WORDS, ids, literals};

/// How a result was made, so that a part of it can be had without it.
pub(crate) enum Derivation {
    Members(Ids),
    /// The first components of a longer vector.
    Prefix(Id),
    Extracted {
        from: Id,
        path: SmallVec<[u32; 4]>,
    },
}

/// What one `OpCompositeConstruct` can take.
const MAX_MEMBERS: u32 = MAX_INSTRUCTION_WORDS as u32 - 3;

/// How many scalars of arrays and structs a module may handle one by one, each inner array or struct
/// counting as one more.
const MAX_VISITED_MEMBERS: u32 = 1 << 18;

impl Emitter<'_, '_> {
    pub fn member_type(&self, ty: TypeId, index: u32) -> TypeId {
        self.globals.types.member_type(ty, index)
    }

    /// How many members to visit where a value is handled member by member.
    pub fn member_count(&mut self, ty: TypeId) -> Option<u32> {
        let count = self.globals.types.member_count(ty)?;
        if !self.is_aggregate(ty) {
            return Some(count);
        }
        let scalars = |index| self.member_type(ty, index).shape().map_or(1, Shape::count);
        let (limit, what) = if count > MAX_MEMBERS {
            (MAX_MEMBERS, "elements in an array that is")
        } else if self.globals.visited_members > MAX_VISITED_MEMBERS {
            return Some(0);
        } else {
            self.globals.visited_members += (0..count).map(scalars).sum::<u32>();
            if self.globals.visited_members <= MAX_VISITED_MEMBERS {
                return Some(count);
            }
            (MAX_VISITED_MEMBERS, "scalars that a module has")
        };
        let name = self.globals.types.name(ty);
        let message = format!("this `{name}` passes the limit of {limit} {what} copied one by one");
        self.globals.error(&codes::TOO_LARGE, message);
        Some(0)
    }

    /// A composite of type `ty` with one id for each of its members.
    pub fn construct(&mut self, ty: Id, members: &[Id]) -> Id {
        if members.iter().all(|&member| self.globals.constant(member).is_some()) {
            return self.globals.constant_composite(ty, members);
        }
        let id = self.pure(Op::CompositeConstruct, ty, members);
        self.derivations.insert(id, Derivation::Members(members.into()));
        id
    }

    /// The member of type `ty` at `index`.
    pub fn extract(&mut self, composite: Id, index: u32, ty: Id) -> Id {
        if let Some(member) = self.known_member(composite, index) {
            return member;
        }
        let (from, mut path) =
            match (self.derivations.get(&composite), self.globals.constant(composite)) {
                (Some(Derivation::Extracted { from, path }), _) => (*from, path.clone()),
                (Some(&Derivation::Prefix(whole)), _) => (whole, SmallVec::new()),
                (_, Some(Constant::Null)) => return self.globals.null(ty),
                (_, Some(Constant::Undefined)) => return self.globals.undefined(ty),
                _ => (composite, SmallVec::new()),
            };
        path.push(index);
        let from_id = [from];
        let operands = ids(&from_id).chain(literals(&path));
        let id = self.globals.writer.shared(Op::CompositeExtract, ty, operands, None);
        self.derivations.insert(id, Derivation::Extracted { from, path });
        id
    }

    /// The member of a value of declared type `ty`, in which a dimension of 1 has no level of its own.
    pub fn extract_member(&mut self, composite: Id, ty: TypeId, index: u32) -> Id {
        if ty.is_its_only_member() {
            return composite;
        }
        let member = self.ty(self.member_type(ty, index));
        self.extract(composite, index, member)
    }

    /// The inverse of [`extract_member`](Self::extract_member).
    pub fn construct_members(&mut self, ty: TypeId, members: &[Id]) -> Id {
        match members {
            [only] if ty.is_its_only_member() => *only,
            _ => {
                let ty = self.ty(ty);
                self.construct(ty, members)
            }
        }
    }

    pub fn has_known_members(&self, composite: Id) -> bool {
        self.known_member(composite, 0).is_some()
    }

    fn known_member(&self, composite: Id, index: u32) -> Option<Id> {
        match (self.derivations.get(&composite), self.globals.constant(composite)) {
            (Some(Derivation::Members(members)), _) | (_, Some(Constant::Composite(members))) => {
                members.get(index as usize).copied()
            }
            _ => None,
        }
    }

    pub fn construct_from(&mut self, inst: &Inst) -> Id {
        let (ty, parts) = (self.ty(inst.ty), self.values(&inst.operands));
        match self.globals.types.member_count(inst.ty) == Some(parts.len() as u32) {
            true => self.construct(ty, &parts),
            false => self.pure(Op::CompositeConstruct, ty, &parts),
        }
    }

    pub fn extract_from(&mut self, inst: &Inst, index: u32) -> Held {
        match self.held(inst.operands[0]) {
            Held::Stored(stored) => self.extract_stored(stored, index),
            Held::Value(composite) => {
                let ty = self.ty(inst.ty);
                Held::Value(self.extract(composite, index, ty))
            }
        }
    }

    pub fn insert(&mut self, inst: &Inst, index: u32) -> Id {
        let parts = [self.value(inst.operands[1]), self.value(inst.operands[0])];
        let (ty, index) = (self.ty(inst.ty), [index]);
        self.globals.writer.removable(Op::CompositeInsert, ty, ids(&parts).chain(literals(&index)))
    }

    pub fn extract_at(&mut self, inst: &Inst) -> Id {
        let (vector, index) = (self.value(inst.operands[0]), self.index(inst.operands[1]));
        self.inst(Op::VectorExtractDynamic, inst.ty, &[vector, index.id])
    }

    pub fn insert_at(&mut self, inst: &Inst) -> Id {
        let (vector, scalar) = (self.value(inst.operands[0]), self.value(inst.operands[2]));
        let index = self.index(inst.operands[1]);
        self.inst(Op::VectorInsertDynamic, inst.ty, &[vector, scalar, index.id])
    }

    pub fn shuffle(&mut self, inst: &Inst, swizzle: Swizzle) -> Id {
        let (ty, vectors) = (self.ty(inst.ty), self.values(&inst.operands));
        let components: Ids = swizzle.components().iter().map(|&index| index.into()).collect();
        let known: Option<Ids> =
            components.iter().map(|&index| self.known_member(vectors[0], index)).collect();
        match known {
            Some(members) => self.construct(ty, &members),
            None => {
                let operands = ids(&vectors).chain(literals(&components));
                self.globals.writer.shared(Op::VectorShuffle, ty, operands, None)
            }
        }
    }

    pub fn select(&mut self, inst: &Inst) -> Id {
        let operands = self.values(&inst.operands);
        if self.globals.version >= (1, 4) || self.function[inst.operands[0]].ty != TypeId::BOOL {
            return self.inst(Op::Select, inst.ty, &operands);
        }
        self.select_by_parts(inst.ty, operands[0], [operands[1], operands[2]])
    }

    /// Before SPIR-V 1.4, `OpSelect` takes no aggregate, and a condition for each component.
    pub fn select_by_parts(&mut self, ty: TypeId, condition: Id, [then, otherwise]: [Id; 2]) -> Id {
        let ty = self.globals.types.value_type(ty);
        if let Some(size) = ty.shape().and_then(Shape::vector_size)
            && !self.is_aggregate(ty)
        {
            let bools = self.ty(ty.with_component(Scalar::Bool));
            let conditions = self.construct(bools, &Ids::from_elem(condition, size.into()));
            return self.inst(Op::Select, ty, &[conditions, then, otherwise]);
        }
        let Some(count) = self.member_count(ty) else {
            return self.inst(Op::Select, ty, &[condition, then, otherwise]);
        };
        let select = |index| {
            let sides = [then, otherwise].map(|side| self.extract_member(side, ty, index));
            self.select_by_parts(self.member_type(ty, index), condition, sides)
        };
        let members: Ids = (0..count).map(select).collect();
        self.construct_members(ty, &members)
    }

    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.globals.types.get(ty), Type::Struct(_) | Type::Array(..))
            || self.globals.is_vector_as_array(ty)
    }
}
