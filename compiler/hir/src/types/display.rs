//! Types as HLSL spells them.

use super::{Object, Pointer, Type, TypeId, Types};

impl Types {
    /// The spelling of `ty`, for messages.
    pub fn name(&self, ty: TypeId) -> String {
        match self.get(ty) {
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Null => "nullptr".into(),
            Type::Error => "<error>".into(),
            Type::Numeric(numeric) => numeric.to_string(),
            Type::Array(..) => self.array_name(ty),
            Type::Struct(id) if self[id].name.is_empty() => "<unnamed struct>".into(),
            Type::Struct(id) => self[id].name.clone(),
            Type::Enum(id) if self[id].name.is_empty() => "<unnamed enum>".into(),
            Type::Enum(id) => self[id].name.clone(),
            Type::Pointer(pointer) => self.pointer_name(pointer),
            Type::Object(object) => self.object_name(object),
            Type::Spirv(id) => format!("vk::SpirvType<{}>", self[id].opcode),
            Type::ResultId(inner) => format!("vk::ext_result_id<{}>", self.name(inner)),
        }
    }

    fn array_name(&self, mut ty: TypeId) -> String {
        let mut name = self.name(self.innermost(ty));
        while let Type::Array(element, length) = self.get(ty) {
            name += &length.map_or("[]".into(), |length| format!("[{length}]"));
            ty = element;
        }
        name
    }

    fn pointer_name(&self, pointer: Pointer) -> String {
        let constness = if pointer.is_const { "const " } else { "" };
        let coherence = if pointer.is_coherent { "globallycoherent " } else { "" };
        let volatility = if pointer.is_volatile { "volatile " } else { "" };
        let pointee = format!("{constness}{volatility}{coherence}{}", self.name(pointer.pointee));
        match pointer.alignment {
            0 => format!("vk::BufferPointer<{pointee}>"),
            alignment => format!("vk::BufferPointer<{pointee}, {alignment}>"),
        }
    }

    fn object_name(&self, Object { kind, element, count, query_flags }: Object) -> String {
        match (element, count) {
            _ if query_flags != 0 => format!("{kind}<{count}, {query_flags}>"),
            _ if kind == super::ObjectKind::HitObject => format!("dx::{kind}"),
            (TypeId::VOID, 0) => kind.to_string(),
            (TypeId::VOID, _) => format!("{kind}<{count}>"),
            (_, 0) => format!("{kind}<{}>", self.name(element)),
            _ => format!("{kind}<{}, {count}>", self.name(element)),
        }
    }
}
