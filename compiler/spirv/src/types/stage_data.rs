//! The types of what stages pass to each other.
//!
//! A buffer pointer lies there as two words. Vulkan allows none in an input or output, such as an NV
//! task's payload, and NVIDIA's driver crashes on a ray payload that holds one.

use hlslc_hir::{Type, TypeId};
use spirv::{Op, StorageClass};

use crate::emitter::UINT2;
use crate::globals::Globals;
use crate::writer::{Id, Ids, Section, ids};

impl Globals<'_> {
    /// Whether a `ty` in this class holds pointers as words, and so differs from its value.
    pub fn has_pointer_words(&self, ty: TypeId, class: StorageClass) -> bool {
        use StorageClass::*;
        matches!(
            class,
            Input
                | Output
                | RayPayloadKHR
                | IncomingRayPayloadKHR
                | CallableDataKHR
                | IncomingCallableDataKHR
                | HitAttributeKHR
        ) && self.types.contains(ty, &|ty| matches!(ty, Type::Pointer(_)))
    }

    /// The type of memory without a layout.
    pub fn type_in_class(&mut self, ty: TypeId, class: StorageClass) -> Id {
        if !self.has_pointer_words(ty, class) {
            return self.value_type(ty);
        }
        if let Some(&id) = self.type_tables.stage_data.get(&ty) {
            return id;
        }
        let id = match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.type_in_class(element, class);
                self.array_type(element, length)
            }
            Type::Struct(which) => {
                let definition = &self.types[which];
                let fields = definition.fields.iter();
                let members: Ids =
                    fields.map(|field| self.type_in_class(field.ty, class)).collect();
                let id = self.writer.define(Section::Globals, Op::TypeStruct, None, ids(&members));
                self.name(id, &definition.name);
                self.describe_members(id, which);
                id
            }
            _ => self.value_type(UINT2),
        };
        self.type_tables.stage_data.insert(ty, id);
        id
    }
}
