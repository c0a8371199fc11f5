//! What the stages share about hit objects, which are values until the mid-end gives them variables.

use std::ops::Deref;

use hlslc_hir::{Scalar, Type, TypeId};

use crate::{Builder, Effect, HitOp, Module, Value};

/// What stands for a hit object in the legal form: the number of its variable, its index in the
/// shader table, and 1 if it has no such index.
pub const HIT_HANDLE: TypeId = TypeId::vector(Scalar::U32, 3);

impl HitOp {
    /// Whether it fills a hit object anew.
    pub fn makes_object(self) -> bool {
        use HitOp::*;
        matches!(self, RecordEmpty | RecordMiss | RecordFromQuery | TraceRay)
    }

    pub(crate) fn effect_on_values(self) -> Effect {
        use HitOp::*;
        match self {
            RecordFromQuery | TraceRay | Invoke | Attributes | Reorder => Effect::Writes,
            // To merge two would make a hit object live longer, and perhaps need another variable.
            RecordEmpty | RecordMiss | SetTableIndex => Effect::Pinned,
            RecordWord => Effect::Pinned,
            _ => Effect::Pure,
        }
    }
}

impl Module {
    /// How many hit objects a `ty` holds.
    pub fn count_hit_objects(&self, ty: TypeId) -> u32 {
        match self.types.get(ty) {
            _ if !self.types.contains_hit_object(ty) => 0,
            Type::Array(element, length) => {
                self.count_hit_objects(element).saturating_mul(length.unwrap_or(u32::MAX))
            }
            Type::Struct(id) => {
                let counts = self.types[id].fields.iter().map(|it| self.count_hit_objects(it.ty));
                counts.fold(0, u32::saturating_add)
            }
            _ => 1,
        }
    }
}

impl<M: Deref<Target = Module>> Builder<'_, M> {
    /// The hit objects in `whole`: values if it is one, and otherwise places.
    pub fn hit_objects_in(&mut self, whole: Value) -> Vec<Value> {
        let ty = self.ty(whole);
        let Some(count) = self.module.types.member_count(ty) else { return vec![whole] };
        let mut found = Vec::new();
        for index in 0..count {
            if self.module.types.contains_hit_object(self.module.types.member_type(ty, index)) {
                let member = match self.function[whole].op.is_place() {
                    true => self.member(whole, index),
                    false => self.extract(whole, index),
                };
                found.extend(self.hit_objects_in(member));
            }
        }
        found
    }

    /// Makes each hit object in `place` one that is neither a hit nor a miss.
    pub fn clear_hit_objects(&mut self, place: Value) {
        for hit in self.hit_objects_in(place) {
            let empty = self.zero(self.ty(hit));
            self.store(hit, empty);
        }
    }
}
