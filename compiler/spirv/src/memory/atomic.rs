//! Atomic operations.

use hlslc_hir::{Scalar, TypeId};
use hlslc_ir::{AtomicOp, Inst, Value, is_group_shared};
use spirv::{Capability, ImageFormat, MemorySemantics, Op, Scope, StorageClass};

use super::place::{Chain, Place};
use crate::arithmetic::scalar_of;
use crate::codes;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids};

/// What an atomic instruction works on.
struct Target {
    pointer: Id,
    /// The pointee, which has the operands' size but may lack their type.
    scalar: Scalar,
    class: StorageClass,
}

impl Emitter<'_, '_> {
    pub fn atomic(&mut self, op: AtomicOp, inst: &Inst) -> Id {
        let place = self.accessed_place(inst);
        let ty = self.globals.types.value_type(place.ty());
        let scalar = ty.component().unwrap_or(Scalar::U64);
        let place =
            if ty.numeric().is_some() { place } else { self.as_integer(place, inst.operands[0]) };
        let target = match self.atomic_target(&place, op, scalar) {
            Ok(target) => target,
            Err(reason) => {
                self.globals.error(&codes::BAD_ATOMIC, reason);
                return 0;
            }
        };
        let memory = TypeId::scalar(target.scalar);
        // SPIR-V has the value before the comparand.
        let convert = |&operand| {
            let value = self.value(operand);
            self.bitcast(value, ty, memory)
        };
        let values: Ids = inst.operands[1..].iter().rev().map(convert).collect();
        let scope = match target.class {
            class if is_group_shared(class) => self.uint(Scope::Workgroup as u32),
            _ => self.device_scope(),
        };
        if target.scalar.bits() == 64 {
            self.globals.require(Capability::Int64Atomics);
        }
        let opcode = opcode(op, scalar);
        let old = self.relaxed_atomic(
            opcode,
            memory,
            target.pointer,
            scope,
            inst.is_volatile_access(),
            &values,
        );
        self.bitcast(old, memory, ty)
    }

    pub(super) fn relaxed_atomic(
        &mut self,
        op: Op,
        ty: TypeId,
        pointer: Id,
        scope: Id,
        is_volatile: bool,
        values: &[Id],
    ) -> Id {
        let mut semantics = MemorySemantics::RELAXED;
        semantics
            .set(MemorySemantics::VOLATILE, is_volatile && self.globals.has_vulkan_memory_model);
        let relaxed = self.uint(semantics.bits());
        let mut operands = Ids::from_slice(&[pointer, scope, relaxed]);
        operands.extend((op == Op::AtomicCompareExchange).then_some(relaxed));
        operands.extend_from_slice(values);
        self.inst(op, ty, &operands)
    }

    /// The `place` of a pointer, which `value` names, as that of a `uint64_t`.
    fn as_integer(&mut self, place: Place, value: Value) -> Place {
        match place {
            Place::Chain(chain) if chain.physical.is_some() => {
                Place::Chain(self.reinterpret(&chain, TypeId::UINT64))
            }
            Place::Chain(chain) if chain.rule.is_some() && chain.is_writable => {
                Place::Bytes(self.bytes_in_buffer(value))
            }
            Place::Chain(chain) => Place::Chain(Chain { ty: TypeId::UINT64, ..chain }),
            other => other,
        }
    }

    /// The library takes only integers of 32 or 64 bits, and a `float` to exchange.
    fn atomic_target(
        &mut self,
        place: &Place,
        op: AtomicOp,
        scalar: Scalar,
    ) -> Result<Target, &'static str> {
        let bits = Scalar::integer(scalar.bits(), false);
        let needs_bits = scalar.is_float() && op == AtomicOp::CompareExchange;
        let chain = match place {
            Place::Bytes(bytes) if bits == Scalar::U32 => self.word(bytes, 0),
            Place::Bytes(bytes) => self.typed_element(bytes, bits),
            Place::Chain(chain) if !needs_bits => chain.clone(),
            Place::Chain(chain) if chain.physical.is_some() => {
                self.reinterpret(chain, TypeId::scalar(bits))
            }
            Place::Texel(texel) if !needs_bits => {
                use ImageFormat::*;
                if !matches!(texel.image.format, R32i | R32ui | R32f | R64i | R64ui) {
                    return Err(
                        "an atomic operation needs an image of format r32i, r32ui, r32f, r64i or r64ui",
                    );
                }
                return Ok(Target {
                    pointer: self.texel_pointer(texel),
                    scalar,
                    class: StorageClass::Image,
                });
            }
            _ => {
                return Err(
                    "SPIR-V does this only to integers, so the `float` must be in a byte buffer or a pointee",
                );
            }
        };
        self.chain_target(&chain)
    }

    fn chain_target(&mut self, chain: &Chain) -> Result<Target, &'static str> {
        let is_shared = chain.rule.is_some() && chain.is_writable || is_group_shared(chain.class);
        if !is_shared {
            return Err("an atomic operation needs groupshared memory or a writable buffer");
        }
        self.report_shortfall(chain);
        let scalar = scalar_of(self.globals.types.value_type(chain.ty));
        Ok(Target { pointer: self.pointer(chain), scalar, class: chain.class })
    }
}

fn opcode(op: AtomicOp, scalar: Scalar) -> Op {
    match op {
        AtomicOp::Add => Op::AtomicIAdd,
        AtomicOp::Subtract => Op::AtomicISub,
        AtomicOp::And => Op::AtomicAnd,
        AtomicOp::Or => Op::AtomicOr,
        AtomicOp::Xor => Op::AtomicXor,
        AtomicOp::Min if scalar.is_signed_integer() => Op::AtomicSMin,
        AtomicOp::Min => Op::AtomicUMin,
        AtomicOp::Max if scalar.is_signed_integer() => Op::AtomicSMax,
        AtomicOp::Max => Op::AtomicUMax,
        AtomicOp::Exchange => Op::AtomicExchange,
        AtomicOp::CompareExchange => Op::AtomicCompareExchange,
    }
}
