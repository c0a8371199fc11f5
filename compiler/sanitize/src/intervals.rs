//! The values that 32-bit integers can have, so that an index which is surely valid needs no check.
//!
//! # How it works
//!
//! One walk in the order of the code gives each integer an interval, from those of its operands. What
//! may wrap has the whole of its type. A branch on a comparison narrows both sides, for the code that
//! runs only after it. Such facts form a tree, in which each instruction knows its place. A loop's
//! counter keeps one bound of its first value, if it moves one way and the loop's test keeps it from
//! wrapping.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{BinaryOp, Scalar, TypeId, UnaryOp};
use hlslc_ir::{
    BlockId, Exit, Function, Item, MathOp, Module, NodeId, NodeKind, Op, Operand, Value,
};
use spirv::{BuiltIn, ExecutionMode};

use crate::runtime::Entry;

/// How many of the nearest facts count, which keeps the time linear.
const NEAREST_FACTS: usize = 32;
/// How many levels of `&&`, `||` and `!` are looked through.
const CONDITION_DEPTH: u32 = 3;

#[derive(Clone, Copy)]
struct Interval {
    least: i64,
    most: i64,
}

impl Interval {
    fn of_type(ty: TypeId) -> Option<Interval> {
        match ty.as_scalar()? {
            Scalar::U32 => Some(Interval { least: 0, most: u32::MAX.into() }),
            Scalar::I32 => Some(Interval { least: i32::MIN.into(), most: i32::MAX.into() }),
            _ => None,
        }
    }

    fn up_to(most: i64) -> Interval {
        Interval { least: 0, most }
    }

    fn lies_in(self, other: Interval) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    /// The result without regard to any type's limits.
    fn binary(self, op: BinaryOp, other: Interval) -> Option<Interval> {
        use BinaryOp::*;
        let (a, b) = (self, other);
        let (least, most) = match op {
            Add => (a.least + b.least, a.most + b.most),
            Subtract => (a.least - b.most, a.most - b.least),
            And => (0, [a, b].iter().filter(|it| it.least >= 0).map(|it| it.most).min()?),
            _ if a.least < 0 || b.least < 0 => return None,
            Multiply => (a.least.checked_mul(b.least)?, a.most.checked_mul(b.most)?),
            Divide if b.least > 0 => (a.least / b.most.max(1), a.most / b.least),
            Remainder if b.least > 0 => (0, a.most.min(b.most - 1)),
            Or | Xor => (0, (a.most.max(b.most).unsigned_abs() + 1).next_power_of_two() as i64 - 1),
            ShiftLeft if b.most < 32 => (a.least, a.most.checked_mul(1 << b.most.max(0))?),
            ShiftRight => (0, a.most >> b.least.min(31)),
            _ => return None,
        };
        Some(Interval { least, most })
    }
}

struct Fact {
    value: Value,
    interval: Interval,
    outer: Option<usize>,
}

#[derive(Default)]
pub struct Intervals {
    /// What holds wherever the value is used.
    defined: SecondaryMap<Value, Option<Interval>>,
    facts: Vec<Fact>,
    /// The innermost fact at each instruction.
    known_at: SecondaryMap<Value, Option<usize>>,
}

impl Intervals {
    pub fn new(module: &Module, function: &Function, entry: Entry) -> Intervals {
        let mut walk =
            Walk { module, function, entry, intervals: Intervals::default(), known: None };
        walk.block(function.body);
        walk.intervals
    }

    /// Whether `0 <= index < count` whenever the instruction `user` runs.
    pub fn is_below(&self, function: &Function, user: Value, index: Value, count: u32) -> bool {
        let valid = Interval::up_to(i64::from(count) - 1);
        match function.number(index).and_then(|it| it.as_integer()) {
            Some(index) => (0..count.into()).contains(&index),
            None => {
                self.get(function, index, self.known_at[user]).is_some_and(|it| it.lies_in(valid))
            }
        }
    }

