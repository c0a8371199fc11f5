//! Finds the reads with which a loop may wait for another invocation: in every iteration they ask
//! the same place in shared memory. Such a loop has an effect even if it computes nothing.

use cranelift_entity::SecondaryMap;
use hlslc_ir::{BlockId, Function, Inst, Item, Module, NodeId, NodeKind, Op, Value};
use spirv::StorageClass;

use crate::graph::Graph;

/// The loops around a block.
#[derive(Clone, Copy, Default)]
struct Loops {
    depth: u32,
    innermost: Option<NodeId>,
}

/// Each such read, with the loop that repeats it.
pub fn find(module: &Module, function: &Function, graph: &Graph) -> Vec<(Value, NodeId)> {
    let mut around: SecondaryMap<BlockId, Loops> = SecondaryMap::new();
    // The depth of the innermost loop in which a value may change between iterations.
    let mut changes_at: SecondaryMap<Value, u32> = SecondaryMap::new();
    let mut polls = Vec::new();
    for &block in &graph.blocks {
        let loops = around[block];
        function[block].parameters.iter().for_each(|&value| changes_at[value] = loops.depth);
        for &item in &function[block].items {
            match item {
                Item::Inst(value) => {
                    let operands = function[value].operands.iter().map(|&it| changes_at[it]);
                    let deepest = operands.max().unwrap_or(0);
                    let root = loaded_root(function, value);
                    if deepest < loops.depth
                        && root.is_some_and(|it| is_shared(module, function, it))
                    {
                        polls.extend(loops.innermost.map(|node| (value, node)));
                    }
                    let is_local = root.is_some_and(|it| matches!(it.op, Op::Local(_)));
                    changes_at[value] = if is_local { loops.depth } else { deepest };
                }
                Item::Node(node) => {
                    function[node].results.iter().for_each(|&it| changes_at[it] = loops.depth);
                    let inner = match function[node].kind {
                        NodeKind::Loop { .. } => {
                            Loops { depth: loops.depth + 1, innermost: Some(node) }
                        }
                        _ => loops,
                    };
                    function[node].kind.blocks().into_iter().for_each(|it| around[it] = inner);
                }
            }
        }
    }
    polls
}

/// The whole of the memory that `value` is loaded from, if it is a load.
fn loaded_root(function: &Function, value: Value) -> Option<&Inst> {
    let inst = &function[value];
    (inst.op == Op::Load).then(|| &function[function.root(inst.operands[0])])
}

fn is_shared(module: &Module, function: &Function, root: &Inst) -> bool {
    match root.op {
        Op::Variable(id) => module.variables[id].class == StorageClass::Workgroup,
        Op::Contents | Op::Bytes | Op::Texel => {
            let object = module.types.as_object(function[root.operands[0]].ty);
            object.is_some_and(|object| object.kind.is_writable())
        }
        op => matches!(op, Op::Pointee { .. }),
    }
}
