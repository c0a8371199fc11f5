//! Turns a long `else if` chain into a row of guards in one scope, so that no later pass, nor the
//! validator, has to recurse once for each link.

use hlslc_ir::{BlockId, Builder, Exit, Function, Item, Module, NodeId, NodeKind, Values};

/// Shorter chains stay nested.
const MIN_LINKS: usize = 12;

pub fn flatten_chains(module: &mut Module) {
    for id in module.functions.keys() {
        if module.functions[id].nodes.len() >= MIN_LINKS {
            module.edit(id, flatten_all);
        }
    }
}

fn flatten_all(builder: &mut Builder) {
    let mut pending = vec![builder.function.body];
    while let Some(block) = pending.pop() {
        for node in builder.function.nodes_in(block).collect::<Vec<_>>() {
            let links: Vec<_> =
                std::iter::successors(Some(node), |&it| next(builder.function, it)).collect();
            if links.len() >= MIN_LINKS {
                flatten_chain(builder, &links);
            }
            pending.extend(builder.function[node].kind.blocks());
        }
    }
}

/// The `If` with which the second arm of this one ends, and whose results it hands on.
fn next(function: &Function, node: NodeId) -> Option<NodeId> {
    let NodeKind::If { otherwise, .. } = function[node].kind else { return None };
    let &Item::Node(inner) = function[otherwise].items.last()? else { return None };
    let hands_on = function[otherwise].exit.leaving(node) == Some(&function[inner].results);
    let has_same_results = function[inner].results.len() == function[node].results.len();
    let is_if = matches!(function[inner].kind, NodeKind::If { .. });
    (hands_on && has_same_results && is_if).then_some(inner)
}

/// The first link becomes the scope, and so keeps its results.
fn flatten_chain(builder: &mut Builder, links: &[NodeId]) {
    let (scope, body) = (links[0], builder.new_block());
    builder.block = body;
    for (index, &link) in links.iter().enumerate() {
        builder.origin = builder.function[link].origin;
        let NodeKind::If { condition, then, otherwise, hint } = builder.function[link].kind else {
            unreachable!("each link is an `If`")
        };
        for arm in [then, otherwise] {
            retarget(builder.function, arm, link, scope);
        }
        let empty = builder.new_block();
        let guard = builder.node(NodeKind::If { condition, then, otherwise: empty, hint }, &[]);
        builder.within(empty, |builder| builder.exit(Exit::Leave(guard, Values::new())));
        let mut rest = std::mem::take(&mut builder.function[otherwise]);
        if index + 1 < links.len() {
            // This is the next link, which becomes a guard too.
            rest.items.pop();
        }
        let body = &mut builder.function[body];
        body.items.append(&mut rest.items);
        (body.exit, body.exit_origin) = (rest.exit, rest.exit_origin);
    }
    builder.function[scope].kind = NodeKind::Scope { body };
}

fn retarget(function: &mut Function, block: BlockId, old: NodeId, new: NodeId) {
    if let Exit::Leave(target, _) = &mut function[block].exit
        && *target == old
    {
        *target = new;
    }
}
