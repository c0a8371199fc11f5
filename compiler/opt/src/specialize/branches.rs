//! `If`, `Switch` and `Scope`. A constant condition leaves no node behind, nor does a scope that is
//! left only at its end.

use std::ops::ControlFlow::{self, Break, Continue};

use hlslc_hir::{BranchHint, UnaryOp};
use hlslc_ir::{
    Block, BlockId, Case, Exit, Item, Node, NodeId, NodeKind, Op, Origin, Value, Values,
};

use super::join::{Edge, Label, Slots};
use super::{Ending, Mapping, Specializer};

/// Control continues after an item, or else the block around it ends there.
pub type Flow<'m, T = ()> = ControlFlow<Ending<'m>, T>;

impl<'m> Specializer<'m> {
    pub(super) fn new_block(&mut self) -> BlockId {
        self.out.function.blocks.push(Block::default())
    }

    /// A node that exits can name before [`place`](Self::place) says what it is.
    pub(super) fn reserve_node(&mut self) -> NodeId {
        let kind = NodeKind::Scope { body: self.out.block };
        self.out.function.nodes.push(Node { kind, results: Values::new(), origin: self.out.origin })
    }

    pub(super) fn push_leave_target(&mut self, label: Label, slots: Slots) -> NodeId {
        let node = self.reserve_node();
        self.push_target(label, Exit::Leave(node, Values::new()), slots);
        node
    }

