//! A module's instructions, with an index of their results and decorations.

use rspirv::grammar::{self, INSTRUCTION_TABLE, LogicalOperand, OperandKind, OperandQuantifier};
use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Op, StorageClass};

use crate::words;

pub type Id = u32;

/// An id, perhaps one of its members, and a kind of decoration.
type DecorationKey = (Id, Option<u32>, u32);

/// SPIR-V's limit on the indices of an access chain. It also ends a walk around a malformed type.
const MAX_ARRAY_DEPTH: usize = 255;

pub struct Instruction<'a> {
    pub op: Op,
    /// 0 if the result has no type.
    pub ty: Id,
    /// 0 if there is no result.
    pub id: Id,
    /// The words after the type and the result.
    pub operands: &'a [u32],
    /// Those of which the grammar asks for one.
    pub capabilities: &'static [Capability],
    grammar: &'static [LogicalOperand],
}

impl<'a> Instruction<'a> {
    fn new(class: &'static grammar::Instruction, mut operands: &'a [u32]) -> Self {
        let mut grammar = class.operands;
        let mut take = |kind| match grammar.first() {
            Some(first) if first.kind == kind => {
                grammar = &grammar[1..];
                operands.split_off_first().copied().unwrap_or(0)
            }
            _ => 0,
        };
        let (ty, id) = (take(OperandKind::IdResultType), take(OperandKind::IdResult));
        Instruction {
            op: class.opcode,
            ty,
            id,
            operands,
            capabilities: class.capabilities,
            grammar,
        }
    }

    pub fn operand(&self, index: usize) -> Option<u32> {
        self.operands.get(index).copied()
    }

    /// The operands up to the first that is no plain id.
    pub fn leading_ids(&self) -> &'a [Id] {
        let ids = self.grammar.iter().take_while(|operand| operand.kind == OperandKind::IdRef);
        if ids.clone().any(|operand| operand.quantifier == OperandQuantifier::ZeroOrMore) {
            return self.operands;
        }
        &self.operands[..ids.count().min(self.operands.len())]
    }

    /// The mask of the image operands, if the instruction has any.
    pub fn image_operands(&self) -> Option<u32> {
        self.operand(self.grammar.iter().position(|it| it.kind == OperandKind::ImageOperands)?)
    }
}

pub struct Module<'a> {
    pub version: (u8, u8),
    /// In the module's order, without those whose opcode is unknown.
    pub instructions: Vec<Instruction<'a>>,
    /// Where the functions begin in `instructions`.
    code_start: usize,
    positions: FxHashMap<Id, usize>,
    /// The first literal, or 0, of each decoration.
    decorations: FxHashMap<DecorationKey, u32>,
}

impl<'a> Module<'a> {
    pub fn read(words: &'a [u32]) -> Self {
        // rspirv searches its table from the start.
        let mut classes = FxHashMap::default();
        let decode = |(opcode, operands)| {
            let lookup = || INSTRUCTION_TABLE.lookup_opcode(opcode);
            let class = (*classes.entry(opcode).or_insert_with(lookup))?;
            Some(Instruction::new(class, operands))
        };
        let instructions: Vec<_> = words::instructions(words).filter_map(decode).collect();
        let results = instructions.iter().enumerate().filter(|(_, it)| it.id != 0);
        let code_start = instructions.iter().position(|it| it.op == Op::Function);
        Module {
            version: words::version(words),
            code_start: code_start.unwrap_or(instructions.len()),
            positions: results.map(|(position, it)| (it.id, position)).collect(),
            decorations: instructions.iter().filter_map(decoration_entry).collect(),
            instructions,
        }
    }

    /// The instructions ahead of the first function.
    pub fn globals(&self) -> &[Instruction<'a>] {
        &self.instructions[..self.code_start]
    }

