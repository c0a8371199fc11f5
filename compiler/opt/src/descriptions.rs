//! Decides what a debugger still sees once dead code has been found.
//!
//! Describing a variable must not change what a shader reads, so a dead value comes back only if a
//! little arithmetic makes it from live ones. Otherwise the variable shows as undefined.

use cranelift_entity::EntitySet;
use hlslc_ir::{Function, Inst, NodeId, Op, Opcode, Value, Values};

use crate::graph::Graph;

/// How many dead instructions one description may look at.
const MAX_REVIVED: u32 = 256;

/// Adds the descriptions in live nodes to `live`, with what they need.
pub fn keep_descriptions(
    function: &mut Function,
    graph: &Graph,
    nodes: &EntitySet<NodeId>,
    live: &mut EntitySet<Value>,
) {
    let is_live = |&&block: &&_| graph.owner[block].is_none_or(|node| nodes.contains(node));
    let insts = graph.blocks.iter().filter(is_live).flat_map(|&block| function.insts_in(block));
    let descriptions: Vec<Value> =
        insts.filter(|&value| matches!(function[value].op, Op::Describe(_))).collect();
    for description in descriptions {
        let operands = function[description].operands.clone();
        if !operands
            .iter()
            .skip(1)
            .all(|&index| revive(function, live, index, &mut { MAX_REVIVED }))
        {
            continue;
        }
        if let Some(&value) = operands.first()
            && !revive(function, live, value, &mut { MAX_REVIVED })
        {
            let unknown = Inst { op: Op::Undefined, operands: Values::new(), ..function[value] };
            function[description].operands[0] = function.values.push(unknown);
        }
        live.insert(description);
    }
}

fn revive(
    function: &Function,
    live: &mut EntitySet<Value>,
    value: Value,
    budget: &mut u32,
) -> bool {
    let inst = &function[value];
    let is_known = matches!(inst.op, Op::Number(_) | Op::Zero | Op::Table(_) | Op::Undefined);
    if is_known || live.contains(value) {
        return true;
    }
    // Products and reductions of vectors are not computed for a debugger's sake.
    let is_left_out = matches!(inst.op, Op::Math(op) if matches!(op.opcode(), Opcode::Core(_)));
    if !inst.is_total_arithmetic() || is_left_out || *budget == 0 {
        return false;
    }
    *budget -= 1;
    inst.operands.iter().all(|&operand| revive(function, live, operand, budget))
        && live.insert(value)
}
