//! Changes to a finished function: new code in the place of old, and new values for old uses.
//!
//! This puts each store under a condition, and leaves all else as it is:
//!
//! ```
//! # use hlslc_ir::{Builder, Op, Value};
//! # fn guard_stores(builder: &mut Builder, is_allowed: Value) {
//! builder.rewrite(|builder, value| match builder.function[value].op {
//!     Op::Store => builder.when(is_allowed, |builder| builder.append(value)),
//!     _ => builder.append(value),
//! });
//! # }
//! ```

use std::mem;
use std::ops::Deref;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::{BlockId, Builder, Exit, Function, FunctionId, Item, Module, Value};

impl Module {
    /// Runs `change` with a builder for one of the functions.
    pub fn edit(&mut self, id: FunctionId, change: impl FnOnce(&mut Builder)) {
        let slot = &mut self.functions[id];
        let mut function = mem::replace(slot, Function::new(slot.name, slot.span, slot.result));
        change(&mut Builder::new(self, &mut function));
        self.functions[id] = function;
    }
}

impl<M: Deref<Target = Module>> Builder<'_, M> {
    /// Takes each instruction out of its block, and calls `replace` to append what stands there
    /// instead, with the same origin. Blocks that it adds are not visited.
    pub fn rewrite(&mut self, mut replace: impl FnMut(&mut Self, Value)) {
        for block in self.function.live_blocks() {
            self.rewrite_block(block, |builder, item| match item {
                Item::Inst(value) => replace(builder, value),
                Item::Node(_) => builder.append(item),
            });
        }
    }

    /// The same for the instructions and nodes of one block. If `replace` [ends](Self::exit) the
    /// block, the remaining items are dropped.
    pub fn rewrite_block(&mut self, block: BlockId, mut replace: impl FnMut(&mut Self, Item)) {
        self.block = block;
        let exit = mem::take(&mut self.function[block].exit);
        for item in mem::take(&mut self.function[block].items) {
            self.origin = match item {
                Item::Inst(value) => self.function[value].origin,
                Item::Node(node) => self.function[node].origin,
            };
            replace(self, item);
            if !matches!(self.function[block].exit, Exit::Unreachable) {
                return;
            }
        }
        self.function[block].exit = exit;
    }

    /// Puts what `fill` appends before the items of `block`.
    pub fn prepend(&mut self, block: BlockId, fill: impl FnOnce(&mut Self)) {
        let mut items = mem::take(&mut self.function[block].items);
        self.within(block, fill);
        self.function[block].items.append(&mut items);
    }
}

/// Values whose uses are to take other values instead.
#[derive(Default)]
pub struct Aliases {
    replacements: SecondaryMap<Value, PackedOption<Value>>,
}

impl Aliases {
    pub fn add(&mut self, old: Value, new: Value) {
        self.replacements[old] = new.into();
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
        let is_used = !self.replacements.is_empty();
        if is_used {
            function.for_each_use(|value| *value = self.resolve(*value));
        }
        is_used
    }
}
