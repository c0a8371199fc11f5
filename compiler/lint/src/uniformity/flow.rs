//! The walk of the tree: which invocations are together in each block.

use hlslc_hir::BinaryOp;
use hlslc_ir::{BlockId, Case, Exit, Item, NodeId, NodeKind, Op, Value, WaveOp};
use smallvec::SmallVec;

use super::{Analysis, Divergence, Level};

/// Where an exit goes. A target that lies inside another is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    /// That of its node, or 0 for the end of the invocation.
    depth: u32,
    /// Whether it is a loop's continuing block or a switch's next case, and not the node's end.
    is_within: bool,
}

/// The targets that some code may go to, each with how its invocations differ in going there.
#[derive(Default)]
struct Escapes(SmallVec<[(Target, Divergence); 2]>);

impl Escapes {
    fn add(&mut self, target: Target, divergence: Divergence) {
        match self.0.iter_mut().find(|escape| escape.0 == target) {
            Some(escape) => escape.1 = escape.1.max(divergence),
            None => self.0.push((target, divergence)),
        }
    }

    /// Adds an escape that follows these. Invocations that have gone to an inner target miss it.
    fn add_later(&mut self, target: Target, divergence: Divergence) {
        let inner = self.0.iter().filter(|escape| escape.0 > target);
        self.add(target, inner.fold(divergence, |all, escape| all.max(escape.1)));
    }

    fn merge(&mut self, other: Escapes, condition: Divergence) {
        other.0.into_iter().for_each(|(target, own)| self.add(target, condition.max(own)));
    }

    fn take(&mut self, target: Target) -> Divergence {
        let index = self.0.iter().position(|escape| escape.0 == target);
        index.map_or_else(Divergence::default, |index| self.0.remove(index).1)
    }

    fn worst(&self) -> Divergence {
        self.0.iter().fold(Divergence::default(), |all, escape| all.max(escape.1))
    }
}

/// What holds at some point of the walk.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    /// How invocations differ in whether they get here.
    pub control: Divergence,
    /// Whether a condition lets at most one invocation of each wave get here.
    pub is_alone: bool,
    /// Whether a condition has found that the group is a single wave.
    pub is_one_wave: bool,
    /// The depth of the innermost loop.
    loop_depth: u32,
}

impl Flow {
    fn under(self, condition: Divergence) -> Flow {
        Flow { control: self.control.max(condition), ..self }
    }
}

