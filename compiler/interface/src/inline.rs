//! Inline SPIR-V on declarations: decorations, requirements and execution modes.

use hlslc_hir::{Annotations, Attribute, AttributeKind};
use hlslc_ir::{
    Decoration, ExecutionMode, Function, Inst, Item, Module, Op, Operand, StageOp, Value,
    VariableId,
};
use hlslc_source::Diagnostic;

use crate::{Fallible, Interface, codes};

impl Interface<'_> {
    pub(crate) fn inline_decorations(
        &self,
        module: &mut Module,
        annotations: &Annotations,
    ) -> Fallible<Vec<Decoration>> {
        require(module, annotations);
        annotations
            .decorations()
            .map(|attribute| self.inline_decoration(module, attribute))
            .collect()
    }

    /// Adds the decorations of a declaration to a variable that stands for it.
    pub(crate) fn decorate(
        &self,
        module: &mut Module,
        variable: VariableId,
        annotations: &Annotations,
    ) -> Fallible {
        for decoration in self.inline_decorations(module, annotations)? {
            push_new(&mut module.variables[variable].decorations, decoration);
        }
        Ok(())
    }

    pub(crate) fn inline_decoration(
        &self,
        module: &mut Module,
        attribute: &Attribute,
    ) -> Fallible<Decoration> {
        let operands = (1..attribute.arguments.len()).map(|index| match attribute.kind {
            AttributeKind::ExtDecorateId => self.id_operand(module, attribute, index),
            _ => Ok(match attribute.text(index) {
                Some(text) => Operand::Text(module.intern_string(text)),
                None => Operand::Literal(attribute.uint(index).unwrap_or_default()),
            }),
        });
        let operands = operands.collect::<Fallible<_>>()?;
        Ok(Decoration { kind: attribute.uint(0).unwrap_or_default(), operands })
    }
}

/// Records the capabilities and extensions that a declaration asks for.
pub fn require(module: &mut Module, annotations: &Annotations) {
    for capability in annotations.all(AttributeKind::ExtCapability).filter_map(|each| each.uint(0))
    {
        push_new(&mut module.requirements.capabilities, capability);
    }
    for name in annotations.all(AttributeKind::ExtExtension).filter_map(|each| each.text(0)) {
        let name = module.intern_string(name);
        push_new(&mut module.requirements.extensions, name);
    }
}

pub(crate) fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// Moves each `vk::ext_execution_mode` from its function to the entry points that reach it. That
/// happens before the mid-end runs, since a mode holds even where its call is never executed.
pub(crate) fn collect_modes(module: &mut Module) -> Fallible {
    let mut found = Vec::new();
    for (id, function) in &mut module.functions {
        let before = found.len();
        for inst in function.values.values() {
            if let Op::Stage(StageOp::Mode { takes_ids }) = inst.op {
                found.push((id, mode(function, inst, takes_ids)?));
            }
        }
        if found.len() > before {
            remove_modes(function);
        }
    }
    if found.is_empty() {
        return Ok(());
    }
    for index in 0..module.entry_points.len() {
        let reached = module.reachable_functions(module.entry_points[index].function);
        for (_, mode) in found.iter().filter(|(function, _)| reached.contains(function)) {
            push_new(&mut module.entry_points[index].modes, mode.clone());
        }
    }
    Ok(())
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
