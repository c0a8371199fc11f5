//! The types of memory without a layout, which differ from those of values in two cases.
//!
//! A buffer pointer that stages pass to each other is two words. Vulkan allows none in an input or output,
//! such as an NV task's payload, and NVIDIA's driver crashes on a ray payload that holds one. And an array
//! has the decorations of its alias, except in a local or a static, where SPIR-V allows no layout.

use hlslc_hir::{Type, TypeId};
use spirv::StorageClass;

use crate::emitter::UINT2;
use crate::globals::Globals;
use crate::writer::{Id, ids};

impl Globals<'_> {
    pub fn differs_from_value(&self, ty: TypeId, class: StorageClass) -> bool {
        self.has_pointer_words(ty, class)
            || !matches!(class, StorageClass::Function | StorageClass::Private)
                && self.types.has_decorated_array(ty)
    }

    fn has_pointer_words(&self, ty: TypeId, class: StorageClass) -> bool {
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
        if !self.differs_from_value(ty, class) {
            return self.value_type(ty);
        }
        let key = (ty, self.has_pointer_words(ty, class));
        if let Some(&id) = self.type_tables.variables.get(&key) {
            return id;
        }
        let id = match self.types.get(ty) {
            Type::Array(element, length) => {
                let element = self.type_in_class(element, class);
                let (op, operands) = self.array_parts(element, length);
                self.decorated_type(op, ids(&operands), self.types.decorations(ty))
            }
            Type::Struct(which) => self.struct_in_class(which, class),
            _ => self.value_type(UINT2),
        };
        self.type_tables.variables.insert(key, id);
        id
    }
}
