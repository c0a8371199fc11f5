//! `[[vk::combinedImageSampler]]`: a texture and a sampler at one binding become one descriptor.

use hlslc_hir::{Object, ObjectKind, Texture, Type, TypeId, Types};
use hlslc_ir::{Function, Module, Op, ResourceId, Value};
use rustc_hash::FxHashSet;

use crate::{Fallible, codes, error};

fn is_sampler(module: &Module, id: ResourceId) -> bool {
    let object = module.types.as_object(module.types.innermost(module.resources[id].ty));
    object.is_some_and(|object| object.kind.is_sampler())
}

pub(super) fn check(module: &Module, marked: &[ResourceId]) -> Fallible {
    let half = |id: ResourceId| (module.resources[id].kind, is_sampler(module, id));
    let halves: FxHashSet<_> = marked.iter().copied().map(half).collect();
    for &id in marked {
        if !halves.contains(&(module.resources[id].kind, !is_sampler(module, id))) {
            let partner = if is_sampler(module, id) { "texture" } else { "sampler" };
            let message =
                format!("no {partner} with `vk::combinedImageSampler` shares this binding");
            return error(&codes::UNPAIRED_SAMPLER, module.resources[id].span, message);
        }
    }
    Ok(())
}

/// Gives the textures their samplers. A sampler that is also used with other textures stays, since
/// Vulkan lets a shader see the two halves of the descriptor apart.
pub(super) fn combine(module: &mut Module, marked: &[ResourceId]) {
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
