//! The walk of the tree, and the holes that pass its joins.

use std::rc::Rc;

use hlslc_hir::{BinaryOp, Number, TypeId};
use hlslc_ir::{BlockId, Case, Exit, Function, Item, NodeId, NodeKind, Op, Value, Values};

use super::facts::{Fact, Way};
use super::holes::merge;
use super::{Analysis, Hole};

/// A point that exits go to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Join {
    After(NodeId),
    Start(BlockId),
}

/// One way into a join.
pub struct Arrival {
    conditions: Rc<[Fact]>,
    arguments: Values,
    /// Each with the number of its argument.
    holes: Vec<(usize, Hole)>,
}

impl Analysis<'_, '_> {
    /// `next` is the block that it falls through to or repeats.
    pub(super) fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        let function = self.root.function;
        let outer = self.conditions.len();
        for &item in &function[id].items {
            self.reasoner.spend(1);
            match item {
                _ if self.is_spent() => break,
                // Nothing that a discarded pixel computes is kept.
                Item::Inst(value) if function[value].op == Op::Discard => {
                    return self.conditions.truncate(outer);
                }
                Item::Inst(value) => self.inst(value),
                Item::Node(node) => self.node(node),
            }
        }
        let origin = function[id].exit_origin;
        match (&function[id].exit, next) {
            (Exit::Leave(node, values), _) => self.go(Join::After(*node), values),
            (Exit::Continue(node, values), _) => {
                self.go(Join::Start(function[*node].kind.blocks()[1]), values);
            }
            (Exit::FallThrough(values) | Exit::Repeat(values), Some(next)) => {
                self.go(Join::Start(next), values);
            }
            (Exit::Return(Some(value)), _) => self.require_set(*value, origin),
            (Exit::Terminate(_, values), _) => {
                values.iter().for_each(|&value| self.require_set(value, origin));
            }
            _ => {}
        }
        self.conditions.truncate(outer);
    }

    fn node(&mut self, id: NodeId) {
        let node = &self.root.function[id];
        match node.kind {
            NodeKind::If { condition, then, otherwise, .. } => {
                self.require_set(condition, node.origin);
                self.given(condition, Number::bool(true), |this| this.block(then, None));
                self.given(condition, Number::bool(false), |this| this.block(otherwise, None));
            }
            NodeKind::Switch { selector, ref cases, .. } => {
                self.require_set(selector, node.origin);
                self.switch(id, selector, cases);
            }
            NodeKind::Loop { ref initial, body, continuing, .. } => {
                self.repeat(id, initial, body, continuing);
            }
            NodeKind::Scope { body } => self.block(body, None),
        }
        self.join(Join::After(id), &node.results, id);
    }

    fn given(&mut self, value: Value, number: Number, visit: impl FnOnce(&mut Self)) {
        let outer = self.conditions.len();
        self.reasoner.assume(&mut self.conditions, value, number);
        visit(self);
        self.conditions.truncate(outer);
    }

    fn switch(&mut self, id: NodeId, selector: Value, cases: &[Case]) {
        for (index, case) in cases.iter().enumerate() {
            let (outer, start) = (self.conditions.len(), Join::Start(case.body));
            for &label in &case.labels {
                self.given(selector, label, |this| this.go(start, &case.initial));
            }
            if case.is_default && !has_every_label(self.root.function, selector, cases) {
                self.go(start, &case.initial);
            }
            if !self.arrivals.contains_key(&start) {
                continue;
            }
            self.join(start, &self.root.function[case.body].parameters, id);
            self.block(case.body, cases.get(index + 1).map(|next| next.body));
            self.conditions.truncate(outer);
        }
    }

    /// Walks the first iteration, and then one that stands for all others if a hole lasts so long.
    fn repeat(&mut self, id: NodeId, initial: &Values, body: BlockId, continuing: BlockId) {
        let function = self.root.function;
        self.forget_written(id);
        self.go(Join::Start(body), initial);
        for is_first in [true, false] {
            let outer = self.conditions.len();
            self.join(Join::Start(body), &function[body].parameters, id);
            self.block(body, None);
            self.join(Join::Start(continuing), &function[continuing].parameters, id);
            self.block(continuing, Some(body));
            if let Exit::RepeatIf { condition, ref repeat, ref leave } = function[continuing].exit {
                self.require_set(condition, function[id].origin);
                self.given(condition, Number::bool(true), |it| it.go(Join::Start(body), repeat));
                self.given(condition, Number::bool(false), |it| it.go(Join::After(id), leave));
            }
            self.conditions.truncate(outer);
            let mut again = self.arrivals.remove(&Join::Start(body)).unwrap_or_default();
            again.retain(|arrival| is_first && !arrival.holes.is_empty());
            let Some(mut again) = again.pop() else { break };
            self.generalize(&mut again, initial, &function[body].parameters);
            self.arrivals.insert(Join::Start(body), vec![again]);
        }
    }

    /// Leaves of a loop's repetition what holds for every later one: the facts from before the loop,
    /// and those about the parameters that still have their first values.
    fn generalize(&self, again: &mut Arrival, initial: &Values, parameters: &Values) {
        let function = self.root.function;
        for (_, hole) in &mut again.holes {
            let outer = hole.facts.iter().copied().filter(|fact| fact.0 < parameters[0]);
            let unchanged = (0..parameters.len()).filter_map(|at| {
                let first = function.number(initial[at])?;
                let next = self.reasoner.evaluate(&hole.facts, again.arguments[at]);
                (next == Some(first)).then_some((parameters[at], first))
            });
            hole.facts = outer.chain(unchanged).collect();
        }
        (again.conditions, again.arguments) = (self.conditions[..].into(), Values::new());
    }

    /// An earlier iteration may have written what a loop writes anywhere.
    fn forget_written(&mut self, id: NodeId) {
        let function = self.root.function;
        let mut pending = function[id].kind.blocks().into_vec();
        while let Some(block) = pending.pop().filter(|_| !self.untouched.is_empty()) {
            self.reasoner.spend(function[block].items.len());
            pending.extend(function.nodes_in(block).flat_map(|it| function[it].kind.blocks()));
            let insts = function.insts_in(block).map(|value| &function[value]);
            for inst in insts.filter(|inst| inst.op != Op::Load && !inst.op.is_place()) {
                for &operand in &inst.operands {
                    self.untouched.remove(&function.root(operand));
                }
            }
        }
    }

    fn go(&mut self, to: Join, arguments: &Values) {
        self.reasoner.spend(self.conditions.len() + arguments.len());
        let mut holes = Vec::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let open = self.holes_in(argument).iter();
            holes.extend(open.filter_map(|it| Some((index, self.restrict(it, &self.conditions)?))));
        }
        let (conditions, arguments) = (self.conditions[..].into(), arguments.clone());
        self.arrivals.entry(to).or_default().push(Arrival { conditions, arguments, holes });
    }

    /// Gives `parameters` the holes that have arrived, and goes on with what all ways agree on.
    fn join(&mut self, join: Join, parameters: &[Value], node: NodeId) {
        let arrivals = self.arrivals.remove(&join).unwrap_or_default();
        let is_choice =
            arrivals.len() > 1 || matches!(self.root.function[node].kind, NodeKind::Loop { .. });
        let mut holes = vec![Vec::new(); parameters.len()];
        for arrival in &arrivals {
            // Holes on one path mostly have the same facts.
            for alike in arrival.holes.chunk_by(|a, b| a.1.facts == b.1.facts) {
                let facts = self.carry(&alike[0].1.facts, arrival, parameters);
                for (index, hole) in alike {
                    let skipped = hole.skipped.or(is_choice.then_some(node));
                    holes[*index].push(Hole { facts: facts.clone(), skipped, ..hole.clone() });
                }
            }
        }
        for (index, (&parameter, holes)) in parameters.iter().zip(holes).enumerate() {
            self.set_holes(parameter, merge(holes.into_iter()));
            if matches!(join, Join::After(_)) && self.root.function[parameter].ty == TypeId::BOOL {
                let way = |it: &Arrival| Way {
                    facts: it.conditions[self.conditions.len()..].into(),
                    argument: it.arguments[index],
                };
                self.reasoner.joins.insert(parameter, arrivals.iter().map(way).collect());
            }
        }
        if let Some((first, others)) = arrivals.split_first() {
            let own = &first.conditions[self.conditions.len()..];
            self.reasoner.spend(own.len() * others.len());
            let agreed = own.iter().filter(|it| others.iter().all(|to| to.conditions.contains(it)));
            self.conditions.extend(agreed);
        }
    }

    /// `facts`, and the constants that they make of the `parameters` on this way into their join.
    fn carry(&self, facts: &[Fact], arrival: &Arrival, parameters: &[Value]) -> Rc<[Fact]> {
        let constants = parameters
            .iter()
            .zip(&arrival.arguments)
            .filter_map(|(&to, &from)| Some((to, self.reasoner.evaluate(facts, from)?)));
        constants.chain(facts.iter().copied()).collect()
    }
}

/// Whether the cases name all that a selector such as `bits & 3` or `index % 3` can be.
fn has_every_label(function: &Function, selector: Value, cases: &[Case]) -> bool {
    let mut inst = &function[selector];
    if matches!(inst.op, Op::Convert | Op::Bitcast) {
        inst = &function[inst.operands[0]];
    }
    let bound = inst.operands.get(1).and_then(|&it| function.number(it));
    let count = match (inst.op, bound) {
        (Op::Binary(BinaryOp::And), Some(mask)) => mask.bits().saturating_add(1),
        (Op::Binary(BinaryOp::Remainder), Some(it)) if it.scalar().is_unsigned_integer() => {
            it.bits()
        }
        (Op::Binary(BinaryOp::ShiftRight), Some(it)) if it.scalar().is_unsigned_integer() => 1u64
            .checked_shl(it.scalar().bits().saturating_sub(it.bits() as u32))
            .unwrap_or(u64::MAX),
        _ => return false,
    };
    let labels = cases.iter().flat_map(|case| &case.labels);
    labels.filter(|label| label.bits() < count).count() as u64 == count
}