    /// Appends a node whose blocks are complete, and joins the exits that leave it.
    pub(super) fn place(&mut self, node: NodeId, kind: NodeKind) -> Flow<'m> {
        let target = self.pop_target();
        self.out.origin = self.out.function[node].origin;
        self.out.function[node].results = self.join(&target);
        self.out.function[node].kind = kind;
        self.out.function[self.out.block].items.push(Item::Node(node));
        if target.edges.is_empty() { Break(Ending::unreachable()) } else { Continue(()) }
    }

    /// Runs `fill` in `block`, and then forgets what it has defined and written.
    pub(super) fn within(&mut self, block: BlockId, fill: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.out.block, block);
        let (region, epoch) = (self.out.open_region(), self.cells.begin());
        fill(self);
        self.cells.undo(epoch);
        self.out.close_region(region);
        self.out.block = outer;
    }

    /// Copies a block of the source into a new one.
    pub(super) fn arm(&mut self, source: BlockId) -> BlockId {
        let block = self.new_block();
        self.within(block, |this| {
            let ending = this.visit(source);
            this.take(ending);
        });
        block
    }

    pub(super) fn branch(
        &mut self,
        id: NodeId,
        condition: Value,
        mut arms: [BlockId; 2],
        hint: BranchHint,
    ) -> Flow<'m> {
        let mut condition = self.value(condition);
        if self.out.op(condition) == Op::Unary(UnaryOp::Not) {
            condition = self.out.function[condition].operands[0];
            arms.reverse();
        }
        let truth = self.out.function.number(condition);
        self.note_test(&arms, truth.is_some());
        if let Some(truth) = truth {
            return self.only_arm(id, arms[usize::from(!truth.is_true())]);
        }
        let results = &self.frame.source[id].results;
        let slots = self.temporaries(results);
        let node = self.push_leave_target(Label::Leave(id), slots.clone());
        let [then, otherwise] = arms.map(|arm| self.arm(arm));
        let kind = NodeKind::If { condition, then, otherwise, hint };
        if self.targets.last().is_some_and(|target| target.edges.len() == 1) {
            self.place_guard(node, kind);
        } else {
            self.place(node, kind)?;
        }
        self.read_all(&slots, results);
        Continue(())
    }

    fn only_arm(&mut self, id: NodeId, arm: BlockId) -> Flow<'m> {
        let ending = self.visit(arm);
        let Some(arguments) = ending.exit.leaving(id) else { return Break(ending) };
        for (&result, &argument) in self.frame.source[id].results.iter().zip(arguments) {
            let value = self.value(argument);
            self.set_mapping(result, Mapping::Value(value));
        }
        Continue(())
    }

    /// Appends an `If` of which one arm jumps away. The other arm's code follows the node instead of
    /// lying in it, which keeps control flow flat and needs no results.
    fn place_guard(&mut self, node: NodeId, kind: NodeKind) {
        let Edge { block, changes } = self.pop_target().edges.swap_remove(0);
        let function = &mut self.out.function;
        function[node].kind = kind;
        let items = std::mem::take(&mut function[block].items);
        function[self.out.block].items.push(Item::Node(node));
        function[self.out.block].items.extend(items);
        for (cell, contents) in changes {
            self.cells.set(cell, contents);
        }
    }

    /// Runs `fill` in the current block, and wraps its code in a `Scope` only if an exit other than
    /// the last goes to `label`. The arguments of those exits are left in `slots`.
    pub(super) fn scope(
        &mut self,
        label: Label,
        slots: &Slots,
        fill: impl FnOnce(&mut Self) -> Ending<'m>,
    ) -> Flow<'m> {
        let (outer, first_item) = (self.out.block, self.out.function[self.out.block].items.len());
        let node = self.push_leave_target(label, slots.clone());
        let (region, epoch) = (self.out.open_region(), self.cells.begin());
        let ending = fill(self);
        if self.targets.last().is_some_and(|target| target.edges.is_empty()) {
            self.pop_target();
            self.cells.commit(epoch);
            let Some((_, arguments)) = self.destination(ending).filter(|to| to.0 == label) else {
                return Break(ending);
            };
            self.write_all(slots, arguments);
            return Continue(());
        }
        let body = self.new_block();
        self.out.function[body].items = self.out.function[outer].items.split_off(first_item);
        self.out.block = body;
        self.take(ending);
        self.cells.undo(epoch);
        self.out.close_region(region);
        self.out.block = outer;
        self.place(node, NodeKind::Scope { body })
    }

    /// A scope that stands for node `id` of the source, and gives it its results.
    pub(super) fn scope_of(
        &mut self,
        id: NodeId,
        fill: impl FnOnce(&mut Self) -> Ending<'m>,
    ) -> Flow<'m> {
        let results = &self.frame.source[id].results;
        let slots = self.temporaries(results);
        self.scope(Label::Leave(id), &slots, fill)?;
        self.read_all(&slots, results);
        Continue(())
    }

    pub(super) fn switch(
        &mut self,
        id: NodeId,
        selector: Value,
        cases: &'m [Case],
        hint: BranchHint,
    ) -> Flow<'m> {
        let selector = self.value(selector);
        if let Some(first) = self.known_case(selector, cases) {
            return self.scope_of(id, |this| this.run_cases(&cases[first..]));
        }
        let source = self.frame.source;
        let slots = self.temporaries(&source[id].results);
        let node = self.push_leave_target(Label::Leave(id), slots.clone());
        let cases = self.copy_cases(cases);
        self.place(node, NodeKind::Switch { selector, cases, hint })?;
        self.read_all(&slots, &source[id].results);
        Continue(())
    }

    fn known_case(&self, selector: Value, cases: &[Case]) -> Option<usize> {
        let Some(number) = self.out.function.number(selector) else {
            return (cases.len() == 1).then_some(0);
        };
        let is_labelled = |case: &Case| case.labels.iter().any(|it| it.bits() == number.bits());
        cases.iter().position(is_labelled).or_else(|| cases.iter().position(|case| case.is_default))
    }

    /// Runs the first case, and those that it falls into.
    fn run_cases(&mut self, cases: &'m [Case]) -> Ending<'m> {
        let mut arguments = &cases[0].initial;
        for case in cases {
            self.map_parameters(case.body, arguments);
            let ending = self.visit(case.body);
            let Exit::FallThrough(next) = ending.exit else { return ending };
            arguments = next;
        }
        Ending::unreachable()
    }

    fn copy_cases(&mut self, cases: &'m [Case]) -> Vec<Case> {
        let source = self.frame.source;
        let mut slots = Vec::with_capacity(cases.len());
        for case in cases {
            slots.push(self.temporaries(&source[case.body].parameters));
            self.write_all(&slots[slots.len() - 1], &case.initial);
        }
        let (origin, value_limit) = (self.out.origin, self.out.function.values.len());
        let mut fallen = None;
        let mut copy = |(index, case): (usize, &'m Case)| {
            let next_slots = slots.get(index + 1).cloned().unwrap_or_default();
            self.push_target(Label::FallThrough, Exit::FallThrough(Values::new()), next_slots);
            let (outer, body) = (self.out.block, self.new_block());
            let mut initial = Values::new();
            self.within(body, |this| {
                if let Some(fallen) = fallen.take() {
                    initial = this.enter_case(outer, fallen, value_limit, origin);
                }
                this.read_all(&slots[index], &source[case.body].parameters);
                let ending = this.visit(case.body);
                this.take(ending);
            });
            fallen = self.pop_target().edges.pop();
            Case { labels: case.labels.clone(), is_default: case.is_default, initial, body }
        };
        cases.iter().enumerate().map(&mut copy).collect()
    }

    /// Joins the edge from the selector with that from the case before. Returns the former's arguments.
    fn enter_case(&mut self, outer: BlockId, fallen: Edge, limit: usize, origin: Origin) -> Values {
        let previous = fallen.block;
        self.out.origin = origin;
        let edges = [Edge { block: outer, changes: Vec::new() }, fallen];
        let (parameters, mut arguments) = self.merge(&edges, limit);
        self.out.function[self.out.block].parameters = parameters;
        *self.forward_arguments(previous) = arguments.swap_remove(1);
        arguments.swap_remove(0)
    }
}
