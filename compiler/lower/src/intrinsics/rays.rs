//! Ray queries, whose `this` is a place, and the ends of an any-hit shader.

use hlslc_hir::{BinaryOp, Number, TypeId};
use hlslc_ir::{Effect, Exit, Op, Value, Values};
use spirv::Op::*;

use super::call::{Call, variant};
use crate::Body;

pub(super) fn trace_inline(body: &mut Body, call: Call) -> Value {
    let &[query, scene, flags, mask, ray] = call.arguments else { unreachable!("it takes four") };
    let fixed = body.builder.uint(body.this(call).count);
    let flags = body.builder.binary(BinaryOp::Or, fixed, flags);
    let mut operands = Values::from_slice(&[query, scene, flags, mask]);
    operands.extend(body.parts(ray));
    body.builder.inst(Op::Core(RayQueryInitializeKHR, Effect::Writes), TypeId::VOID, &operands)
}

pub(super) fn query(body: &mut Body, call: Call) -> Value {
    let opcode = match call.word() {
        "Proceed" => RayQueryProceedKHR,
        "Terminate" => RayQueryTerminateKHR,
        "ConfirmIntersection" => RayQueryConfirmIntersectionKHR,
        "GenerateIntersection" => RayQueryGenerateIntersectionKHR,
        "GetRayFlags" => RayQueryGetRayFlagsKHR,
        "GetRayTMin" => RayQueryGetRayTMinKHR,
        "GetWorldRayOrigin" => RayQueryGetWorldRayOriginKHR,
        "GetWorldRayDirection" => RayQueryGetWorldRayDirectionKHR,
        other => intersection(other.trim_start_matches("GetIntersection")),
    };
    let operands = body.operands(call);
    body.builder.inst(Op::Core(opcode, Effect::Writes), call.result, &operands)
}

fn intersection(property: &str) -> spirv::Op {
    match property {
        "Type" => RayQueryGetIntersectionTypeKHR,
        "T" => RayQueryGetIntersectionTKHR,
        "InstanceId" => RayQueryGetIntersectionInstanceIdKHR,
        "InstanceCustomIndex" => RayQueryGetIntersectionInstanceCustomIndexKHR,
        "InstanceShaderBindingTableRecordOffset" => {
            RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        }
        "GeometryIndex" => RayQueryGetIntersectionGeometryIndexKHR,
        "PrimitiveIndex" => RayQueryGetIntersectionPrimitiveIndexKHR,
        "Barycentrics" => RayQueryGetIntersectionBarycentricsKHR,
        "FrontFace" => RayQueryGetIntersectionFrontFaceKHR,
        "CandidateAABBOpaque" => RayQueryGetIntersectionCandidateAABBOpaqueKHR,
        "ObjectRayOrigin" => RayQueryGetIntersectionObjectRayOriginKHR,
        "ObjectRayDirection" => RayQueryGetIntersectionObjectRayDirectionKHR,
        "ObjectToWorld" => RayQueryGetIntersectionObjectToWorldKHR,
        "WorldToObject" => RayQueryGetIntersectionWorldToObjectKHR,
        other => unreachable!("the library names the unknown property `{other}`"),
    }
}

/// `IgnoreHit` and `AcceptHitAndEndSearch`. Only the KHR instructions end a block.
pub(super) fn end_hit(body: &mut Body, call: Call) -> Value {
    let opcode = variant!(call.word(), spirv::Op: IgnoreIntersectionKHR TerminateRayKHR);
    if body.unit.options.allows_extension("SPV_NV_ray_tracing") {
        let opcode = if opcode == TerminateRayKHR { TerminateRayNV } else { IgnoreIntersectionNV };
        return body.builder.inst(Op::Core(opcode, Effect::Writes), TypeId::VOID, &[]);
    }
    let always = body.builder.number(Number::bool(true));
    body.builder.when(always, |builder| builder.exit(Exit::Terminate(opcode, Values::new())));
    body.nothing()
}
