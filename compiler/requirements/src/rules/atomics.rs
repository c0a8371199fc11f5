//! Atomics on floats and 64-bit integers, which have a feature for each memory, width and operation.

use spirv::{Op, StorageClass};

use crate::module::{Instruction, Module, Scalar};
use crate::needs::Needs;
use crate::registry::Feature::{self, *};

#[derive(Clone, Copy)]
enum Memory {
    Buffer,
    Shared,
    Image,
}

pub fn apply(module: &Module, needs: &mut Needs) {
    for atomic in module.instructions.iter().filter(|it| is_atomic(it.op)) {
        if let Some(feature) = feature(module, atomic) {
            needs.feature(feature);
        }
    }
}

pub fn is_atomic(op: Op) -> bool {
    (Op::AtomicLoad..=Op::AtomicXor).contains(&op)
        || matches!(op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT)
}

fn feature(module: &Module, atomic: &Instruction) -> Option<Feature> {
    let ty = match atomic.op {
        Op::AtomicStore => module.type_of(atomic.operand(3)?)?,
        _ => atomic.ty,
    };
    if module.definition(ty)?.op == Op::TypeVector {
        return Some(shaderFloat16VectorAtomics);
    }
    let memory = match module.class_of(atomic.operand(0)?)? {
        StorageClass::Image => Memory::Image,
        StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => Memory::Shared,
        _ => Memory::Buffer,
    };
    match (module.scalar(ty)?, memory) {
        (Scalar::Int(64), Memory::Buffer) => Some(shaderBufferInt64Atomics),
        (Scalar::Int(64), Memory::Shared) => Some(shaderSharedInt64Atomics),
        (Scalar::Int(64), Memory::Image) => Some(shaderImageInt64Atomics),
        (Scalar::Int(_), _) => None,
        (Scalar::Float(bits), _) => float_feature(atomic.op, memory, bits),
    }
}

fn float_feature(op: Op, memory: Memory, bits: u32) -> Option<Feature> {
    let [exchange, add, min_max] = match (memory, bits) {
        (Memory::Buffer, 16) => [
            shaderBufferFloat16Atomics,
            shaderBufferFloat16AtomicAdd,
            shaderBufferFloat16AtomicMinMax,
        ],
        (Memory::Buffer, 32) => [
            shaderBufferFloat32Atomics,
            shaderBufferFloat32AtomicAdd,
            shaderBufferFloat32AtomicMinMax,
        ],
        (Memory::Buffer, 64) => [
            shaderBufferFloat64Atomics,
            shaderBufferFloat64AtomicAdd,
            shaderBufferFloat64AtomicMinMax,
        ],
        (Memory::Shared, 16) => [
            shaderSharedFloat16Atomics,
            shaderSharedFloat16AtomicAdd,
            shaderSharedFloat16AtomicMinMax,
        ],
        (Memory::Shared, 32) => [
            shaderSharedFloat32Atomics,
            shaderSharedFloat32AtomicAdd,
            shaderSharedFloat32AtomicMinMax,
        ],
        (Memory::Shared, 64) => [
            shaderSharedFloat64Atomics,
            shaderSharedFloat64AtomicAdd,
            shaderSharedFloat64AtomicMinMax,
        ],
        (Memory::Image, 32) => {
            [shaderImageFloat32Atomics, shaderImageFloat32AtomicAdd, shaderImageFloat32AtomicMinMax]
        }
        _ => return None,
    };
    Some(match op {
        Op::AtomicFAddEXT => add,
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => min_max,
        _ => exchange,
    })
}
