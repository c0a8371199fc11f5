//! Spreads `precise` backwards to what a value is computed from, and `NonUniformResourceIndex`
//! forwards to the resources that an index selects.

use hlslc_ir::{Aliases, Flags, Function, Item, Module, Op, Value};
use rustc_hash::FxHashMap;
use spirv::StorageClass;

use crate::graph::{Graph, Relation};
use crate::summary::{Summaries, is_static};

/// Runs before the first sweep, since a value that was marked may be dead while its parts are not.
///
/// If it `crosses_calls`, whatever another function may read counts as marked.
pub fn spread_precise(
    module: &Module,
    summaries: &Summaries,
    function: &mut Function,
    crosses_calls: bool,
) {
    let is_marked = |&value: &Value| function[value].flags.contains(Flags::PRECISE);
    let mut marked: Vec<Value> = function.values.keys().filter(is_marked).collect();
    let graph = Graph::new(function);
    if crosses_calls {
        marked.extend(graph.insts(function).filter(|&value| match function[value].op {
            Op::Variable(id) => module.variables[id].class != StorageClass::Output,
            Op::Call(callee) => summaries[callee].has_precise,
            _ => false,
        }));
    }
    let sources: Relation = graph.dependencies(function).chain(writes(function, &graph)).collect();
    for value in sources.closure(marked).iter() {
        let inst = &mut function[value];
        inst.flags.set(Flags::PRECISE, !inst.op.is_constant() && !inst.op.is_place());
    }
}

/// Each variable, with each instruction that may write it. All mentions of a global count as the
/// first.
fn writes(function: &Function, graph: &Graph) -> Vec<(Value, Value)> {
    let (mut pairs, mut first_mentions) = (Vec::new(), FxHashMap::default());
    for value in graph.insts(function) {
        match function[value].op {
            Op::Variable(id) => {
                let first = *first_mentions.entry(id).or_insert(value);
                pairs.extend([(first, value), (value, first)]);
            }
            op if op.is_place() || op == Op::Load => {}
            _ => {
                let roots = function[value].operands.iter().map(|&operand| function.root(operand));
                let is_variable = |&root: &Value| {
                    matches!(function[root].op, Op::Local(_) | Op::Variable(_) | Op::PlaceParameter)
                };
                pairs.extend(roots.filter(is_variable).map(|root| (root, value)));
            }
        }
    }
    pairs
}

/// Replaces each [`Op::NonUniform`] by its operand. If one `crosses_calls`, whatever comes from
/// another function counts as marked.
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
