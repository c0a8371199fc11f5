//! Types. Those of values are here: they have no layout, and so suit every storage class but a buffer's.

mod image;
mod inline;
mod long_vector;
mod names;
mod pointer;

mod stored;
mod variable;

use std::cell::OnceCell;

use hlslc_hir::{
    Attribute, Numeric, Object, ObjectKind, Pointer, Scalar, Shape, SpirvTypeId, StructId, Type,
    TypeId,
};
use hlslc_layout::{NestingCheck, Rule};
use rspirv::dr::Operand;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Capability, Decoration, Op, StorageClass};

pub(crate) use image::ImageType;
pub(crate) use names::user_type;
pub(crate) use stored::Root;

use crate::codes;
use crate::globals::Globals;
use crate::writer::{Id, Ids, Section, ids, literals};

#[derive(Default)]
pub(crate) struct TypeTables {
    values: FxHashMap<TypeId, Id>,
    /// The declared inline types that no buffer can hold.
    without_layout: FxHashSet<SpirvTypeId>,
    /// The types of variables that differ from their values', with what stands for a pointer there.
    variables: FxHashMap<(TypeId, Option<TypeId>), Id>,
    /// Whether an atomic operation works on a pointer in groupshared memory.
    swaps_shared_pointers: OnceCell<bool>,
    stored: FxHashMap<(TypeId, Rule), Id>,
    roots: FxHashMap<(TypeId, Rule, Root), Id>,
    /// Whether `OpCopyLogical` can convert between a stored type and its value.
    same_shape: FxHashMap<(TypeId, Rule), bool>,
    /// Pointers that have been declared forward, and whose structs are yet to be defined.
    forward: Vec<(Id, Pointer)>,
    nesting: NestingCheck,
    /// How many requests for a type are in progress.
    depth: u32,
}

