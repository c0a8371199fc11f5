//! Where control flow meets: the exits that arrive there, and the parameters that they need.

use cranelift_entity::EntityRef;
use hlslc_ir::{BlockId, Exit, Flags, NodeId, Op, Value, Values};
use smallvec::SmallVec;

use super::cells::Contents;
use super::variables::Slot;
use super::{Ending, Mapping, Specializer};
use crate::graph::Source;

/// What an exit of the source function names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Leave(NodeId),
    Continue(NodeId),
    FallThrough,
    /// The end of the innermost inlined call.
    Return,
}

/// A change is kept until its join, so it weighs more than a visit.
const STEPS_PER_CHANGE: usize = 4;

pub type Slots = SmallVec<[Slot; 2]>;

/// A point that exits may go to. An epoch begins right after it is made.
pub struct Target {
    label: Label,
    /// The exit that reaches it in the new function, without arguments.
    exit: Exit,
    /// What takes the arguments of the source's exits.
    pub slots: Slots,
    log_mark: usize,
    /// Later cells are dead there.
    cell_limit: u32,
    /// Earlier values are visible there.
    pub value_limit: usize,
    pub edges: Vec<Edge>,
}

pub struct Edge {
    pub block: BlockId,
    pub changes: Vec<(u32, Contents)>,
}

impl<'m> Specializer<'m> {
    pub(super) fn temporaries(&mut self, values: &[Value]) -> Slots {
        let source = self.frame.source;
        values.iter().map(|&value| self.temporary(source[value].ty)).collect()
    }

    /// Stores values of the source function.
    pub(super) fn write_all(&mut self, slots: &[Slot], values: &[Value]) {
        for (&slot, &value) in slots.iter().zip(values) {
            let value = self.value(value);
            self.write(slot, value);
        }
    }

    /// Maps parameters or results of the source function.
    pub(super) fn read_all(&mut self, slots: &[Slot], values: &[Value]) {
        for (&slot, &value) in slots.iter().zip(values) {
            let read = self.read(slot);
            self.set_mapping(value, Mapping::Value(read));
        }
    }

    pub(super) fn push_target(&mut self, label: Label, exit: Exit, slots: Slots) {
        self.targets.push(Target {
            label,
            exit,
            slots,
            log_mark: self.cells.log_len(),
            cell_limit: self.cells.len(),
            value_limit: self.out.function.values.len(),
            edges: Vec::new(),
        });
    }

    pub(super) fn pop_target(&mut self) -> Target {
        self.targets.pop().expect("each target is popped once")
    }

    /// The label that an exit goes to, and its arguments.
    pub(super) fn destination(&self, ending: Ending<'m>) -> Option<(Label, &'m [Value])> {
        match ending.exit {
            Exit::RepeatIf { leave, .. } => Some((Label::Leave(ending.leaves?), leave)),
            Exit::Leave(node, arguments) => Some((Label::Leave(*node), arguments)),
            Exit::Continue(node, arguments) => Some((Label::Continue(*node), arguments)),
            Exit::FallThrough(arguments) => Some((Label::FallThrough, arguments)),
            Exit::Return(value) if self.frame.is_inlined => Some((Label::Return, value.as_slice())),
            _ => None,
        }
    }

    /// Ends the current block.
    pub(super) fn take(&mut self, ending: Ending<'m>) {
        self.out.flags = Flags::empty();
        let exit = match (self.destination(ending), ending.exit) {
            (Some((label, arguments)), _) => self.add_edge(label, arguments),
            (_, Exit::Return(value)) => Exit::Return(value.map(|value| self.value(value))),
            (_, Exit::Terminate(op, operands)) => Exit::Terminate(*op, self.values(operands)),
            _ => Exit::Unreachable,
        };
        let block = &mut self.out.function[self.out.block];
        (block.exit, block.exit_origin) = (exit, ending.origin);
    }

