//! Finds the `[unroll]` loops without whose unrolling a function has no legal form.
//!
//! The offset of a sample must be constant, and so must an index that would reach too many
//! resources.
//! From those, the search goes backwards through operands, joins and locals. A loop is demanded if
//! the search passes through a value that it carries.

use cranelift_entity::EntitySet;
use hlslc_hir::LoopHint;
use hlslc_ir::{Function, Module, NodeId, NodeKind, Op, Traits, Value};
use hlslc_source::{Diagnostic, Span};

use crate::graph::{Graph, Relation, Source};
use crate::resources;

pub struct Demand {
    pub loops: EntitySet<NodeId>,
    /// The first operation that needs a constant.
    span: Span,
}

impl Demand {
    /// Says why loops were unrolled up to the limit that `error` names.
    pub fn explain(&self, error: Diagnostic) -> Diagnostic {
        error.label(self.span, "this needs a constant, so the loops that compute it are unrolled")
    }
}

pub fn find(module: &Module, function: &Function) -> Option<Demand> {
    let is_hinted = |kind: &NodeKind| matches!(kind, NodeKind::Loop { hint: LoopHint::Unroll, .. });
    if !function.nodes.values().any(|node| is_hinted(&node.kind)) {
        return None;
    }
    let graph = Graph::new(function);
    let offsets = graph.insts(function).filter_map(|it| Some((it, variable_offset(function, it)?)));
    let choices = resources::wide_choices(module, function, &graph).into_iter().map(|it| (it, it));
    let (users, seeds): (Vec<Value>, Vec<Value>) = offsets.chain(choices).unzip();
    let span = function[*users.first()?].origin.span;
    let needed = sources(function, &graph).closure(seeds);
    let mut loops = EntitySet::new();
    for edge in &graph.edges {
        if let Source::Loop(node) = edge.from
            && is_hinted(&function[node].kind)
        {
            let mut carried = edge.to.parameters(function).iter().chain(&function[node].results);
            loops.extend(carried.any(|&value| needed.contains(value)).then_some(node));
        }
    }
    (!loops.is_empty()).then_some(Demand { loops, span })
}

fn variable_offset(function: &Function, value: Value) -> Option<Value> {
    let Op::Image(image) = function[value].op else { return None };
    let offset = image.offset(&function[value].operands)?;
    let takes_any = image.op.properties().has(Traits::ANY_OFFSET);
    (!takes_any && !function[offset].op.is_constant()).then_some(offset)
}

/// What must be constant for each value to be.
fn sources(function: &Function, graph: &Graph) -> Relation {
    let mut sources: Relation = graph.dependencies(function).collect();
    // One run-time index keeps a whole local in memory.
    for element in graph.insts(function).filter(|&value| function[value].op == Op::Element) {
        let root = function.root(element);
        if let Op::Local(_) = function[root].op {
            sources.add(root, function[element].operands[1]);
        }
    }
    for edge in &graph.edges {
        let node = match edge.from {
            Source::Exit(block) | Source::Repeat(block) => graph.owner[block],
            Source::Loop(node) | Source::Case(node, _) => Some(node),
        };
        if let Some(test) = node.and_then(|node| test_of(function, node)) {
            edge.to.parameters(function).iter().for_each(|&joined| sources.add(joined, test));
        }
    }
    sources
}

/// What decides the way through a node, or how often a loop repeats.
fn test_of(function: &Function, node: NodeId) -> Option<Value> {
    function.deciding_value(node).or_else(|| {
        let NodeKind::Loop { body, .. } = function[node].kind else { return None };
        test_of(function, function.nodes_in(body).next()?)
    })
}
