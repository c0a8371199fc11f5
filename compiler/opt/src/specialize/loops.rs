//! Loops: copied with a parameter for each cell that they write, or unrolled.
//!
//! A copy must know its parameters before it has seen the body, so it takes the loop's writes from
//! the function's summary. Unrolling is speculative: it copies the body again and again while the
//! exit test folds to a constant, and takes all of that back if it stops folding or grows too large.

use std::ops::ControlFlow::{Break, Continue};

use hlslc_hir::LoopHint;
use hlslc_ir::{BlockId, Effect, Exit, Flags, Item, NodeId, NodeKind, Op, Value, Values};

use super::branches::Flow;
use super::cells::Contents;
use super::join::{Label, Slots, Target};
use super::{Ending, Specializer};
use crate::limits::{
    MAX_UNROLL_STEPS, MAX_UNROLLED_ITERATIONS, SMALL_LOOP_STEPS, SPARE_UNROLL_STEPS,
};

/// How long a loop's test may be, if it is to be tried before the loop is copied.
const MAX_TEST_ITEMS: usize = 16;

/// A loop of the source function.
#[derive(Clone, Copy)]
pub struct Loop<'m> {
    pub id: NodeId,
    pub initial: &'m Values,
    pub body: BlockId,
    pub continuing: BlockId,
    pub hint: LoopHint,
}

/// The iteration of a loop that is being unrolled.
#[derive(Clone, Copy)]
pub struct Iteration {
    id: NodeId,
    /// The `base` of the loop's frame, since an inlined callee has nodes with the same ids.
    frame: usize,
    /// Whether the first test for leaving the loop had a constant outcome.
    has_constant_test: Option<bool>,
}

