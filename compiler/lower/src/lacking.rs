//! Intrinsics that the stage or the target lacks. The emitter judges the calls that are left after the
//! mid-end. As in DXC, an entry function may not even make one whose result it ignores.

use hlslc_ir::{Op, Value};
use hlslc_source::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use crate::Body;

impl Body<'_, '_> {
    pub fn refuse_if_ignored(&mut self, result: Value, code: &'static Code, message: String) {
        if self.is_entry && self.builder.block == self.builder.function.body {
            self.lacking.push((result, Diagnostic::new(code, self.builder.origin.span, message)));
        }
    }

    pub fn report_ignored(&mut self) {
        if self.lacking.is_empty() {
            return;
        }
        let function = &mut self.builder.function;
        let insts = function.values.values().filter(|inst| !matches!(inst.op, Op::Describe(_)));
        let mut used: FxHashSet<Value> = insts.flat_map(|inst| inst.operands.clone()).collect();
        let mut note = |value: &mut Value| _ = used.insert(*value);
        function.nodes.values_mut().for_each(|node| node.kind.for_each_operand(&mut note));
        function.blocks.values_mut().for_each(|block| block.exit.for_each_operand(&mut note));
        for (_, error) in self.lacking.drain(..).filter(|(result, _)| !used.contains(result)) {
            self.unit.diagnostics.report(error);
        }
    }
}
