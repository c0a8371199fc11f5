//! Built-in variables, and the other intrinsics that belong to no family.

use hlslc_hir::TypeId;
use hlslc_ir::{Effect, Instruction, Op, Requirements, Slot, Value};
use hlslc_options::Stage;
use spirv::{BuiltIn, StorageClass};

use super::Call;
use crate::{Body, codes};

pub(super) fn built_in(body: &mut Body, call: Call) -> Value {
    let built_in = match call.word().parse().expect("the library names a built-in") {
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
    let op = Op::Core(spirv::Op::IsHelperInvocationEXT, Effect::Pinned);
    body.builder.inst(op, TypeId::BOOL, &[])
}

fn load_input(body: &mut Body, call: Call, built_in: BuiltIn) -> Value {
    let ty = call.result;
    let variable = body.builder.module.built_in(built_in as u32, StorageClass::Input, ty);
    let place = body.builder.variable(variable);
    body.builder.load(place)
}

pub(super) fn non_uniform(body: &mut Body, call: Call) -> Value {
    body.builder.inst(Op::NonUniform, call.result, call.arguments)
}

/// The clock keeps its place among the accesses that it times.
pub(super) fn read_clock(body: &mut Body, call: Call) -> Value {
    let op = Op::Core(spirv::Op::ReadClockKHR, Effect::Writes);
    body.builder.inst(op, call.result, call.arguments)
}

/// The one instruction of the extended set that the attribute names.
pub(super) fn non_semantic(body: &mut Body, call: Call) -> Value {
    let name = call.word();
    let module = &mut *body.builder.module;
    let instruction = Instruction {
        opcode: 1,
        set: Some(module.intern_string(name)),
        slots: call.arguments.iter().map(|_| Slot::Id).collect(),
        effect: Effect::Writes,
        requirements: Requirements::default(),
        decorations: Vec::new(),
    };
    let op = Op::Instruction(module.intern_instruction(instruction));
    body.builder.inst(op, TypeId::VOID, call.arguments)
}

/// The argument only gives the type of the cooperative matrix.
pub(super) fn matrix_length(body: &mut Body, call: Call) -> Value {
    let slots = [Slot::Type(body.builder.ty(call.arguments[0]))];
    let instruction = Instruction::core(spirv::Op::CooperativeMatrixLengthKHR, slots, Effect::Pure);
    let instruction = body.builder.module.intern_instruction(instruction);
    body.builder.inst(Op::Instruction(instruction), call.result, &[])
}

pub(super) fn unsupported(body: &mut Body, call: Call) -> Value {
    let message = format!("`{}` is not supported here: {}", call.name(), call.word());
    body.fail(call, &codes::UNSUPPORTED, message)
}