impl<'m> Specializer<'m> {
    pub(super) fn repeat(&mut self, source: Loop<'m>) -> Flow<'m> {
        let runs_once = match self.frame.source[source.continuing].exit {
            Exit::RepeatIf { condition, .. } => {
                self.frame.source.number(condition).is_some_and(|truth| !truth.is_true())
            }
            _ => false,
        };
        let never_repeats = runs_once || self.fails_first_test(source);
        let unrolled = match self.demand {
            _ if never_repeats => self.try_unroll(source, None),
            Some(demand) if demand.loops.contains(source.id) => self.try_unroll(source, None),
            None if source.hint == LoopHint::Unroll => self.unroll_within_budget(source),
            _ => None,
        };
        unrolled.unwrap_or_else(|| self.copy_loop(source))
    }

    /// Whether the loop is left before its first iteration. The test is copied on trial, into a
    /// block that is dropped.
    fn fails_first_test(&mut self, source: Loop<'m>) -> bool {
        let function = self.frame.source;
        let only_computes = |item: &&Item| {
            let Item::Inst(value) = **item else { return false };
            let op = function[value].op;
            !matches!(op, Op::Local(_)) && self.module.effect(op) != Effect::Writes
        };
        let items = &function[source.body].items;
        let (test, rest) =
            items.split_at(items.iter().take(MAX_TEST_ITEMS).take_while(only_computes).count());
        let Some(&Item::Node(node)) = rest.first() else { return false };
        let NodeKind::If { condition, then, otherwise, .. } = function[node].kind else {
            return false;
        };

        let (origin, trial, mut truth) = (self.out.origin, self.new_block(), None);
        self.within(trial, |this| {
            this.map_parameters(source.body, source.initial);
            let is_copied = test
                .iter()
                .all(|&item| matches!(item, Item::Inst(value) if this.item(value).is_continue()));
            let condition = is_copied.then(|| this.value(condition));
            truth = condition.and_then(|condition| this.out.function.number(condition));
        });
        (self.out.origin, self.out.flags) = (origin, Flags::empty());
        truth.is_some_and(|truth| {
            let arm = &function[if truth.is_true() { then } else { otherwise }];
            arm.items.is_empty() && arm.exit.leaving(source.id).is_some()
        })
    }

    fn unroll_within_budget(&mut self, source: Loop<'m>) -> Option<Flow<'m>> {
        let outer = self.unroll_limit;
        let limit = outer.unwrap_or(
            (self.unroll_steps + SMALL_LOOP_STEPS)
                .clamp(MAX_UNROLL_STEPS, MAX_UNROLL_STEPS + SPARE_UNROLL_STEPS),
        );
        if self.unroll_steps >= limit {
            return None;
        }
        self.unroll_limit = Some(limit);
        let flow = self.try_unroll(source, Some(limit));
        self.unroll_limit = outer;
        flow
    }

    /// Notes whether an `If` with these arms has a constant condition.
    pub(super) fn note_test(&mut self, arms: &[BlockId], is_constant: bool) {
        let Some(iteration) =
            self.iteration.as_mut().filter(|iteration| iteration.frame == self.frame.base)
        else {
            return;
        };
        let may_leave = arms.iter().any(|&arm| match self.frame.source[arm].exit {
            Exit::Leave(node, _) => node == iteration.id,
            Exit::Return(_) => true,
            _ => false,
        });
        iteration.has_constant_test =
            iteration.has_constant_test.or(may_leave.then_some(is_constant));
    }

    /// Writes out every iteration of the loop, or else changes nothing. Without a `limit` on
    /// `unroll_steps`, only the size of an entry point bounds it.
    fn try_unroll(&mut self, source: Loop<'m>, limit: Option<usize>) -> Option<Flow<'m>> {
        let (origin, items) = (self.out.origin, self.out.function[self.out.block].items.len());
        let edges: Vec<usize> = self.targets.iter().map(|target| target.edges.len()).collect();
        let (region, epoch) = (self.out.open_region(), self.cells.begin());
        let outer_iteration = self.iteration;
        let mut is_unrolled = true;
        let flow = self.scope_of(source.id, |this| {
            let ending = this.iterations(source, limit);
            is_unrolled = ending.is_some();
            ending.unwrap_or(Ending::unreachable())
        });
        self.iteration = outer_iteration;
        if is_unrolled {
            self.cells.commit(epoch);
            return Some(flow);
        }
        // The attempt's exits to outer targets go too, or their joins would wait for dead blocks.
        self.cells.undo(epoch);
        self.out.close_region(region);
        self.out.function[self.out.block].items.truncate(items);
        self.out.origin = origin;
        for (target, edges) in self.targets.iter_mut().zip(edges) {
            target.edges.truncate(edges);
        }
        None
    }

    /// Runs the loop until it certainly ends, and returns how.
    fn iterations(&mut self, source: Loop<'m>, limit: Option<usize>) -> Option<Ending<'m>> {
        let parameters = &self.frame.source[source.continuing].parameters;
        let slots = self.temporaries(parameters);
        let mut arguments = source.initial;
        for iteration in 0.. {
            let (steps, unroll_steps) = (self.steps, self.unroll_steps);
            self.iteration =
                Some(Iteration { id: source.id, frame: self.frame.base, has_constant_test: None });
            self.map_parameters(source.body, arguments);
            let label = Label::Continue(source.id);
            if let Break(ending) = self.scope(label, &slots, |this| this.visit(source.body)) {
                return Some(ending);
            }
            self.read_all(&slots, parameters);
            let ending = self.visit(source.continuing);
            if limit.is_some() {
                self.unroll_steps = unroll_steps + (self.steps - steps);
            }
            arguments = match ending.exit {
                Exit::Repeat(repeat) if self.iteration?.has_constant_test == Some(true) => repeat,
                // Nothing shows that the loop will ever be known to end.
                Exit::Repeat(_) => return None,
                Exit::RepeatIf { condition, repeat, .. } => {
                    let condition = self.value(*condition);
                    if !self.out.function.number(condition)?.is_true() {
                        return Some(Ending { leaves: Some(source.id), ..ending });
                    }
                    repeat
                }
                _ => return Some(ending),
            };
            // An empty iteration must count too.
            self.steps += 1;
            let is_spent =
                |limit| iteration == MAX_UNROLLED_ITERATIONS || self.unroll_steps >= limit;
            if limit.is_some_and(is_spent) || self.is_over_budget() {
                break;
            }
        }
        None
    }

    fn copy_loop(&mut self, source: Loop<'m>) -> Flow<'m> {
        let function = self.frame.source;
        let results = self.temporaries(&function[source.id].results);
        let node = self.push_leave_target(Label::Leave(source.id), results.clone());
        let first_own = self.cells.len();
        let slots = self.temporaries(&function[source.body].parameters);
        self.write_all(&slots, source.initial);
        let carried = self.carried_cells(source.id, first_own);
        let initial = self.current_values(&carried);
        let (body, continuing) = (self.new_block(), self.new_block());
        self.within(body, |this| {
            for &cell in &carried {
                let parameter = this.out.detached(Op::Parameter, this.cells.ty(cell), &[]);
                this.out.function[body].parameters.push(parameter);
                this.cells.set(cell, Contents::Value(parameter));
            }
            let continued = this.copy_body(source, node, &slots);
            this.out.block = continuing;
            this.copy_continuing(source, continued, &slots, &carried);
        });
        self.place(node, NodeKind::Loop { initial, body, continuing, hint: source.hint })?;
        self.read_all(&results, &function[source.id].results);
        Continue(())
    }

    /// The cells that an iteration may change: those of the loop's writes, and all from `first_own` on.
    fn carried_cells(&mut self, id: NodeId, first_own: u32) -> Vec<u32> {
        let mut cells: Vec<u32> = (first_own..self.cells.len()).collect();
        self.out.note_loop(self.frame.summary.loops_with_effects.contains(&id));
        for write in &self.frame.summary.loops[&id] {
            cells.extend(self.written_cells(write));
        }
        self.steps += cells.len();
        cells.retain(|&cell| {
            let Contents::Memory(place) = self.cells.get(cell) else { return true };
            self.out.note_write(place);
            false
        });
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn current_values(&mut self, cells: &[u32]) -> Values {
        self.out.flags = Flags::empty();
        let value = |&cell: &u32| self.materialize(self.cells.get(cell), self.cells.ty(cell));
        cells.iter().map(value).collect()
    }

    /// Fills the current block, and returns the target that its exits continue to.
    fn copy_body(&mut self, source: Loop<'m>, node: NodeId, slots: &Slots) -> Target {
        let function = self.frame.source;
        let continued = self.temporaries(&function[source.continuing].parameters);
        let exit = Exit::Continue(node, Values::new());
        self.push_target(Label::Continue(source.id), exit, continued);
        self.within(self.out.block, |this| {
            this.read_all(slots, &function[source.body].parameters);
            let ending = this.visit(source.body);
            this.take(ending);
        });
        self.pop_target()
    }

    fn copy_continuing(
        &mut self,
        source: Loop<'m>,
        continued: Target,
        slots: &Slots,
        carried: &[u32],
    ) {
        let (function, block) = (self.frame.source, self.out.block);
        self.out.function[block].parameters = self.join(&continued);
        // What the body built from its parameters is not visible here.
        self.read_all(slots, &function[source.body].parameters);
        let mut ending = Ending::unreachable();
        if !continued.edges.is_empty() {
            self.read_all(&continued.slots, &function[source.continuing].parameters);
            ending = self.visit(source.continuing);
        }
        let mut test: Option<Value> = None;
        match ending.exit {
            Exit::Repeat(repeat) => self.write_all(slots, repeat),
            Exit::RepeatIf { condition, repeat, leave } => {
                test = Some(self.value(*condition));
                self.add_edge(Label::Leave(source.id), leave);
                self.write_all(slots, repeat);
            }
            Exit::Terminate(..) => return self.take(ending),
            _ => {}
        }
        let repeat = self.current_values(carried);
        self.out.function[block].exit_origin = ending.origin;
        self.out.function[block].exit = match test {
            Some(condition) => Exit::RepeatIf { condition, repeat, leave: Values::new() },
            None => Exit::Repeat(repeat),
        };
    }
}