    /// The [`globals`](Self::globals) with one opcode.
    pub fn all(&self, op: Op) -> impl Iterator<Item = &Instruction<'a>> {
        self.globals().iter().filter(move |it| it.op == op)
    }

    pub fn body(&self, function: Id) -> impl Iterator<Item = &Instruction<'a>> {
        let start = self.positions.get(&function).copied().unwrap_or(self.instructions.len());
        self.instructions[start..].iter().take_while(|it| it.op != Op::FunctionEnd)
    }

    pub fn definition(&self, id: Id) -> Option<&Instruction<'a>> {
        Some(&self.instructions[*self.positions.get(&id)?])
    }

    pub fn decoration(&self, id: Id, kind: Decoration) -> Option<u32> {
        self.decorations.get(&(id, None, kind as u32)).copied()
    }

    pub fn is_decorated(&self, id: Id, kind: Decoration) -> bool {
        self.decoration(id, kind).is_some()
    }

    pub fn member_decoration(&self, id: Id, member: usize, kind: Decoration) -> Option<u32> {
        self.decorations.get(&(id, Some(member as u32), kind as u32)).copied()
    }

    /// The low word of a constant that no specialization can change.
    pub fn constant(&self, id: Id) -> Option<u32> {
        let definition = self.definition(id)?;
        match definition.op {
            Op::Constant => definition.operand(0),
            Op::ConstantNull => Some(0),
            _ => None,
        }
    }

    /// Whether `id` is known once the pipeline is made.
    pub fn is_constant(&self, id: Id) -> bool {
        self.definition(id).is_some_and(|definition| definition.op.is_constant())
    }

    pub fn type_of(&self, value: Id) -> Option<Id> {
        Some(self.definition(value)?.ty)
    }

    /// The storage class of a pointer type, and its pointee, which is 0 if it is untyped.
    pub fn pointer(&self, ty: Id) -> Option<(StorageClass, Id)> {
        let is_pointer =
            |it: &&Instruction| matches!(it.op, Op::TypePointer | Op::TypeUntypedPointerKHR);
        let pointer = self.definition(ty).filter(is_pointer)?;
        Some((StorageClass::from_u32(pointer.operand(0)?)?, pointer.operand(1).unwrap_or(0)))
    }

    /// The storage class that a value points into.
    pub fn class_of(&self, pointer: Id) -> Option<StorageClass> {
        Some(self.pointer(self.type_of(pointer)?)?.0)
    }

    /// The array types that `ty` is made of, the outermost first, and their last element type.
    pub fn unwrap_arrays(&self, mut ty: Id) -> (Vec<&Instruction<'a>>, Id) {
        let mut arrays = Vec::new();
        while let Some(array) = self.definition(ty)
            && matches!(array.op, Op::TypeArray | Op::TypeRuntimeArray)
            && arrays.len() < MAX_ARRAY_DEPTH
        {
            arrays.push(array);
            ty = array.operand(0).unwrap_or(0);
        }
        (arrays, ty)
    }

    /// A numeric scalar type, or the component of a vector of them.
    pub fn scalar(&self, ty: Id) -> Option<Scalar> {
        let mut definition = self.definition(ty)?;
        if matches!(definition.op, Op::TypeVector | Op::TypeVectorIdEXT) {
            definition = self.definition(definition.operand(0)?)?;
        }
        match definition.op {
            Op::TypeInt => Some(Scalar::Int(definition.operand(0)?)),
            Op::TypeFloat => Some(Scalar::Float(definition.operand(0)?)),
            _ => None,
        }
    }
}

/// With its width in bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Float(u32),
}

fn decoration_entry(instruction: &Instruction) -> Option<(DecorationKey, u32)> {
    let (key, literals) = match (instruction.op, instruction.operands) {
        (Op::Decorate, &[id, kind, ref literals @ ..]) => ((id, None, kind), literals),
        (Op::MemberDecorate, &[id, member, kind, ref literals @ ..]) => {
            ((id, Some(member), kind), literals)
        }
        _ => return None,
    };
    Some((key, literals.first().copied().unwrap_or(0)))
}
