//! The methods of `dx::HitObject` that pass a payload or attributes through a variable.

use hlslc_hir::TypeId;
use hlslc_ir::{Builder, HitOp, Op, Value};
use spirv::StorageClass::{HitObjectAttributeEXT, RayPayloadKHR};

use crate::Fallible;
use crate::intrinsics::with_copy;
use crate::stages::ray_variable;

/// The last argument is the place of the payload.
pub(crate) fn with_payload(
    builder: &mut Builder,
    op: HitOp,
    arguments: &[Value],
    result: TypeId,
) -> Fallible<Value> {
    let (&payload, others) = arguments.split_last().expect("the library passes the payload");
    with_copy(builder, RayPayloadKHR, payload, |builder, _, copy| {
        builder.inst(Op::HitValue(op), result, &[others, &[copy]].concat())
    })
}

pub(crate) fn from_query(
    builder: &mut Builder,
    arguments: &[Value],
    result: TypeId,
) -> Fallible<Value> {
    let &[query, kind, attributes] = arguments else { unreachable!("it takes three") };
    let place = attribute_place(builder, builder.ty(attributes))?;
    builder.store(place, attributes);
    // SPIR-V wants an index in the shader table. The mid-end remembers that there is none.
    let index = builder.uint(0);
    Ok(builder.inst(Op::HitValue(HitOp::RecordFromQuery), result, &[query, index, place, kind]))
}

/// What is no hit has attributes of zero.
pub(crate) fn attributes(builder: &mut Builder, arguments: &[Value]) -> Fallible<Value> {
    let &[hit, target] = arguments else { unreachable!("it takes two") };
    let ty = builder.ty(target);
    let (place, zero) = (attribute_place(builder, ty)?, builder.zero(ty));
    let is_hit = builder.inst(Op::HitValue(HitOp::IsHit), TypeId::BOOL, &[hit]);
    let value = builder.guard(is_hit, zero, |builder| {
        builder.inst(Op::HitValue(HitOp::Attributes), TypeId::VOID, &[hit, place]);
        builder.load(place)
    });
    Ok(builder.inst(Op::Store, TypeId::VOID, &[target, value]))
}

fn attribute_place(builder: &mut Builder, ty: TypeId) -> Fallible<Value> {
    let variable = ray_variable(builder.module, HitObjectAttributeEXT, ty, builder.origin.span)?;
    Ok(builder.variable(variable))
}
