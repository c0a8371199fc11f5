//! SPIR-V's blocks and the edges between them.

use hlslc_ir::{NodeId, Value};
use rspirv::dr::Operand;
use spirv::{LoopControl, Op};

use crate::emitter::Emitter;
use crate::writer::{Id, Ids, Section, ids};

const LABEL_WORDS: usize = 2;

/// The block that is being written.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub label: Id,
    /// The position of its label.
    start: usize,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Only one branch names it.
    Plain,
    /// A header names it, or it is the first of its function.
    Named,
    /// A loop's header, whose `OpLoopMerge` is yet to be written.
    Header { node: NodeId, control: LoopControl },
    /// One side of a conditional branch. If it stays empty, that branch can go past it.
    Side(Side),
}

#[derive(Clone, Copy)]
pub(super) struct Side {
    from: Id,
    /// The positions of this side's label and the other's in the branch.
    slot: usize,
    other_slot: usize,
}

pub(super) struct Edge {
    pub from: Id,
    pub arguments: Ids,
}

impl Emitter<'_, '_> {
    /// The label of the open block.
    pub fn current_label(&self) -> Id {
        self.flow.open.map_or(0, |block| block.label)
    }

    pub(super) fn open_first(&mut self) {
        let label = self.globals.writer.define(Section::Functions, Op::Label, None, []);
        self.flow.open = Some(Open { label, start: 0, role: Role::Named });
    }

    pub(super) fn open(&mut self, label: Id, role: Role) {
        self.flow.open = Some(Open { label, start: self.globals.writer.position(), role });
        self.globals.writer.define_as(Section::Body, Op::Label, None, label, []);
    }

    pub(super) fn add_edge(&mut self, from: Id, to: Id, arguments: Ids) {
        self.flow.edges.entry(to).or_default().push(Edge { from, arguments });
    }

    /// Opens a block that several edges may reach, and tells whether any does.
    pub(super) fn join(&mut self, label: Id, parameters: &[Value]) -> bool {
        self.open(label, Role::Named);
        let Some(edges) = self.flow.edges.remove(&label) else { return false };
        for (index, &parameter) in parameters.iter().enumerate() {
            let first = edges[0].arguments[index];
            let id = if edges.iter().all(|edge| edge.arguments[index] == first) {
                first
            } else {
                let pairs = edges.iter().flat_map(|edge| [edge.arguments[index], edge.from]);
                self.phi(parameter, pairs)
            };
            self.bind(parameter, id);
        }
        true
    }

    pub(super) fn phi(&mut self, parameter: Value, pairs: impl IntoIterator<Item = Id>) -> Id {
        self.inst_with(Op::Phi, self.function[parameter].ty, pairs.into_iter().map(Operand::IdRef))
    }

    /// Ends the open block with a branch to `target`.
    pub(super) fn jump(&mut self, target: Id, arguments: Ids) {
        let block = self.flow.open.expect("a block is open");
        let writer = &mut self.globals.writer;
        if let Role::Side(side) = block.role
            && writer.position() == block.start + LABEL_WORDS
            && writer.word_at(side.other_slot) != target
        {
            writer.retract_label(block.start);
            writer.patch(side.slot, target);
            self.flow.open = None;
            return self.add_edge(side.from, target, arguments);
        }
        let from = self.branch(Op::Branch, &[target]);
        self.add_edge(from, target, arguments);
    }

    /// Ends the open block with a conditional branch, and describes its two sides.
    pub(super) fn fork(&mut self, condition: Id, [then, otherwise]: [Id; 2]) -> [Side; 2] {
        let from = self.branch(Op::BranchConditional, &[condition, then, otherwise]);
        let last = self.globals.writer.position() - 1;
        [(last - 1, last), (last, last - 1)].map(|(slot, other_slot)| Side {
            from,
            slot,
            other_slot,
        })
    }

    /// Ends the open block with one of the branches that may end a loop's header, and gives its label.
    pub(super) fn branch(&mut self, op: Op, operands: &[Id]) -> Id {
        let block = self.flow.open.take().expect("a block is open");
        if let Role::Header { node, control } = block.role {
            let labels = &mut self.flow.labels[node];
            labels.continuing_slot = Some(self.globals.writer.position() + 2);
            let targets = [labels.merge, labels.continuing];
            self.write(Op::LoopMerge, ids(&targets).chain([Operand::LoopControl(control)]));
        }
        self.write(op, ids(operands));
        block.label
    }

    /// Makes sure that the open block is no loop's header, which can only end in a plain branch.
    pub(super) fn leave_header(&mut self) {
        if let Some(Open { role: Role::Header { .. }, .. }) = self.flow.open {
            let next = self.globals.writer.new_id();
            self.branch(Op::Branch, &[next]);
            self.open(next, Role::Plain);
        }
    }

    /// Ends the open block with an instruction that no loop's header may end in.
    pub fn terminate(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) {
        self.leave_header();
        self.write(op, operands);
        self.flow.open = None;
    }
}
