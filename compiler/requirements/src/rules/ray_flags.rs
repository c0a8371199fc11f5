//! Ray flags that skip triangles or boxes, or that concern opacity micromaps.
//!
//! The flags are a value, so the search goes back from each trace through the instructions that only move
//! bits, one bit at a time. It ends at a constant, or at a value of which nothing is known.

use rustc_hash::FxHashSet;
use spirv::{Capability, Op, RayFlags};

use crate::module::{Id, Instruction, Module};
use crate::needs::Needs;

/// What a value of which nothing is known is taken to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unknown {
    Set,
    Clear,
}

pub fn apply(module: &Module, needs: &mut Needs) {
    let values: Vec<_> = module.instructions.iter().filter_map(flags_operand).collect();
    let may_have = |flag: RayFlags, unknown| may_be_set(module, &values, flag.bits(), unknown);
    if may_have(RayFlags::SKIP_TRIANGLES_KHR, Unknown::Set)
        || may_have(RayFlags::SKIP_AAB_BS_KHR, Unknown::Set)
    {
        needs.capability(Capability::RayTraversalPrimitiveCullingKHR);
    }
    // A host that passes this flag in has micromaps, and so their extension, which few devices have.
    if may_have(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT, Unknown::Clear) {
        needs.capability(Capability::RayTracingOpacityMicromapEXT);
    }
}

fn flags_operand(instruction: &Instruction) -> Option<Id> {
    match instruction.op {
        Op::TraceRayKHR | Op::TraceRayMotionNV => instruction.operand(1),
        Op::RayQueryInitializeKHR
        | Op::HitObjectTraceRayNV
        | Op::HitObjectTraceRayMotionNV
        | Op::HitObjectTraceRayEXT
        | Op::HitObjectTraceRayMotionEXT
        | Op::HitObjectTraceReorderExecuteEXT
        | Op::HitObjectTraceMotionReorderExecuteEXT => instruction.operand(2),
        _ => None,
    }
}

/// Whether the bit with the mask `bit` may be 1 in any of `values`.
fn may_be_set(module: &Module, values: &[Id], bit: u32, unknown: Unknown) -> bool {
    let mut pending: Vec<_> = values.iter().map(|&value| (value, bit)).collect();
    let mut seen = FxHashSet::default();
    while let Some((value, bit)) = pending.pop() {
        if bit == 0 || !seen.insert((value, bit)) {
            continue;
        }
        if let Some(bits) = module.constant(value) {
            if bits & bit != 0 {
                return true;
            }
        } else if let Some(sources) =
            module.definition(value).and_then(|it| sources(module, it, bit))
        {
            pending.extend(sources);
        } else if unknown == Unknown::Set {
            return true;
        }
    }
    false
}

/// The bits of which one must be 1 for `bit` of the result to be, if they are known.
fn sources(module: &Module, definition: &Instruction, bit: u32) -> Option<Vec<(Id, u32)>> {
    let (op, operands) = match (definition.op, definition.operands) {
        (Op::SpecConstantOp, [op, operands @ ..]) => (Op::from_u32(*op)?, operands),
        other => other,
    };
    Some(match (op, operands) {
        (Op::Undef, _) => Vec::new(),
        (Op::Phi, pairs) => pairs.iter().step_by(2).map(|&value| (value, bit)).collect(),
        (Op::CopyObject | Op::Bitcast, &[value]) => vec![(value, bit)],
        (Op::BitwiseOr | Op::BitwiseXor, &[a, b]) | (Op::Select, &[_, a, b]) => {
            vec![(a, bit), (b, bit)]
        }
        (Op::BitwiseAnd, &[a, b]) => match module.constant(a) {
            Some(mask) => vec![(b, bit & mask)],
            None => vec![(a, bit & module.constant(b).unwrap_or(u32::MAX))],
        },
        (Op::ShiftLeftLogical, &[value, count]) => {
            vec![(value, bit.checked_shr(module.constant(count)?)?)]
        }
        _ => return None,
    })
}
