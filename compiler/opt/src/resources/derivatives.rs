//! Samples that take derivatives, which are undefined under a branch that neighbours need not take.

use hlslc_hir::{BinaryOp, Number, ObjectKind, Scalar, TypeId, Types};
use hlslc_ir::{DerivativeOp, Editor, ImageOp, Inst, MathOp, Op, Traits, Value, Values};
use spirv::ImageOperands;

/// The operation that takes the gradients that `op` computes.
fn explicit(op: ImageOp) -> Option<ImageOp> {
    Some(match op {
        ImageOp::Sample => ImageOp::SampleExplicit,
        ImageOp::Compare => ImageOp::CompareExplicit,
        ImageOp::SparseSample => ImageOp::SparseSampleExplicit,
        ImageOp::SparseCompare => ImageOp::SparseCompareExplicit,
        _ => return None,
    })
}

pub fn takes_derivatives(op: Op) -> bool {
    matches!(op, Op::Image(image) if image.op.properties().has(Traits::DERIVATIVES))
}

/// Takes the derivatives of a sample of a `texture` now, and hands them to it as gradients.
pub fn make_explicit(types: &Types, editor: &mut Editor, inst: &mut Inst, texture: TypeId) {
    let Op::Image(mut image) = inst.op else { return };
    let Some(ObjectKind::Texture(texture)) = types.object_kind(texture) else { return };
    let Some(op) = explicit(image.op) else { return };
    let optional = inst.operands.len() - image.operands.bits().count_ones() as usize;
    let coordinates = inst.operands[if texture.combined { 1 } else { 2 }];
    let position = leading(editor, coordinates, texture.coordinates() - u8::from(texture.arrayed));
    let ty = editor.function[position].ty;
    let mut gradients = [DerivativeOp::DPdx, DerivativeOp::DPdy]
        .map(|derivative| editor.inst(Op::Derivative(derivative), ty, &[position]));
    if image.operands.contains(ImageOperands::BIAS) {
        let bias = inst.operands.remove(optional);
        let factor = editor.inst(Op::Math(MathOp::Exp2), TypeId::FLOAT, &[bias]);
        let scale = match ty {
            TypeId::FLOAT => Op::Binary(BinaryOp::Multiply),
            _ => Op::Math(MathOp::VectorTimesScalar),
        };
        gradients = gradients.map(|gradient| editor.inst(scale, ty, &[gradient, factor]));
    }
    inst.operands.insert_from_slice(optional, &gradients);
    image.op = op;
    image.operands = (image.operands - ImageOperands::BIAS) | ImageOperands::GRAD;
    inst.op = Op::Image(image);
}

/// The first `count` components of the coordinates.
fn leading(editor: &mut Editor, coordinates: Value, count: u8) -> Value {
    let ty = TypeId::lanes(Scalar::F32, count);
    match count {
        _ if editor.function[coordinates].ty == ty => coordinates,
        1 => editor.inst(Op::Extract(0), ty, &[coordinates]),
        _ => editor.inst(Op::Shuffle((0..count).collect()), ty, &[coordinates, coordinates]),
    }
}

/// Whether any invocation of the quad has chosen a candidate, and the descriptor indices of one
/// that has: of this one, if it is among them.
pub fn share_in_quad(editor: &mut Editor, is_chosen: Value, indices: &[Value]) -> (Value, Values) {
    if indices.is_empty() {
        return (any_in_quad(editor, is_chosen), Values::new());
    }
    let [zero, one] = [0, 1].map(|number| editor.number(Number::uint(number)));
    let share = |&index: &Value| {
        let next = editor.inst(Op::Binary(BinaryOp::Add), TypeId::UINT, &[index, one]);
        let own = editor.select(is_chosen, next, zero);
        let found = nonzero_in_quad(editor, own);
        (found, editor.inst(Op::Binary(BinaryOp::Subtract), TypeId::UINT, &[found, one]))
    };
    let (found, shared): (Values, Values) = indices.iter().map(share).unzip();
    (editor.inst(Op::Convert, TypeId::BOOL, &[found[0]]), shared)
}

/// The first width shows a neighbour that differs, and the second one the opposite invocation.
fn any_in_quad(editor: &mut Editor, condition: Value) -> Value {
    let own = editor.inst(Op::Convert, TypeId::FLOAT, &[condition]);
    let sum = (0..2).fold(own, |sum, _| {
        let width = editor.inst(Op::Derivative(DerivativeOp::FwidthFine), TypeId::FLOAT, &[sum]);
        editor.inst(Op::Binary(BinaryOp::Add), TypeId::FLOAT, &[sum, width])
    });
    editor.inst(Op::Convert, TypeId::BOOL, &[sum])
}

/// The first value that is not zero of this invocation's, its two neighbours' and the opposite
/// one's.
///
/// It needs no wave operation: where this value is zero, a fine derivative is plus or minus a
/// neighbour's, and where theirs are too, the mixed one is the last. That is exact below 2^24.
fn nonzero_in_quad(editor: &mut Editor, own: Value) -> Value {
    let float = editor.inst(Op::Convert, TypeId::FLOAT, &[own]);
    let mut derive = |op, value| editor.inst(Op::Derivative(op), TypeId::FLOAT, &[value]);
    let (across, down) =
        (derive(DerivativeOp::DPdxFine, float), derive(DerivativeOp::DPdyFine, float));
    let opposite = derive(DerivativeOp::DPdxFine, down);
    [across, down, opposite].into_iter().fold(own, |earlier, difference| {
        let size = editor.inst(Op::Math(MathOp::FAbs), TypeId::FLOAT, &[difference]);
        let theirs = editor.inst(Op::Convert, TypeId::UINT, &[size]);
        let is_found = editor.inst(Op::Convert, TypeId::BOOL, &[earlier]);
        editor.select(is_found, earlier, theirs)
    })
}
