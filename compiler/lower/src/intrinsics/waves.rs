//! Operations across a wave or a quad.
//!
//! All count as [`Effect::Writes`]: shaders rely on them to order the lanes' accesses, and DXC keeps
//! them even where their result is unused.

use hlslc_hir::{BinaryOp, Scalar, Shape, TypeId};
use hlslc_ir::{Effect, Instruction, Op, Slot, Value, Values};
use spirv::Op::*;
use spirv::{GroupOperation, Scope};

use super::call::{Call, variant};
use crate::Body;

/// An instruction whose operands are the scope, the arguments and the attribute's numbers.
pub(super) fn exchange(body: &mut Body, call: Call) -> Value {
    let opcode = match call.word() {
        "Elect" => GroupNonUniformElect,
        "Any" => GroupNonUniformAny,
        "All" => GroupNonUniformAll,
        "Ballot" => GroupNonUniformBallot,
        "BroadcastFirst" => GroupNonUniformBroadcastFirst,
        "Shuffle" => GroupNonUniformShuffle,
        "QuadBroadcast" => GroupNonUniformQuadBroadcast,
        "QuadSwap" => GroupNonUniformQuadSwap,
        other => unreachable!("the library names the unknown wave instruction `{other}`"),
    };
    let (op, operands) = (Op::Core(opcode, Effect::Writes), body.operands(call));
    body.map_rows(call.result, &operands, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// A reduction or a scan.
pub(super) fn fold(body: &mut Body, call: Call, operation: GroupOperation) -> Value {
    let opcode = match call.word() {
        "FAdd" => GroupNonUniformFAdd,
        "IAdd" => GroupNonUniformIAdd,
        "FMul" => GroupNonUniformFMul,
        "IMul" => GroupNonUniformIMul,
        "FMin" => GroupNonUniformFMin,
        "SMin" => GroupNonUniformSMin,
        "UMin" => GroupNonUniformUMin,
        "FMax" => GroupNonUniformFMax,
        "SMax" => GroupNonUniformSMax,
        "UMax" => GroupNonUniformUMax,
        "BitwiseAnd" => GroupNonUniformBitwiseAnd,
        "BitwiseOr" => GroupNonUniformBitwiseOr,
        "BitwiseXor" => GroupNonUniformBitwiseXor,
        "BallotBitCount" => GroupNonUniformBallotBitCount,
        other => unreachable!("the library names the unknown wave instruction `{other}`"),
    };
    let head = [Slot::Id, Slot::Literal(operation as u32)];
    let slots = head.into_iter().chain(call.arguments.iter().map(|_| Slot::Id));
    let instruction = Instruction::core(opcode, slots, Effect::Writes);
    let op = Op::Instruction(body.builder.module.intern_instruction(instruction));
    body.map_rows(call.result, call.arguments, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// SPIR-V compares whole vectors, and HLSL each component.
pub(super) fn all_equal(body: &mut Body, call: Call) -> Value {
    let op = Op::Core(GroupNonUniformAllEqual, Effect::Writes);
    body.map_components(call.result, call.arguments, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// `WaveMatch`: the lanes that agree in every row.
pub(super) fn partition(body: &mut Body, call: Call) -> Value {
    let value = call.arguments[0];
    let rows = match body.shape_of(value) {
        Shape::Matrix(..) => body.parts(value),
        _ => Values::from_slice(&[value]),
    };
    let op = Op::Core(GroupNonUniformPartitionEXT, Effect::Writes);
    let ty = TypeId::vector(Scalar::U32, 4);
    let masks: Values = rows.iter().map(|&row| body.builder.inst(op, ty, &[row])).collect();
    masks[1..].iter().fold(masks[0], |all, &mask| body.builder.binary(BinaryOp::And, all, mask))
}

/// `QuadAny` and `QuadAll`, which ask the three neighbours where their extension is not allowed.
pub(super) fn quad_vote(body: &mut Body, call: Call) -> Value {
    let (combine, condition) = (variant!(call.word(), BinaryOp: And Or), call.arguments[0]);
    if body.unit.options.allows_extension("SPV_KHR_quad_control") {
        let is_all = combine == BinaryOp::And;
        let opcode = if is_all { GroupNonUniformQuadAllKHR } else { GroupNonUniformQuadAnyKHR };
        return body.builder.inst(Op::Core(opcode, Effect::Writes), TypeId::BOOL, &[condition]);
    }
    let swap = Op::Core(GroupNonUniformQuadSwap, Effect::Writes);
    (0..3).fold(condition, |vote, direction| {
        let direction = body.builder.uint(direction);
        let neighbour = in_subgroup(body, swap, TypeId::BOOL, &[condition, direction]);
        body.builder.binary(combine, vote, neighbour)
    })
}

fn in_subgroup(body: &mut Body, op: Op, ty: TypeId, operands: &[Value]) -> Value {
    let mut all = Values::from_slice(&[body.builder.uint(Scope::Subgroup as u32)]);
    all.extend_from_slice(operands);
    body.builder.inst(op, ty, &all)
}
