//! Operations across a wave or a quad.

use hlslc_hir::{BinaryOp, Scalar, Shape, TypeId};
use hlslc_ir::{Op, Scan, Value, Values, WaveOp};
use spirv::Scope;

use super::Call;
use crate::Body;

/// An instruction whose operands are the scope, the arguments and the attribute's numbers.
pub(super) fn exchange(body: &mut Body, call: Call) -> Value {
    let (op, operands) = (Op::Wave(call.named()), body.operands(call));
    body.map_rows(call.result, &operands, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// A reduction or a scan.
pub(super) fn fold(body: &mut Body, call: Call, scan: Scan) -> Value {
    let op = Op::WaveFold(call.named(), scan);
    body.map_rows(call.result, call.arguments, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// SPIR-V compares whole vectors, and HLSL each component.
pub(super) fn all_equal(body: &mut Body, call: Call) -> Value {
    let op = Op::Wave(WaveOp::AllEqual);
    body.map_components(call.result, call.arguments, |body, ty, x| in_subgroup(body, op, ty, x))
}

/// `WaveMatch`: the lanes that agree in every row.
pub(super) fn partition(body: &mut Body, call: Call) -> Value {
    let value = call.arguments[0];
    let rows = match body.shape_of(value) {
        Shape::Matrix(..) => body.parts(value),
        _ => body.pieces(value),
    };
    let op = Op::Wave(WaveOp::Partition);
    let ty = TypeId::vector(Scalar::U32, 4);
    let masks: Values = rows.iter().map(|&row| body.builder.inst(op, ty, &[row])).collect();
    body.combine(BinaryOp::And, &masks)
}

/// `QuadAny` and `QuadAll`, which ask the three neighbours where their extension is not allowed.
pub(super) fn quad_vote(body: &mut Body, call: Call, op: WaveOp, combine: BinaryOp) -> Value {
    let condition = call.arguments[0];
    if body.unit.options.allows_extension("SPV_KHR_quad_control") {
        return body.builder.inst(Op::Wave(op), TypeId::BOOL, &[condition]);
    }
    let swap = Op::Wave(WaveOp::QuadSwap);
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