    fn get(&self, function: &Function, value: Value, known: Option<usize>) -> Option<Interval> {
        let whole = Interval::of_type(function[value].ty)?;
        if let Some(number) = function.number(value) {
            return number.as_integer().map(|it| Interval { least: it as i64, most: it as i64 });
        }
        let facts = std::iter::successors(known, |&index| self.facts[index].outer);
        let fact = facts.take(NEAREST_FACTS).map(|it| &self.facts[it]).find(|it| it.value == value);
        Some(fact.map(|it| it.interval).or(self.defined[value]).unwrap_or(whole))
    }
}

struct Walk<'a> {
    module: &'a Module,
    function: &'a Function,
    entry: Entry,
    intervals: Intervals,
    known: Option<usize>,
}

impl Walk<'_> {
    fn get(&self, value: Value) -> Option<Interval> {
        self.intervals.get(self.function, value, self.known)
    }

    fn block(&mut self, block: BlockId) {
        let outer = self.known;
        for &item in &self.function[block].items {
            match item {
                Item::Inst(value) => {
                    self.intervals.known_at[value] = self.known;
                    self.intervals.defined[value] = self.result(value);
                }
                Item::Node(node) => self.node(node),
            }
        }
        self.known = outer;
    }

    fn node(&mut self, node: NodeId) {
        let kind = &self.function[node].kind;
        match *kind {
            NodeKind::If { condition, then, otherwise, .. } => {
                let outer = self.known;
                for (arm, holds) in [(then, true), (otherwise, false)] {
                    self.assume(condition, holds, CONDITION_DEPTH);
                    self.block(arm);
                    self.known = outer;
                }
                return self.assume_passed(node, |exit| exit.leaving(node).is_none());
            }
            NodeKind::Loop { ref initial, body, continuing, .. } => {
                self.bound_counters(node, initial, body, continuing)
            }
            _ => {}
        }
        kind.blocks().into_iter().for_each(|block| self.block(block));
    }

    /// If `node` is an `if` with a plain arm whose exit `is_away`, assumes that it took the other.
    fn assume_passed(&mut self, node: NodeId, is_away: impl Fn(&Exit) -> bool) {
        let NodeKind::If { condition, then, otherwise, .. } = self.function[node].kind else {
            return;
        };
        for (arm, holds) in [(otherwise, true), (then, false)] {
            if self.function.nodes_in(arm).next().is_none() && is_away(&self.function[arm].exit) {
                return self.assume(condition, holds, CONDITION_DEPTH);
            }
        }
    }

    fn assume(&mut self, condition: Value, holds: bool, depth: u32) {
        use BinaryOp::*;
        let inst = &self.function[condition];
        match (inst.op, holds, &inst.operands[..]) {
            (Op::Unary(UnaryOp::Not), _, &[a]) if depth > 0 => self.assume(a, !holds, depth - 1),
            (Op::Binary(And), true, both) | (Op::Binary(Or), false, both) if depth > 0 => {
                both.iter().for_each(|&it| self.assume(it, holds, depth - 1))
            }
            (Op::Binary(op), _, &[a, b]) => match (op, holds) {
                (Less, true) | (GreaterEqual, false) => self.assume_order(a, 1, b),
                (LessEqual, true) | (Greater, false) => self.assume_order(a, 0, b),
                (Greater, true) | (LessEqual, false) => self.assume_order(b, 1, a),
                (GreaterEqual, true) | (Less, false) => self.assume_order(b, 0, a),
                _ => {}
            },
            _ => {}
        }
    }

    /// Assumes `low + gap <= high`.
    fn assume_order(&mut self, low: Value, gap: i64, high: Value) {
        let Some((a, b)) = self.get(low).zip(self.get(high)) else { return };
        let narrowed = [
            (low, Interval { most: a.most.min(b.most - gap), ..a }),
            (high, Interval { least: b.least.max(a.least + gap), ..b }),
        ];
        for (value, interval) in narrowed {
            // An undefined constant may differ at each use.
            if !self.function[value].op.is_constant() && interval.least <= interval.most {
                self.intervals.facts.push(Fact { value, interval, outer: self.known });
                self.known = Some(self.intervals.facts.len() - 1);
            }
        }
    }

    fn bound_counters(&mut self, node: NodeId, initial: &[Value], body: BlockId, end: BlockId) {
        let function = self.function;
        let (Exit::Repeat(next) | Exit::RepeatIf { repeat: next, .. }) = &function[end].exit else {
            return;
        };
        let outer = self.known;
        if let Some(test) = function.nodes_in(body).next() {
            self.assume_passed(test, |exit| exit.leaving(node).is_some());
        }
        for ((&counter, &first), &next) in function[body].parameters.iter().zip(initial).zip(next) {
            let first = self.intervals.get(function, first, outer);
            self.intervals.defined[counter] = first.and_then(|it| self.counter(counter, it, next));
        }
        self.known = outer;
    }

    /// Of a parameter that starts in `first`, and has passed its loop's test when it becomes `next`.
    fn counter(&self, counter: Value, first: Interval, next: Value) -> Option<Interval> {
        let inst = &self.function[next];
        let (Op::Binary(op), &[from, step]) = (inst.op, &inst.operands[..]) else { return None };
        if from != counter {
            return None;
        }
        let (whole, step) = (Interval::of_type(inst.ty)?, self.get(step)?);
        let cannot_wrap = self.get(counter)?.binary(op, step).is_some_and(|it| it.lies_in(whole));
        match op {
            BinaryOp::ShiftRight if first.least >= 0 => Some(Interval::up_to(first.most)),
            _ if step.least < 0 || !cannot_wrap => None,
            BinaryOp::Add => Some(Interval { least: first.least, ..whole }),
            BinaryOp::Subtract => Some(Interval { most: first.most, ..whole }),
            _ => None,
        }
    }

    fn result(&self, value: Value) -> Option<Interval> {
        let inst = &self.function[value];
        let whole = Interval::of_type(inst.ty)?;
        let both = |a, b| self.get(a).zip(self.get(b));
        let interval = match (inst.op, &inst.operands[..]) {
            (Op::Binary(op), &[a, b]) => self.get(a)?.binary(op, self.get(b)?)?,
            (Op::Convert | Op::Bitcast | Op::Copy | Op::NonUniform, &[a]) => self.get(a)?,
            (Op::Select, &[_, a, b]) => both(a, b)
                .map(|(a, b)| Interval { least: a.least.min(b.least), most: a.most.max(b.most) })?,
            (Op::Math(MathOp::UMin), &[a, b]) if inst.ty == TypeId::UINT => {
                both(a, b).map(|(a, b)| Interval::up_to(a.most.min(b.most)))?
            }
            (Op::Load, _) if self.reads(value, BuiltIn::LocalInvocationIndex) => {
                let sizes = [0, 1, 2].map(|axis| self.group_size(axis));
                let threads = sizes.into_iter().try_fold(1i64, |all, it| all.checked_mul(it?))?;
                Interval::up_to(threads - 1)
            }
            (Op::Extract(axis), &[id]) if self.reads(id, BuiltIn::LocalInvocationId) => {
                Interval::up_to(self.group_size(axis as usize)? - 1)
            }
            _ => return None,
        };
        interval.lies_in(whole).then_some(interval)
    }

    fn reads(&self, value: Value, built_in: BuiltIn) -> bool {
        let inst = &self.function[value];
        inst.op == Op::Load
            && matches!(self.function[inst.operands[0]].op, Op::Variable(id)
                if self.module.variables[id].built_in() == Some(built_in as u32))
    }

    /// It has none if a specialization constant sets it.
    fn group_size(&self, axis: usize) -> Option<i64> {
        let modes = &self.module.entry_points[self.entry?].modes;
        let mode = modes.iter().find(|it| it.mode == ExecutionMode::LocalSize as u32)?;
        let &Operand::Literal(size) = mode.operands.get(axis)? else { return None };
        Some(size.into())
    }
}
