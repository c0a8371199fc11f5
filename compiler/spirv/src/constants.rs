//! Constants, and what is known about other results.

use hlslc_hir::{BinaryOp, Number, Scalar, TypeId};
use hlslc_ir::{self as ir, MembersId, SpecializationId, SpecializationSource};
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use crate::arithmetic::binary_opcode;
use crate::globals::Globals;
use crate::writer::{Id, Ids, Section, ids, text};

#[derive(Default)]
pub(crate) struct Constants {
    pub tables: FxHashMap<(MembersId, TypeId), Id>,
    numbers: FxHashMap<Number, Id>,
    specializations: FxHashMap<SpecializationId, Id>,
    known: Vec<Constant>,
    /// For each id, one more than its index in `known`, or 0. Every operand is looked up here.
    positions: Vec<u32>,
    imports: Vec<(String, Id)>,
}

#[derive(Clone)]
pub(crate) enum Constant {
    Number(Number),
    Null,
    Undefined,
    Composite(Ids),
    /// It depends on a specialization constant, or comes from inline SPIR-V.
    Opaque,
}

/// The operand that spells `number`. A narrow signed integer is extended to a word.
pub(crate) fn literal(number: Number) -> Operand {
    match number.scalar().bits() {
        64 => Operand::LiteralBit64(number.bits()),
        _ => Operand::LiteralBit32(number.as_integer().map_or(number.bits() as u32, |n| n as u32)),
    }
}

impl Globals<'_> {
    /// What `id` is, if it is a constant.
    pub fn constant(&self, id: Id) -> Option<&Constant> {
        let position = self.constants.positions.get(id as usize)?.checked_sub(1)?;
        Some(&self.constants.known[position as usize])
    }

    /// Whether `id` is a constant instruction, which `OpUndef` is not.
    pub fn is_defined_constant(&self, id: Id) -> bool {
        !matches!(self.constant(id), None | Some(Constant::Undefined))
    }

    pub fn number_of(&self, id: Id) -> Option<Number> {
        let Constant::Number(number) = self.constant(id)? else { return None };
        Some(*number)
    }

    pub fn note_constant(&mut self, id: Id, constant: Constant) -> Id {
        let Constants { known, positions, .. } = &mut self.constants;
        positions.resize(positions.len().max(id as usize + 1), 0);
        known.push(constant);
        positions[id as usize] = known.len() as u32;
        id
    }

    pub fn number(&mut self, number: Number) -> Id {
        let number = number.convert(number.scalar().stored());
        if let Some(&id) = self.constants.numbers.get(&number) {
            return id;
        }
        let id = self.define_number(number, [Op::ConstantFalse, Op::ConstantTrue, Op::Constant]);
        self.constants.numbers.insert(number, id);
        self.note_constant(id, Constant::Number(number))
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.number(Number::uint(value))
    }

    /// `value` in each component of a scalar or vector type.
    pub fn splat(&mut self, ty: TypeId, value: i128) -> Id {
        let numeric = ty.numeric().expect("only numeric types have components");
        let component = self.number(Number::from_integer(numeric.scalar, value));
        match numeric.shape.count() {
            1 => component,
            count => {
                let ty = self.value_type(ty);
                self.constant_composite(ty, &Ids::from_elem(component, count as usize))
            }
        }
    }

    pub fn null(&mut self, ty: Id) -> Id {
        let id = self.writer.intern(Section::Globals, Op::ConstantNull, Some(ty), []);
        self.note_constant(id, Constant::Null)
    }

    pub fn undefined(&mut self, ty: Id) -> Id {
        let id = self.writer.intern(Section::Globals, Op::Undef, Some(ty), []);
        self.note_constant(id, Constant::Undefined)
    }

    /// The constant with these members, which are constants.
    pub fn constant_composite(&mut self, ty: Id, members: &[Id]) -> Id {
        if members.is_empty() {
            return self.null(ty);
        }
        let is_opaque = |&id: &Id| matches!(self.constant(id), Some(Constant::Opaque));
        let (op, constant) = match members.iter().any(is_opaque) {
            true => (Op::SpecConstantComposite, Constant::Opaque),
            false => (Op::ConstantComposite, Constant::Composite(members.into())),
        };
        let id = self.writer.intern(Section::Globals, op, Some(ty), ids(members));
        self.note_constant(id, constant)
    }

    pub fn specialization(&mut self, which: SpecializationId) -> Id {
        if let Some(&id) = self.constants.specializations.get(&which) {
            return id;
        }
        let specialization = &self.module.specializations[which];
        let id = match specialization.source {
            SpecializationSource::Host(number) => {
                let ops = [Op::SpecConstantFalse, Op::SpecConstantTrue, Op::SpecConstant];
                let id = self.define_number(specialization.default, ops);
                self.name(id, &specialization.name);
                self.decorate(id, Decoration::SpecId, &[number]);
                self.decorate_all(id, &specialization.decorations);
                id
            }
            SpecializationSource::Computed(op, operands) => {
                let operands = operands.map(|operand| match operand {
                    ir::Operand::Specialization(other) => self.specialization(other),
                    ir::Operand::Constant(number) => self.number(number),
                    _ => unreachable!("only ids are computed with"),
                });
                self.computed_constant(op, specialization.default.scalar(), operands)
            }
        };
        self.constants.specializations.insert(which, id);
        self.note_constant(id, Constant::Opaque)
    }

    pub fn computed_constant(&mut self, op: BinaryOp, scalar: Scalar, operands: [Id; 2]) -> Id {
        let id = self.specialized(binary_opcode(op, scalar), TypeId::scalar(scalar), &operands);
        self.note_constant(id, Constant::Opaque)
    }

    /// An instruction that the driver evaluates when it makes the pipeline.
    pub fn specialized(&mut self, op: Op, ty: TypeId, operands: &[Id]) -> Id {
        let ty = self.value_type(ty);
        let operands = [Operand::LiteralSpecConstantOpInteger(op)].into_iter().chain(ids(operands));
        self.writer.intern(Section::Globals, Op::SpecConstantOp, Some(ty), operands)
    }

    pub fn string(&mut self, string: &str) -> Id {
        self.writer.intern(Section::Sources, Op::String, None, [text(string)])
    }

    /// The id of an extended instruction set.
    pub fn import(&mut self, set: &str) -> Id {
        if let Some(&(_, id)) = self.constants.imports.iter().find(|(name, _)| name == set) {
            return id;
        }
        if set.starts_with("NonSemantic.") {
            self.require_extension(&["SPV_KHR_non_semantic_info"], &|| set.to_owned());
        }
        let id = self.writer.define(Section::Imports, Op::ExtInstImport, None, [text(set)]);
        self.constants.imports.push((set.to_owned(), id));
        id
    }

    fn define_number(&mut self, number: Number, [if_false, if_true, other]: [Op; 3]) -> Id {
        let ty = TypeId::scalar(number.scalar());
        let (op, operand) = match ty {
            TypeId::BOOL => (if number.is_true() { if_true } else { if_false }, None),
            _ => (other, Some(literal(number))),
        };
        let ty = self.value_type(ty);
        self.writer.define(Section::Globals, op, Some(ty), operand)
    }
}
