//! Functions, blocks and inlined calls.

use hlslc_hir::TypeId;
use hlslc_ir::{FunctionId, Origin, ScopeId, ScopeKind};
use hlslc_source::{Span, Symbol};

use super::sources::COMPILER;
use super::{DebugOp, PUBLIC};
use crate::emitter::Emitter;
use crate::globals::Globals;
use crate::writer::{Id, Ids, Section};

/// Marks the function that the compiler wraps around an entry point.
const ARTIFICIAL: u32 = 1 << 5;

impl Globals<'_> {
    /// Which copy of the function around a scope is the latest, from 0. A `DebugFunction` can have only one
    /// definition.
    pub(super) fn copy_number(&self, mut scope: ScopeId) -> u32 {
        while let ScopeKind::Block { parent } = self.module.debug.scopes[scope].kind {
            scope = parent;
        }
        self.described.definitions.get(&scope).map_or(0, |count| count - 1)
    }

    pub(super) fn scope(&mut self, which: ScopeId) -> Id {
        let key = (which, self.copy_number(which));
        if let Some(&id) = self.described.scopes.get(&key) {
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
        self.described.scopes.insert(key, id);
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
}

impl Emitter<'_, '_> {
    /// Describes the function, whose body has not begun.
    pub fn describe_function(&mut self, which: FunctionId, id: Id) {
        let (globals, function) = (&mut *self.globals, self.function);
        if !globals.has_scopes() {
            return;
        }
        let scope = match function.sites.values().next().filter(|site| site.call.is_none()) {
            Some(own) => {
                *globals.described.definitions.entry(own.scope).or_default() += 1;
                globals.scope(own.scope)
            }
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
}
