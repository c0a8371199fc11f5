//! The instructions of inline SPIR-V, which are spelled out operand by operand.

use hlslc_hir::TypeId;
use hlslc_ir::{Inst, Instruction, Slot};
use rspirv::dr::Operand;
use rspirv::grammar::OperandKind;

use crate::constants::Constant;
use crate::decorations::Operands;
use crate::descriptor::View;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids, Section, ids};

impl Emitter<'_, '_> {
    pub fn spelled_out(&mut self, instruction: &Instruction, inst: &Inst) -> Option<Id> {
        self.globals.inline_spirv.get_or_insert(self.globals.writer.span);
        self.globals.require_as_written(&instruction.requirements);
        let known = spirv::Op::from_u32(instruction.opcode).filter(|_| instruction.set.is_none());
        let mut values = self.spelled_operands(instruction, inst);
        if let Some(op) = known {
            self.note_needs(op, &mut values);
            let literal = instruction.slots.iter().find_map(|slot| match *slot {
                Slot::Literal(word) => Some(word),
                Slot::Id | Slot::Descriptor => None,
            });
            self.note_literal_needs(op, literal);
        }
        let mut values = ids(&values);
        let fill = |slot: &Slot| match *slot {
            Slot::Id | Slot::Descriptor => values.next(),
            Slot::Literal(word) => Some(Operand::LiteralBit32(word)),
        };
        let operands: Operands = instruction.slots.iter().filter_map(fill).collect();
        let result = match (instruction.set, known) {
            (Some(set), _) => {
                let set = self.globals.module.string(set);
                Some(self.extended(set, instruction.opcode, inst.ty, operands))
            }
            (None, Some(op)) => self.known_instruction(op, inst, operands),
            (None, None) => {
                let ty = (inst.ty != TypeId::VOID).then(|| self.ty(inst.ty));
                let id = ty.map(|_| self.globals.writer.new_id());
                self.globals.writer.write_raw(Section::Body, instruction.opcode, ty, id, operands);
                id
            }
        };
        result.inspect(|&id| self.globals.decorate_all(id, &instruction.decorations))
    }

    fn spelled_operands(&mut self, instruction: &Instruction, inst: &Inst) -> Ids {
        let slots = instruction.slots.iter().filter(|it| matches!(it, Slot::Id | Slot::Descriptor));
        let operand = |(&slot, &value)| match slot {
            Slot::Descriptor => {
                let descriptor = self.descriptor(value, View::Declared);
                self.descriptor_pointer(&descriptor)
            }
            _ => self.operand(value),
        };
        slots.zip(&inst.operands).map(operand).collect()
    }

    /// Inline SPIR-V may spell an instruction that belongs outside functions.
    fn known_instruction(&mut self, op: spirv::Op, inst: &Inst, operands: Operands) -> Option<Id> {
        let first = self.globals.writer.class(op).operands.first();
        if op.is_annotation() {
            self.globals.writer.annotate(op, operands);
            return None;
        }
        if first.is_none_or(|operand| operand.kind != OperandKind::IdResultType) {
            self.write_statement(op, operands);
            return None;
        }
        if op.is_constant() {
            let ty = self.ty(inst.ty);
            let id = self.globals.writer.define(Section::Globals, op, Some(ty), operands);
            return Some(self.globals.note_constant(id, Constant::Opaque));
        }
        let id = self.inst_with(op, inst.ty, operands);
        self.forbid_contraction(op, id, inst);
        Some(id)
    }
}
