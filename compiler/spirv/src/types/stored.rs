//! Types as they lie in buffers.
//!
//! A `bool` is stored as a `uint`. A matrix that `OpTypeMatrix` cannot describe is an array of the
//! vectors that lie in memory.

use hlslc_hir::{Attribute, Modifiers, Numeric, Scalar, StructId, Type, TypeId};
use hlslc_layout::{MatrixLayout, Rule};
use hlslc_source::Diagnostic;
use spirv::{Capability, Decoration, Op, StorageClass};

use crate::codes;
use crate::globals::Globals;
use crate::writer::{Id, Ids, Section, ids};

/// What the outermost struct of a buffer or pointee is for. Nested structs cannot bear its decorations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    /// `variety` keeps apart the blocks that differ only in their names.
    Block {
        decoration: Decoration,
        is_read_only: bool,
        variety: TypeId,
    },
    Pointee {
        is_coherent: bool,
    },
}

impl Globals<'_> {
    pub fn stored_type(&mut self, ty: TypeId, rule: Rule) -> Id {
        match self.type_tables.stored.get(&(ty, rule)) {
            Some(&id) => id,
            None => self.declaring(|globals| {
                let id = globals.declare_stored_type(ty, rule);
                globals.type_tables.stored.insert((ty, rule), id);
                id
            }),
        }
    }

    /// A struct with the members of `ty`, or with `ty` as its one member if that is no struct.
    pub fn root_type(
        &mut self,
        ty: TypeId,
        rule: Rule,
        root: Root,
        name: impl FnOnce() -> String,
    ) -> Id {
        match self.type_tables.roots.get(&(ty, rule, root)) {
            Some(&id) => id,
            None => self.declaring(|globals| {
                let id = globals.declare_root(ty, rule, root);
                globals.name(id, &name());
                globals.type_tables.roots.insert((ty, rule, root), id);
                id
            }),
        }
    }

    /// Judges a type from whose start Vulkan counts offsets: a block, or what a pointer points to.
    pub fn check_nesting(&mut self, ty: TypeId, rule: Rule) {
        let check = &mut self.type_tables.nesting;
        if let Some(fault) = check.fault(self.layouts, self.types, self.symbols, ty, rule) {
            self.report(fault);
        }
    }

    /// The layout of a matrix that is stored as an array.
    pub fn matrix_as_array(&self, ty: TypeId, rule: Rule) -> Option<MatrixLayout> {
        let numeric = ty.numeric()?;
        let matrix = self.layouts.matrix(numeric, rule)?;
        let is_split = rule == Rule::RegistersByRows && matrix.is_row_major;
        let is_array = is_split || matrix.length == 1 || !numeric.scalar.is_float();
        (matrix.count > 1 && is_array).then_some(matrix)
    }

    /// Whether `ty` as stored differs from its value only in decorations.
    pub fn keeps_its_shape(&mut self, ty: TypeId, rule: Rule) -> bool {
        match self.types.get(ty) {
            Type::Array(element, _) => self.keeps_its_shape(element, rule),
            Type::Struct(id) => {
                if let Some(&known) = self.type_tables.same_shape.get(&(ty, rule)) {
                    return known;
                }
                let fields = &self.types[id].fields;
                let keeps = fields.iter().all(|field| self.keeps_its_shape(field.ty, rule));
                self.type_tables.same_shape.insert((ty, rule), keeps);
                keeps
            }
            _ => {
                let is_rows = |matrix: MatrixLayout| {
                    matrix.is_row_major
                        && matrix.length > 1
                        && !ty.component().is_some_and(Scalar::is_float)
                };
                self.types.value_type(ty).component() != Some(Scalar::Bool)
                    && self.matrix_as_array(ty, rule).is_none_or(is_rows)
            }
        }
    }

    /// Declares what numbers of 8 and 16 bits need in `class`, where `Uniform` stands for a uniform
    /// buffer.
    pub fn require_narrow_storage(&mut self, ty: TypeId, class: StorageClass) {
        use Capability::*;
        let (of_bytes, of_halves) = match class {
            StorageClass::Input | StorageClass::Output => (None, StorageInputOutput16),
            StorageClass::PushConstant => (Some(StoragePushConstant8), StoragePushConstant16),
            StorageClass::Uniform => {
                (Some(UniformAndStorageBuffer8BitAccess), UniformAndStorageBuffer16BitAccess)
            }
            StorageClass::StorageBuffer
            | StorageClass::PhysicalStorageBuffer
            | StorageClass::ShaderRecordBufferKHR => {
                (Some(StorageBuffer8BitAccess), StorageBuffer16BitAccess)
            }
            _ => return,
        };
        let of_halves = Some(of_halves).filter(|_| self.options.enable_16bit_types);
        for (bits, capability) in [(8, of_bytes), (16, of_halves)] {
            let is_narrow = |part| match part {
                Type::Numeric(numeric) => numeric.scalar.bits() == bits,
                Type::Enum(id) => self.types[id].underlying.bits() == bits,
                _ => false,
            };
            if let Some(capability) = capability.filter(|_| self.types.contains(ty, &is_narrow)) {
                self.require(capability);
            }
        }
    }

    fn declare_stored_type(&mut self, ty: TypeId, rule: Rule) -> Id {
        match self.types.get(ty) {
            Type::Array(element, length) => {
                let stride = self.layouts.array_stride(self.types, element, rule);
                let element = self.stored_type(element, rule);
                let id = self.strided_array(element, length, stride);
                self.annotate_array(id, ty, stride);
                id
            }
            Type::Struct(which) => {
                let id = self.stored_struct(which, rule, false);
                self.name(id, &self.types[which].name);
                if self.types.is_unsized(ty) {
                    self.decorate(id, Decoration::Block, &[]);
                }
                id
            }
            Type::Numeric(Numeric { scalar, .. })
                if let Some(matrix) = self.matrix_as_array(ty, rule) =>
            {
                let vector = self.stored_type(TypeId::lanes(scalar, matrix.length), rule);
                self.strided_array(vector, Some(matrix.count.into()), matrix.stride)
            }
            Type::Numeric(numeric) if self.is_vector_as_array(ty) => {
                self.stored_vector_as_array(numeric, rule)
            }
            Type::Spirv(_) => self.unconverted_type(ty),
            _ => match self.types.value_type(ty) {
                ty if ty.component() == Some(Scalar::Bool) => {
                    self.value_type(ty.with_component(Scalar::U32))
                }
                ty => self.value_type(ty),
            },
        }
    }

    /// The layout rule alone decides a stride in a buffer, so an alias can only repeat it.
    fn annotate_array(&mut self, id: Id, ty: TypeId, stride: u32) {
        let decorations = self.types.decorations(ty);
        let contradicts = |it: &&Attribute| {
            it.uint(0) == Some(Decoration::ArrayStride as u32) && it.uint(1) != Some(stride)
        };
        if let Some(attribute) = decorations.iter().find(contradicts) {
            let message = format!("in a buffer, this array has a stride of {stride}");
            self.report(Diagnostic::new(&codes::NOT_REPRESENTABLE, attribute.span, message));
        }
        self.annotate(id, None, decorations);
    }

    pub fn strided_array(&mut self, element: Id, length: Option<u32>, stride: u32) -> Id {
        let (op, operands) = self.array_parts(element, length);
        let id = self.writer.define(Section::Globals, op, None, ids(&operands));
        self.decorate(id, Decoration::ArrayStride, &[stride]);
        id
    }

    fn stored_struct(&mut self, which: StructId, rule: Rule, is_coherent: bool) -> Id {
        let fields = &self.types[which].fields;
        let members: Ids = fields.iter().map(|field| self.stored_type(field.ty, rule)).collect();
        let id = self.writer.define(Section::Globals, Op::TypeStruct, None, ids(&members));
        let layout = self.layouts.of_struct(self.types, which, rule);
        for ((field, &offset), member) in fields.iter().zip(&layout.offsets).zip(0..) {
            self.place_member(id, member, offset, field.ty, rule);
            if is_coherent || field.annotations.modifiers.contains(Modifiers::GLOBALLYCOHERENT) {
                self.make_member_coherent(id, member);
            }
        }
        self.describe_members(id, which);
        id
    }

    /// Under the Vulkan memory model each access says so instead.
    fn make_member_coherent(&mut self, id: Id, member: u32) {
        if !self.has_vulkan_memory_model {
            self.decorate_member(id, member, Decoration::Coherent, &[]);
        }
    }

    fn place_member(&mut self, id: Id, member: u32, offset: u32, ty: TypeId, rule: Rule) {
        self.decorate_member(id, member, Decoration::Offset, &[offset]);
        let ty = self.types.innermost(ty);
        if let Some(matrix) = ty.numeric().and_then(|numeric| self.layouts.matrix(numeric, rule))
            && matrix.count > 1
            && self.matrix_as_array(ty, rule).is_none()
        {
            // HLSL's rows are SPIR-V's columns.
            let order =
                if matrix.is_row_major { Decoration::ColMajor } else { Decoration::RowMajor };
            self.decorate_member(id, member, Decoration::MatrixStride, &[matrix.stride]);
            self.decorate_member(id, member, order, &[]);
        }
    }

    fn declare_root(&mut self, ty: TypeId, rule: Rule, root: Root) -> Id {
        self.check_nesting(ty, rule);
        let is_coherent = root == Root::Pointee { is_coherent: true };
        let (id, members) = match self.types.get(ty) {
            Type::Struct(which) => {
                (self.stored_struct(which, rule, is_coherent), self.types[which].fields.len())
            }
            _ => {
                let member = self.stored_type(ty, rule);
                let id = self.writer.define(Section::Globals, Op::TypeStruct, None, ids(&[member]));
                self.place_member(id, 0, 0, ty, rule);
                if is_coherent {
                    self.make_member_coherent(id, 0);
                }
                (id, 1)
            }
        };
        match root {
            Root::Block { decoration, is_read_only, .. } => {
                self.decorate(id, decoration, &[]);
                for member in (0..members as u32).filter(|_| is_read_only) {
                    self.decorate_member(id, member, Decoration::NonWritable, &[]);
                }
            }
            Root::Pointee { .. } if self.types.is_unsized(ty) => {
                self.decorate(id, Decoration::Block, &[]);
            }
            Root::Pointee { .. } => {}
        }
        id
    }
}
