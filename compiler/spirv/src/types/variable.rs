//! The types of memory without a layout, which differ from those of values in two cases.
//!
//! A buffer pointer that stages pass to each other is two words. Vulkan allows none in an input or output,
//! such as an NV task's payload, and NVIDIA's driver crashes on a ray payload that holds one. In groupshared
//! memory it is a `uint64_t` if atomic operations need that. And an array
//! has the decorations of its alias, except in a local or a static, where SPIR-V allows no layout.

use hlslc_hir::{Type, TypeId};
use hlslc_ir::{Op, is_group_shared};
use spirv::StorageClass;

use crate::emitter::UINT2;
use crate::globals::Globals;
use crate::writer::{Id, ids};

impl Globals<'_> {
    pub fn differs_from_value(&self, ty: TypeId, class: StorageClass) -> bool {
        self.pointer_bits(ty, class).is_some()
            || !matches!(class, StorageClass::Function | StorageClass::Private)
                && self.types.has_decorated_array(ty)
    }

    /// What stands for the pointers in `ty`, if it has any and they cannot be themselves in `class`.
    pub fn pointer_bits(&self, ty: TypeId, class: StorageClass) -> Option<TypeId> {
        use StorageClass::*;
        let has_pointer = || self.types.contains(ty, &|ty| matches!(ty, Type::Pointer(_)));
        match class {
            Input
            | Output
            | RayPayloadKHR
            | IncomingRayPayloadKHR
            | CallableDataKHR
            | IncomingCallableDataKHR
            | HitAttributeKHR
            | HitObjectAttributeEXT => has_pointer().then_some(UINT2),
            _ => (is_group_shared(class) && has_pointer() && self.swaps_shared_pointers())
                .then_some(TypeId::UINT64),
        }
    }

    fn swaps_shared_pointers(&self) -> bool {
        *self.type_tables.swaps_shared_pointers.get_or_init(|| {
            self.module.functions.values().any(|function| {
                function.live_insts().map(|value| &function[value]).any(|inst| {
                    matches!(inst.op, Op::Atomic(_))
                        && self.types.as_pointer(inst.ty).is_some()
                        && matches!(function[function.root(inst.operands[0])].op, Op::Variable(_))
                })
            })
        })
    }

    /// The type of memory without a layout.
    pub fn type_in_class(&mut self, ty: TypeId, class: StorageClass) -> Id {
        if !self.differs_from_value(ty, class) {
            return self.value_type(ty);
        }
        let key = (ty, self.pointer_bits(ty, class));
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
            _ => self.value_type(key.1.unwrap_or(UINT2)),
        };
        self.type_tables.variables.insert(key, id);
        id
    }
}