impl Analysis<'_> {
    pub(super) fn walk(&mut self) {
        self.block(self.root.function.body, Flow::default(), 0);
    }

    fn block(&mut self, id: BlockId, mut flow: Flow, depth: u32) -> Escapes {
        let function = self.root.function;
        let mut escapes = Escapes::default();
        for &item in &function[id].items {
            match item {
                Item::Inst(value) => self.inst(value, flow),
                Item::Node(node) => {
                    let inner = self.node(node, flow, depth + 1);
                    flow = flow.under(inner.worst());
                    inner.0.into_iter().for_each(|(target, own)| escapes.add_later(target, own));
                }
            }
        }
        if let Some(target) = self.take_exit(id, flow, depth) {
            escapes.add_later(target, Divergence::default());
        }
        escapes
    }

    /// Passes the arguments of an exit that goes forward.
    fn take_exit(&mut self, block: BlockId, flow: Flow, depth: u32) -> Option<Target> {
        let function = self.root.function;
        let (arguments, parameters, depth, is_within) = match &function[block].exit {
            Exit::Leave(node, values) => {
                (values, &function[*node].results, self.depths[*node], false)
            }
            Exit::Continue(node, values) => {
                let continuing = function[*node].kind.blocks()[1];
                (values, &function[continuing].parameters, self.depths[*node], true)
            }
            Exit::FallThrough(values) => {
                (values, &function[self.next_cases[block]?].parameters, depth, true)
            }
            Exit::Return(_) | Exit::Terminate(..) => {
                return Some(Target { depth: 0, is_within: false });
            }
            Exit::Unreachable | Exit::Repeat(_) | Exit::RepeatIf { .. } => return None,
        };
        self.pass(arguments, parameters);
        // What leaves a loop differs from one iteration to the next.
        if !is_within && depth <= flow.loop_depth {
            self.mixed.extend(parameters.iter().copied());
        }
        Some(Target { depth, is_within })
    }

    fn node(&mut self, id: NodeId, flow: Flow, depth: u32) -> Escapes {
        self.depths[id] = depth;
        let node = &self.root.function[id];
        let mut escapes = match node.kind {
            NodeKind::If { condition, then, otherwise, .. } => {
                self.branch(id, condition, [then, otherwise], flow)
            }
            NodeKind::Switch { selector, ref cases, .. } => self.switch(id, selector, cases, flow),
            NodeKind::Loop { ref initial, body, continuing, .. } => {
                self.pass(initial, &self.root.function[body].parameters);
                self.repeat(id, [body, continuing], flow)
            }
            NodeKind::Scope { body } => self.block(body, flow, depth),
        };
        let arrival = escapes.take(Target { depth, is_within: false });
        self.join(&node.results, arrival);
        escapes
    }

    fn condition(&self, node: NodeId, value: Value) -> Divergence {
        Divergence { branch: Some(node), ..self.of(value) }
    }

    fn branch(&mut self, id: NodeId, test: Value, arms: [BlockId; 2], flow: Flow) -> Escapes {
        let (condition, mut escapes) = (self.condition(id, test), Escapes::default());
        for (arm, truth) in arms.into_iter().zip([true, false]) {
            let (bounds, mut inner) = (self.bounds.len(), flow.under(condition));
            inner.is_alone |= self.learn(test, truth);
            inner.is_one_wave |= self.inputs.shows_one_wave(test, truth);
            escapes.merge(self.block(arm, inner, self.depths[id]), condition);
            self.bounds.truncate(bounds);
        }
        escapes
    }

    /// Notes the values that are uniform wherever `test` has this `truth`, as in a loop that serves
    /// one descriptor after another. Returns whether only one invocation of a wave is then left.
    fn learn(&mut self, test: Value, truth: bool) -> bool {
        let inst = &self.root.function[test];
        match (inst.op, &inst.operands[..], truth) {
            (Op::Binary(BinaryOp::Equal), &[a, b], true)
            | (Op::Binary(BinaryOp::NotEqual), &[a, b], false) => {
                let level = self.of(a).level.min(self.of(b).level);
                self.bounds.extend([(a, level), (b, level)]);
                level <= Level::Wave && [a, b].iter().any(|&it| self.inputs.is_thread_index(it))
            }
            (Op::Wave(WaveOp::AllEqual), &[_, value], true) => {
                self.bounds.push((value, Level::Wave));
                false
            }
            (Op::Wave(WaveOp::Elect), _, true) => true,
            _ => false,
        }
    }

    fn switch(&mut self, id: NodeId, selector: Value, cases: &[Case], flow: Flow) -> Escapes {
        let (condition, depth) = (self.condition(id, selector), self.depths[id]);
        let (mut escapes, mut missing) = (Escapes::default(), Divergence::default());
        for (index, case) in cases.iter().enumerate() {
            let parameters = &self.root.function[case.body].parameters;
            self.pass(&case.initial, parameters);
            self.join(parameters, condition);
            self.next_cases[case.body] = cases.get(index + 1).map(|next| next.body);
            let mut inner = self.block(case.body, flow.under(condition.max(missing)), depth);
            inner.take(Target { depth, is_within: true });
            let falls = matches!(self.root.function[case.body].exit, Exit::FallThrough(_));
            missing = if falls { missing.max(inner.worst()) } else { Divergence::default() };
            escapes.merge(inner, condition);
        }
        escapes
    }

    fn repeat(&mut self, id: NodeId, [body, continuing]: [BlockId; 2], flow: Flow) -> Escapes {
        let (function, depth) = (self.root.function, self.depths[id]);
        let flow = Flow { loop_depth: depth, ..flow.under(self.losses[id]) };
        let mut inner = self.block(body, flow, depth);
        let arrival = inner.take(Target { depth, is_within: true });
        self.join(&function[continuing].parameters, arrival);
        let last = self.block(continuing, flow, depth);
        inner.merge(last, Divergence::default());
        let end = Target { depth, is_within: false };
        match &function[continuing].exit {
            Exit::Repeat(repeat) => self.pass(repeat, &function[body].parameters),
            Exit::RepeatIf { condition, repeat, leave } => {
                self.pass(repeat, &function[body].parameters);
                self.pass(leave, &function[id].results);
                self.mixed.extend(function[id].results.iter().copied());
                inner.add(end, self.condition(id, *condition));
            }
            _ => {}
        }
        let loss = inner.worst();
        self.has_risen |= loss.level > self.losses[id].level;
        self.losses[id] = self.losses[id].max(loss);
        // An invocation that has left the loop misses every exit of a later iteration.
        let (left, mut escapes) = (inner.take(end), Escapes::default());
        escapes.add(end, left);
        escapes.merge(inner, left);
        escapes
    }
}
