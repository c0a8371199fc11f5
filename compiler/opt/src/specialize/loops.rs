//! Loops: copied with a parameter for each cell that they write, or unrolled.

use hlslc_hir::LoopHint;
use hlslc_ir::{BlockId, Effect, Exit, Flags, Item, NodeId, NodeKind, Op, Value, Values};

use super::branches::Flow;
use super::cells::Held;
use super::join::{Label, Slots, Target};
use super::{Ending, Specializer};
use crate::limits::{MAX_UNROLL_STEPS, MAX_UNROLLED_TURNS, SMALL_LOOP_STEPS, SPARE_UNROLL_STEPS};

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

/// The turn of a loop that is being unrolled.
#[derive(Clone, Copy)]
pub struct Turn {
    id: NodeId,
    frame: usize,
    /// Whether the first test for leaving the loop had a constant outcome.
    is_decided: Option<bool>,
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

    /// Whether the loop is left before its first turn. The test is copied on trial, into a block that is dropped.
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
            this.bind_parameters(source.body, source.initial);
            let is_copied = test
                .iter()
                .all(|&item| matches!(item, Item::Inst(value) if this.item(value).is_ok()));
            let condition = is_copied.then(|| this.value(condition));
            truth = condition.and_then(|condition| this.out.function.number(condition));
        });
        (self.out.origin, self.out.flags) = (origin, Flags::empty());
        truth.is_some_and(|truth| {
            let arm = &function[if truth.is_true() { then } else { otherwise }];
            arm.items.is_empty() && matches!(arm.exit, Exit::Leave(node, _) if node == source.id)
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
        let Some(turn) = self.turn.as_mut().filter(|turn| turn.frame == self.frame.base) else {
            return;
        };
        let may_leave = arms.iter().any(|&arm| match self.frame.source[arm].exit {
            Exit::Leave(node, _) => node == turn.id,
            Exit::Return(_) => true,
            _ => false,
        });
        turn.is_decided = turn.is_decided.or(may_leave.then_some(is_constant));
    }

    /// Writes out every turn of the loop, or else changes nothing. Without a `limit` on
    /// `unroll_steps`, only the size of an entry point bounds it.
    fn try_unroll(&mut self, source: Loop<'m>, limit: Option<usize>) -> Option<Flow<'m>> {
        let (origin, items) = (self.out.origin, self.out.function[self.out.block].items.len());
        let edges: Vec<usize> = self.targets.iter().map(|target| target.edges.len()).collect();
        let (region, epoch) = (self.out.open_region(), self.cells.begin());
        let outer_turn = self.turn;
        let mut is_unrolled = true;
        let flow = self.scope_of(source.id, |this| {
            let ending = this.turns(source, limit);
            is_unrolled = ending.is_some();
            ending.unwrap_or(Ending::unreachable())
        });
        self.turn = outer_turn;
        if is_unrolled {
            self.cells.commit(epoch);
            return Some(flow);
        }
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
    fn turns(&mut self, source: Loop<'m>, limit: Option<usize>) -> Option<Ending<'m>> {
        let parameters = &self.frame.source[source.continuing].parameters;
        let slots = self.temporaries(parameters);
        let mut arguments = source.initial;
        for turn in 0.. {
            let (steps, unroll_steps) = (self.steps, self.unroll_steps);
            self.turn = Some(Turn { id: source.id, frame: self.frame.base, is_decided: None });
            self.bind_parameters(source.body, arguments);
            let label = Label::Continue(source.id);
            if let Err(ending) = self.scope(label, &slots, |this| this.visit(source.body)) {
                return Some(ending);
            }
            self.read_all(&slots, parameters);
            let ending = self.visit(source.continuing);
            if limit.is_some() {
                self.unroll_steps = unroll_steps + (self.steps - steps);
            }
            arguments = match ending.exit {
                Exit::Repeat(repeat) => self.turn?.is_decided?.then_some(repeat)?,
                Exit::RepeatIf { condition, repeat, .. } => {
                    let condition = self.value(*condition);
                    if !self.out.function.number(condition)?.is_true() {
                        return Some(Ending { leaves: Some(source.id), ..ending });
                    }
                    repeat
                }
                _ => return Some(ending),
            };
            // An empty turn must count too.
            self.steps += 1;
            let is_spent = |limit| turn == MAX_UNROLLED_TURNS || self.unroll_steps >= limit;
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
                this.cells.set(cell, Held::Value(parameter));
            }
            let continued = this.copy_body(source, node, &slots);
            this.out.block = continuing;
            this.copy_continuing(source, continued, &slots, &carried);
        });
        self.place(node, NodeKind::Loop { initial, body, continuing, hint: source.hint })?;
        self.read_all(&results, &function[source.id].results);
        Ok(())
    }

    /// The cells that a turn may change: those of the loop's writes, and all from `first_own` on.
    fn carried_cells(&mut self, id: NodeId, first_own: u32) -> Vec<u32> {
        let mut cells: Vec<u32> = (first_own..self.cells.len()).collect();
        self.out.note_loop(self.frame.summary.loops_with_effects.contains(&id));
        for write in &self.frame.summary.loops[&id] {
            cells.extend(self.written_cells(write));
        }
        self.steps += cells.len();
        cells.retain(|&cell| {
            let Held::Memory(place) = self.cells.get(cell) else { return true };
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
