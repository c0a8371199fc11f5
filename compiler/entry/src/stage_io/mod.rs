//! Replaces every [`Op::Stage`], and every access to a stream or to a mesh's arrays, by accesses to
//! the variables of the entry point. That leaves dead code.

mod attributes;
mod outputs;

use hlslc_interface::{Deferred, Fallible, codes, error, reported};
use hlslc_ir::{Inst, Module, Op};
use hlslc_options::Options;
use hlslc_source::Diagnostics;
use spirv::ExecutionModel;

pub fn resolve_stage_io(
    module: &mut Module,
    deferred: &Deferred,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    if !deferred.has_stage_io() {
        return;
    }
    for (index, entry) in deferred.entries.iter().enumerate() {
        let functions = module.reachable_functions(module.entry_points[index].function);
        let functions: Vec<_> = functions.into_iter().collect();
        let model = Some(module.entry_points[index].model);
        let per_vertex = attributes::make_per_vertex(module, entry);
        let mut outputs = outputs::Outputs::new(entry, options);
        for &function in &functions {
            module.edit(function, |builder| {
                builder.rewrite(|builder, value| {
                    let result = check_stage(builder.module, &builder.function[value], model)
                        .and_then(|()| attributes::resolve(builder, per_vertex, value))
                        .and_then(|()| outputs.resolve(builder, value));
                    reported(result, diagnostics);
                });
            });
        }
        outputs.finish(module, &functions);
    }
    for (_, inst) in module.exports.iter().flat_map(|&export| module.reachable_insts(export)) {
        reported(check_stage(module, inst, None), diagnostics);
    }
}

/// An exported function has no `model`.
fn check_stage(module: &Module, inst: &Inst, model: Option<ExecutionModel>) -> Fallible {
    if let Op::Stage(_) = inst.op
        && let Some(limit) = module.properties(inst.op).limit
        && !model.is_some_and(|model| limit.allows(model))
    {
        return error(&codes::WRONG_STAGE, inst.origin.span, limit.message());
    }
    Ok(())
}
