//! Structured control flow, with as few blocks and branches as SPIR-V's rules allow.

mod blocks;
mod loops;
mod selection;

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use hlslc_hir::TypeId;
use hlslc_ir::{BlockId, Exit, Function, Item, NodeId, NodeKind, Value};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::emitter::Emitter;
use crate::instruction::core_opcode;
use crate::writer::{Id, Ids, ids};

static UNREACHABLE: Exit = Exit::Unreachable;

#[derive(Default)]
pub(crate) struct Flow {
    open: Option<blocks::Open>,
    /// The edges to each block that has not been opened yet.
    edges: FxHashMap<Id, Vec<blocks::Edge>>,
    labels: SecondaryMap<NodeId, Labels>,
    /// How many exits leave each node.
    leaves: SecondaryMap<NodeId, u32>,
    /// The nodes whose merge block is still to come, with the innermost last.
    constructs: Vec<NodeId>,
    /// Every path through a continue construct must reach its end, as far as its own code shows.
    is_in_continuing: bool,
    /// The interlock instructions that must still run before the function returns.
    owed: &'static [Op],
}

#[derive(Clone, Copy, Default)]
struct Labels {
    merge: Id,
    continuing: Id,
    /// The position of `continuing` in the `OpLoopMerge`, once that has been written.
    continuing_slot: Option<usize>,
}

impl Flow {
    pub fn new(function: &Function) -> Flow {
        let mut leaves = SecondaryMap::new();
        for block in function.blocks.values() {
            if let Exit::Leave(node, _) = block.exit {
                leaves[node] += 1;
            }
        }
        Flow { leaves, ..Flow::default() }
    }
}

/// Where the code that has just been written leads.
enum Outcome<'a> {
    /// On to the next item, in the open block.
    Next,
    /// To an exit, which is yet to be written in the open block.
    Exit(&'a Exit),
    /// Nowhere: no block is open.
    Ended,
}

