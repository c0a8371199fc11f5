//! The types of variables and functions, as values have them.

use hlslc_hir::{Number, Numeric, Scalar, Shape, StructId, Type, TypeId};
use hlslc_layout::Rule;
use hlslc_source::Span;

use super::{DebugOp, PUBLIC};
use crate::globals::Globals;
use crate::writer::{Id, MAX_INSTRUCTION_WORDS};

/// The instruction set's encodings of scalars.
#[derive(Clone, Copy)]
enum Encoding {
    Boolean = 2,
    Float = 3,
    Signed = 4,
    Unsigned = 6,
}

const STRUCTURE_TAG: u32 = 1;

/// How many members fit in a `DebugTypeComposite`.
const MAX_MEMBERS: usize = MAX_INSTRUCTION_WORDS - 14;

impl Globals<'_> {
    pub(super) fn debug_type(&mut self, declared: TypeId) -> Id {
        let ty = self.types.value_type(declared);
        if let Some(&id) = self.described.types.get(&ty) {
            return id;
        }
        let id = match self.types.get(ty) {
            Type::Void => self.value_type(ty),
            Type::Numeric(numeric) => self.numeric_type_of(numeric),
            Type::Array(element, length) => self.array_type_of(element, length.unwrap_or(0)),
            Type::Struct(id) => self.struct_type_of(id),
            // The set has no forward references, which a pointer to its own struct would need.
            Type::Pointer(_) => {
                self.basic_type(&self.types.name(ty).to_string(), 64, Encoding::Unsigned)
            }
            _ => {
                let none = self.debug_global(DebugOp::DebugInfoNone, &[]);
                self.composite_type(&format!("@{}", self.types.name(ty)), Span::NONE, none, &[])
            }
        };
        self.described.types.insert(ty, id);
        id
    }

    fn numeric_type_of(&mut self, Numeric { scalar, shape, .. }: Numeric) -> Id {
        match shape {
            Shape::Scalar => self.basic_type(scalar.name(), scalar.bits(), encoding(scalar)),
            Shape::Vector(size) => {
                let operands = [self.debug_type(TypeId::scalar(scalar)), self.uint(size.into())];
                self.debug_global(DebugOp::DebugTypeVector, &operands)
            }
            // A `DebugTypeVector` has at most four components.
            Shape::LongVector(size) => self.array_type_of(TypeId::scalar(scalar), size.into()),
            Shape::Matrix(rows, columns) if scalar.is_float() => {
                let row = self.debug_type(TypeId::vector(scalar, columns));
                let operands = [row, self.uint(rows.into()), self.number(Number::bool(true))];
                self.debug_global(DebugOp::DebugTypeMatrix, &operands)
            }
            Shape::Matrix(rows, columns) => {
                self.array_type_of(TypeId::vector(scalar, columns), rows.into())
            }
        }
    }

    fn basic_type(&mut self, name: &str, bits: u32, encoding: Encoding) -> Id {
        let operands =
            [self.string(name), self.uint(bits), self.uint(encoding as u32), self.uint(0)];
        self.debug_global(DebugOp::DebugTypeBasic, &operands)
    }

    fn array_type_of(&mut self, element: TypeId, length: u32) -> Id {
        let operands = [self.debug_type(element), self.uint(length)];
        self.debug_global(DebugOp::DebugTypeArray, &operands)
    }

    fn struct_type_of(&mut self, id: StructId) -> Id {
        let (types, record) = (self.types, &self.types[id]);
        let layout = self.layouts.of_struct(types, id, Rule::SizeOf);
        let mut members = Vec::new();
        for (field, &offset) in record.fields.iter().zip(&layout.offsets).take(MAX_MEMBERS) {
            let (name, ty) =
                (self.string(self.symbols.name(field.name)), self.debug_type(field.ty));
            let [file, line, column] = self.position_operands(field.span);
            let [offset, size] =
                [offset, self.layouts.size_of(types, field.ty)].map(|n| self.bits(n));
            let operands = [name, ty, file, line, column, offset, size, self.uint(PUBLIC)];
            members.push(self.debug_global(DebugOp::DebugTypeMember, &operands));
        }
        let size = self.bits(layout.layout.size);
        self.composite_type(&record.name, record.span, size, &members)
    }

    fn composite_type(&mut self, name: &str, span: Span, size: Id, members: &[Id]) -> Id {
        let (name, tag, flags) = (self.string(name), self.uint(STRUCTURE_TAG), self.uint(PUBLIC));
        let [file, line, column] = self.position_operands(span);
        let head = [name, tag, file, line, column, self.described.unit, name, size, flags];
        self.debug_global(DebugOp::DebugTypeComposite, &[&head, members].concat())
    }

    fn bits(&mut self, bytes: u32) -> Id {
        self.uint(bytes.saturating_mul(8))
    }
}

fn encoding(scalar: Scalar) -> Encoding {
    match scalar {
        Scalar::Bool => Encoding::Boolean,
        _ if scalar.is_float() => Encoding::Float,
        _ if scalar.is_signed_integer() => Encoding::Signed,
        _ => Encoding::Unsigned,
    }
}
