//! Laid-out types, and the table of structs that they refer to.

use std::ops::Range;

use hlslc_hir::{self as hir, Numeric, Shape, StructId, TypeId, Types};
use hlslc_ir::Module;
use hlslc_layout::{Layouts, Rule};
use hlslc_source::Symbols;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::{BitField, Member, Scalar, Struct, StructLayout, Type};

pub(super) struct TypeTable<'a> {
    types: &'a Types,
    symbols: &'a Symbols,
    layouts: &'a Layouts,
    /// Each struct comes after those that it contains.
    structs: IndexSet<(StructId, Rule), FxBuildHasher>,
    /// How many of `structs` have had their pointees added.
    followed: usize,
    /// Whether a struct is the same under two rules.
    agreements: FxHashMap<(StructId, Rule, Rule), bool>,
}

impl<'a> TypeTable<'a> {
    pub(super) fn new(module: &'a Module, symbols: &'a Symbols) -> Self {
        TypeTable {
            types: &module.types,
            symbols,
            layouts: &module.layouts,
            structs: IndexSet::default(),
            followed: 0,
            agreements: FxHashMap::default(),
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
            hir::Type::Numeric(numeric) => self.numeric(numeric, rule),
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

    /// The bytes of `ty` from its first member to the end of its last.
    pub(super) fn extent(&self, ty: TypeId, rule: Rule) -> Range<u32> {
        let size = |ty| self.layouts.of(self.types, ty, rule).size;
        let hir::Type::Struct(id) = self.types.get(ty) else { return 0..size(ty) };
        let layout = self.layouts.of_struct(self.types, id, rule);
        let fields = self.types[id].fields.iter().zip(&layout.offsets);
        let ends = fields.map(|(field, offset)| offset.saturating_add(size(field.ty)));
        layout.offsets.iter().copied().min().unwrap_or(0)..ends.max().unwrap_or(0)
    }

    pub(super) fn finish(mut self) -> Vec<Struct> {
        self.follow_pointers();
        (0..self.structs.len()).map(|index| self.describe_struct(index)).collect()
    }

    fn numeric(&self, numeric: Numeric, rule: Rule) -> Type {
        let scalar = scalar(numeric.scalar);
        match (numeric.shape, self.layouts.matrix(numeric, rule)) {
            (Shape::Matrix(rows, columns), Some(layout)) => Type::Matrix {
                scalar,
                rows: rows.into(),
                columns: columns.into(),
                row_major: layout.is_row_major,
                stride: layout.stride,
            },
            (Shape::Vector(count), _) => Type::Vector { scalar, count: count.into() },
            _ => Type::Scalar { scalar },
        }
    }

    /// Pointees wait for [`Self::follow_pointers`], since they may form cycles and long chains.
    fn add_struct(&mut self, id: StructId, rule: Rule) -> usize {
        let storage = self.layouts.storage_rule();
        let rule = if self.struct_agrees(id, rule, storage) { storage } else { rule };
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

    /// Whether every part of `ty` has the same place and size under both rules.
    fn agrees(&mut self, ty: TypeId, a: Rule, b: Rule) -> bool {
        match self.types.get(ty) {
            hir::Type::Numeric(numeric) => {
                self.layouts.matrix(numeric, a) == self.layouts.matrix(numeric, b)
            }
            hir::Type::Array(element, _) => {
                let stride = |rule| self.layouts.array_stride(self.types, element, rule);
                stride(a) == stride(b) && self.agrees(element, a, b)
            }
            hir::Type::Struct(id) => self.struct_agrees(id, a, b),
            _ => true,
        }
    }

    fn struct_agrees(&mut self, id: StructId, a: Rule, b: Rule) -> bool {
        if a == b {
            return true;
        }
        if let Some(&known) = self.agreements.get(&(id, a, b)) {
            return known;
        }
        let [first, second] = [a, b].map(|rule| self.layouts.of_struct(self.types, id, rule));
        let agrees = (first.layout.size, &first.offsets) == (second.layout.size, &second.offsets)
            && self.types[id].fields.iter().all(|field| self.agrees(field.ty, a, b));
        self.agreements.insert((id, a, b), agrees);
        agrees
    }
}

pub(super) fn scalar(scalar: hir::Scalar) -> Scalar {
    match scalar.stored() {
        hir::Scalar::Bool => Scalar::Bool,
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
