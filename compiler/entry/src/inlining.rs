//! Overrides `[noinline]` wherever a call could hide which stage variable is meant.

use hlslc_interface::Deferred;
use hlslc_ir::{Inst, Module, Op};
use hlslc_options::Stage;
use spirv::StorageClass::Workgroup;

pub fn force_inlining(module: &mut Module, deferred: &Deferred) {
    let entries = &module.entry_points;
    let has_stage = |stage| entries.len() > 1 && entries.iter().any(|it| it.stage == stage);
    // These stages get variables of their own for what a library's entry points share.
    let (owns_built_ins, owns_payload) = (has_stage(Stage::Pixel), has_stage(Stage::Amplification));
    let has_placeholders = deferred.has_placeholders();
    for id in module.functions.keys() {
        let function = &module.functions[id];
        let takes_place = || function.parameters().iter().any(|&it| function[it].op.is_place());
        let depends_on_entry = |inst: &Inst| match inst.op {
            Op::Variable(id) if module.variables[id].class == Workgroup => owns_payload,
            Op::Variable(id) => owns_built_ins && module.variables[id].built_in().is_some(),
            op => matches!(op, Op::Stage(_)),
        };
        let reaches_any = || module.reachable_insts(id).any(|(_, inst)| depends_on_entry(inst));
        let may_reach = deferred.has_stage_ops || owns_built_ins;
        if function.is_noinline && (has_placeholders && takes_place() || may_reach && reaches_any())
        {
            module.functions[id].is_noinline = false;
        }
    }
}
