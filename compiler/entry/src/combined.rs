//! `[[vk::combinedImageSampler]]`: a texture and a sampler at one binding become one descriptor.

use hlslc_hir::{Object, ObjectKind, Texture, Type, TypeId, Types};
use hlslc_interface::Deferred;
use hlslc_ir::{Function, Module, Op, Value};

/// Gives the textures their samplers. A sampler that is also used with other textures stays, since
/// Vulkan lets a shader see the two halves of the descriptor apart.
pub fn combine_samplers(module: &mut Module, deferred: &Deferred) {
    let marked = &deferred.combined;
    if marked.is_empty() {
        return;
    }
    for &id in marked {
        module.resources[id].ty = combined(&module.types, module.resources[id].ty);
    }
    for function in module.functions.values_mut() {
        let resource = |function: &Function, value: Value| match function[value].op {
            Op::Resource(id) if marked.binary_search(&id).is_ok() => {
                Some((module.resources[id].kind, function[value].operands.clone()))
            }
            _ => None,
        };
        for value in function.live_insts().collect::<Vec<_>>() {
            if resource(function, value).is_some() {
                function[value].ty = combined(&module.types, function[value].ty);
            } else if let (Op::Image(_), &[texture, sampler, ..]) =
                (function[value].op, &function[value].operands[..])
                && resource(function, texture)
                    .is_some_and(|texture| Some(texture) == resource(function, sampler))
            {
                function[value].operands.remove(1);
            }
        }
    }
}

fn combined(types: &Types, ty: TypeId) -> TypeId {
    match types.get(ty) {
        Type::Array(element, length) => types.array(combined(types, element), length),
        Type::Object(object @ Object { kind: ObjectKind::Texture(texture), .. })
            if !object.kind.is_writable() =>
        {
            let kind = ObjectKind::Texture(Texture { combined: true, ..texture });
            types.intern(Type::Object(Object { kind, ..object }))
        }
        _ => ty,
    }
}
