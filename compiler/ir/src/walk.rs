//! Ways through a function's tree, and along its places.

use smallvec::{SmallVec, smallvec};

use crate::{BlockId, Exit, Function, Inst, Item, NodeId, NodeKind, Op, Value, Values};

impl NodeKind {
    /// Its blocks, in the order in which they run.
    pub fn blocks(&self) -> SmallVec<[BlockId; 2]> {
        match *self {
            NodeKind::If { then, otherwise, .. } => smallvec![then, otherwise],
            NodeKind::Switch { ref cases, .. } => cases.iter().map(|case| case.body).collect(),
            NodeKind::Loop { body, continuing, .. } => smallvec![body, continuing],
            NodeKind::Scope { body } => smallvec![body],
        }
    }

    pub fn for_each_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            NodeKind::If { condition, .. } => visit(condition),
            NodeKind::Switch { selector, cases, .. } => {
                visit(selector);
                cases.iter_mut().flat_map(|case| &mut case.initial).for_each(visit);
            }
            NodeKind::Loop { initial, .. } => initial.iter_mut().for_each(visit),
            NodeKind::Scope { .. } => {}
        }
    }
}

impl Exit {
    /// Its arguments, if it is a `Leave` of `node`.
    pub fn leaving(&self, node: NodeId) -> Option<&Values> {
        let Exit::Leave(target, arguments) = self else { return None };
        (*target == node).then_some(arguments)
    }

    /// The node that a `Leave` or `Continue` names.
    pub fn target(&self) -> Option<NodeId> {
        let (Exit::Leave(node, _) | Exit::Continue(node, _)) = self else { return None };
        Some(*node)
    }

    pub fn for_each_operand(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Exit::Unreachable => {}
            Exit::Leave(_, values)
            | Exit::Continue(_, values)
            | Exit::Repeat(values)
            | Exit::FallThrough(values)
            | Exit::Terminate(_, values) => values.iter_mut().for_each(visit),
            Exit::RepeatIf { condition, repeat, leave } => {
                visit(condition);
                repeat.iter_mut().chain(leave).for_each(visit);
            }
            Exit::Return(value) => value.iter_mut().for_each(visit),
        }
    }
}

impl Function {
    /// The blocks of the tree, each after the one around it. The arenas may hold others.
    pub fn live_blocks(&self) -> Vec<BlockId> {
        let (mut blocks, mut next) = (vec![self.body], 0);
        while let Some(&block) = blocks.get(next) {
            blocks.extend(self.nodes_in(block).flat_map(|node| self[node].kind.blocks()));
            next += 1;
        }
        blocks
    }

    /// The instructions of the tree.
    pub fn live_insts(&self) -> impl Iterator<Item = Value> {
        self.live_blocks().into_iter().flat_map(|block| self.insts_in(block))
    }

    /// Visits every operand and argument in the tree.
    pub fn for_each_use(&mut self, mut visit: impl FnMut(&mut Value)) {
        for block in self.live_blocks() {
            let block = &mut self.blocks[block];
            for &item in &block.items {
                match item {
                    Item::Inst(value) => {
                        self.values[value].operands.iter_mut().for_each(&mut visit)
                    }
                    Item::Node(node) => self.nodes[node].kind.for_each_operand(&mut visit),
                }
            }
            block.exit.for_each_operand(&mut visit);
        }
    }

    /// The nodes that stand directly in `block`.
    pub fn nodes_in(&self, block: BlockId) -> impl Iterator<Item = NodeId> {
        self[block].items.iter().filter_map(|&item| match item {
            Item::Node(node) => Some(node),
            Item::Inst(_) => None,
        })
    }

    /// The instructions that stand directly in `block`.
    pub fn insts_in(&self, block: BlockId) -> impl Iterator<Item = Value> {
        self[block].items.iter().filter_map(|&item| match item {
            Item::Inst(value) => Some(value),
            Item::Node(_) => None,
        })
    }

    /// The value that picks a node's block, or at the end of a loop says whether it repeats.
    pub fn deciding_value(&self, node: NodeId) -> Option<Value> {
        match self[node].kind {
            NodeKind::If { condition, .. } => Some(condition),
            NodeKind::Switch { selector, .. } => Some(selector),
            NodeKind::Loop { continuing, .. } => match self[continuing].exit {
                Exit::RepeatIf { condition, .. } => Some(condition),
                _ => None,
            },
            NodeKind::Scope { .. } => None,
        }
    }

    /// The place of which `place` is a member, at any depth, or else itself.
    pub fn root(&self, mut place: Value) -> Value {
        while let Op::Member(_) | Op::Element = self[place].op {
            place = self[place].operands[0];
        }
        place
    }

    /// The members and elements on the way from `place` up to its [root](Self::root).
    pub fn steps(&self, place: Value) -> impl Iterator<Item = &Inst> {
        let step = |place: Value| {
            Some(&self[place]).filter(|it| matches!(it.op, Op::Member(_) | Op::Element))
        };
        std::iter::successors(step(place), move |inner| step(inner.operands[0]))
    }

    /// The steps by a run-time index that `access` takes. Each has the whole and the index as its
    /// first operands.
    pub fn indexings(&self, access: Value) -> Vec<&Inst> {
        let inst = &self[access];
        match inst.op {
            Op::ExtractAt | Op::InsertAt => vec![inst],
            // An address may lie past the end.
            Op::AddressOf | Op::Member(_) | Op::Element => Vec::new(),
            _ => (inst.operands.iter().flat_map(|&operand| self.steps(operand)))
                .filter(|step| step.op == Op::Element)
                .collect(),
        }
    }

    /// The root of `place`, if no run-time index lies on the way there.
    pub fn fixed_root(&self, place: Value) -> Option<&Inst> {
        self.steps(place).all(|step| step.op != Op::Element).then(|| &self[self.root(place)])
    }

    /// The index of an [`Op::Member`], or of an [`Op::Element`] if it is constant.
    pub fn constant_step(&self, place: Value) -> Option<u32> {
        match self[place].op {
            Op::Member(index) => Some(index),
            Op::Element => self.number(self[place].operands[1])?.as_integer()?.try_into().ok(),
            _ => None,
        }
    }
}
