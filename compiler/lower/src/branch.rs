//! Expressions that evaluate only some of their operands: `?:`, `&&` and `||`.

use hlslc_hir::{BinaryOp, BranchHint, ExprId, LogicalOp, Number, Shape, TypeId};
use hlslc_ir::{BlockId, Exit, Function, Item, NodeKind, Op, Value};
use smallvec::smallvec;

use crate::Body;

/// An arm with at most this many harmless instructions runs unconditionally, which saves the branch.
const MAX_SPECULATED: usize = 8;

/// An operand that has been lowered into a block of its own.
#[derive(Clone, Copy)]
struct Arm {
    block: BlockId,
    value: Value,
}

impl Body<'_, '_> {
    pub fn conditional(
        &mut self,
        condition: Value,
        then: ExprId,
        otherwise: ExprId,
        ty: TypeId,
    ) -> Value {
        if let Some(known) = self.builder.function.number(condition) {
            return self.value(if known.is_true() { then } else { otherwise });
        }
        let arms = [self.lower_arm(then), self.lower_arm(otherwise)];
        let shape = self.types().value_type(ty).shape();
        if matches!(shape, Some(Shape::Scalar | Shape::Vector(_))) && self.speculate(&arms) {
            return self.builder.inst(Op::Select, ty, &[condition, arms[0].value, arms[1].value]);
        }
        self.choose(condition, arms, ty)
    }

    pub fn logical(&mut self, op: LogicalOp, first: Value, second: ExprId) -> Value {
        let (decisive, eager) = match op {
            LogicalOp::And => (false, BinaryOp::And),
            LogicalOp::Or => (true, BinaryOp::Or),
        };
        if let Some(known) = self.builder.function.number(first) {
            return if known.is_true() == decisive { first } else { self.value(second) };
        }
        let second = self.lower_arm(second);
        if self.speculate(&[second]) {
            return self.builder.binary(eager, first, second.value);
        }
        let value = self.builder.number(Number::bool(decisive));
        let decided = Arm { block: self.builder.new_block(), value };
        let arms = if decisive { [decided, second] } else { [second, decided] };
        self.choose(first, arms, TypeId::BOOL)
    }

    fn lower_arm(&mut self, expr: ExprId) -> Arm {
        let (block, origin) = (self.builder.new_block(), self.builder.origin);
        let value = self.within(block, |body| body.value(expr));
        self.builder.origin = origin;
        Arm { block, value }
    }

    /// Moves the arms' code to the current block, if all of it is cheap and harmless.
    fn speculate(&mut self, arms: &[Arm]) -> bool {
        let function = &mut self.builder.function;
        let is_cheap = |arm: &Arm| {
            let items = &function[arm.block].items;
            items.len() <= MAX_SPECULATED && items.iter().all(|&item| is_harmless(function, item))
        };
        if !arms.iter().all(is_cheap) {
            return false;
        }
        for arm in arms {
            let items = std::mem::take(&mut function[arm.block].items);
            function[self.builder.block].items.extend(items);
        }
        true
    }

    fn choose(&mut self, condition: Value, arms: [Arm; 2], ty: TypeId) -> Value {
        let [then, otherwise] = arms.map(|arm| arm.block);
        let kind = NodeKind::If { condition, then, otherwise, hint: BranchHint::None };
        let has_value = ty != TypeId::VOID;
        let results: &[TypeId] = if has_value { &[ty] } else { &[] };
        let node = self.builder.node(kind, results);
        for arm in arms {
            let values = if has_value { smallvec![arm.value] } else { smallvec![] };
            self.within(arm.block, |body| body.builder.exit(Exit::Leave(node, values)));
        }
        let result = self.builder.function[node].results.first().copied();
        result.unwrap_or_else(|| self.nothing())
    }
}

/// Whether running it needlessly can neither fault nor be observed.
fn is_harmless(function: &Function, item: Item) -> bool {
    let Item::Inst(value) = item else { return false };
    let inst = &function[value];
    match inst.op {
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) => false,
        Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Bitcast | Op::Select => true,
        Op::Construct | Op::Extract(_) | Op::Shuffle(_) | Op::Member(_) => true,
        Op::Load => {
            function.fixed_root(inst.operands[0]).is_some_and(|it| matches!(it.op, Op::Local(_)))
        }
        _ => false,
    }
}
