//! Memory that cannot have changed since it was copied, so that a part of the copy may be loaded anew.

use cranelift_entity::EntityRef;
use hlslc_hir::{Modifiers, ObjectKind, Scalar, TypeId};
use hlslc_ir::{ChangedBy, Effect, Flags, Function, Module, Op, ResourceKind, Value, Variable};
use spirv::{BuiltIn, Decoration, ExecutionModel, StorageClass};

use super::Folder;

/// A run-time index into a copy of a larger array of writable memory reads the original, if it can.
const MAX_COPIED_SCALARS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    /// Inputs, a mesh's payload and constant buffers, which are as cheap to read late as early.
    Uniform,
    ReadOnly,
    Texel,
    Mutable,
}

fn is_volatile(variable: &Variable) -> bool {
    let built_in = variable.built_in().and_then(BuiltIn::from_u32);
    built_in.and_then(ChangedBy::of_built_in).is_some()
        || variable.decoration(Decoration::Volatile).is_some()
}

/// Whether `value` loads a struct or array from a constant buffer.
pub fn copies_constant_buffer(module: &Module, function: &Function, value: Value) -> bool {
    let inst = &function[value];
    inst.op == Op::Load && inst.ty.numeric().is_none() && {
        let root = &function[function.root(inst.operands[0])];
        root.op == Op::Contents
            && module.types.object_kind(function[root.operands[0]].ty)
                == Some(ObjectKind::ConstantBuffer)
    }
}