impl<'a> Emitter<'_, 'a> {
    /// Writes all blocks of the function. The items in `critical` run under the pixel's interlock.
    pub fn function_body(&mut self, critical: Option<Range<usize>>) {
        self.open_first();
        let body = &self.function[self.function.body];
        let mut rest = &body.items[..];
        let mut outcome = Outcome::Next;
        if let Some(Range { start, end }) = critical {
            rest = &body.items[end..];
            self.flow.owed = &[Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT];
            for items in [&body.items[..start], &body.items[start..end]] {
                outcome = self.go_on(outcome, items);
                if let (Outcome::Next, [op, later @ ..]) = (&outcome, self.flow.owed) {
                    self.write(*op, []);
                    self.flow.owed = later;
                }
            }
        }
        outcome = self.go_on(outcome, rest);
        let exit = self.exit_after(outcome, self.function.body);
        self.end(exit);
    }

    fn go_on(&mut self, mut outcome: Outcome<'a>, items: &[Item]) -> Outcome<'a> {
        for &item in items {
            let Outcome::Next = outcome else { break };
            outcome = match item {
                Item::Node(node) => self.node(node),
                Item::Inst(value) => {
                    self.instruction(value);
                    if self.flow.open.is_some() { Outcome::Next } else { Outcome::Ended }
                }
            };
        }
        outcome
    }

    fn exit_after(&mut self, outcome: Outcome<'a>, block: BlockId) -> Option<&'a Exit> {
        match outcome {
            Outcome::Next => {
                self.locate(self.function[block].exit_origin);
                Some(&self.function[block].exit)
            }
            Outcome::Exit(exit) => Some(exit),
            Outcome::Ended => None,
        }
    }

    /// Writes the items of `block`, and gives the exit that the open block must end in, if one is open.
    fn run(&mut self, block: BlockId) -> Option<&'a Exit> {
        let outcome = self.go_on(Outcome::Next, &self.function[block].items);
        self.exit_after(outcome, block)
    }

    /// Writes `block`, whose exit is the only way to leave `node`, as part of the block around it.
    fn run_inline(&mut self, node: NodeId, block: BlockId) -> Outcome<'a> {
        match self.run(block) {
            Some(exit) if let Some(arguments) = exit.leaving(node) => {
                self.assign(&self.function[node].results, arguments);
                Outcome::Next
            }
            Some(exit) => Outcome::Exit(exit),
            None => Outcome::Ended,
        }
    }

    fn assign(&mut self, parameters: &[Value], arguments: &[Value]) {
        for (&parameter, &argument) in parameters.iter().zip(arguments) {
            let held = self.held(argument);
            self.hold(parameter, held);
        }
    }

    fn node(&mut self, node: NodeId) -> Outcome<'a> {
        self.locate(self.function[node].origin);
        match self.function[node].kind {
            NodeKind::If { condition, then, otherwise, hint } => {
                self.conditional(node, condition, [then, otherwise], hint)
            }
            NodeKind::Switch { selector, ref cases, hint } => {
                self.switch(node, selector, cases, hint)
            }
            NodeKind::Loop { ref initial, body, continuing, hint } => {
                self.repetition(node, initial, [body, continuing], hint)
            }
            NodeKind::Scope { body } => self.scope(node, body),
        }
    }

    /// Opens the merge block of `node`.
    fn merge(&mut self, node: NodeId) -> Outcome<'a> {
        self.flow.constructs.pop();
        match self.join(self.flow.labels[node].merge, &self.function[node].results) {
            true => Outcome::Next,
            false => Outcome::Exit(&UNREACHABLE),
        }
    }

    /// The label that `exit` goes to and the arguments that it takes there, if it leaves or continues.
    fn target(&mut self, exit: &Exit) -> Option<(Id, Ids)> {
        match exit {
            Exit::Leave(node, arguments) => {
                Some((self.flow.labels[*node].merge, self.values(arguments)))
            }
            Exit::Continue(node, arguments) => {
                Some((self.flow.labels[*node].continuing, self.values(arguments)))
            }
            _ => None,
        }
    }

    /// Ends the open block, if there is one. Loops and switches write the exits that are theirs alone.
    fn end(&mut self, exit: Option<&Exit>) {
        let Some(exit) = exit else { return };
        if let Some((label, arguments)) = self.target(exit) {
            return self.jump(label, arguments);
        }
        match exit {
            Exit::Unreachable if self.flow.is_in_continuing => {
                let node = *self.flow.constructs.last().expect("the loop is a construct");
                let results = self.function[node].results.iter();
                let undefined = |&result: &Value| {
                    let ty = self.ty(self.function[result].ty);
                    self.globals.undefined(ty)
                };
                let undefined = results.map(undefined).collect();
                self.jump(self.flow.labels[node].merge, undefined);
            }
            _ if self.flow.is_in_continuing => self.refuse_end_in_step(),
            Exit::Return(Some(value)) if self.function.result != TypeId::VOID => {
                let value = self.value(*value);
                self.terminate(Op::ReturnValue, ids(&[value]));
            }
            Exit::Return(_) => {
                self.flow.owed.iter().for_each(|&op| self.write(op, []));
                self.terminate(Op::Return, []);
            }
            Exit::Terminate(op, operands) => {
                let operands = self.operands(operands);
                op.properties().limit.into_iter().for_each(|limit| self.restrict(limit));
                self.terminate(core_opcode(op.opcode()), ids(&operands));
            }
            _ => self.terminate(Op::Unreachable, []),
        }
    }

    pub fn discard(&mut self) {
        let options = self.globals.options;
        if self.globals.version >= (1, 6)
            || options.allows_extension("SPV_EXT_demote_to_helper_invocation")
        {
            self.write(Op::DemoteToHelperInvocation, []);
        } else if self.flow.is_in_continuing {
            let kill = self.globals.kill_function();
            self.inst(Op::FunctionCall, TypeId::VOID, &[kill]);
        } else {
            self.terminate(Op::Kill, []);
        }
    }
}
