//! `Barrier`, of which the older barriers are fixed cases.

use hlslc_hir::{Number, TypeId};
use hlslc_ir::{Op, SystemOp, Value};
use spirv::{MemorySemantics, Scope};

use super::Call;
use crate::{Body, codes};

// The library's `MEMORY_TYPE_FLAG` and `BARRIER_SEMANTIC_FLAG`.
const UAV_MEMORY: u64 = 1;
const GROUP_SHARED_MEMORY: u64 = 2;
const GROUP_SYNC: u64 = 1;
const GROUP_SCOPE: u64 = 2;
const DEVICE_SCOPE: u64 = 4;
const REORDER_SCOPE: u64 = 8;

pub(super) fn barrier(body: &mut Body, call: Call) -> Value {
    let Some((memory, flags)) = masks(body, call) else {
        let message = "the flags of `Barrier` must be constants".to_owned();
        return body.fail(call, &codes::INTRINSIC_ARGUMENT, message);
    };
    // Each of the other scopes covers it.
    let is_for_reordering =
        flags & (GROUP_SYNC | GROUP_SCOPE | DEVICE_SCOPE | REORDER_SCOPE) == REORDER_SCOPE;
    let (scope, semantics) = match flags & DEVICE_SCOPE {
        _ if is_for_reordering => (Scope::ShaderCallKHR, semantics(memory & UAV_MEMORY)),
        // Without a scope, no other invocation is promised anything.
        0 if flags & GROUP_SCOPE == 0 => (Scope::Workgroup, MemorySemantics::empty()),
        0 => (Scope::Workgroup, semantics(memory)),
        _ => (Scope::Device, semantics(memory)),
    };
    let words = [Scope::Workgroup as u32, scope as u32, semantics.bits()];
    let operands = words.map(|word| body.builder.uint(word));
    let (op, operands) = match flags & GROUP_SYNC {
        0 if semantics.is_empty() => return body.nothing(),
        0 => (SystemOp::MemoryBarrier, &operands[1..]),
        _ => (SystemOp::ControlBarrier, &operands[..]),
    };
    body.builder.inst(Op::System(op), TypeId::VOID, operands)
}

/// The kinds of memory and the flags, from the arguments or else from the attribute.
fn masks(body: &Body, call: Call) -> Option<(u64, u64)> {
    let &[memory, flags] = call.arguments else {
        return Some((call.attribute.number(1)?.bits(), call.attribute.number(2)?.bits()));
    };
    let constant = |value| body.builder.function.number(value).map(Number::bits);
    let is_resource = body.types().is_resource(body.builder.ty(memory));
    Some((if is_resource { UAV_MEMORY } else { constant(memory)? }, constant(flags)?))
}

fn semantics(memory: u64) -> MemorySemantics {
    let mut classes = MemorySemantics::empty();
    let resources = MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY;
    classes.set(resources, memory & UAV_MEMORY != 0);
    classes.set(MemorySemantics::WORKGROUP_MEMORY, memory & GROUP_SHARED_MEMORY != 0);
    if classes.is_empty() {
        return MemorySemantics::empty();
    }
    classes | MemorySemantics::ACQUIRE_RELEASE
}
