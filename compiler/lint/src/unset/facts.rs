//! What is known of scalars on one path, and whether two sets of such facts can hold together.

use std::cell::Cell;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use hlslc_hir::{BinaryOp, Number, TypeId, UnaryOp};
use hlslc_ir::{Function, Op, Value, Values};
use rustc_hash::FxHashMap;

/// How many operations deep a condition is looked into.
const MAX_DEPTH: u32 = 6;

/// A value that stands for all that are computed like it, and what it is.
pub type Fact = (Value, Number);

/// One way into a join.
pub struct Way {
    pub facts: Rc<[Fact]>,
    pub argument: Value,
}

pub struct Reasoner<'m> {
    function: &'m Function,
    /// The first value that is computed like each, and whether it is its negation.
    likes: SecondaryMap<Value, Option<(Value, bool)>>,
    /// The ways into each `bool` that is a node's result, as that of `&&` is.
    pub joins: FxHashMap<Value, Vec<Way>>,
    /// The work done so far.
    pub steps: Cell<usize>,
}

impl<'m> Reasoner<'m> {
    /// Two loads of one place count as alike even if it may have changed, and NaNs are ignored.
    /// Both can only hide a warning.
    pub fn new(function: &'m Function) -> Reasoner<'m> {
        let (likes, joins, steps) = (SecondaryMap::new(), FxHashMap::default(), Cell::new(0));
        let mut reasoner = Reasoner { function, likes, joins, steps };
        let mut firsts = FxHashMap::<(Op, TypeId, Values), (Value, bool)>::default();
        for value in function.live_insts() {
            let inst = &function[value];
            if (inst.op, inst.ty) == (Op::Unary(UnaryOp::Not), TypeId::BOOL) {
                let (like, is_negated) = reasoner.like(inst.operands[0]);
                reasoner.likes[value] = Some((like, !is_negated));
                continue;
            }
            let plain = |&operand: &Value| match reasoner.like(operand) {
                (like, false) => like,
                _ => operand,
            };
            let mut operands: Values = inst.operands.iter().map(plain).collect();
            let (op, is_negated) = match inst.op {
                Op::Binary(op) if inst.ty == TypeId::BOOL => normalize(op, &mut operands),
                op => (op, false),
            };
            let first = *firsts.entry((op, inst.ty, operands)).or_insert((value, is_negated));
            reasoner.likes[value] = Some((first.0, first.1 != is_negated));
        }
        reasoner
    }

    fn like(&self, value: Value) -> (Value, bool) {
        self.likes[value].unwrap_or((value, false))
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps);
    }

    /// Adds that `value` is `number`, and what follows from that.
    pub fn assume(&self, facts: &mut Vec<Fact>, value: Value, number: Number) {
        self.assume_within(facts, value, number, MAX_DEPTH);
    }

    fn assume_within(&self, facts: &mut Vec<Fact>, value: Value, number: Number, depth: u32) {
        let (value, is_negated) = self.like(value);
        let number = negate_if(is_negated, number);
        self.spend(1 + facts.len());
        if depth == 0 || self.function[value].op.is_constant() || facts.contains(&(value, number)) {
            return;
        }
        facts.push((value, number));
        let inst = &self.function[value];
        if inst.ty != TypeId::BOOL {
            return;
        }
        let mut assume = |value, number| self.assume_within(facts, value, number, depth - 1);
        match (inst.op, &inst.operands[..], number.is_true()) {
            (Op::Binary(BinaryOp::And), &[a, b], true)
            | (Op::Binary(BinaryOp::Or), &[a, b], false) => {
                assume(a, number);
                assume(b, number);
            }
            (Op::Binary(BinaryOp::Equal), &[a, b], true)
            | (Op::Binary(BinaryOp::NotEqual), &[a, b], false)
                if let Some(constant) = self.function.number(b) =>
            {
                assume(a, constant);
            }
            _ => {
                let may_give =
                    |way: &&Way| self.function.number(way.argument).is_none_or(|it| it == number);
                let mut ways = self.joins.get(&value).into_iter().flatten().filter(may_give);
                if let (Some(way), None) = (ways.next(), ways.next()) {
                    way.facts.iter().for_each(|&(value, number)| assume(value, number));
                    assume(way.argument, number);
                }
            }
        }
    }

    /// What the scalar `value` must be, given `facts`.
    pub fn evaluate(&self, facts: &[Fact], value: Value) -> Option<Number> {
        self.evaluate_within(facts, value, MAX_DEPTH)
    }

    fn evaluate_within(&self, facts: &[Fact], value: Value, depth: u32) -> Option<Number> {
        let inst = &self.function[value];
        inst.ty.as_scalar()?;
        if let Op::Number(number) = inst.op {
            return Some(number);
        }
        self.spend(1 + facts.len());
        let (like, is_negated) = self.like(value);
        if let Some(fact) = facts.iter().find(|fact| fact.0 == like) {
            return Some(negate_if(is_negated, fact.1));
        }
        let depth = depth.checked_sub(1)?;
        let operand = |index: usize| self.evaluate_within(facts, inst.operands[index], depth);
        match inst.op {
            Op::Unary(op) => operand(0)?.unary(op),
            Op::Convert => Some(operand(0)?.convert(inst.ty.as_scalar()?)),
            Op::Select => operand(if operand(0)?.is_true() { 1 } else { 2 }),
            Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)) if inst.ty == TypeId::BOOL => {
                let (deciding, sides) = (Number::bool(op == BinaryOp::Or), [0, 1].map(operand));
                if sides.contains(&Some(deciding)) {
                    Some(deciding)
                } else {
                    sides[0].and(sides[1])
                }
            }
            Op::Binary(op) => operand(0)?.binary(op, operand(1)?),
            _ => {
                let ways = self.joins.get(&value)?.iter();
                let open = ways.filter(|way| !self.refutes(facts, &way.facts, depth / 2));
                let mut results = open.map(|way| self.evaluate_within(facts, way.argument, depth));
                let first = results.next()?;
                first.filter(|_| results.all(|other| other == first))
            }
        }
    }

    fn refutes(&self, facts: &[Fact], claims: &[Fact], depth: u32) -> bool {
        claims.iter().any(|&(value, number)| {
            self.evaluate_within(facts, value, depth).is_some_and(|found| found != number)
        })
    }

    pub fn can_both_hold(&self, a: &[Fact], b: &[Fact]) -> bool {
        !self.refutes(a, b, MAX_DEPTH) && !self.refutes(b, a, MAX_DEPTH)
    }
}

fn negate_if(is_negated: bool, number: Number) -> Number {
    if is_negated { Number::bool(!number.is_true()) } else { number }
}

/// Turns a comparison into `<` or `==`, and says whether that negates it.
fn normalize(op: BinaryOp, operands: &mut [Value]) -> (Op, bool) {
    use BinaryOp::*;
    match op {
        Greater | LessEqual => operands.reverse(),
        Equal | NotEqual => operands.sort_unstable(),
        _ => {}
    }
    let plain = match op {
        Greater | LessEqual | GreaterEqual => Less,
        NotEqual => Equal,
        op => op,
    };
    (Op::Binary(plain), matches!(op, LessEqual | GreaterEqual | NotEqual))
}
