//! Laid-out types, and the table of structs that they refer to.

use std::ops::Range;

use hlslc_hir::{self as hir, Numeric, Shape, StructId, TypeId, Types};
use hlslc_ir::Module;
use hlslc_layout::{Layouts, Rule};
use hlslc_source::Symbols;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Agreements;
use crate::model::{BitField, Member, Scalar, Struct, StructLayout, Type};

pub(super) struct TypeTable<'a> {
    types: &'a Types,
    symbols: &'a Symbols,
    layouts: &'a Layouts,
    /// Each struct comes after those that it contains.
    structs: IndexSet<(StructId, Rule), FxBuildHasher>,
    /// How many of `structs` have had their pointees added.
    followed: usize,
    agreements: Agreements<'a>,
}

impl<'a> TypeTable<'a> {
    pub(super) fn new(module: &'a Module, symbols: &'a Symbols) -> Self {
        TypeTable {
            types: &module.types,
            symbols,
            layouts: &module.layouts,
            structs: IndexSet::default(),
            followed: 0,
            agreements: Agreements::new(&module.types, &module.layouts),
        }
    }

    /// Describes the contents of a buffer, and adds whatever they point to.
    pub(super) fn in_buffer(&mut self, ty: TypeId, rule: Rule) -> Type {
        let described = self.describe(ty, rule);
        self.follow_pointers();
        described
    }

    pub(super) fn describe(&mut self, ty: TypeId, rule: Rule) -> Type {
        match self.types.get(ty) {
            hir::Type::Numeric(numeric) => numeric_type(self.layouts, numeric, rule),
            hir::Type::Enum(id) => Type::Scalar { scalar: scalar(self.types[id].underlying) },
            hir::Type::Array(element, length) => Type::Array {
                element: Box::new(self.describe(element, rule)),
                length,
                stride: self.layouts.array_stride(self.types, element, rule),
            },
            hir::Type::Struct(id) if self.types[id].is_complete => {
                Type::Struct { index: self.add_struct(id, rule) }
            }
            hir::Type::Pointer(pointer) => {
                let rule = self.layouts.storage_rule();
                Type::Pointer {
                    pointee: Box::new(self.describe(pointer.pointee, rule)),
                    alignment: self.layouts.promise(self.types, pointer),
                    stride: self.layouts.array_stride(self.types, pointer.pointee, rule),
                }
            }
            _ => Type::Opaque { size: self.layouts.of(self.types, ty, rule).size },
        }
    }

    pub(super) fn finish(mut self) -> Vec<Struct> {
        self.follow_pointers();
        (0..self.structs.len()).map(|index| self.describe_struct(index)).collect()
    }

    /// Pointees wait for [`Self::follow_pointers`], since they may form cycles and long chains.
    fn add_struct(&mut self, id: StructId, rule: Rule) -> usize {
        let storage = self.layouts.storage_rule();
        let rule = if self.agreements.of_struct(id, rule, storage) { storage } else { rule };
        if let Some(index) = self.structs.get_index_of(&(id, rule)) {
            return index;
        }
        for field in &self.types[id].fields {
            if let hir::Type::Struct(inner) = self.types.get(self.types.innermost(field.ty)) {
                self.add_struct(inner, rule);
            }
        }
        self.structs.insert_full((id, rule)).0
    }

    fn follow_pointers(&mut self) {
        let storage = self.layouts.storage_rule();
        while let Some(&(id, _)) = self.structs.get_index(self.followed) {
            self.followed += 1;
            for field in &self.types[id].fields {
                if let Some(pointer) = self.types.as_pointer(self.types.innermost(field.ty)) {
                    self.describe(pointer.pointee, storage);
                }
            }
        }
    }

    fn describe_struct(&mut self, index: usize) -> Struct {
        let (id, rule) = self.structs[index];
        let (definition, layout) = (&self.types[id], self.layouts.of_struct(self.types, id, rule));
        let fields = definition.fields.iter().zip(&layout.offsets);
        Struct {
            name: definition.name.clone(),
            layout: match rule {
                Rule::Bytes => StructLayout::Bytes,
                _ if rule == self.layouts.storage_rule() => StructLayout::Storage,
                _ => StructLayout::Uniform,
            },
            size: layout.layout.size,
            members: fields.map(|(field, &offset)| self.member(field, offset, rule)).collect(),
        }
    }

    fn member(&mut self, field: &hir::Field, offset: u32, rule: Rule) -> Member {
        let name = |symbol| self.symbols.name(symbol).to_owned();
        let bit_field = |it: &hir::BitField| BitField {
            name: name(it.name),
            offset: it.offset.into(),
            width: it.width.into(),
        };
        Member {
            name: name(field.name),
            offset,
            size: self.layouts.of(self.types, field.ty, rule).size,
            bit_fields: field.bit_fields.iter().map(bit_field).collect(),
            ty: self.describe(field.ty, rule),
        }
    }
}

/// The bytes of `ty` from its first member to the end of its last, in whole words.
pub(crate) fn pushed_bytes(types: &Types, layouts: &Layouts, ty: TypeId, rule: Rule) -> Range<u32> {
    let size = |ty| layouts.of(types, ty, rule).size;
    let (start, end) = match types.get(ty) {
        hir::Type::Struct(id) => {
            let layout = layouts.of_struct(types, id, rule);
            let fields = types[id].fields.iter().zip(&layout.offsets);
            let ends = fields.map(|(field, offset)| offset.saturating_add(size(field.ty)));
            (layout.offsets.iter().copied().min().unwrap_or(0), ends.max().unwrap_or(0))
        }
        _ => (0, size(ty)),
    };
    start & !3..end.saturating_add(3) & !3
}

pub(crate) fn numeric_type(layouts: &Layouts, numeric: Numeric, rule: Rule) -> Type {
    let scalar = scalar(numeric.scalar);
    match (numeric.shape, layouts.matrix(numeric, rule)) {
        (Shape::Matrix(rows, columns), Some(layout)) => Type::Matrix {
            scalar,
            rows: rows.into(),
            columns: columns.into(),
            row_major: layout.is_row_major,
            stride: layout.stride,
        },
        (shape, _) if let Some(count) = shape.vector_size() => {
            Type::Vector { scalar, count: count.into() }
        }
        _ => Type::Scalar { scalar },
    }
}

pub(crate) fn scalar(scalar: hir::Scalar) -> Scalar {
    match scalar.stored() {
        hir::Scalar::Bool => Scalar::Bool,
        hir::Scalar::I8 => Scalar::Int8,
        hir::Scalar::U8 => Scalar::Uint8,
        hir::Scalar::I16 => Scalar::Int16,
        hir::Scalar::U16 => Scalar::Uint16,
        hir::Scalar::I32 => Scalar::Int32,
        hir::Scalar::I64 => Scalar::Int64,
        hir::Scalar::U64 => Scalar::Uint64,
        hir::Scalar::F16 => Scalar::Float16,
        hir::Scalar::F32 => Scalar::Float32,
        hir::Scalar::F64 => Scalar::Float64,
        _ => Scalar::Uint32,
    }
}
