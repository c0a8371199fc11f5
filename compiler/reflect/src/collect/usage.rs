//! What the code of one entry point touches.

use hlslc_hir::{Heap, Scalar, TypeId};
use hlslc_ir::{AtomicOp, Function, FunctionId, Module, Op, ResourceId, Value, VariableId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Usage {
    pub(super) resources: Set<ResourceId>,
    pub(super) variables: Set<VariableId>,
    /// The type of each resource that is taken from a heap.
    pub(super) from_heaps: Set<(Heap, TypeId)>,
    /// The types that are accessed through a pointer.
    pub(super) pointees: Set<TypeId>,
    /// The types that are accessed in a byte buffer.
    pub(super) in_bytes: Set<TypeId>,
    pub(super) atomics: Set<(Memory, Scalar, AtomicOp)>,
    pub(super) writes_pointee: bool,
}

/// The kinds of memory for which Vulkan has separate atomic features.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Memory {
    Buffer,
    Shared,
    Image,
}

impl Usage {
    pub(super) fn of(module: &Module, root: FunctionId) -> Usage {
        let mut usage = Usage::default();
        let mut functions = Set::from_iter([root]);
        let mut done = 0;
        while let Some(&id) = functions.get_index(done) {
            done += 1;
            let function = &module.functions[id];
            for value in function.live_blocks().into_iter().flat_map(|it| function.insts_in(it)) {
                usage.add(function, value, &mut functions);
            }
        }
        usage
    }

    fn add(&mut self, function: &Function, value: Value, callees: &mut Set<FunctionId>) {
        let inst = &function[value];
        match inst.op {
            Op::Call(callee) => _ = callees.insert(callee),
            Op::Resource(resource) => _ = self.resources.insert(resource),
            Op::Variable(variable) => _ = self.variables.insert(variable),
            Op::FromHeap { heap, .. } => _ = self.from_heaps.insert((heap, inst.ty)),
            Op::Pointee { .. } => _ = self.pointees.insert(inst.ty),
            Op::Bytes => _ = self.in_bytes.insert(inst.ty),
            Op::Store | Op::Atomic(_) => {
                let root = function[function.root(inst.operands[0])].op;
                self.writes_pointee |= matches!(root, Op::Pointee { .. });
                if let (Op::Atomic(op), Some(scalar)) = (inst.op, inst.ty.as_scalar()) {
                    let memory = match root {
                        Op::Texel => Memory::Image,
                        Op::Variable(_) => Memory::Shared,
                        _ => Memory::Buffer,
                    };
                    self.atomics.insert((memory, scalar.stored(), op));
                }
            }
            _ => {}
        }
    }
}