impl Globals<'_> {
    /// The type of a value, or of memory without a layout, of declared type `ty`.
    #[inline]
    pub fn value_type(&mut self, ty: TypeId) -> Id {
        match self.type_tables.values.get(&ty) {
            Some(&id) => id,
            None => self.declaring(|globals| {
                let id = globals.declare_value_type(ty);
                globals.type_tables.values.insert(ty, id);
                id
            }),
        }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.simple_type(Op::TypePointer, [Operand::StorageClass(class), Operand::IdRef(pointee)])
    }

    /// A type that bears no decoration, and may so be shared by all that spell it alike.
    pub fn simple_type(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) -> Id {
        self.writer.intern(Section::Globals, op, None, operands)
    }

    /// A type with the decorations of an alias, which is shared only if there are none.
    fn decorated_type(
        &mut self,
        op: Op,
        operands: impl IntoIterator<Item = Operand>,
        decorations: &[Attribute],
    ) -> Id {
        if decorations.is_empty() {
            return self.simple_type(op, operands);
        }
        let id = self.writer.define(Section::Globals, op, None, operands);
        self.annotate(id, None, decorations);
        id
    }

    /// An array without a stride.
    pub fn array_type(&mut self, element: Id, length: Option<u32>) -> Id {
        let (op, operands) = self.array_parts(element, length);
        self.simple_type(op, ids(&operands))
    }

    fn array_parts(&mut self, element: Id, length: Option<u32>) -> (Op, Ids) {
        match length {
            Some(length) => (Op::TypeArray, Ids::from_slice(&[element, self.uint(length)])),
            None => (Op::TypeRuntimeArray, Ids::from_slice(&[element])),
        }
    }

    fn declare_value_type(&mut self, declared: TypeId) -> Id {
        let ty = self.types.value_type(declared);
        if ty != declared {
            return self.value_type(ty);
        }
        match self.types.get(ty) {
            Type::Void => self.simple_type(Op::TypeVoid, []),
            Type::Numeric(numeric) => self.numeric_type(numeric),
            Type::Array(element, length) => {
                let element = self.value_type(element);
                self.array_type(element, length)
            }
            Type::Struct(id) => self.struct_in_class(id, StorageClass::Function),
            Type::Pointer(pointer) => self.buffer_pointer_type(pointer),
            Type::Spirv(id) => self.inline_type(id, self.types.decorations(ty)),
            Type::Object(object) if object.kind == ObjectKind::RayQuery => {
                self.simple_type(Op::TypeRayQueryKHR, [])
            }
            Type::Object(object) if object.kind == ObjectKind::HitRecord => {
                self.simple_type(Op::TypeHitObjectEXT, [])
            }
            Type::Object(object) if object.kind == ObjectKind::HitObject => {
                self.value_type(hlslc_ir::HIT_HANDLE)
            }
            Type::Object(object) if let Some(id) = self.opaque_type(object, None) => id,
            _ => {
                let message = format!("a `{}` cannot be kept here", self.types.name(ty));
                self.error(&codes::NOT_REPRESENTABLE, message);
                self.value_type(TypeId::UINT)
            }
        }
    }

    fn numeric_type(&mut self, Numeric { scalar, shape, .. }: Numeric) -> Id {
        let (op, part, count) = match shape {
            Shape::Scalar => return self.scalar_type(scalar),
            Shape::LongVector(size) => return self.long_vector_type(scalar, size),
            Shape::Vector(size) => (Op::TypeVector, TypeId::scalar(scalar), size),
            Shape::Matrix(rows, columns) => (Op::TypeMatrix, TypeId::vector(scalar, columns), rows),
        };
        let part = self.value_type(part);
        if op == Op::TypeMatrix && !scalar.is_float() {
            return self.array_type(part, Some(count.into()));
        }
        self.simple_type(op, [Operand::IdRef(part), Operand::LiteralBit32(count.into())])
    }

    fn scalar_type(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::I8 | Scalar::U8 => self.require(Capability::Int8),
            Scalar::I16 | Scalar::U16 => self.require(Capability::Int16),
            Scalar::I64 | Scalar::U64 => self.require(Capability::Int64),
            Scalar::F16 => self.require(Capability::Float16),
            Scalar::F64 => self.require(Capability::Float64),
            _ => {}
        }
        let (bits, is_signed) = (scalar.bits(), scalar.is_signed_integer());
        match scalar {
            Scalar::Bool => self.simple_type(Op::TypeBool, []),
            _ if scalar.is_float() => self.simple_type(Op::TypeFloat, literals(&[bits])),
            _ => self.simple_type(Op::TypeInt, literals(&[bits, is_signed.into()])),
        }
    }

    /// A struct without a layout. Values have the types of locals.
    fn struct_in_class(&mut self, which: StructId, class: StorageClass) -> Id {
        let definition = &self.types[which];
        let members: Ids =
            definition.fields.iter().map(|field| self.type_in_class(field.ty, class)).collect();
        let id = self.writer.define(Section::Globals, Op::TypeStruct, None, ids(&members));
        self.name(id, &definition.name);
        self.describe_members(id, which);
        id
    }

    /// Gives the members of a struct all that does not depend on its layout.
    fn describe_members(&mut self, id: Id, which: StructId) {
        let definition = &self.types[which];
        self.annotate(id, None, &definition.annotations.attributes);
        for (field, member) in definition.fields.iter().zip(0..) {
            if member > 0 || !definition.has_base {
                self.name_member(id, member, self.symbols.name(field.name));
            }
            if self.is_relaxed(field.ty) {
                self.decorate_member(id, member, Decoration::RelaxedPrecision, &[]);
            }
            self.annotate(id, Some(member), &field.annotations.attributes);
        }
    }

    /// Whether it is made of minimum-precision numbers, or is a texture of them.
    pub fn is_relaxed(&self, ty: TypeId) -> bool {
        let ty = self.types.innermost(ty);
        let is_texture = |object: &Object| matches!(object.kind, ObjectKind::Texture(_));
        let ty = self.types.as_object(ty).filter(is_texture).map_or(ty, |object| object.element);
        ty.component().is_some_and(Scalar::is_relaxed)
    }
}
