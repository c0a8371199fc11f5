//! Replaces each parameter or result that can take only one value by that value.

use cranelift_entity::SecondaryMap;
use hlslc_ir::{Aliases, Function, Item, NodeKind, Op, Value};

use crate::graph::{Graph, Relation};

/// Returns whether it replaced any.
pub fn remove_trivial(function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let incoming: Relation = graph.transfers(function).collect();
    let takers: Relation = graph.transfers(function).map(|(to, from)| (from, to)).collect();
    let (levels, mut pending) = levels(function, &graph);
    let mut aliases = Aliases::default();
    while let Some(parameter) = pending.pop() {
        let arguments = incoming.get(parameter).map(|argument| aliases.resolve(argument));
        let mut others =
            arguments.filter(|&it| it != parameter && function[it].op != Op::Undefined);
        let only = others.next().filter(|&first| others.all(|other| other == first));
        drop(others);
        if let Some(only) = only
            && !aliases.contains(parameter)
            && levels[only].defined <= levels[parameter].sees
        {
            aliases.add(parameter, only);
            pending.extend(takers.get(parameter));
        }
    }
    graph.retain_parameters(function, |parameter| !aliases.contains(parameter));
    aliases.apply(function)
}

/// How deep a value lies. An argument is visible at its parameter if it lies no deeper than that
/// sees.
#[derive(Clone, Copy, Default)]
struct Level {
    defined: u32,
    sees: u32,
}

/// Also lists the parameters and results. A block lies two levels below its node, and its
/// parameters between, since a continuing block sees those of the body.
fn levels(function: &Function, graph: &Graph) -> (SecondaryMap<Value, Level>, Vec<Value>) {
    let mut levels = SecondaryMap::<Value, Level>::with_capacity(function.values.len());
    let mut depths = SecondaryMap::<_, u32>::new();
    let mut parameters = Vec::new();
    for &block in &graph.blocks {
        let depth = depths[block];
        for &item in &function[block].items {
            let node = match item {
                Item::Inst(value) => {
                    levels[value].defined = depth;
                    continue;
                }
                Item::Node(node) => &function[node],
            };
            let mut list = |values: &[Value], defined, sees| {
                values.iter().for_each(|&value| levels[value] = Level { defined, sees });
                parameters.extend_from_slice(values);
            };
            list(&node.results, depth, depth);
            for inner in node.kind.blocks() {
                depths[inner] = depth + 2;
                match node.kind {
                    NodeKind::Loop { continuing, .. } if continuing == inner => {
                        list(&function[inner].parameters, depth + 2, depth + 1);
                    }
                    _ => list(&function[inner].parameters, depth + 1, depth),
                }
            }
        }
    }
    (levels, parameters)
}
