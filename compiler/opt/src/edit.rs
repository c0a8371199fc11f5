//! Small changes to a finished function.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use hlslc_hir::{Number, Scalar, TypeId, Types};
use hlslc_ir::{
    Block, BlockId, Exit, Flags, Function, Inst, Item, Local, Node, NodeId, NodeKind, Op, Origin,
    Value, Values,
};

/// Collects new items, which the caller then puts into a block.
pub struct Editor<'f> {
    pub function: &'f mut Function,
    pub items: Vec<Item>,
    pub origin: Origin,
}

impl<'f> Editor<'f> {
    pub fn new(function: &'f mut Function) -> Editor<'f> {
        Editor { function, items: Vec::new(), origin: Origin::default() }
    }

    /// Makes a value that stands in no block.
    pub fn detached(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let (operands, flags) = (Values::from_slice(operands), Flags::empty());
        self.function.values.push(Inst { op, ty, operands, flags, origin: self.origin })
    }

    pub fn inst(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        let value = self.detached(op, ty, operands);
        self.items.push(Item::Inst(value));
        value
    }

    pub fn number(&mut self, number: Number) -> Value {
        self.detached(Op::Number(number), TypeId::scalar(number.scalar()), &[])
    }

    /// A value that the next specialization replaces by `value`.
    pub fn make_copy(&mut self, copy: Value, value: Value) {
        let inst = &mut self.function[copy];
        (inst.op, inst.operands) = (Op::Bitcast, Values::from_slice(&[value]));
        self.items.push(Item::Inst(copy));
    }

    /// The place of a new, nameless local.
    pub fn local(&mut self, ty: TypeId, initializer: Option<Value>) -> Value {
        let local =
            Local { name: None, ty, span: self.origin.span, initializer, decorations: Vec::new() };
        let local = self.function.locals.push(local);
        self.inst(Op::Local(local), ty, &[])
    }

    pub fn member(&mut self, types: &Types, place: Value, index: u32) -> Value {
        let ty = types.member(self.function[place].ty, index).expect("the place has members");
        self.inst(Op::Member(index), ty, &[place])
    }

    pub fn load(&mut self, types: &Types, place: Value) -> Value {
        let declared = self.function[place].ty;
        let value = self.inst(Op::Load, types.value_type(declared), &[place]);
        let is_relaxed = declared.component().is_some_and(Scalar::is_relaxed);
        self.function[value].flags.set(Flags::RELAXED, is_relaxed);
        value
    }

    pub fn block(&mut self, items: Vec<Item>, exit: Exit) -> BlockId {
        let parameters = Values::new();
        self.function.blocks.push(Block { parameters, items, exit, exit_origin: self.origin })
    }

    /// The id that the next node will have, for the exits of its blocks.
    pub fn next_node(&self) -> NodeId {
        self.function.nodes.next_key()
    }

    pub fn node(&mut self, kind: NodeKind, results: Values) -> NodeId {
        let node = self.function.nodes.push(Node { kind, results, origin: self.origin });
        self.items.push(Item::Node(node));
        node
    }

    /// Hands each item of `block` to `replace`, and gives the block the items that this collects.
    pub fn rewrite(&mut self, block: BlockId, mut replace: impl FnMut(&mut Self, Item)) {
        for item in std::mem::take(&mut self.function[block].items) {
            self.origin = match item {
                Item::Inst(value) => self.function[value].origin,
                Item::Node(node) => self.function[node].origin,
            };
            replace(self, item);
        }
        self.function[block].items = std::mem::take(&mut self.items);
    }
}

/// Values whose uses are to take other values instead.
#[derive(Default)]
pub struct Aliases {
    replacements: SecondaryMap<Value, PackedOption<Value>>,
    is_used: bool,
}

impl Aliases {
    pub fn add(&mut self, old: Value, new: Value) {
        self.replacements[old] = new.into();
        self.is_used = true;
    }

    pub fn add_all(&mut self, old: &[Value], new: &[Value]) {
        old.iter().zip(new).for_each(|(&old, &new)| self.add(old, new));
    }

    pub fn contains(&self, value: Value) -> bool {
        self.replacements[value].is_some()
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.replacements[value].expand() {
            value = next;
        }
        value
    }

    /// Rewrites all uses, and returns whether there was any alias.
    pub fn apply(&self, function: &mut Function) -> bool {
        if self.is_used {
            for_each_use(function, |value| *value = self.resolve(*value));
        }
        self.is_used
    }
}

/// Visits every operand and argument in the tree.
pub fn for_each_use(function: &mut Function, mut visit: impl FnMut(&mut Value)) {
    for block in function.live_blocks() {
        let block = &mut function.blocks[block];
        for &item in &block.items {
            match item {
                Item::Inst(value) => {
                    function.values[value].operands.iter_mut().for_each(&mut visit)
                }
                Item::Node(node) => function.nodes[node].kind.for_each_operand(&mut visit),
            }
        }
        block.exit.for_each_operand(&mut visit);
    }
}
