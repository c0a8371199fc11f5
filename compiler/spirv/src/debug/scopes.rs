//! Functions, blocks, inlined calls and variables.

use hlslc_hir::TypeId;
use hlslc_ir::{FunctionId, Inst, Origin, ScopeId, ScopeKind, SourceVariableId};
use hlslc_source::{Span, Symbol};
use spirv::StorageClass;

use super::sources::COMPILER;
use super::{DebugOp, PUBLIC};
use crate::emitter::Emitter;
use crate::globals::Globals;
use crate::memory::Place;
use crate::writer::{Id, Ids, Section};

const LOCAL: u32 = 1 << 2;
/// Marks the function that the compiler wraps around an entry point.
const ARTIFICIAL: u32 = 1 << 5;

impl Globals<'_> {
    fn scope(&mut self, which: ScopeId) -> Id {
        if let Some(&id) = self.described.scopes.get(&which) {
            return id;
        }
        let scope = &self.module.debug.scopes[which];
        let id = match scope.kind {
            ScopeKind::Function { name, result, ref parameters } => self.function_scope(
                name,
                scope.span,
                PUBLIC,
                &[&[result], &parameters[..]].concat(),
            ),
            ScopeKind::Block { parent } => {
                let (parent, [file, line, column]) =
                    (self.scope(parent), self.position_operands(scope.span));
                let operands = [file, line, column, parent];
                self.debug_inst(Section::Globals, DebugOp::DebugLexicalBlock, &operands)
            }
        };
        self.described.scopes.insert(which, id);
        id
    }

    /// `signature` is the result, and then the parameters.
    fn function_scope(&mut self, name: Symbol, span: Span, flags: u32, signature: &[TypeId]) -> Id {
        let mut operands = Ids::from_slice(&[self.uint(PUBLIC)]);
        operands.extend(signature.iter().map(|&ty| self.debug_type(ty)));
        let ty = self.debug_global(DebugOp::DebugTypeFunction, &operands);
        let (name, flags) = (self.string(self.symbols.name(name)), self.uint(flags));
        let [file, line, column] = self.position_operands(span);
        let operands = [name, ty, file, line, column, self.described.unit, name, flags, line];
        self.debug_inst(Section::Globals, DebugOp::DebugFunction, &operands)
    }

    fn source_variable(&mut self, which: SourceVariableId) -> Id {
        if let Some(&id) = self.described.variables.get(&which) {
            return id;
        }
        let variable = &self.module.debug.variables[which];
        let (name, ty) =
            (self.string(self.symbols.name(variable.name)), self.debug_type(variable.ty));
        let [file, line, column] = self.position_operands(variable.span);
        let (scope, flags) = (self.scope(variable.scope), self.uint(LOCAL));
        let mut operands = Ids::from_slice(&[name, ty, file, line, column, scope, flags]);
        operands.extend(variable.position.map(|position| self.uint(position)));
        let id = self.debug_inst(Section::Globals, DebugOp::DebugLocalVariable, &operands);
        self.described.variables.insert(which, id);
        id
    }
}

impl Emitter<'_, '_> {
    /// Describes the function, whose body has not begun.
    pub fn describe_function(&mut self, which: FunctionId, id: Id) {
        let (globals, function) = (&mut *self.globals, self.function);
        if !globals.has_scopes() {
            return;
        }
        let scope = match function.sites.values().next().filter(|site| site.call.is_none()) {
            Some(own) => globals.scope(own.scope),
            None => {
                globals.function_scope(function.name, function.span, ARTIFICIAL, &[function.result])
            }
        };
        self.notes.outermost = scope;
        globals.debug_inst(Section::Body, DebugOp::DebugFunctionDefinition, &[scope, id]);
        if globals.module.entry_points.iter().any(|entry| entry.function == which) {
            let (compiler, flags) =
                (globals.string(COMPILER), globals.string(globals.command_line()));
            let operands = [scope, globals.described.unit, compiler, flags];
            globals.debug_global(DebugOp::DebugEntryPoint, &operands);
        }
    }

    /// The scope of code from `origin`, and the call that it was inlined at if it was.
    pub(super) fn scope_operands(&mut self, origin: Origin) -> Ids {
        let Some(site) = origin.site.expand().map(|site| self.function.sites[site]) else {
            return Ids::from_slice(&[self.notes.outermost]);
        };
        let scope = self.globals.scope(site.scope);
        [scope].into_iter().chain(site.call.map(|call| self.inlined_at(call))).collect()
    }

    fn inlined_at(&mut self, call: Origin) -> Id {
        if let Some(&id) = self.notes.calls.get(&call) {
            return id;
        }
        let mut operands = self.scope_operands(call);
        let [_, line, _] = self.globals.position_operands(call.span);
        operands.insert(0, line);
        let id = self.globals.debug_inst(Section::Globals, DebugOp::DebugInlinedAt, &operands);
        self.notes.calls.insert(call, id);
        id
    }

    /// Declares the copy of a variable that a debugger shows, or writes to it.
    pub fn describe(&mut self, which: SourceVariableId, inst: &Inst) {
        let ty = self.globals.module.debug.variables[which].ty;
        let copy = match self.notes.copies.get(&which) {
            Some(&copy) => copy,
            None => {
                let ty = self.ty(ty);
                self.globals.define_variable(Section::Functions, StorageClass::Function, ty, None)
            }
        };
        self.notes.copies.insert(which, copy);
        let Some((&value, path)) = inst.operands.split_first() else {
            let variable = self.globals.source_variable(which);
            let whole = self.globals.debug_global(DebugOp::DebugExpression, &[]);
            self.globals.debug_inst(Section::Body, DebugOp::DebugDeclare, &[variable, copy, whole]);
            return;
        };
        let mut place = Place::variable(copy, StorageClass::Function, ty);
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
