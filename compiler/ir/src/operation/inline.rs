//! What can be known about an instruction of inline SPIR-V, whose opcode may be any number.

use std::ops::RangeInclusive;

use spirv::{GlslStd450Op, Op as Core};

use super::table::properties_of;
use super::{DerivativeOp, Effect, GLSL_SET, Opcode, Properties, SystemOp, Traits, properties};
use crate::StageLimit;

/// Core instructions whose result depends on their operands alone.
const PURE: [RangeInclusive<Core>; 3] = [
    Core::VectorExtractDynamic..=Core::Transpose,
    Core::ConvertFToU..=Core::QuantizeToF16,
    Core::Bitcast..=Core::BitCount,
];

/// These read other invocations, and do no more.
const DERIVATIVES: RangeInclusive<Core> = Core::DPdx..=Core::FwidthCoarse;

impl Properties {
    /// An instruction that is not known to be harmless may do anything.
    pub fn of_inline(number: u32, set: Option<&str>, takes_place: bool) -> Properties {
        let is_in = |range: &RangeInclusive<Core>| {
            (*range.start() as u32..=*range.end() as u32).contains(&number)
        };
        let effect = match set {
            _ if takes_place => Effect::Writes,
            Some(GLSL_SET) => Effect::Pure,
            None if PURE.iter().any(is_in) => Effect::Pure,
            None if is_in(&DERIVATIVES) => Effect::Pinned,
            _ => Effect::Writes,
        };
        let opcode = match set {
            Some(GLSL_SET) => GlslStd450Op::from_u32(number).map(Opcode::Glsl),
            Some(_) => None,
            None => Core::from_u32(number).map(Opcode::Core),
        };
        let known = opcode.and_then(properties_of_kin);
        let mut traits =
            known.map_or(Traits::empty(), |it| it.traits & (Traits::DERIVATIVES | Traits::QUAD));
        traits.set(Traits::CONVERGENT, effect != Effect::Pure);
        Properties { effect, traits, limit: known.and_then(|it| it.limit) }
    }
}

/// Those of the operation that does the same, or nearly so.
fn properties_of_kin(opcode: Opcode) -> Option<Properties> {
    use Core::*;
    match opcode {
        Opcode::Core(
            FwidthCoarse | ImageSampleProjImplicitLod | ImageSampleProjDrefImplicitLod,
        ) => Some(DerivativeOp::Fwidth.properties()),
        Opcode::Core(Kill | TerminateInvocation | DemoteToHelperInvocation) => {
            Some(properties!(Writes; Discard))
        }
        Opcode::Core(EmitStreamVertex | EndStreamPrimitive) => {
            Some(SystemOp::EmitVertex.properties())
        }
        // Any stage may wait for its subgroup, so the emitter goes by the scope.
        Opcode::Core(ControlBarrier) => None,
        _ => properties_of(opcode),
    }
}
