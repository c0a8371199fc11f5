//! Spreads `precise` backwards to what a value is computed from, and `NonUniformResourceIndex` forwards
//! to the resources that an index selects.

use hlslc_ir::{Flags, Function, Item, Module, Op, Value};

use crate::edit::Aliases;
use crate::graph::{Graph, Relation};
use crate::summary::is_static;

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

/// Replaces each [`Op::NonUniform`] by its operand. If one `crosses_calls`, whatever comes from another
/// function counts as marked.
pub fn spread_non_uniform(module: &Module, function: &mut Function, crosses_calls: bool) {
    if !crosses_calls && !function.values.values().any(|inst| inst.op == Op::NonUniform) {
        return;
    }
    let graph = Graph::new(function);
    let mut markers: Vec<_> =
        graph.insts(function).filter(|&it| function[it].op == Op::NonUniform).collect();
    let mut aliases = Aliases::default();
    markers.iter().for_each(|&marker| aliases.add(marker, function[marker].operands[0]));
    if crosses_calls {
        markers.extend(from_other_functions(module, function, &graph));
    }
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

/// The parameters, the statics, and the results of calls with the locals that those may write.
fn from_other_functions(module: &Module, function: &Function, graph: &Graph) -> Vec<Value> {
    let mut values = function.parameters().to_vec();
    for value in graph.insts(function) {
        match function[value].op {
            Op::Variable(id) if is_static(&module.variables[id]) => values.push(value),
            Op::Call(_) => {
                let roots = function[value].operands.iter().map(|&operand| function.root(operand));
                values.extend(roots.filter(|&root| matches!(function[root].op, Op::Local(_))));
                values.push(value);
            }
            _ => {}
        }
    }
    values
}
