//! Variables that are read before they are set, as far as DXC finds them. `-Wgpu` finds more.
//!
//! The method is that of clang's `-Wuninitialized`, which reports only what is sure. A dataflow
//! analysis says at each read whether the variable is set on no path, on some or on all. For "some",
//! a search backwards from the read finds the blocks from which every path leads to it without a
//! store. A branch into such a block, taken while the variable is set on no path, is to blame.

mod graph;

use hlslc_hir::{
    AttributeKind, Direction, ExprId, ExprKind, FunctionId, LocalId, Shape, Stmt, Type,
};
use hlslc_source::{Diagnostic, Span};

use self::graph::{Choice, ENTRY, Event, Graph};
use super::MAX_DEPTH;
use crate::checker::Checker;
use crate::codes;

/// How many visits of blocks and events one function may take.
const MAX_STEPS: usize = 1 << 22;

/// For how many reads of one variable a branch is sought to blame.
const MOST_SEARCHES: usize = 8;

bitflags::bitflags! {
    /// What a variable is on the paths to some point. It is empty if there is no path.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct State: u8 {
        const SET = 1;
        const UNSET = 1 << 1;
    }
}

struct Read {
    block: usize,
    span: Span,
    is_return: bool,
    state: State,
}

impl Checker<'_, '_> {
    /// Looks at the `body` of `function`, which has no errors and whose locals begin at `first`.
    pub fn warn_of_body(&mut self, function: FunctionId, first: LocalId, body: &[Stmt], end: Span) {
        self.warn_of_unused_locals(function, first);
        let is_scalar = |local: LocalId| {
            self.arithmetic(self.program[local].ty).is_some_and(|it| it.shape == Shape::Scalar)
        };
        let outputs =
            self.program[function].parameters.iter().filter(|it| it.direction == Direction::Out);
        let mut variables = Vec::from_iter(outputs.map(|it| it.local).filter(|&it| is_scalar(it)));
        let with_locals = self.options.has_optional_warnings;
        if self.in_library() || variables.is_empty() && !with_locals {
            return;
        }
        let graph = Graph::new(&self.program, self.context.symbols, body, end);
        let is_followed = |&local: &LocalId| {
            let ty = self.types.get(self.program[local].ty);
            with_locals && matches!(ty, Type::Numeric(_) | Type::Enum(_) | Type::Struct(_))
        };
        variables.extend(graph.declared_unset().filter(is_followed));
        let budget = MAX_STEPS / (MOST_SEARCHES * graph.size());
        for variable in variables.into_iter().take(budget) {
            self.warn_of_unset(&graph, variable);
        }
    }

    fn warn_of_unset(&mut self, graph: &Graph, variable: LocalId) {
        let flow = Flow::new(graph, variable, self.locals[variable].is_parameter);
        let declared = &self.program[variable];
        let (always, sometimes) = match flow.is_parameter {
            true => (&codes::UNSET_PARAMETER, &codes::UNSET_PARAMETER),
            false => (&codes::UNSET_VARIABLE, &codes::SOMETIMES_UNSET),
        };
        let is_excused = declared.annotations.has(AttributeKind::MaybeUnused);
        let mut reads = flow.reads();
        reads.retain(|read| !(is_excused && read.is_return && read.state == State::UNSET));
        let name = self.name(declared.name);
        let describe = |read: &Read| {
            format!(
                "`{name}` is {} before it is set",
                if read.is_return { "returned" } else { "read" }
            )
        };
        let warnings = match reads.iter().find(|read| read.state == State::UNSET) {
            Some(read) => vec![
                Diagnostic::new(always, read.span, describe(read))
                    .label(declared.span, "declared here"),
            ],
            None => Vec::from_iter(
                reads
                    .iter()
                    .take(MOST_SEARCHES)
                    .find_map(|read| {
                        let blame = |Choice { span, when }| {
                            let span = if span.is_none() { declared.span } else { span };
                            Diagnostic::new(sometimes, span, format!("{} {when}", describe(read)))
                                .label(read.span, "here")
                        };
                        Some(Vec::from_iter(flow.causes(read).into_iter().map(blame)))
                            .filter(|it| !it.is_empty())
                    })
                    .into_iter()
                    .flatten(),
            ),
        };
        self.context.diagnostics.extend(warnings);
    }

    /// `value` initializes `local`, and names it.
    pub fn warn_of_self_initialization(&mut self, local: LocalId, value: ExprId) {
        if let Some(read) = self.first_read(local, value, 0) {
            let message =
                format!("`{}` is read in its own initializer", self.name(self.program[local].name));
            self.warn(&codes::SELF_INITIALIZATION, read, message);
        }
    }

