//! Which values that hold hit objects are still needed where a hit object is made or changed.
//!
//! It walks the tree backwards. Only the repetition of a loop leads to a block that it has not yet
//! seen, so it walks again until no block needs anything new.

use std::collections::BTreeSet;

use cranelift_entity::{EntitySet, SecondaryMap};
use hlslc_ir::{BlockId, Function, Item, NodeId, NodeKind, Op, Value};
use rustc_hash::FxHashMap;

use crate::graph::{Graph, Join, Source};

pub type Live = BTreeSet<Value>;

/// For each operation that gives a hit object, the other `tracked` values that are needed after it.
pub fn across_definitions(
    function: &Function,
    graph: &Graph,
    tracked: &EntitySet<Value>,
) -> FxHashMap<Value, Live> {
    let mut walk = Walk {
        function,
        tracked,
        successors: SecondaryMap::new(),
        before: SecondaryMap::new(),
        after: SecondaryMap::new(),
        across: FxHashMap::default(),
        has_grown: true,
    };
    for edge in &graph.edges {
        if let Source::Exit(block) | Source::Repeat(block) = edge.from {
            walk.successors[block].push(edge.to);
        }
    }
    while std::mem::take(&mut walk.has_grown) {
        walk.block(function.body);
    }
    walk.across
}

struct Walk<'a> {
    function: &'a Function,
    tracked: &'a EntitySet<Value>,
    successors: SecondaryMap<BlockId, Vec<Join>>,
    /// What a block needs, apart from its parameters.
    before: SecondaryMap<BlockId, Live>,
    /// What is needed after a node, apart from its results.
    after: SecondaryMap<NodeId, Live>,
    across: FxHashMap<Value, Live>,
    has_grown: bool,
}

impl Walk<'_> {
    fn block(&mut self, id: BlockId) {
        let (function, tracked) = (self.function, self.tracked);
        let need =
            |live: &mut Live, value: Value| live.extend(tracked.contains(value).then_some(value));
        let mut live = Live::new();
        for &join in &self.successors[id] {
            live.extend(match join {
                Join::Results(node) => &self.after[node],
                Join::Parameters(block) => &self.before[block],
            });
        }
        function[id].exit.clone().for_each_operand(|it| need(&mut live, *it));
        for &item in function[id].items.iter().rev() {
            match item {
                Item::Inst(value) => {
                    live.remove(&value);
                    if matches!(function[value].op, Op::HitValue(_)) && tracked.contains(value) {
                        self.across.insert(value, live.clone());
                    }
                    function[value].operands.iter().for_each(|&it| need(&mut live, it));
                }
                Item::Node(node) => {
                    live = self.node(node, live);
                    function[node].kind.clone().for_each_operand(|it| need(&mut live, *it));
                }
            }
        }
        live.retain(|it| !function[id].parameters.contains(it));
        self.has_grown |= live != self.before[id];
        self.before[id] = live;
    }

    /// What the node's blocks need from outside, given what is needed after it.
    fn node(&mut self, id: NodeId, mut after: Live) -> Live {
        let node = &self.function[id];
        after.retain(|it| !node.results.contains(it));
        self.after[id] = after;
        let blocks = node.kind.blocks();
        blocks.iter().rev().for_each(|&block| self.block(block));
        let entered =
            if matches!(node.kind, NodeKind::Loop { .. }) { &blocks[..1] } else { &blocks };
        entered.iter().flat_map(|&block| &self.before[block]).copied().collect()
    }
}
