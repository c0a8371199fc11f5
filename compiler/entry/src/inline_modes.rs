//! Moves each `vk::ext_execution_mode` from its function to the entry points that reach it. That
//! happens before the mid-end runs, since a mode holds even where its call is never executed.

use hlslc_interface::{Deferred, Fallible, codes, push_new, reported};
use hlslc_ir::{ExecutionMode, Function, Inst, Item, Module, Op, Operand, StageOp, Value};
use hlslc_source::{Diagnostic, Diagnostics};

pub fn collect_inline_modes(
    module: &mut Module,
    deferred: &Deferred,
    diagnostics: &mut Diagnostics,
) {
    if !deferred.has_stage_ops {
        return;
    }
    let mut found = Vec::new();
    for (id, function) in &mut module.functions {
        let before = found.len();
        for inst in function.values.values() {
            if let Op::Stage(StageOp::Mode { takes_ids }) = inst.op {
                let mode = reported(mode(function, inst, takes_ids), diagnostics);
                found.extend(mode.map(|mode| (id, mode, inst.origin.span)));
            }
        }
        if found.len() > before {
            remove_modes(function);
        }
    }
    if found.is_empty() {
        return;
    }
    for index in 0..module.entry_points.len() {
        let reached = module.reachable_functions(module.entry_points[index].function);
        for (_, mode, span) in found.iter().filter(|(function, ..)| reached.contains(function)) {
            module.inline_declaration.get_or_insert(*span);
            push_new(&mut module.entry_points[index].modes, mode.clone());
        }
    }
}

fn mode(function: &Function, call: &Inst, takes_ids: bool) -> Fallible<ExecutionMode> {
    let literal = |value| Some(function.number(value)?.as_integer()? as u32);
    let operand = |&value: &Value| match function[value].op {
        Op::Specialization(id) if takes_ids => Some(Operand::Specialization(id)),
        Op::Number(number) if takes_ids => Some(Operand::Constant(number)),
        _ => literal(value).map(Operand::Literal),
    };
    let mode = call.operands.split_first().and_then(|(&mode, operands)| {
        let operands = operands.iter().map(operand).collect::<Option<_>>()?;
        Some(ExecutionMode { mode: literal(mode)?, operands })
    });
    let message = "an execution mode and its operands must be integer constants";
    mode.ok_or_else(|| Diagnostic::new(&codes::ATTRIBUTE_VALUE, call.origin.span, message))
}

fn remove_modes(function: &mut Function) {
    let values = &function.values;
    let is_mode = |value| matches!(values[value].op, Op::Stage(StageOp::Mode { .. }));
    for block in function.blocks.values_mut() {
        block.items.retain(|item| !matches!(*item, Item::Inst(value) if is_mode(value)));
    }
}