impl Folder<'_> {
    fn memory(&self, place: Value) -> Memory {
        let root = &self.function[self.function.root(place)];
        match root.op {
            Op::Variable(id) => {
                let variable = &self.module.variables[id];
                let is_fixed = match variable.class {
                    StorageClass::Input => !is_volatile(variable),
                    StorageClass::TaskPayloadWorkgroupEXT => {
                        let mut entry_points = self.module.entry_points.iter();
                        entry_points.all(|entry| entry.model != ExecutionModel::TaskEXT)
                    }
                    _ => false,
                };
                if is_fixed { Memory::Uniform } else { Memory::Mutable }
            }
            Op::Contents | Op::Bytes | Op::Texel => {
                match self.module.types.object_kind(self.ty(root.operands[0])) {
                    Some(ObjectKind::ConstantBuffer) => Memory::Uniform,
                    Some(kind) if kind.is_writable() => Memory::Mutable,
                    Some(_) if root.op == Op::Texel => Memory::Texel,
                    Some(_) if self.assumptions.has_stable_buffers => Memory::ReadOnly,
                    _ => Memory::Mutable,
                }
            }
            _ => Memory::Mutable,
        }
    }

    pub(super) fn is_invariant(&self, place: Value) -> bool {
        self.memory(place) != Memory::Mutable
    }

    /// A member of a struct or array that was loaded from uniform memory, loaded from there.
    pub(super) fn load_member(&mut self, whole: Value, index: u32) -> Option<Value> {
        let is_loaded_aggregate = self.op(whole) == Op::Load && self.ty(whole).numeric().is_none();
        if !is_loaded_aggregate
            || self.function[whole].is_volatile_access()
            || self.memory(self.operand(whole, 0)) != Memory::Uniform
            || self.assumptions.keeps_constant_copies
                && copies_constant_buffer(self.module, &self.function, whole)
        {
            return None;
        }
        let place = self.member_place(self.operand(whole, 0), index);
        Some(self.load(place))
    }

    /// An element of an array or matrix that is a copy of unchanged memory, loaded from there.
    pub(super) fn load_element(&mut self, whole: Value, index: Value) -> Option<Value> {
        if self.ty(whole).is_vector() {
            return None;
        }
        let is_large = self.module.types.has_more_scalars(self.ty(whole), MAX_COPIED_SCALARS);
        let array = self.source_place(whole, is_large)?;
        let ty = self.module.types.member(self.ty(array), 0)?;
        let place = self.verbatim(Op::Element, ty, &[array, index]);
        Some(self.load(place))
    }

    fn source_place(&mut self, value: Value, is_large: bool) -> Option<Value> {
        match self.op(value) {
            Op::Load => {
                let place = self.operand(value, 0);
                let is_same = self.is_current(value) || is_large && self.may_load_later(value);
                (is_same && !self.may_be_pushed(place)).then_some(place)
            }
            Op::Extract(index) => {
                let whole = self.source_place(self.operand(value, 0), is_large)?;
                Some(self.member_place(whole, index))
            }
            _ => None,
        }
    }

    /// An index into push constants must be uniform (VUID 04745), and one into a copy need not be.
    fn may_be_pushed(&self, place: Value) -> bool {
        let root = self.function.root(place);
        if self.op(root) != Op::Contents || self.memory(place) != Memory::Uniform {
            return false;
        }
        match self.op(self.operand(root, 0)) {
            Op::Resource(id) => self.module.resources[id].kind == ResourceKind::PushConstant,
            Op::FromHeap { .. } => false,
            _ => true,
        }
    }

    /// Whether the memory that `load` read still holds the same.
    fn is_current(&self, load: Value) -> bool {
        let place = self.operand(load, 0);
        match self.op(self.function.root(place)) {
            _ if self.function[load].is_volatile_access() => false,
            Op::Local(local) => self.written_at[local] <= load.index(),
            _ => matches!(self.memory(place), Memory::Uniform | Memory::ReadOnly),
        }
    }

    /// Whether only a race could tell if what `load` read from writable memory is read here instead.
    /// Coherent memory is meant for races, so its loads keep their order too.
    fn may_load_later(&self, load: Value) -> bool {
        let root = self.function.root(self.operand(load, 0));
        let is_shared = match self.op(root) {
            Op::Variable(id) => self.module.variables[id].class == StorageClass::Workgroup,
            op => matches!(op, Op::Contents | Op::Bytes | Op::Pointee { .. }),
        };
        is_shared
            && !self.function[load].is_volatile_access()
            && self.shared_written_at <= load.index()
            && (self.shared_read_at <= load.index() || !self.may_be_coherent(root))
    }

    fn may_be_coherent(&self, root: Value) -> bool {
        let types = &self.module.types;
        let is_whole = |&owner: &Value| match self.op(owner) {
            Op::Resource(id) => self.module.resources[id].is_coherent,
            Op::FromHeap { is_coherent, .. } => is_coherent,
            _ => types.as_pointer(self.ty(owner)).is_none_or(|pointer| pointer.is_coherent),
        };
        self.function[root].operands.first().is_some_and(is_whole)
            || types.has_field_with(self.ty(root), Modifiers::GLOBALLYCOHERENT)
    }

    /// Notes what an instruction that is about to be appended does to memory.
    pub(super) fn note_access(&mut self, op: Op, operands: &[Value]) {
        let now = self.function.values.len();
        if op != Op::Load {
            operands.iter().for_each(|&operand| self.note_write(operand));
        }
        match op {
            Op::Load if matches!(self.op(self.function.root(operands[0])), Op::Local(_)) => {}
            Op::Store | Op::Describe(_) | Op::Check(_) => {}
            _ if self.module.effect(op) == Effect::Writes => self.shared_written_at = now,
            _ => self.shared_read_at = now,
        }
    }

    /// Notes that from here on, the memory in which `place` may lie differs from earlier copies of it.
    pub fn note_write(&mut self, place: Value) {
        let now = self.function.values.len();
        match self.op(self.function.root(place)) {
            Op::Local(local) => self.written_at[local] = now,
            op if op.is_place() => self.shared_written_at = now,
            _ => {}
        }
    }

    /// Notes that a loop begins, whose later iterations follow all that is in it.
    pub fn note_loop(&mut self, has_effects: bool) {
        self.shared_read_at = self.function.values.len();
        if has_effects {
            self.shared_written_at = self.shared_read_at;
        }
    }

    /// An element at a constant index as a member, so that the two spellings merge. In a pointee or a
    /// byte buffer they promise different alignments.
    pub(super) fn fixed_element(&mut self, base: Value, index: Value) -> Option<Value> {
        let index = self.constant_index(index)?;
        let count = self.module.types.member_count(self.ty(base)).unwrap_or(i32::MAX as u32);
        let has_alignment =
            matches!(self.op(self.function.root(base)), Op::Pointee { .. } | Op::Bytes);
        (index < count && !has_alignment).then(|| self.member_place(base, index))
    }

    /// The place that an inlined function has returned a reference to. After an `&` in the source
    /// the pointer's own promise holds instead, so that is left alone.
    pub(super) fn referred_place(&self, ty: TypeId, pointer: Value) -> Option<Value> {
        if self.flags & (Flags::REFERENCE | Flags::VOLATILE) != Flags::REFERENCE
            || self.op(pointer) != Op::AddressOf
        {
            return None;
        }
        let place = self.operand(pointer, 0);
        (self.ty(place) == ty).then_some(place)
    }

    fn member_place(&mut self, place: Value, index: u32) -> Value {
        let ty = self.module.types.member_type(self.ty(place), index);
        self.verbatim(Op::Member(index), ty, &[place])
    }

    pub fn load(&mut self, place: Value) -> Value {
        let (declared, flags) = (self.ty(place), self.flags);
        self.flags.set(Flags::RELAXED, declared.component().is_some_and(Scalar::is_relaxed));
        let value = self.verbatim(Op::Load, self.module.types.value_type(declared), &[place]);
        self.flags = flags;
        value
    }

    /// A variable may as well keep what it holds as take an undefined value. A buffer is still
    /// written, so that its binding counts as used.
    pub fn store(&mut self, place: Value, value: Value) {
        let is_variable =
            || matches!(self.op(self.function.root(place)), Op::Local(_) | Op::Variable(_));
        if self.op(value) != Op::Undefined || !is_variable() || self.is_volatile(place) {
            self.verbatim(Op::Store, TypeId::VOID, &[place, value]);
        }
    }
}
