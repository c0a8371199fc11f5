//! Variables. Groupshared ones are shown as they are, and all others through a copy.

use hlslc_hir::TypeId;
use hlslc_ir::{Inst, SourceVariableId};
use hlslc_source::Span;
use spirv::StorageClass;

use super::DebugOp;
use crate::emitter::Emitter;
use crate::globals::Globals;
use crate::memory::Place;
use crate::writer::{Id, Ids, Section};

// Flags of the instruction set.
const LOCAL: u32 = 1 << 2;
const DEFINITION: u32 = 1 << 3;

impl Globals<'_> {
    /// Shows the module-level `variable` to a debugger, if there is to be one.
    pub fn describe_global(&mut self, variable: Id, name: &str, ty: TypeId, span: Span) {
        if self.has_scopes() {
            let (name, ty, flags) = (self.string(name), self.debug_type(ty), self.uint(DEFINITION));
            let [file, line, column] = self.position_operands(span);
            let operands =
                [name, ty, file, line, column, self.described.unit, name, variable, flags];
            self.debug_global(DebugOp::DebugGlobalVariable, &operands);
        }
    }

    fn copy_of_static(&mut self, which: SourceVariableId) -> Id {
        if let Some(&copy) = self.described.static_copies.get(&which) {
            return copy;
        }
        let variable = &self.module.debug.variables[which];
        let ty = self.value_type(variable.ty);
        let copy = self.define_variable(Section::Globals, StorageClass::Private, ty, None);
        self.describe_global(copy, self.symbols.name(variable.name), variable.ty, variable.span);
        self.described.static_copies.insert(which, copy);
        copy
    }

    fn local_variable(&mut self, which: SourceVariableId) -> Id {
        let variable = &self.module.debug.variables[which];
        let scope = variable.scope.expect("a static is never declared in code");
        let key = (which, self.copy_number(scope));
        if let Some(&id) = self.described.variables.get(&key) {
            return id;
        }
        let (name, ty) =
            (self.string(self.symbols.name(variable.name)), self.debug_type(variable.ty));
        let [file, line, column] = self.position_operands(variable.span);
        let scope = self.scope(scope);
        let flags = self.uint(LOCAL);
        let mut operands = Ids::from_slice(&[name, ty, file, line, column, scope, flags]);
        operands.extend(variable.position.map(|position| self.uint(position)));
        let id = self.debug_inst(Section::Globals, DebugOp::DebugLocalVariable, &operands);
        self.described.variables.insert(key, id);
        id
    }
}

impl Emitter<'_, '_> {
    fn copy_of(&mut self, which: SourceVariableId) -> (Id, StorageClass) {
        let variable = &self.globals.module.debug.variables[which];
        if variable.scope.is_none() {
            let copy = self.globals.copy_of_static(which);
            self.usage.others.insert(copy);
            return (copy, StorageClass::Private);
        }
        let (ty, class) = (self.ty(variable.ty), StorageClass::Function);
        let define = || self.globals.define_variable(Section::Functions, class, ty, None);
        (*self.notes.copies.entry(which).or_insert_with(define), class)
    }

    /// Declares the copy of a variable that a debugger shows, or writes to it.
    pub fn describe(&mut self, which: SourceVariableId, inst: &Inst) {
        let ty = self.globals.module.debug.variables[which].ty;
        // SPIR-V cannot copy it, so a debugger gets its name and its type, but no value.
        if self.globals.types.contains_traversal_state(ty) {
            self.globals.local_variable(which);
            return;
        }
        let (copy, class) = self.copy_of(which);
        let Some((&value, path)) = inst.operands.split_first() else {
            let variable = self.globals.local_variable(which);
            let whole = self.globals.debug_global(DebugOp::DebugExpression, &[]);
            self.globals.debug_inst(Section::Body, DebugOp::DebugDeclare, &[variable, copy, whole]);
            return;
        };
        let mut place = Place::variable(copy, class, ty);
        for &step in path {
            let count = self.globals.types.member_count(place.ty());
            place = match self.function.number(step).map(|index| index.bits()) {
                Some(index) if count.is_some_and(|count| index < count.into()) => {
                    self.member(place, index as u32)
                }
                Some(_) => return,
                None => {
                    let index = self.index(step);
                    self.element(place, index)
                }
            };
        }
        let value = self.held(value);
        self.store(&place, value);
    }
}
