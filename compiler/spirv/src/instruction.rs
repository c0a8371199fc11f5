//! From an instruction of the IR to those of SPIR-V.

use hlslc_hir::{BinaryOp, Scalar, TypeId};
use hlslc_ir::{Flags, Inst, Instruction, Op, Slot, Value};
use rspirv::dr::Operand;
use rspirv::grammar::OperandKind;
use rspirv::grammar::reflect::is_block_terminator;
use spirv::{Capability, Decoration, GlslStd450Op, RayFlags, Scope};

use crate::arithmetic::{binary_opcode, is_float_arithmetic, scalar_of, unary_opcode};
use crate::constants::Constant;
use crate::decorations::Operands;
use crate::emitter::Emitter;
use crate::memory::Held;
use crate::stage::Restricted;
use crate::writer::{Id, Section, ids};

impl Emitter<'_, '_> {
    pub fn instruction(&mut self, value: Value) {
        let inst = &self.function[value];
        if is_virtual(inst.op) {
            return;
        }
        self.locate(inst.origin);
        let first_new = self.globals.writer.bound();
        let Some(result) = self.translate(inst) else { return };
        self.hold(value, result);
        if let Held::Value(id) = result
            && id >= first_new
        {
            self.decorate_precision(id, inst);
        }
    }

    fn translate(&mut self, inst: &Inst) -> Option<Held> {
        let first_type = || self.function[inst.operands[0]].ty;
        Some(Held::Value(match inst.op {
            Op::Load => {
                let place = self.place(inst.operands[0]);
                return Some(self.load(&place));
            }
            Op::Store => {
                let (place, value) = (self.place(inst.operands[0]), self.held(inst.operands[1]));
                self.store(&place, value);
                return None;
            }
            Op::Atomic(op) => self.atomic(op, inst),
            Op::Length => self.length(inst.operands[0]),
            Op::AddressOf => self.address_of(inst),
            Op::Construct => self.construct_from(inst),
            Op::Extract(index) => return Some(self.extract_from(inst, index)),
            Op::Insert(index) => self.insert(inst, index),
            Op::ExtractAt => self.extract_at(inst),
            Op::InsertAt => self.insert_at(inst),
            Op::Shuffle(swizzle) => self.shuffle(inst, swizzle),
            Op::Select => self.select(inst),
            Op::Unary(op) => self.core(unary_opcode(op, scalar_of(inst.ty)), inst)?,
            Op::Binary(BinaryOp::Remainder) if scalar_of(inst.ty).is_signed_integer() => {
                let (a, b) = (self.value(inst.operands[0]), self.value(inst.operands[1]));
                self.signed_remainder(a, b, inst.ty)
            }
            Op::Binary(op) => self.core(binary_opcode(op, scalar_of(first_type())), inst)?,
            Op::Convert => {
                let (from, value) = (first_type(), self.value(inst.operands[0]));
                self.convert(value, from, scalar_of(inst.ty))
            }
            Op::Bitcast => {
                let (from, value) = (first_type(), self.value(inst.operands[0]));
                self.bitcast(value, from, inst.ty)
            }
            Op::Precise | Op::NonUniform => return Some(self.held(inst.operands[0])),
            Op::Glsl(op) => self.glsl(op, inst),
            Op::Core(op, _) => self.core(op, inst)?,
            Op::Instruction(id) => self.spelled_out(self.globals.module.instruction(id), inst)?,
            Op::Image(image) => self.image(image, inst)?,
            Op::Describe(variable) => {
                self.describe(variable, inst);
                return None;
            }
            Op::Discard => {
                self.discard();
                return None;
            }
            Op::Call(callee) => self.call(callee, inst),
            _ => return None,
        }))
    }

    /// Copies and constants may be shared with values of full precision, so only computations count.
    fn decorate_precision(&mut self, id: Id, inst: &Inst) {
        let computes = matches!(inst.op, Op::Unary(_) | Op::Binary(_) | Op::Glsl(_) | Op::Core(..))
            || matches!(inst.op, Op::Load | Op::Image(_) | Op::Select);
        let is_32_bit = |scalar: Scalar| scalar != Scalar::Bool && scalar.bits() == 32;
        if inst.flags.contains(Flags::RELAXED)
            && computes
            && inst.ty.component().is_some_and(is_32_bit)
        {
            self.globals.writer.decorate_result(id, Decoration::RelaxedPrecision);
        }
    }

    fn forbid_contraction(&mut self, id: Id, inst: &Inst) {
        if inst.flags.contains(Flags::PRECISE) || self.globals.options.ieee_strict {
            self.globals.writer.decorate_result(id, Decoration::NoContraction);
        }
    }

    fn core(&mut self, op: spirv::Op, inst: &Inst) -> Option<Id> {
        let mut operands = self.operands(&inst.operands);
        self.note_needs(op, &mut operands);
        if inst.ty == TypeId::VOID {
            self.write_statement(op, ids(&operands));
            return None;
        }
        let id = self.inst(op, inst.ty, &operands);
        if is_float_arithmetic(op) {
            self.forbid_contraction(id, inst);
        }
        Some(id)
    }

    fn write_statement(&mut self, op: spirv::Op, operands: impl IntoIterator<Item = Operand>) {
        match is_block_terminator(op) {
            true => self.terminate(op, operands),
            false => self.write(op, operands),
        }
    }

