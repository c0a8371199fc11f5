//! What the tree leaves implicit: the node around each block, and which arguments reach each
//! parameter.

use cranelift_entity::{EntitySet, SecondaryMap};
use hlslc_ir::{BlockId, Exit, Function, NodeId, NodeKind, Op, Value, Values};

/// A list of arguments.
#[derive(Clone, Copy)]
pub enum Source {
    /// Those with which an exit goes forward.
    Exit(BlockId),
    /// Those with which a continuing block repeats.
    Repeat(BlockId),
    Loop(NodeId),
    Case(NodeId, usize),
}

/// A list of parameters.
#[derive(Clone, Copy)]
pub enum Join {
    Results(NodeId),
    Parameters(BlockId),
}

/// A transfer of control, which gives its arguments to the parameters where it arrives.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Source,
    pub to: Join,
}

macro_rules! arguments {
    ($source:expr, $function:expr, $($borrow:tt)*) => {
        match $source {
            Source::Exit(block) => match $($borrow)* $function[block].exit {
                Exit::Leave(_, values)
                | Exit::Continue(_, values)
                | Exit::FallThrough(values)
                | Exit::RepeatIf { leave: values, .. } => Some(values),
                _ => None,
            },
            Source::Repeat(block) => match $($borrow)* $function[block].exit {
                Exit::Repeat(values) | Exit::RepeatIf { repeat: values, .. } => Some(values),
                _ => None,
            },
            Source::Loop(node) => match $($borrow)* $function[node].kind {
                NodeKind::Loop { initial, .. } => Some(initial),
                _ => None,
            },
            Source::Case(node, index) => match $($borrow)* $function[node].kind {
                NodeKind::Switch { cases, .. } => Some($($borrow)* cases[index].initial),
                _ => None,
            },
        }
        .expect("the source has arguments")
    };
}

impl Source {
    pub fn arguments(self, function: &Function) -> &Values {
        arguments!(self, function, &)
    }

    pub fn arguments_mut(self, function: &mut Function) -> &mut Values {
        arguments!(self, function, &mut)
    }
}

impl Join {
    pub fn parameters(self, function: &Function) -> &Values {
        match self {
            Join::Results(node) => &function[node].results,
            Join::Parameters(block) => &function[block].parameters,
        }
    }
}

#[derive(Default)]
pub struct Graph {
    /// Each after the one around it.
    pub blocks: Vec<BlockId>,
    pub owner: SecondaryMap<BlockId, Option<NodeId>>,
    pub edges: Vec<Edge>,
}

impl Graph {
    pub fn new(function: &Function) -> Graph {
        let mut graph = Graph { blocks: vec![function.body], ..Graph::default() };
        let mut next = 0;
        while let Some(&block) = graph.blocks.get(next) {
            for node in function.nodes_in(block) {
                graph.add_node(function, node);
            }
            next += 1;
        }
        graph
    }

    fn add_node(&mut self, function: &Function, node: NodeId) {
        let kind = &function[node].kind;
        let blocks = kind.blocks();
        self.blocks.extend(&blocks);
        let mut edge = |from, to| self.edges.push(Edge { from, to });
        for (index, &block) in blocks.iter().enumerate() {
            self.owner[block] = Some(node);
            match (kind, index) {
                (NodeKind::Loop { .. }, 0) => edge(Source::Loop(node), Join::Parameters(block)),
                (NodeKind::Switch { .. }, _) => {
                    edge(Source::Case(node, index), Join::Parameters(block));
                }
                _ => {}
            }
            let forward = Source::Exit(block);
            match function[block].exit {
                Exit::Leave(target, _) => edge(forward, Join::Results(target)),
                Exit::Continue(target, _) => {
                    edge(forward, Join::Parameters(function[target].kind.blocks()[1]));
                }
                Exit::FallThrough(_) => edge(forward, Join::Parameters(blocks[index + 1])),
                Exit::Repeat(_) => edge(Source::Repeat(block), Join::Parameters(blocks[0])),
                Exit::RepeatIf { .. } => {
                    edge(Source::Repeat(block), Join::Parameters(blocks[0]));
                    edge(forward, Join::Results(node));
                }
                Exit::Unreachable | Exit::Return(_) | Exit::Terminate(..) => {}
            }
        }
    }

    pub fn insts<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = Value> {
        self.blocks.iter().flat_map(|&block| function.insts_in(block))
    }

    /// Each parameter or result, with each argument that it takes.
    pub fn transfers<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = (Value, Value)> {
        self.edges.iter().flat_map(|edge| {
            let parameters = edge.to.parameters(function).iter().copied();
            parameters.zip(edge.from.arguments(function).iter().copied())
        })
    }

    /// Each value, with each that it is computed from. A local is computed from what is stored in
    /// it.
    pub fn dependencies<'a>(&'a self, f: &'a Function) -> impl Iterator<Item = (Value, Value)> {
        let operands = self.insts(f).flat_map(move |value| {
            let root = (f[value].op == Op::Store).then(|| f.root(f[value].operands[0]));
            let local = root.filter(|&root| matches!(f[root].op, Op::Local(_)));
            let stored = local.map(|local| (local, f[value].operands[1]));
            f[value].operands.iter().map(move |&operand| (value, operand)).chain(stored)
        });
        operands.chain(self.transfers(f))
    }

    /// Removes the parameters and results that `keeps` refuses, and their arguments.
    pub fn retain_parameters(&self, function: &mut Function, keeps: impl Fn(Value) -> bool) {
        for edge in &self.edges {
            if edge.to.parameters(function).iter().all(|&parameter| keeps(parameter)) {
                continue;
            }
            let pairs = edge.to.parameters(function).iter().zip(edge.from.arguments(function));
            let kept = pairs.filter(|pair| keeps(*pair.0)).map(|pair| *pair.1).collect();
            *edge.from.arguments_mut(function) = kept;
        }
        for &block in &self.blocks {
            if let Some(node) = self.owner[block] {
                function[block].parameters.retain(|parameter| keeps(*parameter));
                function[node].results.retain(|result| keeps(*result));
            }
        }
    }
}

/// Any number of values for each value.
#[derive(Clone, Default)]
pub struct Relation {
    /// For each value, one more than the index of its last entry.
    last: SecondaryMap<Value, u32>,
    entries: Vec<(Value, u32)>,
}

impl Relation {
    pub fn add(&mut self, from: Value, to: Value) {
        self.entries.push((to, self.last[from]));
        self.last[from] = self.entries.len() as u32;
    }

    pub fn get(&self, from: Value) -> impl Iterator<Item = Value> {
        let entry = |link: u32| self.entries.get((link as usize).checked_sub(1)?);
        std::iter::successors(entry(self.last[from]), move |last| entry(last.1)).map(|it| it.0)
    }

    /// The seeds, and all that they lead to.
    pub fn closure(&self, mut seeds: Vec<Value>) -> EntitySet<Value> {
        let mut reached = EntitySet::new();
        while let Some(value) = seeds.pop() {
            if reached.insert(value) {
                seeds.extend(self.get(value));
            }
        }
        reached
    }
}

impl FromIterator<(Value, Value)> for Relation {
    fn from_iter<I: IntoIterator<Item = (Value, Value)>>(pairs: I) -> Relation {
        let mut relation = Relation::default();
        pairs.into_iter().for_each(|(from, to)| relation.add(from, to));
        relation
    }
}
