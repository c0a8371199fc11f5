//! What the code of one entry point touches.

use hlslc_hir::{Heap, TypeId};
use hlslc_ir::{FunctionId, Inst, Module, Op, ResourceId, VariableId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Reached {
    pub(super) resources: Set<ResourceId>,
    pub(super) variables: Set<VariableId>,
    /// The type of each resource that is taken from a heap.
    pub(super) from_heaps: Set<(Heap, TypeId)>,
    /// The types that are accessed through a pointer.
    pub(super) pointees: Set<TypeId>,
    /// The types that are accessed in a byte buffer.
    pub(super) in_bytes: Set<TypeId>,
}

impl Reached {
    pub(super) fn of(module: &Module, root: FunctionId) -> Reached {
        let mut reached = Reached::default();
        module.reachable_insts(root).for_each(|(_, inst)| reached.add(inst));
        reached
    }

    fn add(&mut self, inst: &Inst) {
        match inst.op {
            Op::Resource(resource) => _ = self.resources.insert(resource),
            Op::Variable(variable) => _ = self.variables.insert(variable),
            Op::FromHeap { heap, .. } => _ = self.from_heaps.insert((heap, inst.ty)),
            Op::Pointee { .. } => _ = self.pointees.insert(inst.ty),
            Op::Bytes => _ = self.in_bytes.insert(inst.ty),
            _ => {}
        }
    }
}
