//! `Loop`.

use hlslc_hir::{LoopHint, Number};
use hlslc_ir::{BlockId, Exit, Item, NodeId, Value};
use spirv::{LoopControl, Op};

use super::blocks::Role;
use super::{Labels, Outcome};
use crate::codes;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids};

/// A header whose phis still lack what comes over the back edge.
struct Header {
    label: Id,
    initial: Ids,
    /// For each phi, the position of that last pair of operands.
    slots: Vec<usize>,
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn repetition(
        &mut self,
        node: NodeId,
        initial: &[Value],
        [body, continuing]: [BlockId; 2],
        hint: LoopHint,
    ) -> Outcome<'a> {
        let header = self.open_header(node, initial, body, hint);
        let mark = self.globals.writer.availability();
        let exit = self.run(body);
        let is_reached = self.continue_in_place(node, exit, continuing) || {
            self.end(exit);
            self.globals.writer.forget_since(mark);
            self.join(self.flow.labels[node].continuing, &self.function[continuing].parameters)
        };
        let was_in_continuing = std::mem::replace(&mut self.flow.is_in_continuing, true);
        let exit = if is_reached { self.run(continuing) } else { Some(&super::UNREACHABLE) };
        self.flow.is_in_continuing = was_in_continuing;
        self.close_loop(node, header, exit);
        self.globals.writer.forget_since(mark);
        self.merge(node)
    }

    fn open_header(
        &mut self,
        node: NodeId,
        initial: &[Value],
        body: BlockId,
        hint: LoopHint,
    ) -> Header {
        let control = match hint {
            LoopHint::None => LoopControl::NONE,
            LoopHint::Unroll => LoopControl::UNROLL,
            LoopHint::DontUnroll => LoopControl::DONT_UNROLL,
        };
        let initial = self.values(initial);
        let [label, merge, continuing] = std::array::from_fn(|_| self.globals.writer.new_id());
        self.flow.labels[node] = Labels { merge, continuing, continuing_slot: None };
        self.flow.constructs.push(node);
        self.jump(label, Ids::new());
        let entry = self.flow.edges.remove(&label).expect("the jump made an edge")[0].from;
        self.open(label, Role::Header { node, control });
        let mut slots = Vec::new();
        for (&parameter, &first) in self.function[body].parameters.iter().zip(&initial) {
            let phi = self.phi(parameter, [first, entry, 0, 0]);
            self.bind(parameter, phi);
            slots.push(self.globals.writer.position() - 2);
        }
        Header { label, initial, slots }
    }

    /// Makes the body's last block the continue target, if nothing else continues the loop.
    fn continue_in_place(
        &mut self,
        node: NodeId,
        exit: Option<&Exit>,
        continuing: BlockId,
    ) -> bool {
        let (Some(Exit::Continue(_, arguments)), Some(block)) = (exit, &mut self.flow.open) else {
            return false;
        };
        let (labels, continuing) = (&mut self.flow.labels[node], &self.function[continuing]);
        let is_straight = || continuing.items.iter().all(|item| matches!(item, Item::Inst(_)));
        match (block.role, labels.continuing_slot) {
            _ if self.flow.edges.contains_key(&labels.continuing) => return false,
            (Role::Header { .. }, _) if is_straight() => labels.continuing = block.label,
            (Role::Plain | Role::Side(_), Some(slot)) => {
                self.globals.writer.patch(slot, block.label);
                block.role = Role::Named;
            }
            _ => return false,
        }
        self.assign(&continuing.parameters, arguments);
        true
    }

    pub(super) fn refuse_end_in_step(&mut self) {
        self.flow.open = None;
        let message = "the shader cannot end in the step of a loop";
        self.globals.error(&codes::NOT_REPRESENTABLE, message);
    }

    /// Writes the back edge, which a loop needs even if control never takes it.
    fn close_loop(&mut self, node: NodeId, header: Header, exit: Option<&Exit>) {
        let (repeat, leave) = match exit {
            Some(Exit::Repeat(repeat)) => (self.values(repeat), None),
            Some(Exit::RepeatIf { condition, repeat, leave }) => {
                (self.values(repeat), Some((self.value(*condition), self.values(leave))))
            }
            Some(Exit::Leave(_, leave)) => (
                header.initial,
                Some((self.globals.number(Number::bool(false)), self.values(leave))),
            ),
            Some(Exit::Unreachable) => (header.initial, None),
            _ => return self.refuse_end_in_step(),
        };
        let from = match leave {
            None => self.branch(Op::Branch, &[header.label]),
            Some((condition, arguments)) => {
                let merge = self.flow.labels[node].merge;
                let from = self.branch(Op::BranchConditional, &[condition, header.label, merge]);
                self.add_edge(from, merge, arguments);
                from
            }
        };
        for (slot, value) in header.slots.into_iter().zip(repeat) {
            self.globals.writer.patch(slot, value);
            self.globals.writer.patch(slot + 1, from);
        }
    }
}
