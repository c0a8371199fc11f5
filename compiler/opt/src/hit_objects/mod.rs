//! Keeps hit objects in variables. HLSL's are values, and SPIR-V's cannot be loaded or copied.
//!
//! Hit objects that can take each other's place, through joins, selections, aggregates or memory,
//! form a *web*. In most webs none is in use where another is made, and then all share one
//! variable.
//!
//! Any other web has a *pool* of variables, of which the first stays empty. Its values become
//! *handles*, which name a variable and are copied like any numbers. A new hit object goes to the
//! first variable that no handle in use names, and each operation is a switch over the pool. Copies
//! may differ in their index in the shader table, so a handle carries that, and it is put into the
//! variable before each operation that depends on it.

mod liveness;
mod variables;
mod webs;

use hlslc_hir::TypeId;
use hlslc_ir::{Editor, Function, HitOp, Item, Module, Op, Value};
use hlslc_source::{Diagnostic, Span};

use crate::codes;
use crate::errors::Errors;
use crate::graph::Graph;

/// Returns whether it has changed the function, which the caller then folds again.
pub fn legalize(module: &Module, function: &mut Function, errors: &Errors) -> bool {
    let has_operations = function.values.values().any(|inst| matches!(inst.op, Op::HitValue(_)));
    if let Some(error) = find_escape(module, function, has_operations) {
        errors.report(error);
        return false;
    }
    if !has_operations {
        return false;
    }
    replace_constants(&mut Editor::new(module, function));
    match webs::find(module, function, &Graph::new(function)) {
        Ok(webs) => variables::assign(&mut Editor::new(module, function), &webs),
        Err(error) => {
            errors.report(*error);
            return false;
        }
    }
    true
}

/// A handle means nothing outside its function.
fn find_escape(module: &Module, function: &Function, has_operations: bool) -> Option<Diagnostic> {
    let holds = |ty: TypeId| module.types.contains_hit_object(ty);
    let error =
        |span: Span, message: &str| Diagnostic::new(&codes::HIT_OBJECT_ESCAPES, span, message);
    if holds(function.result) || function.parameters().iter().any(|&it| holds(function[it].ty)) {
        let message = "an exported function cannot take or return a `dx::HitObject`";
        return Some(error(function.span, message));
    }
    let has_inline_spirv =
        || function.values.values().any(|it| matches!(it.op, Op::Instruction(_)));
    if !has_operations && !has_inline_spirv() {
        return None;
    }
    function.live_insts().map(|value| &function[value]).find_map(|inst| match inst.op {
        Op::Variable(id) if holds(inst.ty) => {
            let message = "this `dx::HitObject` would have to lie in memory outside the function";
            let note =
                "a static cannot hold one if it has attributes, or an exported function uses it";
            Some(error(module.variables[id].span, message).note(note))
        }
        Op::Instruction(_)
            if holds(inst.ty) || inst.operands.iter().any(|&it| holds(function[it].ty)) =>
        {
            Some(error(inst.origin.span, "inline SPIR-V on a `dx::HitObject` is not implemented"))
        }
        Op::System(_) if inst.operands.iter().any(|&it| holds(function[it].ty)) => {
            Some(error(inst.origin.span, "a `dx::HitObject` cannot be printed"))
        }
        _ => None,
    })
}

/// Makes each constant hit object where it is used, so that its life is as short as can be.
fn replace_constants(editor: &mut Editor) {
    let types = &editor.module.types;
    // Handles are read wherever they are kept, so none may be undefined.
    for inst in editor.function.values.values_mut() {
        if inst.op == Op::Undefined && types.contains_hit_object(inst.ty) {
            inst.op = Op::Zero;
        }
    }
    let replace = |editor: &mut Editor, value: &mut Value| {
        let ty = editor.ty(*value);
        if editor.function[*value].op.is_constant() && types.is_hit_object(ty) {
            *value = editor.inst(Op::HitValue(HitOp::RecordEmpty), ty, &[]);
        }
    };
    for block in editor.function.live_blocks() {
        editor.rewrite_block(block, |editor, item| {
            match item {
                Item::Inst(value) => {
                    let mut operands = editor.function[value].operands.clone();
                    operands.iter_mut().for_each(|it| replace(editor, it));
                    editor.function[value].operands = operands;
                }
                Item::Node(node) => {
                    let mut kind = editor.function[node].kind.clone();
                    kind.for_each_operand(|it| replace(editor, it));
                    editor.function[node].kind = kind;
                }
            }
            editor.append(item);
        });
        let mut exit = editor.function[block].exit.clone();
        exit.for_each_operand(|it| replace(editor, it));
        editor.function[block].exit = exit;
    }
}
