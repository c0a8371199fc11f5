//! Evaluates each [table](hlslc_ir::Function::is_table) that lowering could not, so that its calls
//! cost nothing.

use hlslc_ir::{Exit, FunctionId, Item, Op};

use crate::fold::Assumptions;
use crate::{Context, specialize, sweep};

#[derive(Clone, Copy)]
pub enum Table {
    Constant(Op),
    /// Folding leaves some of it to the device, and one evaluation serves all calls.
    Pure,
}

/// `order` lists the functions in use, each after those that it calls.
pub fn evaluate(context: &mut Context, order: &[FunctionId]) {
    let module = context.module;
    // It may feed a `precise` value.
    let assumptions = Assumptions { ignores_zero_sign: false, ..context.assumptions };
    for &id in order {
        let (source, summary) = (&module.functions[id], &context.summaries[id]);
        if !source.is_table || !summary.statics.is_empty() {
            continue;
        }
        let copy = specialize::run(context, assumptions, source, summary, None);
        // An error is reported where the table is inlined, unless that code is dead.
        let (Ok(mut function), true) = (copy, context.errors.take().is_empty()) else { return };
        sweep::run(module, &mut function);
        let body = &function[function.body];
        let is_pure = |&item: &Item| match item {
            Item::Inst(value) => function[value].is_total_arithmetic(),
            Item::Node(_) => false,
        };
        if let Exit::Return(Some(result)) = body.exit
            && body.items.iter().all(is_pure)
        {
            let constant = module.members.share(&function, result);
            context.tables[id] = Some(constant.map_or(Table::Pure, Table::Constant));
        }
    }
}
