//! Names and decorations.

use hlslc_hir::{Attribute, AttributeKind, AttributeValue};
use hlslc_ir as ir;
use hlslc_source::Diagnostic;
use rspirv::dr::Operand;
use smallvec::SmallVec;
use spirv::{BuiltIn, Decoration, Op};

use crate::codes;
use crate::globals::Globals;
use crate::writer::{Id, Section, literals, text};

pub(crate) type Operands = SmallVec<[Operand; 4]>;

impl Globals<'_> {
    pub fn name(&mut self, id: Id, name: &str) {
        if !name.is_empty() {
            self.writer.write(Section::Names, Op::Name, [Operand::IdRef(id), text(name)]);
        }
    }

    pub fn name_member(&mut self, id: Id, member: u32, name: &str) {
        if !name.is_empty() {
            let operands = [Operand::IdRef(id), Operand::LiteralBit32(member), text(name)];
            self.writer.write(Section::Names, Op::MemberName, operands);
        }
    }

    pub fn decorate(&mut self, id: Id, kind: Decoration, values: &[u32]) {
        self.decorate_with(id, None, kind as u32, literals(values).collect());
    }

    /// The same with operands that are not numbers.
    pub fn decorate_by(&mut self, id: Id, kind: Decoration, operands: &[Operand]) {
        self.decorate_with(id, None, kind as u32, operands.into());
    }

    pub fn decorate_member(&mut self, id: Id, member: u32, kind: Decoration, values: &[u32]) {
        self.decorate_with(id, Some(member), kind as u32, literals(values).collect());
    }

    pub fn decorate_all(&mut self, id: Id, decorations: &[ir::Decoration]) {
        for decoration in decorations {
            self.inline_spirv = self.inline_spirv.or(decoration.inline_source);
            let operands = self.operands(&decoration.operands);
            self.decorate_with(id, None, decoration.kind, operands);
        }
    }

    /// Writes the form of decoration that the kinds of its operands call for.
    fn decorate_with(&mut self, id: Id, member: Option<u32>, kind: u32, mut operands: Operands) {
        let is_text = |operand: &Operand| matches!(operand, Operand::LiteralString(_));
        let are_strings = !operands.is_empty() && operands.iter().all(is_text);
        let op = match member {
            None if has_ids(&operands) => Op::DecorateId,
            None if are_strings => Op::DecorateString,
            None => Op::Decorate,
            Some(_) if has_ids(&operands) => Op::MemberDecorateIdEXT,
            Some(_) if are_strings => Op::MemberDecorateString,
            Some(_) => Op::MemberDecorate,
        };
        let known = Decoration::from_u32(kind);
        if let (Some(Decoration::BuiltIn), [Operand::LiteralBit32(number)]) = (known, &operands[..])
            && let Some(built_in) = BuiltIn::from_u32(*number)
        {
            operands[0] = Operand::BuiltIn(built_in);
        }
        let target = [Operand::IdRef(id)].into_iter().chain(member.map(Operand::LiteralBit32));
        let kind = known.map_or(Operand::LiteralBit32(kind), Operand::Decoration);
        self.writer.annotate(op, target.chain([kind]).chain(operands));
    }

    /// The operands of a decoration or an execution mode.
    pub fn operands(&mut self, operands: &[ir::Operand]) -> Operands {
        let convert = |operand: &ir::Operand| match *operand {
            ir::Operand::Literal(word) => Operand::LiteralBit32(word),
            ir::Operand::Text(string) => text(self.module.string(string)),
            ir::Operand::Constant(number) => Operand::IdRef(self.number(number)),
            ir::Operand::Specialization(which) => Operand::IdRef(self.specialization(which)),
        };
        operands.iter().map(convert).collect()
    }

    /// Obeys the inline SPIR-V attributes of a type, or of one of its members.
    pub fn annotate(&mut self, id: Id, member: Option<u32>, attributes: &[Attribute]) {
        for attribute in attributes {
            match (attribute.kind, attribute.uint(0)) {
                (AttributeKind::ExtCapability, Some(number)) => self.require_number(number),
                (AttributeKind::ExtExtension, _) => {
                    attribute.text(0).inspect(|name| self.declare_extension(name));
                }
                (_, Some(kind)) if attribute.is_decoration() => {
                    let indices = 1..attribute.arguments.len();
                    let operands =
                        indices.filter_map(|index| self.type_operand(attribute, index)).collect();
                    self.decorate_with(id, member, kind, operands);
                }
                _ => continue,
            }
            self.inline_spirv.get_or_insert(attribute.span);
        }
    }

    fn type_operand(&mut self, attribute: &Attribute, index: usize) -> Option<Operand> {
        match (attribute.kind, &attribute.arguments[index]) {
            (AttributeKind::ExtDecorateId, &AttributeValue::Number(number)) => {
                Some(Operand::IdRef(self.number(number)))
            }
            (AttributeKind::ExtDecorateId, _) => {
                let message =
                    "on a type or a field, `vk::ext_decorate_id` takes only plain constants";
                self.report(Diagnostic::new(&codes::NOT_REPRESENTABLE, attribute.span, message));
                None
            }
            (_, AttributeValue::Text(string)) => Some(text(string)),
            _ => attribute.uint(index).map(Operand::LiteralBit32),
        }
    }
}

pub(crate) fn has_ids(operands: &[Operand]) -> bool {
    operands.iter().any(|operand| matches!(operand, Operand::IdRef(_)))
}

/// The built-in that a variable is, if the grammar knows it.
pub(crate) fn built_in(variable: &ir::Variable) -> Option<BuiltIn> {
    BuiltIn::from_u32(variable.built_in()?)
}
