//! Samples that take derivatives, which are undefined under a branch that neighbours need not take.

use hlslc_hir::{BinaryOp, ObjectKind, Scalar, TypeId, Types};
use hlslc_ir::{Effect, Inst, Op, Value};
use spirv::{GlslStd450Op, ImageOperands};

use crate::edit::Editor;

/// The instruction that takes the gradients that `opcode` computes.
fn explicit(opcode: spirv::Op) -> Option<spirv::Op> {
    use spirv::Op::*;
    Some(match opcode {
        ImageSampleImplicitLod => ImageSampleExplicitLod,
        ImageSampleDrefImplicitLod => ImageSampleDrefExplicitLod,
        ImageSparseSampleImplicitLod => ImageSparseSampleExplicitLod,
        ImageSparseSampleDrefImplicitLod => ImageSparseSampleDrefExplicitLod,
        _ => return None,
    })
}

pub fn takes_derivatives(op: Op) -> bool {
    matches!(op, Op::Image(image)
        if image.opcode == spirv::Op::ImageQueryLod || explicit(image.opcode).is_some())
}

/// Takes the derivatives of a sample of a `texture` now, and hands them to it as gradients.
pub fn make_explicit(types: &Types, editor: &mut Editor, inst: &mut Inst, texture: TypeId) {
    let (Op::Image(mut image), Some(ObjectKind::Texture(texture))) =
        (inst.op, types.as_object(texture).map(|object| object.kind))
    else {
        return;
    };
    let Some(opcode) = explicit(image.opcode) else { return };
    let optional = inst.operands.len() - image.operands.bits().count_ones() as usize;
    let coordinates = inst.operands[if texture.combined { 1 } else { 2 }];
    let position = leading(editor, coordinates, texture.coordinates() - u8::from(texture.arrayed));
    let ty = editor.function[position].ty;
    let mut gradients = [spirv::Op::DPdx, spirv::Op::DPdy]
        .map(|derivative| editor.inst(Op::Core(derivative, Effect::Pinned), ty, &[position]));
    if image.operands.contains(ImageOperands::BIAS) {
        let bias = inst.operands.remove(optional);
        let factor = editor.inst(Op::Glsl(GlslStd450Op::Exp2), TypeId::FLOAT, &[bias]);
        let scale = match ty {
            TypeId::FLOAT => Op::Binary(BinaryOp::Multiply),
            _ => Op::Core(spirv::Op::VectorTimesScalar, Effect::Pure),
        };
        gradients = gradients.map(|gradient| editor.inst(scale, ty, &[gradient, factor]));
    }
    inst.operands.insert_from_slice(optional, &gradients);
    image.opcode = opcode;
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