    /// Notes what an instruction needs beyond its grammar. `operands` are those that are ids.
    pub fn note_needs(&mut self, op: spirv::Op, operands: &mut [Id]) {
        if let Some(operation) = Restricted::of(op) {
            self.restrict(operation);
        }
        match (op, operands) {
            (spirv::Op::ControlBarrier, [execution, memory, _]) => {
                self.note_scope(execution);
                self.note_scope(memory);
            }
            (spirv::Op::MemoryBarrier, [memory, _]) => self.note_scope(memory),
            // Allowing this extension changes `discard`, so DXC does not ask for leave here.
            (spirv::Op::IsHelperInvocationEXT, _) => {
                self.globals.declare_extension("SPV_EXT_demote_to_helper_invocation");
            }
            (spirv::Op::GroupNonUniformQuadAllKHR | spirv::Op::GroupNonUniformQuadAnyKHR, _) => {
                self.globals.require(Capability::GroupNonUniform);
            }
            (spirv::Op::RayQueryInitializeKHR, [_, _, flags, ..])
            | (spirv::Op::TraceRayKHR, [_, flags, ..]) => {
                let skips =
                    u64::from((RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR).bits());
                if self.globals.number_of(*flags).is_some_and(|flags| flags.bits() & skips != 0) {
                    self.globals.require(Capability::RayTraversalPrimitiveCullingKHR);
                }
            }
            _ => {}
        }
    }

    fn note_scope(&mut self, scope: &mut Id) {
        match self
            .globals
            .number_of(*scope)
            .and_then(|number| Scope::from_u32(number.bits() as u32))
        {
            Some(Scope::Workgroup) => self.restrict(Restricted::GroupBarrier),
            Some(Scope::Device) => *scope = self.device_scope(),
            _ => {}
        }
    }

    /// The scope of all invocations on a device. Under the Vulkan memory model `Device` is a feature of
    /// its own, and `QueueFamily` is what it meant before.
    pub fn device_scope(&mut self) -> Id {
        let has_model = self.globals.has_vulkan_memory_model;
        self.uint(if has_model { Scope::QueueFamily } else { Scope::Device } as u32)
    }

    fn glsl(&mut self, op: GlslStd450Op, inst: &Inst) -> Id {
        let operands = self.operands(&inst.operands);
        let id = self.extended("GLSL.std.450", op as u32, inst.ty, ids(&operands));
        if op == GlslStd450Op::Fma {
            self.forbid_contraction(id, inst);
        }
        id
    }

    fn extended(
        &mut self,
        set: &str,
        number: u32,
        ty: TypeId,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Id {
        let interpolations =
            GlslStd450Op::InterpolateAtCentroid as u32..=GlslStd450Op::InterpolateAtOffset as u32;
        if interpolations.contains(&number) && set == "GLSL.std.450" {
            self.restrict(Restricted::Interpolation);
            self.globals.require(Capability::InterpolationFunction);
        }
        let head =
            [Operand::IdRef(self.globals.import(set)), Operand::LiteralExtInstInteger(number)];
        self.inst_with(spirv::Op::ExtInst, ty, head.into_iter().chain(operands))
    }

    fn spelled_out(&mut self, instruction: &Instruction, inst: &Inst) -> Option<Id> {
        self.globals.require_as_written(&instruction.requirements);
        let known = spirv::Op::from_u32(instruction.opcode).filter(|_| instruction.set.is_none());
        let mut values = self.operands(&inst.operands);
        if let Some(op) = known {
            self.note_needs(op, &mut values);
            self.note_literal_needs(op, instruction);
        }
        let mut values = ids(&values);
        let fill = |slot: &Slot| match *slot {
            Slot::Id => values.next(),
            Slot::Literal(word) => Some(Operand::LiteralBit32(word)),
            Slot::Type(ty) => Some(Operand::IdRef(self.ty(ty))),
        };
        let operands: Operands = instruction.slots.iter().filter_map(fill).collect();
        match (instruction.set, known) {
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
        }
    }

    /// Inline SPIR-V may spell an instruction that belongs outside functions.
    fn known_instruction(&mut self, op: spirv::Op, inst: &Inst, operands: Operands) -> Option<Id> {
        let first = self.globals.writer.class(op).operands.first();
        if op.is_annotation() {
            self.globals.writer.write(Section::Annotations, op, operands);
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
        if is_float_arithmetic(op) {
            self.forbid_contraction(id, inst);
        }
        Some(id)
    }

    /// Where the grammar offers a choice of capabilities that a literal operand settles.
    fn note_literal_needs(&mut self, op: spirv::Op, instruction: &Instruction) {
        let literal = instruction.slots.iter().find_map(|slot| match *slot {
            Slot::Literal(word) => Some(word),
            Slot::Id | Slot::Type(_) => None,
        });
        let choices = self.globals.writer.class(op).capabilities;
        if choices.contains(&Capability::GroupNonUniformArithmetic) {
            use spirv::GroupOperation::{self, *};
            self.globals.require(match literal.and_then(GroupOperation::from_u32) {
                Some(Reduce | InclusiveScan | ExclusiveScan) | None => {
                    Capability::GroupNonUniformArithmetic
                }
                Some(ClusteredReduce) => Capability::GroupNonUniformClustered,
                Some(_) => Capability::GroupNonUniformPartitionedEXT,
            });
        } else if choices.contains(&Capability::DotProduct) {
            self.globals.require(match literal {
                Some(_) => Capability::DotProductInput4x8BitPacked,
                None => Capability::DotProductInputAll,
            });
        }
    }
}

/// Whether it gives no instruction where it stands.
pub(crate) fn is_virtual(op: Op) -> bool {
    op.is_place() || matches!(op, Op::Resource(_) | Op::FromHeap { .. })
}
