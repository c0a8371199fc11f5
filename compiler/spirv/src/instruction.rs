//! From an instruction of the IR to those of SPIR-V.

use hlslc_hir::{BinaryOp, Scalar, TypeId};
use hlslc_ir::{Flags, GLSL_SET, HitOp, Inst, MathOp, Op, Opcode, Scan, Value, WaveOp};
use rspirv::dr::Operand;
use rspirv::grammar::reflect::is_block_terminator;
use spirv::{Capability, Decoration, GlslStd450Op, GroupOperation, PackedVectorFormat};

use crate::arithmetic::{binary_opcode, is_float_arithmetic, scalar_of, unary_opcode};
use crate::decorations::Operands;
use crate::emitter::Emitter;
use crate::memory::Held;
use crate::writer::{Id, ids};

impl Emitter<'_, '_> {
    pub fn instruction(&mut self, value: Value) {
        let inst = &self.function[value];
        if is_virtual(inst.op) {
            return;
        }
        self.locate(inst.origin);
        let first_new = self.globals.writer.bound();
        let result = self.translate(inst);
        if let Some(limit) = self.globals.module.properties(inst.op).limit {
            self.restrict(limit);
        }
        let Some(result) = result else { return };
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
                let place = self.accessed_place(inst);
                return Some(self.load(&place));
            }
            Op::Store => {
                let (place, value) = (self.accessed_place(inst), self.held(inst.operands[1]));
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
            Op::Precise | Op::NonUniform | Op::HitHandle => {
                return Some(self.held(inst.operands[0]));
            }
            Op::Copy => self.core(spirv::Op::CopyObject, inst)?,
            Op::Math(op @ (MathOp::SDotBytes | MathOp::UDotBytes)) => {
                let format = PackedVectorFormat::PackedVectorFormat4x8Bit;
                self.with_literal(op.opcode(), inst, 2, format as u32)
            }
            Op::Math(op) => self.operation(op.opcode(), inst)?,
            Op::Derivative(op) => self.operation(op.opcode(), inst)?,
            Op::Interpolate(op) => self.operation(op.opcode(), inst)?,
            Op::Wave(WaveOp::QuadBroadcast) => self.quad_broadcast(inst),
            Op::Wave(op) => self.operation(op.opcode(), inst)?,
            Op::WaveFold(op, scan) => {
                self.with_literal(op.opcode(), inst, 1, group_operation(scan) as u32)
            }
            Op::RayQuery(op) => self.operation(op.opcode(), inst)?,
            Op::Hit(HitOp::RecordWord) => self.load_record_word(inst),
            Op::Hit(op) => self.operation(op.opcode(), inst)?,
            Op::System(op) => self.operation(op.opcode(), inst)?,
            Op::MatrixLength(matrix) => {
                let matrix = self.ty(matrix);
                self.inst(spirv::Op::CooperativeMatrixLengthKHR, inst.ty, &[matrix])
            }
            Op::Instruction(id) => self.spelled_out(self.globals.module.instruction(id), inst)?,
            Op::Image(access) => self.image(access, inst),
            Op::Describe(variable) => {
                self.describe(variable, inst);
                return None;
            }
            Op::Discard => {
                self.discard();
                return None;
            }
            Op::Call(callee) => self.call(callee, inst),
            // Constants, places and resources are written where they are used.
            Op::Number(_) | Op::Zero | Op::Composite | Op::Table(_) | Op::Undefined => return None,
            Op::Specialization(_) | Op::String(_) | Op::Parameter => return None,
            Op::PlaceParameter | Op::Local(_) | Op::Variable(_) | Op::Pointee { .. } => {
                return None;
            }
            Op::Contents | Op::Counter | Op::Bytes | Op::Texel => return None,
            Op::Member(_) | Op::Element | Op::Resource(_) | Op::FromHeap { .. } => return None,
            // Earlier stages have replaced these.
            Op::Resources(_) | Op::Stage(_) | Op::Check(_) | Op::HitValue(_) => return None,
        }))
    }

    /// Copies and constants may be shared with values of full precision, so only computations count.
    fn decorate_precision(&mut self, id: Id, inst: &Inst) {
        use Op::*;
        let computes = matches!(inst.op, Unary(_) | Binary(_) | Math(_) | Select | Load | Copy)
            || matches!(inst.op, Derivative(_) | Interpolate(_) | Image(_) | Wave(_));
        let is_32_bit = |scalar: Scalar| scalar != Scalar::Bool && scalar.bits() == 32;
        if inst.flags.contains(Flags::RELAXED)
            && computes
            && inst.ty.component().is_some_and(is_32_bit)
        {
            self.globals.writer.decorate_result(id, Decoration::RelaxedPrecision);
        }
    }

    /// Keeps `id`, the result of `op`, from being fused if it is arithmetic that must be exact.
    pub fn forbid_contraction(&mut self, op: spirv::Op, id: Id, inst: &Inst) {
        let is_exact = inst.flags.contains(Flags::PRECISE) || self.globals.options.ieee_strict;
        if is_exact && is_float_arithmetic(op) {
            self.globals.writer.decorate_result(id, Decoration::NoContraction);
        }
    }

    /// An operation of the table, whose operands are those of its instruction.
    fn operation(&mut self, opcode: Opcode, inst: &Inst) -> Option<Id> {
        let (set, number) = match opcode {
            Opcode::Core(op) => return self.core(op, inst),
            Opcode::Glsl(op) => (GLSL_SET, op as u32),
            Opcode::NonSemantic(set) => (set.name(), 1),
        };
        let operands = self.operands(&inst.operands);
        let id = self.extended(set, number, inst.ty, ids(&operands));
        // Two shaders that compute the same `mad` must agree on its result.
        if inst.op == Op::Math(MathOp::Fma) {
            self.globals.writer.decorate_result(id, Decoration::NoContraction);
        }
        Some(id)
    }

    /// One whose instruction also has a literal operand at `position`.
    fn with_literal(&mut self, opcode: Opcode, inst: &Inst, position: usize, literal: u32) -> Id {
        let op = core_opcode(opcode);
        let mut operands: Operands = ids(&self.operands(&inst.operands)).collect();
        operands.insert(position, Operand::LiteralBit32(literal));
        self.note_literal_needs(op, Some(literal));
        self.inst_with(op, inst.ty, operands)
    }

    fn core(&mut self, op: spirv::Op, inst: &Inst) -> Option<Id> {
        let mut operands = self.operands(&inst.operands);
        self.note_needs(op, &mut operands);
        self.note_intrinsic_needs(op, inst, &mut operands);
        if inst.ty == TypeId::VOID {
            self.write_statement(op, ids(&operands));
            return None;
        }
        let id = self.inst(op, inst.ty, &operands);
        self.forbid_contraction(op, id, inst);
        Some(id)
    }

    pub fn write_statement(&mut self, op: spirv::Op, operands: impl IntoIterator<Item = Operand>) {
        match is_block_terminator(op) {
            true => self.terminate(op, operands),
            false => self.write(op, operands),
        }
    }

    /// Before SPIR-V 1.5 the lane must be a constant, so any other chooses among all four.
    fn quad_broadcast(&mut self, inst: &Inst) -> Id {
        let [scope, value, lane] = [0, 1, 2].map(|index| self.value(inst.operands[index]));
        let op = spirv::Op::GroupNonUniformQuadBroadcast;
        if self.globals.version >= (1, 5) || self.globals.is_defined_constant(lane) {
            return self.inst(op, inst.ty, &[scope, value, lane]);
        }
        let first = self.uint(0);
        let first = self.inst(op, inst.ty, &[scope, value, first]);
        (1..4).fold(first, |earlier, candidate| {
            let candidate = self.uint(candidate);
            let theirs = self.inst(op, inst.ty, &[scope, value, candidate]);
            let is_chosen = self.inst(spirv::Op::IEqual, TypeId::BOOL, &[lane, candidate]);
            self.select_by_parts(inst.ty, is_chosen, [theirs, earlier])
        })
    }

    pub fn extended(
        &mut self,
        set: &str,
        number: u32,
        ty: TypeId,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Id {
        let interpolations =
            GlslStd450Op::InterpolateAtCentroid as u32..=GlslStd450Op::InterpolateAtOffset as u32;
        if interpolations.contains(&number) && set == GLSL_SET {
            self.globals.require(Capability::InterpolationFunction);
        }
        let head =
            [Operand::IdRef(self.globals.import(set)), Operand::LiteralExtInstInteger(number)];
        self.inst_with(spirv::Op::ExtInst, ty, head.into_iter().chain(operands))
    }
}

/// For the operations that the table gives core instructions.
pub(crate) fn core_opcode(opcode: Opcode) -> spirv::Op {
    let Opcode::Core(op) = opcode else { unreachable!("{opcode:?} is of an extended set") };
    op
}

fn group_operation(scan: Scan) -> GroupOperation {
    match scan {
        Scan::All => GroupOperation::Reduce,
        Scan::Prefix => GroupOperation::ExclusiveScan,
        Scan::PartitionedPrefix => GroupOperation::PartitionedExclusiveScanNV,
    }
}

/// Whether it gives no instruction where it stands.
pub(crate) fn is_virtual(op: Op) -> bool {
    op.is_place() || matches!(op, Op::Resource(_) | Op::FromHeap { .. })
}
