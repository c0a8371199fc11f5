//! `If`, `Switch` and `Scope`.

use hlslc_hir::BranchHint;
use hlslc_ir::{BlockId, Case, Exit, Item, NodeId, Value};
use rspirv::dr::Operand;
use spirv::{Op, SelectionControl};

use super::Outcome;
use super::blocks::Role;
use crate::constants::literal;
use crate::emitter::Emitter;
use crate::instruction::is_virtual;
use crate::writer::{Id, ids};

impl<'a> Emitter<'_, 'a> {
    pub(super) fn conditional(
        &mut self,
        node: NodeId,
        condition: Value,
        arms: [BlockId; 2],
        hint: BranchHint,
    ) -> Outcome<'a> {
        let condition = self.value(condition);
        for (side, &arm) in arms.iter().enumerate() {
            if let Some(exit) = self.bare_exit(arm)
                && exit.leaving(node).is_none()
                && let Some((target, arguments)) = self.target(exit)
            {
                // A conditional break or continue needs no construct of its own.
                let (from, next) = (self.current_label(), self.globals.writer.new_id());
                let sides =
                    self.fork(condition, if side == 0 { [target, next] } else { [next, target] });
                self.add_edge(from, target, arguments);
                self.open(next, Role::Side(sides[1 - side]));
                return self.run_inline(node, arms[1 - side]);
            }
        }
        self.selection_merge(node, hint);
        let labels = arms.map(|_| self.globals.writer.new_id());
        let sides = self.fork(condition, labels);
        for ((arm, label), side) in arms.into_iter().zip(labels).zip(sides) {
            let mark = self.globals.writer.availability();
            self.open(label, Role::Side(side));
            let exit = self.run(arm);
            self.end(exit);
            self.globals.writer.forget_since(mark);
        }
        self.merge(node)
    }

    pub(super) fn switch(
        &mut self,
        node: NodeId,
        selector: Value,
        cases: &'a [Case],
        hint: BranchHint,
    ) -> Outcome<'a> {
        let selector = self.value(selector);
        let initial: Vec<_> = cases.iter().map(|case| self.values(&case.initial)).collect();
        let skipped = self.skippable_case(node, cases);
        let skipping = skipped.map(|(_, arguments)| self.values(arguments));
        let merge = self.selection_merge(node, hint);
        let header = self.current_label();
        let label_of = |index| match skipped {
            Some((skipped, _)) if skipped == index => merge,
            _ => self.globals.writer.new_id(),
        };
        let labels: Vec<Id> = (0..cases.len()).map(label_of).collect();
        self.write_switch(selector, cases, &labels, merge);
        if let Some(arguments) = skipping {
            self.add_edge(header, merge, arguments);
        }
        for (index, (case, initial)) in cases.iter().zip(initial).enumerate() {
            if labels[index] == merge {
                continue;
            }
            if case.is_default || !case.labels.is_empty() {
                self.add_edge(header, labels[index], initial);
            }
            self.case(case, labels[index], labels.get(index + 1).copied());
        }
        self.merge(node)
    }

    /// A default case that only leaves, so that the header can go straight to the merge block.
    fn skippable_case(&self, node: NodeId, cases: &'a [Case]) -> Option<(usize, &'a [Value])> {
        let index = cases.iter().position(|case| case.is_default)?;
        let is_entered_from_above = index.checked_sub(1).is_some_and(|above| {
            matches!(self.function[cases[above].body].exit, Exit::FallThrough(_))
        });
        let arguments = self.bare_exit(cases[index].body)?.leaving(node)?;
        (!is_entered_from_above && cases[index].initial.is_empty()).then_some((index, arguments))
    }

    fn write_switch(&mut self, selector: Id, cases: &[Case], labels: &[Id], merge: Id) {
        let cases = cases.iter().zip(labels);
        let default =
            cases.clone().find(|(case, _)| case.is_default).map_or(merge, |(_, &label)| label);
        let targets = cases.filter(|(case, _)| !case.is_default).flat_map(|(case, &label)| {
            case.labels.iter().flat_map(move |&number| [literal(number), Operand::IdRef(label)])
        });
        self.terminate(Op::Switch, ids(&[selector, default]).chain(targets));
    }

    fn case(&mut self, case: &Case, label: Id, next: Option<Id>) {
        let mark = self.globals.writer.availability();
        let is_reached = self.join(label, &self.function[case.body].parameters);
        let exit = if is_reached { self.run(case.body) } else { Some(&super::UNREACHABLE) };
        match (exit, next) {
            (Some(Exit::FallThrough(arguments)), Some(next)) => {
                let arguments = self.values(arguments);
                let from = self.branch(Op::Branch, &[next]);
                self.add_edge(from, next, arguments);
            }
            _ => self.end(exit),
        }
        self.globals.writer.forget_since(mark);
    }

    /// A scope that is left early is a switch with nothing but a default.
    pub(super) fn scope(&mut self, node: NodeId, body: BlockId) -> Outcome<'a> {
        let leaves_at_end = self.function[body].exit.leaving(node).is_some();
        if self.flow.leaves[node] == u32::from(leaves_at_end) {
            return self.run_inline(node, body);
        }
        self.selection_merge(node, BranchHint::None);
        let (selector, label) = (self.uint(0), self.globals.writer.new_id());
        self.terminate(Op::Switch, ids(&[selector, label]));
        let mark = self.globals.writer.availability();
        self.open(label, Role::Named);
        let exit = self.run(body);
        self.end(exit);
        self.globals.writer.forget_since(mark);
        self.merge(node)
    }

    fn selection_merge(&mut self, node: NodeId, hint: BranchHint) -> Id {
        let control = match hint {
            BranchHint::None => SelectionControl::NONE,
            BranchHint::Flatten => SelectionControl::FLATTEN,
            BranchHint::Branch => SelectionControl::DONT_FLATTEN,
        };
        self.leave_header();
        let merge = self.globals.writer.new_id();
        self.flow.labels[node].merge = merge;
        self.flow.constructs.push(node);
        self.write(Op::SelectionMerge, [Operand::IdRef(merge), Operand::SelectionControl(control)]);
        merge
    }

    /// The exit of a block that gives no instruction before it.
    fn bare_exit(&self, block: BlockId) -> Option<&'a Exit> {
        let block = &self.function[block];
        let is_nothing =
            |item: &Item| matches!(*item, Item::Inst(value) if is_virtual(self.function[value].op));
        block.items.iter().all(is_nothing).then_some(&block.exit)
    }
}
