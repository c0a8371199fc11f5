//! Replaces instructions in a function.

use std::mem;

use hlslc_ir::{BlockId, Builder, Exit, Function, FunctionId, Item, Module, Op, Value};

use crate::Fallible;

/// What becomes of an instruction.
pub(super) enum Outcome {
    Kept,
    /// It had no result, and what was built does its work.
    Dropped,
    /// Its uses take this value or place instead.
    Becomes(Value),
    /// It ends its block in this way.
    Ends(Exit),
}

/// Offers each instruction to `replace`, whose builder appends just before it.
pub(super) fn rewrite(
    module: &mut Module,
    id: FunctionId,
    mut replace: impl FnMut(&mut Builder, Value) -> Fallible<Outcome>,
) -> Fallible {
    let old = &mut module.functions[id];
    let function = mem::replace(old, Function::new(old.name, old.span, old.result));
    let mut builder = Builder::new(module, function);
    let mut blocks = builder.function.live_blocks().into_iter();
    let result = blocks.try_for_each(|block| rewrite_block(&mut builder, block, &mut replace));
    builder.module.functions[id] = builder.function;
    result
}

fn rewrite_block(
    builder: &mut Builder,
    block: BlockId,
    replace: &mut impl FnMut(&mut Builder, Value) -> Fallible<Outcome>,
) -> Fallible {
    builder.block = block;
    for item in mem::take(&mut builder.function[block].items) {
        if let Item::Inst(value) = item {
            builder.origin = builder.function[value].origin;
            let last = builder.function[block].items.len();
            match replace(builder, value)? {
                Outcome::Kept => {}
                Outcome::Dropped => continue,
                Outcome::Becomes(new) => adopt(builder, value, new, last),
                Outcome::Ends(exit) => {
                    builder.exit(exit);
                    break;
                }
            }
        }
        builder.function[block].items.push(item);
    }
    Ok(())
}

/// Makes `old` compute `new`, so that no use has to change. Items from `first_new` on have no uses yet.
fn adopt(builder: &mut Builder, old: Value, new: Value, first_new: usize) {
    let function = &mut builder.function;
    let items = &mut function[builder.block].items;
    if items.len() > first_new && items.pop_if(|item| *item == Item::Inst(new)).is_some() {
        function[old] = function[new].clone();
    } else {
        function[old].op = Op::Copy;
        function[old].operands = [new].into_iter().collect();
    }
}
