//! The types of buffer pointers.
//!
//! A pointer to a struct, or to an array of them, is declared forward, and the pointee is defined once
//! the outermost request for a type is over. So types may refer to each other, and no chain of
//! pointers deepens the stack.

use hlslc_hir::{Pointer, Type, TypeId};
use rspirv::dr::Operand;
use spirv::{Op, StorageClass};

use super::Root;
use crate::globals::Globals;
use crate::writer::{Id, Section};

const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;

impl Globals<'_> {
    /// Runs `declare`, and then defines what it declared forward unless an outer call will.
    pub(super) fn declaring(&mut self, declare: impl FnOnce(&mut Self) -> Id) -> Id {
        self.type_tables.depth += 1;
        let id = declare(self);
        while self.type_tables.depth == 1
            && let Some((forward, pointer)) = self.type_tables.forward.pop()
        {
            let pointee = self.pointee_type(pointer);
            let operands = [Operand::StorageClass(CLASS), Operand::IdRef(pointee)];
            self.writer.define_as(Section::Globals, Op::TypePointer, None, forward, operands);
        }
        self.type_tables.depth -= 1;
        id
    }

    pub(super) fn buffer_pointer_type(&mut self, pointer: Pointer) -> Id {
        if self.types.as_struct(self.types.innermost(pointer.pointee)).is_none() {
            let pointee = self.pointee_type(pointer);
            return self.pointer_type(CLASS, pointee);
        }
        let id = self.writer.new_id();
        let operands = [Operand::IdRef(id), Operand::StorageClass(CLASS)];
        self.writer.write(Section::Globals, Op::TypeForwardPointer, operands);
        self.type_tables.forward.push((id, pointer));
        id
    }

    /// Whether the pointee is the one member of a struct, since only a member can be coherent, have a
    /// matrix layout or be an unsized array, and only a pointer to a struct can be declared forward.
    pub fn wraps_pointee(&self, pointer: Pointer) -> bool {
        let innermost = self.types.innermost(pointer.pointee);
        match self.types.get(pointer.pointee) {
            Type::Struct(_) => false,
            Type::Array(_, None) => true,
            _ if self.types.as_struct(innermost).is_some() => true,
            _ => pointer.is_coherent || innermost.is_matrix(),
        }
    }

    /// What the pointer points to in SPIR-V.
    pub fn pointee_type(&mut self, mut pointer: Pointer) -> Id {
        // Nothing is accessed through a pointer to `void`, so any pointee will do.
        if pointer.pointee == TypeId::VOID {
            pointer.pointee = TypeId::UINT;
        }
        let rule = self.layouts.storage_rule();
        self.require_narrow_storage(pointer.pointee, CLASS);
        if pointer.is_coherent || self.wraps_pointee(pointer) {
            let root = Root::Pointee { is_coherent: pointer.is_coherent };
            return self.root_type(pointer.pointee, rule, root, String::new);
        }
        self.check_nesting(pointer.pointee, rule);
        self.stored_type(pointer.pointee, rule)
    }
}
