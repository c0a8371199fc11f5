//! Calls. A callee that returns early becomes a scope, and each `return` an exit from it.

use std::ops::ControlFlow::{Break, Continue};

use cranelift_entity::EntityRef;
use hlslc_hir::TypeId;
use hlslc_ir::{Exit, Flags, FunctionId, Item, NodeKind, Site, Value};
use hlslc_source::Diagnostic;

use super::branches::Flow;
use super::join::{Label, Slots};
use super::{Ending, Frame, Mapping, Specializer};
use crate::codes;
use crate::tables::Table;

impl<'m> Specializer<'m> {
    pub(super) fn inline(&mut self, callee: FunctionId, arguments: &[Value]) -> Flow<'m, Mapping> {
        let (source, summary) = (&self.module.functions[callee], &self.context.summaries[callee]);
        if !source.decorations.is_empty() {
            let message = "this function has decorations, but must be inlined";
            let error = Diagnostic::new(&codes::INLINED_DECORATION, source.span, message);
            self.context.errors.report(error.note(
                "no call can hand on a stage's variable, or a resource other than as an argument",
            ));
        }
        let (caller, first_cell) = (self.frame, self.cells.len());
        let base = self.mappings.len();
        self.mappings.resize(base + source.values.len(), Mapping::Unmapped);
        for (&parameter, &argument) in source.parameters().iter().zip(arguments) {
            self.mappings[base + parameter.index()] = self.lookup(argument);
        }
        let (origin, first_site) = (self.out.origin, self.out.function.sites.len());
        self.frame = Frame { source, summary, base, call: origin, first_site, is_inlined: true };
        for site in source.sites.values() {
            let call = site.call.map_or(origin, |inner| self.frame.origin(inner));
            self.out.function.sites.push(Site { call: Some(call), ..*site });
        }
        let result = self.inline_body(source.result);
        self.frame = caller;
        self.mappings.truncate(base);
        self.cells.truncate(first_cell);
        let result = result?.unwrap_or_else(|| self.out.undefined(source.result));
        Continue(Mapping::Value(result))
    }

    /// Makes the tables that the function reaches at its start, where all calls can see them.
    pub(super) fn evaluate_tables(&mut self) {
        for &id in &self.frame.summary.tables {
            (self.out.origin, self.out.flags) = (self.frame.call, Flags::empty());
            let value = match self.context.tables[id] {
                Some(Table::Constant(op)) => {
                    self.out.emit(op, self.module.functions[id].result, &[])
                }
                Some(Table::Pure) if let Continue(Mapping::Value(value)) = self.inline(id, &[]) => {
                    value
                }
                _ => continue,
            };
            self.tables.insert(id, value);
        }
    }

    /// The result of the current frame, if it returns one.
    fn inline_body(&mut self, ty: TypeId) -> Flow<'m, Option<Value>> {
        let run = |this: &mut Self| {
            this.open_frame();
            this.visit(this.frame.source.body)
        };
        let ending = if self.frame.summary.returns_early {
            let slots: Slots =
                (ty != TypeId::VOID).then(|| self.temporary(ty)).into_iter().collect();
            match self.scope(Label::Return, &slots, run) {
                Continue(()) => return Continue(slots.first().map(|&slot| self.read(slot))),
                Break(ending) => ending,
            }
        } else {
            run(self)
        };
        match ending.exit {
            Exit::Return(value) => Continue(value.map(|value| self.value(value))),
            _ => Break(self.outlive_frame(ending)),
        }
    }

    /// An ending with operands cannot be taken after its frame has gone, so it is taken in a scope.
    fn outlive_frame(&mut self, ending: Ending<'m>) -> Ending<'m> {
        if !matches!(ending.exit, Exit::Terminate(_, operands) if !operands.is_empty()) {
            return ending;
        }
        let (node, body) = (self.reserve_node(), self.new_block());
        self.within(body, |this| this.take(ending));
        self.out.function[node].kind = NodeKind::Scope { body };
        self.out.function[self.out.block].items.push(Item::Node(node));
        Ending::unreachable()
    }
}
