//! The features that single instructions need, by their opcode, operands or types.

use spirv::{ExecutionMode, ImageOperands, Op, Scope, StorageClass};

use crate::module::{Id, Instruction, Module, Scalar};
use crate::needs::Needs;
use crate::registry::Feature::{self, *};
use crate::words;

pub fn apply(module: &Module, needs: &mut Needs) {
    for instruction in &module.instructions {
        // The module may declare it only implicitly, through a capability that another feature enables.
        if let &[capability] = instruction.capabilities {
            needs.capability(capability);
        }
        if let Some(feature) = feature(module, instruction) {
            needs.feature(feature);
        }
        if has_extended_group_type(module, instruction) {
            needs.feature(shaderSubgroupExtendedTypes);
        }
        // 06267 and 06268. A specialization constant may become either scope.
        if let (Op::ReadClockKHR, &[scope]) = (instruction.op, instruction.operands) {
            let may_be = |wanted| module.constant(scope).is_none_or(|it| it == wanted as u32);
            if may_be(Scope::Device) {
                needs.feature(shaderDeviceClock);
            }
            if may_be(Scope::Subgroup) {
                needs.feature(shaderSubgroupClock);
            }
        }
    }
}

fn feature(module: &Module, instruction: &Instruction) -> Option<Feature> {
    match (instruction.op, instruction.operands) {
        (Op::ExecutionMode | Op::ExecutionModeId, &[_, mode, ..]) => {
            mode_feature(ExecutionMode::from_u32(mode)?)
        }
        (Op::Extension, name) => (words::string(name) == "SPV_KHR_terminate_invocation")
            .then_some(shaderTerminateInvocation),
        (Op::TerminateInvocation, _) => Some(shaderTerminateInvocation),
        (Op::TypeHitObjectEXT | Op::ReorderThreadWithHintEXT, _) => {
            Some(rayTracingInvocationReorder)
        }
        // 10773
        (Op::ExtInstWithForwardRefsKHR, _) => Some(shaderRelaxedExtendedInstruction),
        // 06372
        (Op::Variable, &[class, _]) | (Op::UntypedVariableKHR, &[class, _, _]) => {
            (class == StorageClass::Workgroup as u32).then_some(shaderZeroInitializeWorkgroupMemory)
        }
        // 06276 and 06277
        (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, &[_, _, lane]) => {
            (!module.is_constant(lane)).then_some(subgroupBroadcastDynamicId)
        }
        // 09566
        (Op::GroupNonUniformRotateKHR, &[_, _, _, _cluster_size]) => {
            Some(shaderSubgroupRotateClustered)
        }
        // 10164
        (Op::TypeCooperativeMatrixKHR, &[_, scope, ..]) => (module.constant(scope)?
            == Scope::Workgroup as u32)
            .then_some(cooperativeMatrixWorkgroupScope),
        // 10977 to 10979
        (Op::FmaKHR, _) => Some(match module.scalar(instruction.ty)? {
            Scalar::Float(16) => shaderFmaFloat16,
            Scalar::Float(64) => shaderFmaFloat64,
            _ => shaderFmaFloat32,
        }),
        // 10824
        (
            Op::BitCount
            | Op::BitReverse
            | Op::BitFieldInsert
            | Op::BitFieldSExtract
            | Op::BitFieldUExtract,
            &[base, ..],
        ) => (module.scalar(module.type_of(base)?)? != Scalar::Int(32)).then_some(maintenance9),
        // 10213
        (
            Op::ImageGather
            | Op::ImageDrefGather
            | Op::ImageSparseGather
            | Op::ImageSparseDrefGather,
            _,
        ) => None,
        _ => (instruction.image_operands()? & ImageOperands::OFFSET.bits() != 0)
            .then_some(maintenance8),
    }
}

fn mode_feature(mode: ExecutionMode) -> Option<Feature> {
    use ExecutionMode::*;
    Some(match mode {
        // 06434
        LocalSizeId => maintenance4,
        // 06379
        SubgroupUniformControlFlowKHR => shaderSubgroupUniformControlFlow,
        MaximallyReconvergesKHR => shaderMaximalReconvergence,
        // 06767 to 06773
        EarlyAndLateFragmentTestsAMD
        | StencilRefUnchangedFrontAMD
        | StencilRefGreaterFrontAMD
        | StencilRefLessFrontAMD
        | StencilRefUnchangedBackAMD
        | StencilRefGreaterBackAMD
        | StencilRefLessBackAMD => shaderEarlyAndLateFragmentTests,
        _ => return None,
    })
}

/// 06275
fn has_extended_group_type(module: &Module, instruction: &Instruction) -> bool {
    let is_extended =
        |ty: Id| matches!(module.scalar(ty), Some(Scalar::Int(8 | 16 | 64) | Scalar::Float(16)));
    match (instruction.op, instruction.operands) {
        // The results of these two do not have their value's type.
        (Op::GroupNonUniformAllEqual, &[_, value])
        | (Op::GroupNonUniformPartitionEXT, &[value]) => {
            module.type_of(value).is_some_and(is_extended)
        }
        (Op::GroupNonUniformRotateKHR, _) => is_extended(instruction.ty),
        (op, _) => {
            (Op::GroupNonUniformElect..=Op::GroupNonUniformQuadSwap).contains(&op)
                && is_extended(instruction.ty)
        }
    }
}
