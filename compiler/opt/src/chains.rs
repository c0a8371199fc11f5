//! Turns a long `else if` chain into a row of guards in one scope, so that no later pass, nor the
//! validator, has to recurse once for each link.

use hlslc_ir::{BlockId, Exit, Function, Item, NodeId, NodeKind, Values};

use crate::edit::Editor;

/// Shorter chains stay nested.
const MIN_LINKS: usize = 12;

pub fn flatten(function: &mut Function) {
    if function.nodes.len() < MIN_LINKS {
        return;
    }
    let mut pending = vec![function.body];
    while let Some(block) = pending.pop() {
        for node in function.nodes_in(block).collect::<Vec<_>>() {
            let links: Vec<_> =
                std::iter::successors(Some(node), |&it| next(function, it)).collect();
            if links.len() >= MIN_LINKS {
                flatten_chain(function, &links);
            }
            pending.extend(function[node].kind.blocks());
        }
    }
}

/// The `If` with which the second arm of this one ends, and whose results it hands on.
fn next(function: &Function, node: NodeId) -> Option<NodeId> {
    let NodeKind::If { otherwise, .. } = function[node].kind else { return None };
    let &Item::Node(inner) = function[otherwise].items.last()? else { return None };
    let hands_on = matches!(&function[otherwise].exit,
        Exit::Leave(target, arguments) if *target == node && *arguments == function[inner].results);
    let has_same_results = function[inner].results.len() == function[node].results.len();
    let is_if = matches!(function[inner].kind, NodeKind::If { .. });
    (hands_on && has_same_results && is_if).then_some(inner)
}

/// The first link becomes the scope, and so keeps its results.
fn flatten_chain(function: &mut Function, links: &[NodeId]) {
    let scope = links[0];
    let mut editor = Editor::new(function);
    let mut last = editor.function.body;
    for (index, &link) in links.iter().enumerate() {
        editor.origin = editor.function[link].origin;
        let NodeKind::If { condition, then, otherwise, hint } = editor.function[link].kind else {
            unreachable!("each link is an `If`")
        };
        for arm in [then, otherwise] {
            retarget(editor.function, arm, link, scope);
        }
        let empty = editor.block(Vec::new(), Exit::Leave(editor.next_node(), Values::new()));
        editor.node(NodeKind::If { condition, then, otherwise: empty, hint }, Values::new());
        editor.items.append(&mut editor.function[otherwise].items);
        if index + 1 < links.len() {
            editor.items.pop();
        }
        last = otherwise;
    }
    editor.function[last].items = editor.items;
    function[scope].kind = NodeKind::Scope { body: last };
}

fn retarget(function: &mut Function, block: BlockId, old: NodeId, new: NodeId) {
    if let Exit::Leave(target, _) = &mut function[block].exit
        && *target == old
    {
        *target = new;
    }
}
