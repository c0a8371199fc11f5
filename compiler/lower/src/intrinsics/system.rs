//! Built-in variables, and the other intrinsics that belong to no family.

use hlslc_hir::TypeId;
use hlslc_interface::{intrinsic, reported};
use hlslc_ir::{CheckOp, Op, SystemOp, Value};
use hlslc_options::Stage;
use spirv::{BuiltIn, StorageClass};

use super::Call;
use crate::{Body, codes};

pub(super) fn stage(body: &mut Body, call: Call) -> Value {
    let Call { arguments, result, .. } = call;
    let value = intrinsic(&mut body.builder, call.named(), arguments, result, body.unit.options);
    reported(value, body.unit.diagnostics).unwrap_or_else(|| body.undefined(result))
}

pub(super) fn built_in(body: &mut Body, call: Call) -> Value {
    let built_in = match call.named() {
        BuiltIn::RayTmaxKHR if body.unit.options.allows_extension("SPV_NV_ray_tracing") => {
            BuiltIn::HitTNV
        }
        other => other,
    };
    load_input(body, call, built_in)
}

pub(super) fn wave_built_in(body: &mut Body, call: Call) -> Value {
    let (target, result) = (body.unit.options.target_env, built_in(body, call));
    if target.spirv_version() < (1, 3) {
        let message =
            format!("{target} lacks `{}`; use -fspv-target-env=vulkan1.1 or later", call.name());
        body.refuse_if_ignored(result, &codes::INTRINSIC_TARGET, message);
    }
    result
}

/// Before Vulkan 1.3 the built-in does not change when `discard` demotes the pixel.
pub(super) fn is_helper_lane(body: &mut Body, call: Call) -> Value {
    let options = body.unit.options;
    if !matches!(options.profile.stage, Stage::Pixel | Stage::Library) {
        return body.zero(TypeId::BOOL);
    }
    if options.target_env.spirv_version() >= (1, 6) {
        return load_input(body, call, BuiltIn::HelperInvocation);
    }
    body.builder.inst(Op::System(SystemOp::IsHelperInvocation), TypeId::BOOL, &[])
}

fn load_input(body: &mut Body, call: Call, built_in: BuiltIn) -> Value {
    let ty = call.result;
    let variable = body.builder.module.built_in(built_in as u32, StorageClass::Input, ty);
    let place = body.builder.variable(variable);
    body.builder.load(place)
}

pub(super) fn debug_break(body: &mut Body) -> Value {
    body.builder.module.has_debug_break = true;
    body.builder.inst(Op::System(SystemOp::DebugBreak), TypeId::VOID, &[])
}

/// The condition may be a pointer.
pub(super) fn assert(body: &mut Body, call: Call) -> Value {
    let mut operands = call.arguments.to_vec();
    operands[0] = body.convert(operands[0], TypeId::BOOL);
    body.builder.inst(Op::Check(CheckOp::Assert), TypeId::VOID, &operands)
}

/// A test's memory lies in the report buffer, which only a checked module knows.
pub(super) fn test_memory(body: &mut Body, call: Call, op: CheckOp) -> Value {
    if !body.unit.options.sanitize.is_enabled() {
        let message = format!("`vk::test::{}` needs `-fsanitize`", call.name());
        return body.fail(call, &codes::UNSUPPORTED, message);
    }
    body.builder.inst(Op::Check(op), call.result, call.arguments)
}

/// The argument only gives the type of the cooperative matrix.
pub(super) fn matrix_length(body: &mut Body, call: Call) -> Value {
    let matrix = body.builder.ty(call.arguments[0]);
    body.builder.inst(Op::MatrixLength(matrix), call.result, &[])
}

pub(super) fn unsupported(body: &mut Body, call: Call) -> Value {
    let reason = call.attribute.text(1).unwrap_or_default();
    let message = format!("`{}` is not supported here: {reason}", call.name());
    body.fail(call, &codes::UNSUPPORTED, message)
}
