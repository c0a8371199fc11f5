//! The types of inline SPIR-V.

use hlslc_hir::{Attribute, AttributeKind, Scalar, SpirvOperand, SpirvTypeId, Type, TypeId};
use rspirv::dr::Operand;
use spirv::{Decoration, Op, StorageClass};

use crate::codes;
use crate::constants::literal;
use crate::decorations::Operands;
use crate::globals::Globals;
use crate::writer::{Id, Section};

impl Globals<'_> {
    pub(super) fn inline_type(&mut self, which: SpirvTypeId, decorations: &[Attribute]) -> Id {
        self.inline_spirv.get_or_insert(self.writer.span);
        let definition = &self.types[which];
        let pointer_class = match definition.operands.first() {
            Some(SpirvOperand::Literal(class)) if definition.opcode == Op::TypePointer as u32 => {
                StorageClass::from_u32(class.bits() as u32)
            }
            _ => None,
        };
        let is_laid_out = matches!(
            pointer_class,
            Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer)
        );
        let convert = |operand: &SpirvOperand| match *operand {
            SpirvOperand::Type(ty) if is_laid_out && self.has_own_offsets(ty) => {
                Operand::IdRef(self.unconverted_type(ty))
            }
            SpirvOperand::Type(ty) if is_laid_out => {
                Operand::IdRef(self.stored_type(ty, self.layouts.storage_rule()))
            }
            SpirvOperand::Type(ty) => Operand::IdRef(
                self.type_in_class(ty, pointer_class.unwrap_or(StorageClass::Function)),
            ),
            SpirvOperand::Constant(number) => Operand::IdRef(self.number(number)),
            SpirvOperand::Literal(number) => literal(number),
        };
        let operands: Operands = definition.operands.iter().map(convert).collect();
        if self.inline_type_lacks_layout(which) {
            self.type_tables.without_layout.insert(which);
        }
        if let Some(op) = Op::from_u32(definition.opcode) {
            return self.decorated_type(op, operands, decorations);
        }
        let id = self.writer.new_id();
        self.writer.write_raw(Section::Globals, definition.opcode, None, Some(id), operands);
        self.annotate(id, None, decorations);
        id
    }

    /// Whether it is a struct that inline SPIR-V lays out.
    fn has_own_offsets(&self, ty: TypeId) -> bool {
        let fields = self.types.as_struct(ty).into_iter().flat_map(|it| &it.fields);
        let mut decorations = fields.flat_map(|it| it.annotations.all(AttributeKind::ExtDecorate));
        decorations.any(|it| it.uint(0) == Some(Decoration::Offset as u32))
    }

    /// The type of a variable, for a buffer that holds it unconverted. What SPIR-V cannot lay out is
    /// refused here, since the validator would abort on it.
    pub(super) fn unconverted_type(&mut self, ty: TypeId) -> Id {
        let id = self.type_in_class(ty, StorageClass::StorageBuffer);
        if self.lacks_layout(ty) {
            let name = self.types.name(ty);
            let message = format!("`{name}` has a part that SPIR-V cannot keep in a buffer");
            self.error(&codes::NOT_REPRESENTABLE, message);
        }
        id
    }

    /// `ty` must have been declared.
    fn lacks_layout(&self, ty: TypeId) -> bool {
        self.types.contains(ty, &|part| match part {
            Type::Numeric(numeric) => numeric.scalar == Scalar::Bool,
            Type::Object(_) => true,
            Type::Spirv(id) => self.type_tables.without_layout.contains(&id),
            _ => false,
        })
    }

    fn inline_type_lacks_layout(&self, which: SpirvTypeId) -> bool {
        use Op::*;
        let definition = &self.types[which];
        match Op::from_u32(definition.opcode) {
            Some(TypeVector | TypeMatrix | TypeArray | TypeRuntimeArray | TypeStruct) => {
                definition.operand_types().any(|ty| self.lacks_layout(ty))
            }
            // An extension lets a buffer hold descriptors.
            Some(TypeImage | TypeSampler | TypeSampledImage) => false,
            Some(TypeInt | TypeFloat | TypePointer | TypeUntypedPointerKHR) | None => false,
            Some(_) => true,
        }
    }
}
