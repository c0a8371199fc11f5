//! What the code of one entry point touches.

use hlslc_hir::{Heap, Scalar, TypeId};
use hlslc_ir::{
    AtomicOp, BlockId, Function, FunctionId, Item, Module, NodeKind, Op, ResourceId, Value,
    VariableId,
};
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
    /// The arenas of a function also hold dead code, so this follows its tree of blocks.
    pub(super) fn of(module: &Module, root: FunctionId) -> Usage {
        let mut usage = Usage::default();
        let mut functions = Set::from_iter([root]);
        let mut done = 0;
        while let Some(&id) = functions.get_index(done) {
            done += 1;
            let function = &module.functions[id];
            let mut blocks = vec![function.body];
            while let Some(block) = blocks.pop() {
                for &item in &function[block].items {
                    match item {
                        Item::Inst(value) => usage.add(function, value, &mut functions),
                        Item::Node(node) => push_children(&function[node].kind, &mut blocks),
                    }
                }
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
                let root = root_of(function, inst.operands[0]);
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

fn push_children(node: &NodeKind, blocks: &mut Vec<BlockId>) {
    match *node {
        NodeKind::If { then, otherwise, .. } => blocks.extend([otherwise, then]),
        NodeKind::Switch { ref cases, .. } => blocks.extend(cases.iter().rev().map(|it| it.body)),
        NodeKind::Loop { body, continuing, .. } => blocks.extend([continuing, body]),
        NodeKind::Scope { body } => blocks.push(body),
    }
}

fn root_of(function: &Function, mut place: Value) -> Op {
    while let Op::Member(_) | Op::Element = function[place].op {
        place = function[place].operands[0];
    }
    function[place].op
}
