//! Appends instructions and nodes to a function. It folds nothing: that is the mid-end's work.

use std::ops::Deref;

use hlslc_hir::{BinaryOp, BranchHint, Number, Scalar, TypeId};
use hlslc_source::Symbol;
use smallvec::smallvec;

use crate::{
    Block, BlockId, Exit, Flags, Function, FunctionId, Inst, Item, Local, Module, Node, NodeId,
    NodeKind, Op, Origin, Value, Values, VariableId,
};

/// Writes a new function, or [changes](Self::rewrite) a finished one. The function is outside the
/// module meanwhile, so that the module can gain variables and strings.
pub struct Builder<'a, M = &'a mut Module> {
    pub module: M,
    pub function: &'a mut Function,
    /// Where items are appended.
    pub block: BlockId,
    /// What new items are blamed on.
    pub origin: Origin,
}

/// A builder that only reads the module.
pub type Editor<'a> = Builder<'a, &'a Module>;

impl<'a, M: Deref<Target = Module>> Builder<'a, M> {
    pub fn new(module: M, function: &'a mut Function) -> Self {
        Builder { module, block: function.body, function, origin: Origin::default() }
    }

    pub fn ty(&self, value: Value) -> TypeId {
        self.function[value].ty
    }

    /// Adds an instruction. `ty` is a declared type, which for a value becomes its value type.
    pub fn inst(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let value = self.detached(op, ty, operands);
        if !op.is_constant() {
            self.append(value);
        }
        value
    }

    /// Puts an existing instruction or node at the end of the current block.
    pub fn append(&mut self, item: impl Into<Item>) {
        self.function[self.block].items.push(item.into());
    }

    /// Makes an instruction that stands in no block: a constant, a parameter or a result.
    pub fn detached(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let is_relaxed = ty.component().is_some_and(Scalar::is_relaxed) && !op.is_constant();
        let flags = if is_relaxed { Flags::RELAXED } else { Flags::empty() };
        let ty = if op.is_place() { ty } else { self.module.types.value_type(ty) };
        let operands = Values::from_slice(operands);
        self.function.values.push(Inst { op, ty, operands, flags, origin: self.origin })
    }

    pub fn number(&mut self, number: Number) -> Value {
        let scalar = number.scalar().stored();
        self.inst(Op::Number(number.convert(scalar)), TypeId::scalar(scalar), &[])
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.number(Number::uint(value))
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        match self.module.types.value_type(ty).as_scalar() {
            Some(scalar) => self.number(Number::from_bits(scalar, 0)),
            None => self.inst(Op::Zero, ty, &[]),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let ty = self.ty(a);
        let ty = if op.is_comparison() { ty.with_component(Scalar::Bool) } else { ty };
        self.inst(Op::Binary(op), ty, &[a, b])
    }

    /// A scalar or vector with its scalar type changed, if it differs.
    pub fn convert(&mut self, value: Value, scalar: Scalar) -> Value {
        let ty = self.ty(value);
        if ty.component() == Some(scalar.stored()) {
            return value;
        }
        self.inst(Op::Convert, ty.with_component(scalar), &[value])
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.inst(Op::Select, self.ty(then), &[condition, then, otherwise])
    }

    pub fn call(&mut self, callee: FunctionId, arguments: &[Value]) -> Value {
        self.inst(Op::Call(callee), self.module.functions[callee].result, arguments)
    }

    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let ty = self.module.types.member_type(self.ty(composite), index);
        self.inst(Op::Extract(index), ty, &[composite])
    }

    /// The place of a new local.
    pub fn local(&mut self, name: Option<Symbol>, ty: TypeId) -> Value {
        let local =
            Local { name, ty, span: self.origin.span, initializer: None, decorations: Vec::new() };
        let local = self.function.locals.push(local);
        self.inst(Op::Local(local), ty, &[])
    }

    pub fn variable(&mut self, variable: VariableId) -> Value {
        self.inst(Op::Variable(variable), self.module.variables[variable].ty, &[])
    }

    pub fn member(&mut self, place: Value, index: u32) -> Value {
        let ty = self.module.types.member_type(self.ty(place), index);
        self.inst(Op::Member(index), ty, &[place])
    }

    pub fn element(&mut self, place: Value, index: Value) -> Value {
        let ty = self.module.types.member_type(self.ty(place), 0);
        self.inst(Op::Element, ty, &[place, index])
    }

    pub fn load(&mut self, place: Value) -> Value {
        self.inst(Op::Load, self.ty(place), &[place])
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.inst(Op::Store, TypeId::VOID, &[place, value]);
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block::default())
    }

    /// Appends a node with results of these types. The caller then fills its blocks.
    pub fn node(&mut self, kind: NodeKind, results: &[TypeId]) -> NodeId {
        let results = results.iter().map(|&ty| self.detached(Op::Parameter, ty, &[])).collect();
        let node = self.function.nodes.push(Node { kind, results, origin: self.origin });
        self.append(Item::Node(node));
        node
    }

    /// Ends the current block.
    pub fn exit(&mut self, exit: Exit) {
        let block = &mut self.function[self.block];
        (block.exit, block.exit_origin) = (exit, self.origin);
    }

    /// Runs `fill` with `block` as the current block.
    pub fn within<T>(&mut self, block: BlockId, fill: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.block, block);
        let result = fill(self);
        self.block = outer;
        result
    }

    /// Appends an `If` without results, whose first arm `fill` writes and may end.
    pub fn when(&mut self, condition: Value, fill: impl FnOnce(&mut Self)) {
        let (node, arms) = self.branch(condition, &[]);
        self.within(arms[0], fill);
        for arm in arms {
            if matches!(self.function[arm].exit, Exit::Unreachable) {
                self.within(arm, |arm| arm.exit(Exit::Leave(node, Values::new())));
            }
        }
    }

    /// The value that `fill` computes if `condition` holds. Otherwise that code does not run, and
    /// the value is `fallback`.
    pub fn guard(
        &mut self,
        condition: Value,
        fallback: Value,
        fill: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let (node, arms) = self.branch(condition, &[self.ty(fallback)]);
        let computed = self.within(arms[0], fill);
        for (arm, value) in arms.into_iter().zip([computed, fallback]) {
            self.within(arm, |arm| arm.exit(Exit::Leave(node, smallvec![value])));
        }
        self.function[node].results[0]
    }

    /// Appends an `If`, and returns it with its two empty arms.
    pub fn branch(&mut self, condition: Value, results: &[TypeId]) -> (NodeId, [BlockId; 2]) {
        let (then, otherwise) = (self.new_block(), self.new_block());
        let kind = NodeKind::If { condition, then, otherwise, hint: BranchHint::None };
        (self.node(kind, results), [then, otherwise])
    }
}
