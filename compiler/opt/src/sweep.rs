//! Removes what no side effect depends on: instructions, parameters, whole nodes, and locals that
//! are never read. Marking starts from the effects, so dead cycles go too.

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use hlslc_ir::{
    BlockId, Effect, Exit, Function, Item, LocalId, Module, NodeId, NodeKind, Op, Value,
};
use smallvec::SmallVec;

use crate::descriptions::keep_descriptions;
use crate::graph::{Graph, Relation};
use crate::polls;

pub fn run(module: &Module, function: &mut Function) {
    let graph = Graph::new(function);
    let mut marker = Marker {
        function,
        graph: &graph,
        needs: graph.transfers(function).collect(),
        enclosing: SecondaryMap::with_capacity(function.values.len()),
        parent: SecondaryMap::new(),
        jumps: SecondaryMap::new(),
        values: EntitySet::with_capacity(function.values.len()),
        nodes: EntitySet::new(),
        pending: Vec::new(),
    };
    marker.survey(module);
    marker.spread();
    marker.keep_waits(module);
    let Marker { mut values, nodes, .. } = marker;
    if !module.debug.variables.is_empty() {
        keep_descriptions(function, &graph, &nodes, &mut values);
    }
    graph.retain_parameters(function, |parameter| values.contains(parameter));
    for &block in &graph.blocks {
        function[block].items.retain(|&item| match item {
            Item::Inst(value) => values.contains(value),
            Item::Node(node) => nodes.contains(node),
        });
    }
    drop_locals(function, &values);
}

#[derive(Clone)]
struct Marker<'a> {
    function: &'a Function,
    graph: &'a Graph,
    /// The arguments of each parameter, and the stores to each local.
    needs: Relation,
    /// The node that must stay if a value does.
    enclosing: SecondaryMap<Value, Option<NodeId>>,
    parent: SecondaryMap<NodeId, Option<NodeId>>,
    /// For each node, the inner nodes from which an exit goes to it.
    jumps: SecondaryMap<NodeId, SmallVec<[NodeId; 2]>>,
    values: EntitySet<Value>,
    nodes: EntitySet<NodeId>,
    pending: Vec<Item>,
}

impl Marker<'_> {
    fn survey(&mut self, module: &Module) {
        let function = self.function;
        for &block in &self.graph.blocks {
            let owner = self.graph.owner[block];
            function[block].parameters.iter().for_each(|&value| self.enclosing[value] = owner);
            for &item in &function[block].items {
                match item {
                    Item::Inst(value) => {
                        self.enclosing[value] = owner;
                        self.survey_inst(module, value);
                    }
                    Item::Node(node) => {
                        self.parent[node] = owner;
                        function[node]
                            .results
                            .iter()
                            .for_each(|&it| self.enclosing[it] = Some(node));
                    }
                }
            }
            self.survey_exit(block, owner);
        }
    }

    fn survey_inst(&mut self, module: &Module, value: Value) {
        let inst = &self.function[value];
        if inst.op == Op::Store
            && let root = self.function.root(inst.operands[0])
            && let Op::Local(local) = self.function[root].op
            && self.function[local].decorations.is_empty()
        {
            self.needs.add(root, value);
        } else if module.effect(inst.op) == Effect::Writes || inst.is_volatile_access() {
            self.mark(value);
        }
    }

    fn survey_exit(&mut self, block: BlockId, owner: Option<NodeId>) {
        let operands = match &self.function[block].exit {
            Exit::Return(value) => value.as_slice(),
            Exit::Terminate(_, operands) => operands,
            exit => {
                if let Some(target) = exit.target().filter(|&target| Some(target) != owner) {
                    self.jumps[target].extend(owner);
                }
                return;
            }
        };
        operands.iter().for_each(|&operand| self.mark(operand));
        self.mark_node(owner);
    }

    fn mark(&mut self, value: Value) {
        if self.values.insert(value) {
            self.pending.push(Item::Inst(value));
        }
    }

    fn mark_node(&mut self, node: Option<NodeId>) {
        self.pending.extend(node.filter(|&node| self.nodes.insert(node)).map(Item::Node));
    }

    fn spread(&mut self) {
        let (function, needs) = (self.function, std::mem::take(&mut self.needs));
        while let Some(item) = self.pending.pop() {
            match item {
                Item::Inst(value) => {
                    let operands = function[value].operands.iter().copied();
                    operands.chain(needs.get(value)).for_each(|needed| self.mark(needed));
                    self.mark_node(self.enclosing[value]);
                }
                Item::Node(node) => self.spread_from_node(node),
            }
        }
        self.needs = needs;
    }

    /// Marks the loops that nothing needs, but that end only when another invocation has written.
    fn keep_waits(&mut self, module: &Module) {
        let is_dead_loop = |node: NodeId| {
            matches!(self.function[node].kind, NodeKind::Loop { .. }) && !self.nodes.contains(node)
        };
        if !self.graph.owner.values().flatten().any(|&node| is_dead_loop(node)) {
            return;
        }
        let mut polls = polls::find(module, self.function, self.graph);
        polls.retain(|&(_, node)| is_dead_loop(node));
        // Keeping the loops on trial shows which reads their exits depend on.
        let mut trial = self.clone();
        polls.iter().for_each(|&(_, node)| trial.mark_node(Some(node)));
        trial.spread();
        polls.retain(|&(read, _)| trial.values.contains(read));
        polls.iter().for_each(|&(read, _)| self.mark(read));
        self.spread();
    }

    fn spread_from_node(&mut self, node: NodeId) {
        if let Some(value) = self.function.deciding_value(node) {
            self.mark(value);
        }
        self.mark_node(self.parent[node]);
        for inner in std::mem::take(&mut self.jumps[node]) {
            self.mark_node(Some(inner));
        }
    }
}

/// Keeps the locals that a live instruction names. After specialization, each has just one.
fn drop_locals(function: &mut Function, live: &EntitySet<Value>) {
    if function.locals.is_empty() {
        return;
    }
    let old: PrimaryMap<LocalId, _> = std::mem::take(&mut function.locals);
    for (value, inst) in function.values.iter_mut() {
        inst.op = match inst.op {
            Op::Local(id) if live.contains(value) => {
                Op::Local(function.locals.push(old[id].clone()))
            }
            Op::Local(_) => Op::Undefined,
            _ => continue,
        };
    }
}