    /// As in DXC, a swizzle, an element or an `out` argument is no read, but a field is.
    fn first_read(&self, local: LocalId, expr: ExprId, depth: u32) -> Option<Span> {
        let inner = |operand| self.first_read(local, operand, depth + 1);
        match self.program[expr].kind {
            _ if depth > MAX_DEPTH => None,
            ExprKind::Local(read) => (read == local).then(|| self.span_of(expr)),
            ExprKind::Member(base, _) if self.types.as_struct(self.type_of(base)).is_some() => {
                inner(base)
            }
            ExprKind::Member(..)
            | ExprKind::Element(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Assign { .. } => None,
            ExprKind::Call(_, ref arguments) => {
                arguments.iter().find_map(|argument| match *argument {
                    hlslc_hir::Argument::Value(value) => inner(value),
                    _ => None,
                })
            }
            ref kind => {
                let mut found = None;
                kind.for_each_operand(|operand| found = found.or_else(|| inner(operand)));
                found
            }
        }
    }
}

/// The states of one variable.
struct Flow<'g> {
    graph: &'g Graph,
    variable: LocalId,
    is_parameter: bool,
    at_start: Vec<State>,
    at_end: Vec<State>,
}

impl<'g> Flow<'g> {
    fn new(graph: &'g Graph, variable: LocalId, is_parameter: bool) -> Flow<'g> {
        let nothing = vec![State::empty(); graph.blocks.len()];
        let mut flow =
            Flow { graph, variable, is_parameter, at_start: nothing.clone(), at_end: nothing };
        let mut pending = vec![(ENTRY, State::UNSET)];
        while let Some((block, state)) = pending.pop() {
            if !flow.at_start[block].contains(state) {
                flow.at_start[block] |= state;
                let events = graph.blocks[block].events.iter();
                let state =
                    events.fold(flow.at_start[block], |state, event| flow.after(state, event));
                flow.at_end[block] = state;
                pending.extend(graph.blocks[block].successors.iter().map(|edge| (edge.to, state)));
            }
        }
        flow
    }

    fn after(&self, state: State, event: &Event) -> State {
        match *event {
            _ if state.is_empty() => state,
            Event::Declare(local) if local == self.variable => State::UNSET,
            Event::Set(local) if local == self.variable => State::SET,
            _ => state,
        }
    }

    /// Those where it may be unset, in the order of the source.
    fn reads(&self) -> Vec<Read> {
        let mut reads = Vec::new();
        for (block, contents) in self.graph.blocks.iter().enumerate() {
            let mut state = self.at_start[block];
            for event in &contents.events {
                state = self.after(state, event);
                match *event {
                    _ if !state.contains(State::UNSET) => {}
                    Event::Read(local, span) if local == self.variable => {
                        reads.push(Read { block, span, is_return: false, state })
                    }
                    Event::Return(span) if self.is_parameter => {
                        reads.push(Read { block, span, is_return: true, state })
                    }
                    _ => {}
                }
            }
        }
        reads.sort_by_key(|read| read.span.start());
        reads
    }

    /// The choices after which `read` surely finds the variable unset.
    fn causes(&self, read: &Read) -> Vec<Choice> {
        let blocks = &self.graph.blocks;
        let mut open_ways = Vec::from_iter(blocks.iter().map(|block| block.successors.len()));
        let mut leads_there = vec![false; blocks.len()];
        leads_there[read.block] = true;
        let mut pending = vec![read.block];
        while let Some(block) = pending.pop() {
            let declares =
                self.at_end[block] == State::UNSET && self.at_start[block] != State::UNSET;
            if block == ENTRY || declares {
                return vec![Choice {
                    span: Span::NONE,
                    when: "whenever its declaration is reached",
                }];
            }
            for &earlier in &blocks[block].predecessors {
                if self.at_end[earlier].contains(State::UNSET) && !leads_there[earlier] {
                    open_ways[earlier] -= 1;
                    leads_there[earlier] = open_ways[earlier] == 0;
                    pending.extend(leads_there[earlier].then_some(earlier));
                }
            }
        }
        let branches =
            (0..blocks.len()).filter(|&it| self.at_end[it] == State::UNSET && !leads_there[it]);
        let edges = branches.flat_map(|block| &blocks[block].successors);
        edges.filter(|edge| leads_there[edge.to]).filter_map(|edge| edge.choice).collect()
    }
}
