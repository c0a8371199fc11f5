//! The values and effects of expressions.

use super::places::{Address, Place};
use super::{Machine, Result, Undefined, Value, arithmetic, require};
use crate::buffers::WORDS_PER_LANE;
use crate::program::{Binary, Node, Op};
use crate::types::{Scalar, Type};

impl Machine<'_> {
    pub fn leaf(&mut self, node: &Node) -> Result<u64> {
        Ok(self.value(node)?[0])
    }

    pub fn is_true(&mut self, node: &Node) -> Result<bool> {
        Ok(self.leaf(node)? != 0)
    }

    fn operands(&mut self, node: &Node) -> Result<Vec<Value>> {
        self.unordered(node.children.len(), |this, at| this.value(&node.children[at]))
    }

    /// Two operands of one leaf each.
    pub fn pair(&mut self, node: &Node) -> Result<[u64; 2]> {
        self.operands(node).map(|operands| [operands[0][0], operands[1][0]])
    }

    pub fn value(&mut self, node: &Node) -> Result<Value> {
        Ok(match (&node.op, &node.children[..]) {
            (&Op::Constant(leaf), _) => vec![leaf],
            (Op::Variable(_) | Op::Member(_) | Op::Index | Op::Swizzle(_), _)
            | (Op::Contents(_) | Op::Record | Op::BytesAt | Op::Dereference, _) => {
                let place = self.place(node)?;
                self.load(&place)?
            }
            (Op::Resource(_) | Op::PointerAt | Op::PointerCast | Op::Detour(_), _)
            | (Op::AddressOf | Op::PointerStep, _) => vec![self.handle(node)?],
            (&Op::Unary(op), [operand]) => {
                let apply = |leaf| arithmetic::unary(op, operand.ty.component(), leaf);
                self.value(operand)?.into_iter().map(apply).collect::<Result<_>>()?
            }
            (&Op::Binary(op), [left, _]) => {
                let operands = self.operands(node)?;
                combine(op, &left.ty, &operands[0], &operands[1])?
            }
            (&Op::Intrinsic(intrinsic), _) => {
                arithmetic::intrinsic(intrinsic, node, &self.operands(node)?)?
            }
            (Op::AndAlso, [a, b]) => vec![(self.is_true(a)? && self.is_true(b)?).into()],
            (Op::OrElse, [a, b]) => vec![(self.is_true(a)? || self.is_true(b)?).into()],
            (Op::Choose, [condition, a, b]) => {
                let chosen = if self.is_true(condition)? { a } else { b };
                self.value(chosen)?
            }
            (Op::Comma, [first, second]) => self.value(first).and_then(|_| self.value(second))?,
            (&Op::Assign(op), [target, value]) => self.update(op, target, value)?.1,
            (&Op::Step { op, is_prefix }, [target]) => {
                let one = Node::uint(1).convert(&target.ty, false);
                let (old, new) = self.update(Some(op), target, &one)?;
                if is_prefix { new } else { old }
            }
            (&Op::Atomic(op), [target, value, original]) => {
                let start = self.accesses.len();
                let (old, _) = self.update(Some(op), target, value)?;
                let middle = self.accesses.len();
                let original = self.place(original)?;
                self.require_any_order(start, middle)?;
                require(!self.is_written_since(start, &original), "an argument is aliased")?;
                self.store(&original, &old)?
            }
            (Op::Convert { .. }, [operand]) => {
                arithmetic::convert(&operand.ty, &node.ty, &self.value(operand)?)?
            }
            (Op::Construct, _) => {
                let leaves = self.operands(node)?.concat();
                let place = self.allocate(&node.ty, Some(leaves))?;
                self.load(&place)?
            }
            (&Op::Call(index), arguments) => self.call(index, arguments)?,
            _ => return Err(Undefined("a statement stands for an expression")),
        })
    }

    /// Assigns, and gives the old value if `op` needed it, and the new one.
    fn update(
        &mut self,
        op: Option<Binary>,
        target: &Node,
        value: &Node,
    ) -> Result<(Value, Value)> {
        let start = self.accesses.len();
        let place: Place = self.place(target)?;
        let old = if op.is_some() { self.load(&place)? } else { Vec::new() };
        let middle = self.accesses.len();
        let mut new = self.value(value)?;
        self.require_any_order(start, middle)?;
        if let Some(op) = op {
            new = combine(op, &target.ty, &old, &new)?;
        }
        Ok((old, self.store(&place, &new)?))
    }

    /// The leaf of a resource or pointer.
    fn handle(&mut self, node: &Node) -> Result<u64> {
        match (&node.op, &node.children[..], &node.ty) {
            (Op::Resource(buffer), [], _) => Ok(buffer.slot() as u64),
            (Op::Resource(buffer), [index], _) => {
                let slot = buffer.slots().nth(self.leaf(index)? as usize);
                slot.map(|slot| slot as u64).ok_or(Undefined("an index is out of bounds"))
            }
            (Op::PointerAt, [word], _) => {
                let word = self.leaf(word)?;
                require(word < WORDS_PER_LANE as u64, "an address is out of bounds")?;
                Ok((self.lane * WORDS_PER_LANE) as u64 + word)
            }
            (Op::PointerStep, _, Type::Pointer(pointee)) => {
                let [first, count] = self.pair(node)?;
                let word = first.wrapping_add(count.wrapping_mul(pointee.size() as u64));
                require(word as i64 >= 0, "an address is out of bounds").map(|()| word)
            }
            (Op::AddressOf, [target], _) => match self.place(target)?[0].0 {
                Address::Word { index, .. } => Ok(index as u64),
                Address::Cell(_) => Err(Undefined("a variable has no address")),
            },
            _ => self.leaf(&node.children[0]),
        }
    }
}

fn combine(op: Binary, ty: &Type, left: &[u64], right: &[u64]) -> Result<Value> {
    let scalar = ty.numeric().map_or(Scalar::U64, |(scalar, _)| scalar);
    left.iter().zip(right).map(|(&a, &b)| arithmetic::binary(op, scalar, a, b)).collect()
}
