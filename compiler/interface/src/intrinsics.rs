//! The library functions whose meaning lies in an entry point's interface.

use hlslc_hir::TypeId;
use hlslc_ir::{Builder, HitOp, InterpolateOp, Op, StageOp, SystemOp, Value, VariableId};
use hlslc_options::Options;
use spirv::{BuiltIn, StorageClass};

use crate::stages::{is_nv_mesh, ray_variable};
use crate::{Fallible, hit_objects};

hlslc_hir::named_enum! {
    /// The name in `[[hlslc::intrinsic("Stage", name)]]`.
    pub enum StageIntrinsic {
        Append,
        RestartStrip,
        SetMeshOutputs,
        DispatchMesh,
        TraceRay,
        CallShader,
        ReportHit,
        TraceHit,
        InvokeHit,
        HitFromQuery,
        HitAttributes,
        AtVertex,
        AtCentroid,
        AtSample,
        AtOffset,
        Mode,
        ModeWithIds,
    }
}

/// Lowers a call to one.
pub fn intrinsic(
    builder: &mut Builder,
    which: StageIntrinsic,
    arguments: &[Value],
    result: TypeId,
    options: &Options,
) -> Fallible<Value> {
    use StageIntrinsic::*;
    let mut defer = |op| Ok(builder.inst(Op::Stage(op), result, arguments));
    match which {
        Append => defer(StageOp::Append),
        DispatchMesh => defer(StageOp::DispatchMesh),
        AtVertex => defer(StageOp::AtVertex),
        AtCentroid => defer(StageOp::Interpolate(InterpolateOp::AtCentroid)),
        AtSample => defer(StageOp::Interpolate(InterpolateOp::AtSample)),
        AtOffset => defer(StageOp::Interpolate(InterpolateOp::AtOffset)),
        Mode => defer(StageOp::Mode { takes_ids: false }),
        ModeWithIds => defer(StageOp::Mode { takes_ids: true }),
        RestartStrip => Ok(builder.inst(Op::System(SystemOp::EndPrimitive), TypeId::VOID, &[])),
        SetMeshOutputs => Ok(set_mesh_outputs(builder, arguments, options)),
        TraceRay => {
            let ops = [SystemOp::TraceRay, SystemOp::TraceRayNv];
            call_shader(builder, ops, StorageClass::RayPayloadKHR, arguments, options)
        }
        CallShader => {
            let ops = [SystemOp::ExecuteCallable, SystemOp::ExecuteCallableNv];
            call_shader(builder, ops, StorageClass::CallableDataKHR, arguments, options)
        }
        ReportHit => report_hit(builder, arguments),
        TraceHit => hit_objects::with_payload(builder, HitOp::TraceRay, arguments, result),
        InvokeHit => hit_objects::with_payload(builder, HitOp::Invoke, arguments, result),
        HitFromQuery => hit_objects::from_query(builder, arguments, result),
        HitAttributes => hit_objects::attributes(builder, arguments),
    }
}

/// Writes a `uint` built-in.
pub fn store_built_in(builder: &mut Builder, built_in: BuiltIn, value: Value) -> Value {
    let variable = builder.module.built_in(built_in as u32, StorageClass::Output, TypeId::UINT);
    let place = builder.variable(variable);
    builder.inst(Op::Store, TypeId::VOID, &[place, value])
}

fn set_mesh_outputs(builder: &mut Builder, counts: &[Value], options: &Options) -> Value {
    if is_nv_mesh(options) {
        return store_built_in(builder, BuiltIn::PrimitiveCountNV, counts[1]);
    }
    builder.inst(Op::System(SystemOp::SetMeshOutputs), TypeId::VOID, counts)
}

/// Runs another shader on a copy of the last argument, a place, and copies the result back.
fn call_shader(
    builder: &mut Builder,
    [khr, nv]: [SystemOp; 2],
    class: StorageClass,
    arguments: &[Value],
    options: &Options,
) -> Fallible<Value> {
    let (&data, others) = arguments.split_last().expect("the library passes the data");
    with_copy(builder, class, data, |builder, variable, copy| {
        let is_nv = options.allows_extension("SPV_NV_ray_tracing");
        let location = builder.module.variables[variable].literal(spirv::Decoration::Location);
        let (op, handle) =
            if is_nv { (nv, builder.uint(location.unwrap_or(0))) } else { (khr, copy) };
        builder.inst(Op::System(op), TypeId::VOID, &[others, &[handle]].concat())
    })
}

/// Copies the place `data` to the variable of `class` for the time of `call`, which is given that
/// variable and its place.
pub(crate) fn with_copy(
    builder: &mut Builder,
    class: StorageClass,
    data: Value,
    call: impl FnOnce(&mut Builder, VariableId, Value) -> Value,
) -> Fallible<Value> {
    let (ty, span) = (builder.ty(data), builder.origin.span);
    let variable = ray_variable(builder.module, class, ty, span)?;
    let (copy, value) = (builder.variable(variable), builder.load(data));
    builder.store(copy, value);
    let result = call(builder, variable, copy);
    let value = builder.load(copy);
    builder.store(data, value);
    Ok(result)
}

fn report_hit(builder: &mut Builder, arguments: &[Value]) -> Fallible<Value> {
    let (&attributes, others) = arguments.split_last().expect("the library passes the attributes");
    let (ty, span) = (builder.ty(attributes), builder.origin.span);
    let variable = ray_variable(builder.module, StorageClass::HitAttributeKHR, ty, span)?;
    let place = builder.variable(variable);
    builder.store(place, attributes);
    Ok(builder.inst(Op::System(SystemOp::ReportIntersection), TypeId::BOOL, others))
}
