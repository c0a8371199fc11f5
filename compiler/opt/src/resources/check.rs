//! Reports the resources that are still not a declaration or a heap slot.

use hlslc_hir::{TypeId, Types};
use hlslc_ir::{Function, Module, Op, Value};
use hlslc_source::{Diagnostic, Span};

use crate::summary::Summaries;
use crate::{Result, codes};

pub(super) fn unset(span: Span) -> Box<Diagnostic> {
    let message = "this resource is used before it is given a value";
    let note = "assign it a global resource or an element of a descriptor heap first";
    Diagnostic::new(&codes::UNSET_RESOURCE, span, message).note(note).into()
}

pub(super) fn unresolved(types: &Types, ty: TypeId, span: Span) -> Box<Diagnostic> {
    let message = format!("`{}` cannot be traced to the resources that it holds", types.name(ty));
    let note = "a resource cannot be kept in memory, nor pass into or out of an exported function";
    Diagnostic::new(&codes::UNRESOLVED_RESOURCE, span, message).note(note).into()
}

fn made_inline(types: &Types, ty: TypeId, span: Span) -> Box<Diagnostic> {
    let message = format!("inline SPIR-V that makes a `{}` is not implemented", types.name(ty));
    let note = "the only resource that it can make is an acceleration structure";
    Diagnostic::new(&codes::UNRESOLVED_RESOURCE, span, message).note(note).into()
}

/// The statics of an exported function keep their values between calls, and so need memory.
pub fn check_exports(module: &Module, summaries: &Summaries) -> Result<()> {
    for &export in &module.exports {
        let mut statics = summaries[export].statics.keys().map(|&id| &module.variables[id]);
        if let Some(variable) = statics.find(|it| module.types.contains_resource(it.ty)) {
            let message = "an exported function cannot use a static that holds a resource";
            let error = Diagnostic::new(
                &codes::UNRESOLVED_RESOURCE,
                module.functions[export].span,
                message,
            );
            return Err(error.label(variable.span, "the static").into());
        }
    }
    Ok(())
}

pub fn check(module: &Module, function: &Function) -> Result<()> {
    let types = &module.types;
    let signature = function.parameters().iter().map(|&parameter| function[parameter].ty);
    if let Some(ty) = signature.chain([function.result]).find(|&ty| types.contains_resource(ty)) {
        return Err(unresolved(types, ty, function.span));
    }
    let check_operand = |operand: Value, span| {
        let inst = &function[operand];
        match inst.op {
            _ if !types.contains_resource(inst.ty) => Ok(()),
            _ if inst.is_resolved_resource(types) && types.as_object(inst.ty).is_some() => Ok(()),
            Op::Undefined | Op::Zero => Err(unset(span)),
            _ => Err(unresolved(types, inst.ty, span)),
        }
    };
    for value in function.live_blocks().into_iter().flat_map(|block| function.insts_in(block)) {
        let inst = &function[value];
        inst.operands.iter().try_for_each(|&operand| check_operand(operand, inst.origin.span))?;
        if matches!(inst.op, Op::Instruction(_))
            && types.contains_resource(inst.ty)
            && !inst.is_resolved_resource(types)
        {
            return Err(made_inline(types, inst.ty, inst.origin.span));
        }
    }
    Ok(())
}
