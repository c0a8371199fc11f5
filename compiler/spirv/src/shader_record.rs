//! Reads the record that a hit object names in the shader table.

use hlslc_hir::{Number, Pointer, Type, TypeId};
use hlslc_ir::Inst;
use rspirv::dr::Operand;
use spirv::{MemoryAccess, Op};

use crate::emitter::{Emitter, UINT2};
use crate::writer::Id;

impl Emitter<'_, '_> {
    /// The sum is made of two words, so that the device needs no 64-bit integers.
    pub fn load_record_word(&mut self, inst: &Inst) -> Id {
        let operands = self.operands(&inst.operands);
        let (hit, offset) = (operands[0], operands[1]);
        let start = self.inst(Op::HitObjectGetShaderRecordBufferHandleEXT, UINT2, &[hit]);
        let [low, high] = [0, 1].map(|index| {
            let operands = [Operand::IdRef(start), Operand::LiteralBit32(index)];
            self.inst_with(Op::CompositeExtract, TypeId::UINT, operands)
        });
        let low = self.inst(Op::IAdd, TypeId::UINT, &[low, offset]);
        let carries = self.inst(Op::ULessThan, TypeId::BOOL, &[low, offset]);
        let [zero, one] = [0, 1].map(|it| self.globals.number(Number::uint(it)));
        let carry = self.inst(Op::Select, TypeId::UINT, &[carries, one, zero]);
        let high = self.inst(Op::IAdd, TypeId::UINT, &[high, carry]);
        let address = self.inst(Op::CompositeConstruct, UINT2, &[low, high]);
        let pointer = self.globals.types.intern(Type::Pointer(Pointer {
            pointee: TypeId::UINT,
            alignment: 0,
            is_const: false,
            is_coherent: false,
            is_volatile: false,
        }));
        let pointer = self.inst(Op::Bitcast, pointer, &[address]);
        let aligned = [Operand::MemoryAccess(MemoryAccess::ALIGNED), Operand::LiteralBit32(4)];
        self.inst_with(Op::Load, TypeId::UINT, [Operand::IdRef(pointer)].into_iter().chain(aligned))
    }
}
