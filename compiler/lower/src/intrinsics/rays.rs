//! Ray queries, whose `this` is a place, and the ends of an any-hit shader.

use hlslc_hir::{BinaryOp, Number, TypeId};
use hlslc_ir::{Exit, Op, RayQueryOp, SystemOp, Terminator, Value, Values};

use super::{Call, micromaps};
use crate::Body;

pub(super) fn trace_inline(body: &mut Body, call: Call) -> Value {
    let &[query, scene, flags, mask, ray] = call.arguments else { unreachable!("it takes four") };
    let this = body.this(call);
    micromaps::apply_flags(body, this, flags);
    let fixed = body.builder.uint(this.count);
    let flags = body.builder.binary(BinaryOp::Or, fixed, flags);
    let mut operands = Values::from_slice(&[query, scene, flags, mask]);
    operands.extend(body.parts(ray));
    body.builder.inst(Op::RayQuery(RayQueryOp::Initialize), TypeId::VOID, &operands)
}

pub(super) fn query(body: &mut Body, call: Call) -> Value {
    let operands = body.operands(call);
    body.builder.inst(Op::RayQuery(call.named()), call.result, &operands)
}

/// `IgnoreHit` and `AcceptHitAndEndSearch`. Only the KHR instructions end a block.
pub(super) fn end_hit(body: &mut Body, khr: Terminator, nv: SystemOp) -> Value {
    if body.unit.options.allows_extension("SPV_NV_ray_tracing") {
        return body.builder.inst(Op::System(nv), TypeId::VOID, &[]);
    }
    let always = body.builder.number(Number::bool(true));
    body.builder.when(always, |builder| builder.exit(Exit::Terminate(khr, Values::new())));
    body.nothing()
}
