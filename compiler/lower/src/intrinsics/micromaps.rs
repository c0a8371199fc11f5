//! What the flags of opacity micromaps mean for a ray query.

use hlslc_hir::{Number, Object, TypeId};
use hlslc_interface::push_new;
use hlslc_ir::{Op, StageOp, Value};
use hlslc_options::KHR_MICROMAPS;

use crate::{Body, codes};

const RAY_FLAG_FORCE_OMM_2_STATE: u32 = 0x400;
const RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS: u32 = 1;

// The `spirv` crate predates `OpacityMicromapIdKHR` and its capability.
const MODE: u32 = 6031;
const MODE_CAPABILITY: u32 = 6032;

/// `query` is about to trace a ray with further `flags`.
pub(super) fn apply_flags(body: &mut Body, query: Object, flags: Value) {
    let given = body.builder.function.number(flags).map_or(0, |it| it.bits() as u32);
    let is_allowed = query.query_flags & RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS != 0;
    if is_allowed && body.unit.options.names_extension(KHR_MICROMAPS) {
        add_mode(body);
    } else if !is_allowed && (query.count | given) & RAY_FLAG_FORCE_OMM_2_STATE != 0 {
        let message = "`RAY_FLAG_FORCE_OMM_2_STATE` needs `RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS` \
                       as the second argument of the `RayQuery`";
        body.error(&codes::MICROMAP_FLAGS, message);
    }
}

/// Under the KHR extension, only the queries of an entry point with this mode may meet micromaps.
fn add_mode(body: &mut Body) {
    let target = body.unit.options.target_env;
    if target.spirv_version() < (1, 4) {
        let message =
            format!("{target} lacks {KHR_MICROMAPS}; use -fspv-target-env=vulkan1.2 or later");
        return body.error(&codes::INTRINSIC_TARGET, message);
    }
    let builder = &mut body.builder;
    let operands = [builder.uint(MODE), builder.number(Number::bool(true))];
    builder.inst(Op::Stage(StageOp::Mode { takes_ids: true }), TypeId::VOID, &operands);
    let extension = builder.module.intern_string(KHR_MICROMAPS);
    push_new(&mut builder.module.requirements.extensions, extension);
    push_new(&mut builder.module.requirements.capabilities, MODE_CAPABILITY);
}
