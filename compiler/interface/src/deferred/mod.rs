//! What is settled after the mid-end has inlined all calls and resolved all resources.

mod attributes;
mod built_ins;
mod combined;
mod outputs;

use hlslc_ir::{FunctionId, Inst, Module, Op, ResourceId, StageOp, VariableId};
use hlslc_options::{Options, Stage};
use hlslc_source::Diagnostics;
use rustc_hash::FxHashMap;
use spirv::ExecutionModel;
use spirv::StorageClass::Workgroup;

use crate::port::Bundle;
use crate::{Fallible, codes, error, reported};

/// What an entry point leaves to be done.
#[derive(Debug)]
pub(crate) struct PendingEntry {
    pub stage: Stage,
    /// The variables that stand for streams and for a mesh's arrays, with the outputs behind them.
    pub placeholders: FxHashMap<VariableId, Bundle>,
    pub variables: Vec<VariableId>,
    /// The pixel inputs that are `nointerpolation`.
    pub constant_inputs: Vec<VariableId>,
    /// Whether its source calls `GetAttributeAtVertex`, even if the mid-end removes the call.
    pub reads_vertices: bool,
}

/// The part of the interface that has to wait for the mid-end.
#[derive(Debug, Default)]
pub struct Deferred {
    /// In the order of the module's entry points.
    pub(crate) entries: Vec<PendingEntry>,
    /// The textures and samplers that are marked `[[vk::combinedImageSampler]]`, in order.
    pub(crate) combined: Vec<ResourceId>,
    pub(crate) has_stage_ops: bool,
}

impl Deferred {
    /// Replaces every [`Op::Stage`] and every access to a stream or to a mesh's arrays. Tells whether
    /// that may have left dead code.
    pub fn resolve(
        self,
        module: &mut Module,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let rewrites = self.has_stage_ops || self.has_placeholders();
        if rewrites {
            let result = self.resolve_stage_ops(module, options, diagnostics);
            reported(result, diagnostics);
        }
        combined::combine(module, &self.combined);
        reported(built_ins::settle(module, &self.entries, options), diagnostics);
        rewrites || !self.combined.is_empty()
    }

    /// Overrides `[noinline]` wherever a call could hide which stage variable is meant.
    pub(crate) fn prepare(&mut self, module: &mut Module) {
        let is_stage_op = |inst: &Inst| matches!(inst.op, Op::Stage(_));
        self.has_stage_ops =
            module.functions.values().any(|it| it.values.values().any(is_stage_op));
        let has_stage =
            |stage| self.entries.len() > 1 && self.entries.iter().any(|it| it.stage == stage);
        // These stages get variables of their own for what a library's entry points share.
        let (owns_built_ins, owns_payload) =
            (has_stage(Stage::Pixel), has_stage(Stage::Amplification));
        let has_placeholders = self.has_placeholders();
        for id in module.functions.keys() {
            let function = &module.functions[id];
            let takes_place =
                || function.parameters().iter().any(|&value| function[value].op.is_place());
            let depends_on_entry = |inst: &Inst| match inst.op {
                Op::Variable(id) if module.variables[id].class == Workgroup => owns_payload,
                Op::Variable(id) => owns_built_ins && module.variables[id].built_in().is_some(),
                _ => is_stage_op(inst),
            };
            let reaches_any = || module.reachable_insts(id).any(|(_, inst)| depends_on_entry(inst));
            let may_reach = self.has_stage_ops || owns_built_ins;
            if function.is_noinline
                && (has_placeholders && takes_place() || may_reach && reaches_any())
            {
                module.functions[id].is_noinline = false;
            }
        }
    }

    pub(crate) fn note_vertex_reads(&mut self, module: &Module) {
        for (entry, entry_point) in self.entries.iter_mut().zip(&module.entry_points) {
            let mut insts = module.reachable_insts(entry_point.function);
            entry.reads_vertices = insts.any(|(_, inst)| inst.op == Op::Stage(StageOp::AtVertex));
        }
    }

    fn has_placeholders(&self) -> bool {
        self.entries.iter().any(|entry| !entry.placeholders.is_empty())
    }

    pub(crate) fn check_combined(&self, module: &Module) -> Fallible {
        combined::check(module, &self.combined)
    }

    fn resolve_stage_ops(
        &self,
        module: &mut Module,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Fallible {
        for (index, entry) in self.entries.iter().enumerate() {
            let functions = module.reachable_functions(module.entry_points[index].function);
            let functions: Vec<_> = functions.into_iter().collect();
            let model = Some(module.entry_points[index].model);
            functions.iter().try_for_each(|&function| check_stage(module, function, model))?;
            let inputs = attributes::Inputs::new(module, entry);
            let mut outputs = outputs::Outputs::new(entry, options);
            for &function in &functions {
                module.edit(function, |builder| {
                    builder.rewrite(|builder, value| {
                        let result = inputs.resolve(builder, value);
                        reported(
                            result.and_then(|()| outputs.resolve(builder, value)),
                            diagnostics,
                        );
                    });
                });
            }
            outputs.finish(module, &functions);
        }
        let mut exported =
            module.exports.iter().flat_map(|&export| module.reachable_functions(export));
        exported.try_for_each(|function| check_stage(module, function, None))
    }
}

/// An exported function has no `model`.
fn check_stage(module: &Module, function: FunctionId, model: Option<ExecutionModel>) -> Fallible {
    let function = &module.functions[function];
    for inst in function.live_insts().map(|value| &function[value]) {
        if let Op::Stage(_) = inst.op
            && let Some(limit) = module.properties(inst.op).limit
            && !model.is_some_and(|model| limit.allows(model))
        {
            return error(&codes::WRONG_STAGE, inst.origin.span, limit.message());
        }
    }
    Ok(())
}
