//! Reports the resources that are still not a declaration or a heap slot.

use cranelift_entity::EntitySet;
use hlslc_hir::{TypeId, Types};
use hlslc_ir::{Function, Inst, Module, Op};
use hlslc_source::{Diagnostic, Span};

use super::Resolution;
use super::candidates::is_choice;
use crate::codes;
use crate::errors::Errors;
use crate::summary::{Summaries, is_static};

pub(super) fn unset(span: Span) -> Diagnostic {
    let message = "this resource is used before it is given a value";
    let note = "assign it a global resource or an element of a descriptor heap first";
    Diagnostic::new(&codes::UNSET_RESOURCE, span, message).note(note)
}

fn unresolved(types: &Types, ty: TypeId, span: Span) -> Diagnostic {
    let message = format!("`{}` cannot be traced to the resources that it holds", types.name(ty));
    let note = "a resource cannot be kept in memory, nor pass into or out of an exported function";
    Diagnostic::new(&codes::UNRESOLVED_RESOURCE, span, message).note(note)
}

fn made_inline(types: &Types, ty: TypeId, span: Span) -> Diagnostic {
    let message = format!("inline SPIR-V that makes a `{}` is not implemented", types.name(ty));
    let note = "the only resource that it can make is an acceleration structure";
    Diagnostic::new(&codes::UNRESOLVED_RESOURCE, span, message).note(note)
}

/// The statics of an exported function keep their values between calls, and so need memory.
pub fn check_exports(module: &Module, summaries: &Summaries, errors: &Errors) {
    for &export in &module.exports {
        let statics = summaries[export].statics.keys().map(|&id| &module.variables[id]);
        let mut refused = statics.filter(|it| module.types.contains_resource(it.ty)).peekable();
        if refused.peek().is_some() {
            let message = "an exported function cannot use a static that holds a resource";
            let span = module.functions[export].span;
            let error = Diagnostic::new(&codes::UNRESOLVED_RESOURCE, span, message);
            errors.report(refused.fold(error, |error, it| error.label(it.span, "the static")));
        }
    }
}

pub fn check(module: &Module, function: &Function, resolution: &Resolution, errors: &Errors) {
    let types = &module.types;
    // What has an error, or is made from a value that has one, gets no other.
    let mut poisoned = EntitySet::new();
    poisoned.extend(function.parameters().iter().copied());
    let signature = function.parameters().iter().map(|&parameter| function[parameter].ty);
    if let Some(ty) = signature.chain([function.result]).find(|&ty| types.contains_resource(ty)) {
        errors.report(unresolved(types, ty, function.span));
    }
    let untraced = match resolution {
        Resolution::Refused { untraced } => {
            let is_open =
                |inst: &Inst| is_choice(types, inst) || matches!(inst.op, Op::Resources(_));
            poisoned.extend(function.values.keys().filter(|&value| is_open(&function[value])));
            &untraced[..]
        }
        _ => &[],
    };
    for value in function.live_insts() {
        let (inst, span) = (&function[value], function[value].origin.span);
        let mut is_poisoned = false;
        for &operand in inst.operands.iter().filter(|&&it| types.contains_resource(function[it].ty))
        {
            let source = &function[operand];
            match source.op {
                _ if source.is_resolved_resource(types) && types.as_object(source.ty).is_some() => {
                    continue;
                }
                _ if poisoned.contains(operand) || poisoned.contains(value) => {}
                // Only an export keeps one in memory, and that has been reported.
                Op::Variable(id) if is_static(&module.variables[id]) => {}
                Op::Undefined | Op::Zero => errors.report(unset(span)),
                _ => errors.report(unresolved(types, source.ty, span)),
            }
            is_poisoned = true;
        }
        if matches!(inst.op, Op::Instruction(_))
            && types.contains_resource(inst.ty)
            && !inst.is_resolved_resource(types)
        {
            errors.report(made_inline(types, inst.ty, span));
            is_poisoned = true;
        }
        poisoned.extend(is_poisoned.then_some(value));
    }
    for &value in untraced.iter().filter(|&&value| !poisoned.contains(value)) {
        errors.report(unresolved(types, function[value].ty, function[value].origin.span));
    }
}
