//! The types of inline SPIR-V.
//!
//! `vk::integral_constant` and `vk::Literal` are only operands of other types, so each is kept as a
//! type with a reserved opcode and that one operand.

use hlslc_ast::TypeOrExpr;
use hlslc_hir::{AttributeKind, SpirvOperand, SpirvType, SpirvTypeId, Type, TypeId};
use hlslc_source::Span;

use super::Qualified;
use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::report::Checked;
use crate::template::{TemplateArg, TemplateArgs, size};
use crate::{codes, limits};

/// No written opcode has so many bits.
const OPERAND_ONLY: u32 = u32::MAX;

impl<'a> Checker<'a, '_> {
    pub(super) fn spirv_type(
        &mut self,
        builtin: Builtin,
        arguments: &'a [TypeOrExpr<'a>],
        span: Span,
    ) -> Checked<TypeId> {
        let (least, most) = match builtin {
            Builtin::SpirvType => (3, usize::MAX),
            Builtin::SpirvOpaqueType => (1, usize::MAX),
            Builtin::IntegralConstant => (2, 2),
            _ => (1, 1),
        };
        self.require_argument_count(arguments, least, most, span)?;
        let definition = match builtin {
            Builtin::ResultId => {
                let inner = self.type_argument(&arguments[0])?.ty;
                return Ok(self.types.intern(Type::ResultId(inner)));
            }
            Builtin::ExtType => return self.defined_type(&arguments[0]),
            Builtin::IntegralConstant => {
                let ty = self.type_argument(&arguments[0])?.ty;
                if self.is_scoped_enum(ty) {
                    self.extension(span, "an `enum class` in an inline SPIR-V type");
                }
                operand_only(SpirvOperand::Constant(self.value_argument(&arguments[1], ty)?))
            }
            Builtin::Literal => {
                let inner = self.type_argument(&arguments[0])?.ty;
                match self.as_operand(inner) {
                    SpirvOperand::Constant(number) => operand_only(SpirvOperand::Literal(number)),
                    // DXC accepts the alias, and refuses its first use.
                    _ => operand_only(SpirvOperand::Type(inner)),
                }
            }
            _ => self.instruction_type(arguments, least)?,
        };
        let ty = self.types.add_spirv_type(definition);
        if self.operand_count(ty) > limits::SPIRV_OPERANDS {
            return self.too_large(span, "this type", limits::SPIRV_OPERANDS as u64, "operands");
        }
        self.nest_type(ty, span)?;
        Ok(ty)
    }

    /// The first `header` arguments are the opcode and, if there are three, the size and alignment.
    fn instruction_type(
        &mut self,
        arguments: &'a [TypeOrExpr<'a>],
        header: usize,
    ) -> Checked<SpirvType> {
        let opcode = self.integer_argument(&arguments[0])?;
        let opcode = self.checked_opcode(opcode, arguments[0].span())?;
        let mut word =
            |index: usize| self.integer_argument(&arguments[index]).map(|value| value as u32);
        let layout = if header == 3 { Some((word(1)?, word(2)?)) } else { None };
        let operands = arguments[header..]
            .iter()
            .map(|argument| self.type_argument(argument).map(|operand| self.as_operand(operand.ty)))
            .collect::<Checked<_>>()?;
        Ok(SpirvType {
            opcode,
            layout: layout.filter(|&(size, alignment)| size > 0 && alignment > 0),
            operands,
            number: None,
        })
    }

    fn checked_opcode(&mut self, opcode: i128, span: Span) -> Checked<u32> {
        hlslc_hir::checked_opcode(opcode)
            .or_else(|message| self.error(&codes::INVALID_TYPE, span, message))
    }

    fn as_operand(&self, ty: TypeId) -> SpirvOperand {
        match self.types.get(ty) {
            Type::Spirv(id) if self.types[id].opcode == OPERAND_ONLY => {
                match self.types[id].operands[0] {
                    SpirvOperand::Type(_) => SpirvOperand::Type(ty),
                    constant => constant,
                }
            }
            _ => SpirvOperand::Type(ty),
        }
    }

    /// The arguments with which `builtin` may give this type.
    pub fn spirv_arguments(&mut self, builtin: Builtin, id: SpirvTypeId) -> Option<TemplateArgs> {
        let SpirvType { opcode, layout, mut operands, .. } = self.types[id].clone();
        let of_type = |ty| TemplateArg::Type(Qualified::plain(ty));
        let mut arguments = TemplateArgs::new();
        match (builtin, operands.first().copied()) {
            (Builtin::IntegralConstant, Some(SpirvOperand::Constant(number))) => {
                let ty = TypeId::scalar(number.scalar());
                arguments.extend([of_type(ty), TemplateArg::Value(number, ty)]);
                operands.clear();
            }
            (Builtin::Literal, Some(SpirvOperand::Literal(number))) => {
                operands = vec![SpirvOperand::Constant(number)];
            }
            (Builtin::SpirvType, _) => arguments.extend([opcode, layout?.0, layout?.1].map(size)),
            (Builtin::SpirvOpaqueType, _) => arguments.push(size(opcode)),
            _ => return None,
        }
        arguments.extend(operands.into_iter().map(|operand| match operand {
            SpirvOperand::Type(ty) => of_type(ty),
            constant => of_type(self.types.add_spirv_type(operand_only(constant))),
        }));
        Some(arguments)
    }

    /// `vk::ext_type<id>`, whose opcode is on the function that defines it.
    fn defined_type(&mut self, argument: &TypeOrExpr<'a>) -> Checked<TypeId> {
        let id = self.integer_argument(argument)? as u32;
        let opcode = self.program.functions.values().find_map(|function| {
            let attribute = function.annotations.get(AttributeKind::ExtTypeDef)?;
            attribute.uint(1).filter(|_| attribute.uint(0) == Some(id))
        });
        let Some(opcode) = opcode else {
            let message = format!("no earlier function has `vk::ext_type_def({id}, ...)`");
            return self.error(&codes::INVALID_TYPE, argument.span(), message);
        };
        let opcode = self.checked_opcode(opcode.into(), argument.span())?;
        let definition = SpirvType { opcode, layout: None, operands: Vec::new(), number: Some(id) };
        Ok(self.types.add_spirv_type(definition))
    }

    /// Refuses a variable whose type is, or has as an operand, something that is no type in SPIR-V.
    pub(super) fn require_spirv_operand_free(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        let Type::Spirv(id) = self.types.get(self.types.innermost(ty)) else { return Ok(()) };
        if self.types[id].opcode == OPERAND_ONLY {
            let message = "`vk::integral_constant`, and `vk::Literal` of one, are only operands of a SPIR-V type";
            return self.error(&codes::INVALID_TYPE, span, message);
        }
        let inner = Vec::from_iter(self.types[id].operand_types());
        inner.into_iter().try_for_each(|inner| self.require_spirv_operand_free(inner, span))
    }

    /// How many operands a type has, with those of the inline types among them.
    fn operand_count(&self, ty: TypeId) -> usize {
        let Type::Spirv(id) = self.types.get(self.types.innermost(ty)) else { return 0 };
        let inner = self.types[id].operand_types().map(|inner| self.operand_count(inner));
        self.types[id].operands.len() + inner.sum::<usize>()
    }
}

fn operand_only(operand: SpirvOperand) -> SpirvType {
    SpirvType { opcode: OPERAND_ONLY, layout: None, operands: vec![operand], number: None }
}
