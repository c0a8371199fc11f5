//! The library functions whose meaning lies in an entry point's interface.

use hlslc_hir::TypeId;
use hlslc_ir::{Builder, Effect, Op, Operand, StageOp, Value, VariableId};
use hlslc_options::Options;
use hlslc_source::Diagnostics;
use spirv::{BuiltIn, GlslStd450Op, StorageClass};

use crate::stages::{is_nv_mesh, ray_variable};
use crate::{Fallible, reported};

/// Lowers a call to the library function that is marked `[[hlslc::intrinsic("stage", name)]]`.
pub fn intrinsic(
    builder: &mut Builder,
    name: &str,
    arguments: &[Value],
    result: TypeId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Value {
    let value = match name {
        "restart_strip" => Ok(effect(builder, spirv::Op::EndPrimitive, TypeId::VOID, &[])),
        "set_mesh_outputs" => Ok(set_mesh_outputs(builder, arguments, options)),
        "trace_ray" => {
            let opcodes = [spirv::Op::TraceRayKHR, spirv::Op::TraceNV];
            call_shader(builder, opcodes, StorageClass::RayPayloadKHR, arguments, options)
        }
        "call_shader" => {
            let opcodes = [spirv::Op::ExecuteCallableKHR, spirv::Op::ExecuteCallableNV];
            call_shader(builder, opcodes, StorageClass::CallableDataKHR, arguments, options)
        }
        "report_hit" => report_hit(builder, arguments),
        _ => Ok(builder.inst(Op::Stage(deferred_op(name)), result, arguments)),
    };
    reported(value, diagnostics).unwrap_or_else(|| builder.inst(Op::Undefined, result, &[]))
}

fn deferred_op(name: &str) -> StageOp {
    match name {
        "append" => StageOp::Append,
        "dispatch_mesh" => StageOp::DispatchMesh,
        "at_vertex" => StageOp::AtVertex,
        "at_centroid" => StageOp::Interpolate(GlslStd450Op::InterpolateAtCentroid),
        "at_sample" => StageOp::Interpolate(GlslStd450Op::InterpolateAtSample),
        "at_offset" => StageOp::Interpolate(GlslStd450Op::InterpolateAtOffset),
        "mode" => StageOp::Mode { takes_ids: false },
        "mode_with_ids" => StageOp::Mode { takes_ids: true },
        other => unreachable!("the library names the unknown stage intrinsic `{other}`"),
    }
}

pub(crate) fn effect(
    builder: &mut Builder,
    opcode: spirv::Op,
    ty: TypeId,
    operands: &[Value],
) -> Value {
    builder.inst(Op::Core(opcode, Effect::Writes), ty, operands)
}

/// Writes a `uint` built-in.
pub(crate) fn store_built_in(builder: &mut Builder, built_in: BuiltIn, value: Value) -> Value {
    let variable = builder.module.built_in(built_in as u32, StorageClass::Output, TypeId::UINT);
    let place = builder.variable(variable);
    builder.inst(Op::Store, TypeId::VOID, &[place, value])
}

fn set_mesh_outputs(builder: &mut Builder, counts: &[Value], options: &Options) -> Value {
    if is_nv_mesh(options) {
        return store_built_in(builder, BuiltIn::PrimitiveCountNV, counts[1]);
    }
    effect(builder, spirv::Op::SetMeshOutputsEXT, TypeId::VOID, counts)
}

/// Runs another shader on a copy of the last argument, a place, and copies the result back.
fn call_shader(
    builder: &mut Builder,
    [khr, nv]: [spirv::Op; 2],
    class: StorageClass,
    arguments: &[Value],
    options: &Options,
) -> Fallible<Value> {
    let (&data, others) = arguments.split_last().expect("the library passes the data");
    let (ty, span) = (builder.ty(data), builder.origin.span);
    let variable = ray_variable(builder.module, class, ty, span)?;
    let (copy, value) = (builder.variable(variable), builder.load(data));
    builder.store(copy, value);
    let is_nv = options.allows_extension("SPV_NV_ray_tracing");
    let (opcode, handle) =
        if is_nv { (nv, builder.uint(location(builder, variable))) } else { (khr, copy) };
    let call = effect(builder, opcode, TypeId::VOID, &[others, &[handle]].concat());
    let value = builder.load(copy);
    builder.store(data, value);
    Ok(call)
}

fn location(builder: &Builder, variable: VariableId) -> u32 {
    match builder.module.variables[variable].decoration(spirv::Decoration::Location) {
        Some(&[Operand::Literal(location)]) => location,
        _ => 0,
    }
}

fn report_hit(builder: &mut Builder, arguments: &[Value]) -> Fallible<Value> {
    let (&attributes, others) = arguments.split_last().expect("the library passes the attributes");
    let (ty, span) = (builder.ty(attributes), builder.origin.span);
    let variable = ray_variable(builder.module, StorageClass::HitAttributeKHR, ty, span)?;
    let place = builder.variable(variable);
    builder.store(place, attributes);
    Ok(effect(builder, spirv::Op::ReportIntersectionKHR, TypeId::BOOL, others))
}
