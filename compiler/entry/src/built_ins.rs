//! Fits the variables that intrinsics and inline SPIR-V share to each entry point that uses them.

use hlslc_hir::Scalar;
use hlslc_interface::{Deferred, Fallible, codes, error, must_be_flat, reported};
use hlslc_ir::{Decoration, EntryPoint, Module, Op, Value, Variable, VariableId};
use hlslc_options::{Options, Stage};
use hlslc_source::Diagnostics;
use spirv::{BuiltIn, StorageClass};

pub fn assign_built_ins(
    module: &mut Module,
    deferred: &Deferred,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    for (index, entry) in deferred.entries.iter().enumerate() {
        let is_shared = |id, variable: &Variable| {
            (variable.built_in().is_some() || variable.class == StorageClass::HitAttributeKHR)
                && !entry.variables.contains(&id)
        };
        if !module.variables.iter().any(|(id, variable)| is_shared(id, variable)) {
            continue;
        }
        let EntryPoint { stage, function, .. } = module.entry_points[index];
        let mut own = Own { stage, options, variables: entry.variables.clone(), attributes: None };
        for id in module.reachable_functions(function) {
            let function = &module.functions[id];
            let uses = function.live_insts().filter_map(|value| match function[value].op {
                Op::Variable(id) if is_shared(id, &module.variables[id]) => Some((value, id)),
                _ => None,
            });
            for (value, shared) in uses.collect::<Vec<(Value, VariableId)>>() {
                if let Some(variable) = reported(own.variable(module, shared), diagnostics) {
                    module.functions[id][value].op = Op::Variable(variable);
                }
            }
        }
    }
}

/// The variables of one entry point.
struct Own<'a> {
    stage: Stage,
    options: &'a Options,
    variables: Vec<VariableId>,
    attributes: Option<VariableId>,
}

impl Own<'_> {
    fn variable(&mut self, module: &mut Module, id: VariableId) -> Fallible<VariableId> {
        let shared = &module.variables[id];
        if shared.class == StorageClass::HitAttributeKHR {
            if *self.attributes.get_or_insert(id) != id {
                let message =
                    "every `ReportHit` of a shader must be given the same type of attributes";
                return error(&codes::PAYLOAD, shared.span, message);
            }
            return Ok(id);
        }
        // VUID 04245 keeps NV's name for this value out of intersection shaders.
        if self.stage == Stage::Intersection && shared.built_in() == Some(BuiltIn::HitTNV as u32) {
            return Ok(module.built_in(BuiltIn::RayTmaxKHR as u32, shared.class, shared.ty));
        }
        let key = |variable: &Variable| (variable.built_in(), variable.class, variable.ty);
        if let Some(&twin) =
            self.variables.iter().find(|&&own| key(&module.variables[own]) == key(shared))
        {
            return Ok(twin);
        }
        let own = if self.needs_flat(module, shared) { flat(module, id) } else { id };
        self.variables.push(own);
        Ok(own)
    }

    /// VUID 04744 holds for built-ins too. DXC also marks `bool`s, though not in a library.
    fn needs_flat(&self, module: &Module, variable: &Variable) -> bool {
        let is_marked_bool = variable.ty.component() == Some(Scalar::Bool)
            && self.options.profile.stage == Stage::Pixel;
        (self.stage, variable.class) == (Stage::Pixel, StorageClass::Input)
            && variable.decoration(spirv::Decoration::Flat).is_none()
            && (is_marked_bool || must_be_flat(&module.types, variable.ty))
    }
}

/// A vertex shader's input may not be `Flat`, so one in the same module keeps the original.
fn flat(module: &mut Module, mut id: VariableId) -> VariableId {
    if module.entry_points.iter().any(|entry| entry.model == spirv::ExecutionModel::Vertex) {
        id = module.variables.push(module.variables[id].clone());
    }
    module.variables[id].decorations.push(Decoration::new(spirv::Decoration::Flat, &[]));
    id
}
