//! What the interface knows, but can be used only once calls are inlined and resources resolved.

use hlslc_ir::{Module, Op, ResourceId, StageOp, VariableId};
use rustc_hash::FxHashMap;

use crate::port::Bundle;

/// What the later passes need to know of one entry point.
#[derive(Debug)]
pub struct PendingEntry {
    /// The variables that stand for streams and for a mesh's arrays, with the outputs behind them.
    pub placeholders: FxHashMap<VariableId, Bundle>,
    pub variables: Vec<VariableId>,
    /// The pixel inputs that are `nointerpolation`.
    pub constant_inputs: Vec<VariableId>,
    /// Whether its source calls `GetAttributeAtVertex`, even if the mid-end removes the call.
    pub reads_vertices: bool,
}

/// What they need to know of the module.
#[derive(Debug, Default)]
pub struct Deferred {
    /// In the order of the module's entry points.
    pub entries: Vec<PendingEntry>,
    /// The textures and samplers that are marked `[[vk::combinedImageSampler]]`, in order.
    pub combined: Vec<ResourceId>,
    /// Whether lowering has made any [`Op::Stage`].
    pub has_stage_ops: bool,
}

impl Deferred {
    pub fn has_placeholders(&self) -> bool {
        self.entries.iter().any(|entry| !entry.placeholders.is_empty())
    }

    /// Whether any instruction waits for its stage variables.
    pub fn has_stage_io(&self) -> bool {
        self.has_stage_ops || self.has_placeholders()
    }

    pub(crate) fn note_stage_ops(&mut self, module: &Module) {
        let mut insts = module.functions.values().flat_map(|function| function.values.values());
        self.has_stage_ops = insts.any(|inst| matches!(inst.op, Op::Stage(_)));
        if !self.has_stage_ops {
            return;
        }
        for (entry, entry_point) in self.entries.iter_mut().zip(&module.entry_points) {
            let mut insts = module.reachable_insts(entry_point.function);
            entry.reads_vertices = insts.any(|(_, inst)| inst.op == Op::Stage(StageOp::AtVertex));
        }
    }
}
