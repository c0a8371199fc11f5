//! Spreads `precise` backwards to what a value is computed from, and `NonUniformResourceIndex` forwards
//! to the resources that an index selects.

use hlslc_ir::{Flags, Function, Item, Op, Value};

use crate::edit::Aliases;
use crate::graph::{Graph, Relation};

/// Runs before the first sweep, since a value that was marked may be dead while its parts are not.
pub fn spread_precise(function: &mut Function) {
    let is_marked = |&value: &Value| function[value].flags.contains(Flags::PRECISE);
    let marked = function.values.keys().filter(is_marked).collect();
    let sources: Relation = Graph::new(function).dependencies(function).collect();
    for value in sources.closure(marked).iter() {
        let inst = &mut function[value];
        inst.flags.set(Flags::PRECISE, !inst.op.is_constant() && !inst.op.is_place());
    }
}

/// Replaces each [`Op::NonUniform`] by its operand.
pub fn spread_non_uniform(function: &mut Function) {
    if !function.values.values().any(|inst| inst.op == Op::NonUniform) {
        return;
    }
    let graph = Graph::new(function);
    let markers: Vec<_> =
        graph.insts(function).filter(|&it| function[it].op == Op::NonUniform).collect();
    let mut aliases = Aliases::default();
    markers.iter().for_each(|&marker| aliases.add(marker, function[marker].operands[0]));
    let is_resource = |op| matches!(op, Op::Resource(_) | Op::FromHeap { .. });
    let users: Relation = (graph.dependencies(function))
        .filter(|&(_, source)| !is_resource(function[source].op))
        .map(|(user, source)| (source, user))
        .collect();
    for value in users.closure(markers).iter() {
        if is_resource(function[value].op) {
            function[value].flags |= Flags::NON_UNIFORM;
        }
    }
    for &block in &graph.blocks {
        function[block]
            .items
            .retain(|&item| !matches!(item, Item::Inst(it) if aliases.contains(it)));
    }
    aliases.apply(function);
}
