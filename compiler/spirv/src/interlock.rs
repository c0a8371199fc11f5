//! The critical section that orders the accesses to rasterizer-ordered views.
//!
//! An invocation must enter it exactly once, so it spans whole items of the entry point's own block:
//! from the first that touches a view to the last.

use std::ops::Range;

use hlslc_ir::{Function, FunctionId, Item, Module, Op, Value};

/// Which items of the function's body lie in the critical section, if it has one.
pub(crate) fn critical_section(module: &Module, which: FunctionId) -> Option<Range<usize>> {
    if !module.entry_points.iter().any(|entry| entry.function == which && entry.has_interlock()) {
        return None;
    }
    let has_view =
        |function: &Function| function.values.values().any(|inst| module.is_ordered_view(inst.ty));
    let mut others = module.functions.iter().filter(|&(id, _)| id != which);
    let function = &module.functions[which];
    let search = Search { module, function, calls_count: others.any(|(_, other)| has_view(other)) };
    let items = &function[function.body].items;
    let first = items.iter().position(|&item| search.item(item))?;
    let last = items.iter().rposition(|&item| search.item(item))?;
    Some(first..last + 1)
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Whether a function that is called may touch a view.
    calls_count: bool,
}

impl Search<'_> {
    fn item(&self, item: Item) -> bool {
        match item {
            Item::Inst(value) => self.instruction(value),
            Item::Node(node) => {
                let blocks = self.function[node].kind.blocks().into_iter();
                blocks.flat_map(|block| &self.function[block].items).any(|&item| self.item(item))
            }
        }
    }

    fn instruction(&self, value: Value) -> bool {
        let inst = &self.function[value];
        self.calls_count && matches!(inst.op, Op::Call(_))
            || !inst.op.is_place()
                && inst.operands.iter().any(|&operand| self.lies_in_view(operand))
    }

    fn lies_in_view(&self, value: Value) -> bool {
        let inst = &self.function[value];
        match inst.operands.first() {
            Some(&base) if inst.op.is_place() => self.lies_in_view(base),
            _ => self.module.is_ordered_view(inst.ty),
        }
    }
}