    /// Notes that the current block goes to `label`. The exit gets its arguments at the join.
    pub(super) fn add_edge(&mut self, label: Label, arguments: &[Value]) -> Exit {
        let index = self.targets.iter().rposition(|target| target.label == label);
        let index = index.expect("an exit goes to an enclosing node");
        self.write_all(&self.targets[index].slots.clone(), arguments);
        let target = &mut self.targets[index];
        let changes = self.cells.changes(target.log_mark, target.cell_limit);
        self.steps += STEPS_PER_CHANGE * changes.len();
        target.edges.push(Edge { block: self.out.block, changes });
        target.exit.clone()
    }

    /// Merges the edges into the cells, completes their exits, and returns the parameters.
    pub(super) fn join(&mut self, target: &Target) -> Values {
        let (parameters, arguments) = self.merge(&target.edges, target.value_limit);
        for (edge, arguments) in target.edges.iter().zip(arguments) {
            *self.forward_arguments(edge.block) = arguments;
        }
        parameters
    }

    pub(super) fn forward_arguments(&mut self, block: BlockId) -> &mut Values {
        Source::Exit(block).arguments_mut(&mut self.out.function)
    }

    /// Gives each cell that an edge changed its merged value. Returns the new parameters, and the
    /// arguments of each edge.
    pub(super) fn merge(&mut self, edges: &[Edge], value_limit: usize) -> (Values, Vec<Values>) {
        let mut changed: Vec<(u32, usize, Contents)> = Vec::new();
        for (index, edge) in edges.iter().enumerate() {
            changed.extend(edge.changes.iter().map(|&(cell, contents)| (cell, index, contents)));
        }
        // Sorted by cell, the parameters come in an order that does not depend on the edges'.
        changed.sort_unstable_by_key(|change| change.0);
        let (mut parameters, mut arguments) = (Values::new(), vec![Values::new(); edges.len()]);
        let mut incoming = SmallVec::<[Contents; 4]>::new();
        self.out.flags = Flags::empty();
        for changes in changed.chunk_by(|a, b| a.0 == b.0) {
            let cell = changes[0].0;
            self.steps += edges.len();
            if self.is_over_budget() {
                break;
            }
            // An edge that left the cell alone brings what it held before the branch.
            incoming.clear();
            incoming.resize(edges.len(), self.cells.get(cell));
            for &(_, edge, contents) in changes {
                incoming[edge] = contents;
            }
            let ty = self.cells.ty(cell);
            let merged = self.common(&incoming, value_limit).unwrap_or_else(|| {
                for ((edge, &contents), arguments) in
                    edges.iter().zip(&incoming).zip(&mut arguments)
                {
                    arguments.push(self.materialize_in(edge.block, contents, cell));
                }
                parameters.push(self.out.detached(Op::Parameter, ty, &[]));
                Contents::Value(parameters[parameters.len() - 1])
            });
            self.cells.set(cell, merged);
        }
        (parameters, arguments)
    }

    /// What all edges bring, if it is visible where they meet. An undefined value equals any.
    fn common(&self, incoming: &[Contents], value_limit: usize) -> Option<Contents> {
        let mut defined =
            incoming.iter().copied().filter(|&contents| contents != Contents::Undefined);
        let first = defined.next().unwrap_or(Contents::Undefined);
        let is_visible = match first {
            Contents::Value(value) | Contents::Part { whole: value, .. } => {
                value.index() < value_limit || self.out.op(value).is_constant()
            }
            Contents::Undefined | Contents::Memory(_) => true,
        };
        (is_visible && defined.all(|contents| contents == first)).then_some(first)
    }

    /// The value of `contents` at the end of a block that is otherwise complete.
    fn materialize_in(&mut self, block: BlockId, contents: Contents, cell: u32) -> Value {
        if let Contents::Value(value) = contents {
            return value;
        }
        let current = std::mem::replace(&mut self.out.block, block);
        let region = self.out.open_region();
        let value = self.materialize(contents, self.cells.ty(cell));
        self.out.close_region(region);
        self.out.block = current;
        value
    }
}
