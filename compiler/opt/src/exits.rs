//! Makes exits legal. SPIR-V lets a jump cross `if`s, and cross switches only to leave or continue
//! the innermost loop. Any other exit leaves an inner node with a flag, which a guard after that
//! node tests.

use std::mem::discriminant;

use hlslc_hir::Number;
use hlslc_ir::{
    BlockId, Editor, Exit, Function, Item, Module, NodeId, NodeKind, Op, Value, Values,
};

use crate::graph::Source;

/// An enclosing loop, switch or scope.
struct Frame {
    node: NodeId,
    is_loop: bool,
    /// The blocks that leave it.
    leaving: Vec<BlockId>,
    /// The blocks that must leave it on their way further out.
    passing: Vec<BlockId>,
}

struct Legalizer<'f> {
    module: &'f Module,
    function: &'f mut Function,
    frames: Vec<Frame>,
}

pub fn legalize(module: &Module, function: &mut Function) {
    let body = function.body;
    Legalizer { module, function, frames: Vec::new() }.block(body);
}

impl Legalizer<'_> {
    fn block(&mut self, id: BlockId) {
        if self.function.nodes_in(id).next().is_some() {
            let copy = Vec::with_capacity(self.function[id].items.len());
            for item in std::mem::replace(&mut self.function[id].items, copy) {
                self.function[id].items.push(item);
                if let Item::Node(node) = item {
                    self.node(node, id);
                }
            }
        }
        self.note_exit(id);
    }

    /// `node` is the last item of `outer` so far.
    fn node(&mut self, node: NodeId, outer: BlockId) {
        let kind = &self.function[node].kind;
        let blocks = kind.blocks();
        if matches!(kind, NodeKind::If { .. }) {
            return blocks.into_iter().for_each(|block| self.block(block));
        }
        let is_loop = matches!(kind, NodeKind::Loop { .. });
        self.frames.push(Frame { node, is_loop, leaving: Vec::new(), passing: Vec::new() });
        blocks.into_iter().for_each(|block| self.block(block));
        let frame = self.frames.pop().expect("the frame was pushed");
        if !frame.passing.is_empty() {
            self.relay(frame, outer);
        }
    }

    fn note_exit(&mut self, block: BlockId) {
        let exit = &self.function[block].exit;
        let position = match exit {
            Exit::RepeatIf { .. } => self.frames.len().checked_sub(1),
            _ => self.frames.iter().rposition(|frame| Some(frame.node) == exit.target()),
        };
        let Some((target, crossed)) = position.and_then(|at| self.frames[at..].split_first_mut())
        else {
            return;
        };
        let inner_loop = crossed.iter().rposition(|frame| frame.is_loop);
        match inner_loop.or(crossed.len().checked_sub(1).filter(|_| !target.is_loop)) {
            Some(relay) => crossed[relay].passing.push(block),
            None if matches!(exit, Exit::Continue(..)) => {}
            None => target.leaving.push(block),
        }
    }

    /// Makes the passing exits leave the frame's node, and appends a guard for each destination.
    fn relay(&mut self, Frame { node, mut leaving, passing, .. }: Frame, outer: BlockId) {
        let mut editor = Editor::new(self.module, self.function);
        (editor.block, editor.origin) = (outer, editor.function[node].origin);
        let mut groups: Vec<Vec<(BlockId, Exit)>> = Vec::new();
        for &block in &passing {
            let results = editor.function[node].results.clone();
            let unused = results.iter().map(|&result| undefined(&mut editor, result)).collect();
            let exit =
                std::mem::replace(&mut editor.function[block].exit, Exit::Leave(node, unused));
            let key = |exit: &Exit| (discriminant(exit), exit.target());
            match groups.iter_mut().find(|group| key(&group[0].1) == key(&exit)) {
                Some(group) => group.push((block, exit)),
                None => groups.push(vec![(block, exit)]),
            }
        }
        leaving.extend(passing);
        let guard = |group| add_guard(&mut editor, node, &leaving, group);
        let guarded: Vec<BlockId> = groups.iter().map(Vec::as_slice).map(guard).collect();
        guarded.into_iter().for_each(|block| self.note_exit(block));
    }
}

fn undefined(editor: &mut Editor, like: Value) -> Value {
    editor.detached(Op::Undefined, editor.function[like].ty, &[])
}

fn arguments(exit: &Exit) -> &Values {
    let (Exit::Leave(_, values) | Exit::Continue(_, values)) = exit else {
        unreachable!("only these cross nodes")
    };
    values
}

/// Adds a flag and the arguments of a group of like exits to the results of `node`, and an `If`
/// that takes the exit anew. Returns the block that does.
fn add_guard(
    editor: &mut Editor,
    node: NodeId,
    leaving: &[BlockId],
    group: &[(BlockId, Exit)],
) -> BlockId {
    let add_result = |editor: &mut Editor, other: Value, own: &dyn Fn(&Exit) -> Value| {
        let result = editor.detached(Op::Parameter, editor.function[other].ty, &[]);
        editor.function[node].results.push(result);
        for &block in leaving {
            Source::Exit(block).arguments_mut(editor.function).push(other);
        }
        for (block, exit) in group {
            let arguments = Source::Exit(*block).arguments_mut(editor.function);
            arguments.pop();
            arguments.push(own(exit));
        }
        result
    };
    let [no, yes] = [false, true].map(|truth| editor.number(Number::bool(truth)));
    let condition = add_result(editor, no, &|_| yes);
    let (mut exit, mut index) = (group[0].1.clone(), 0);
    exit.for_each_operand(|argument| {
        let is_fixed = editor.function[*argument].op.is_constant()
            && group.iter().all(|(_, exit)| arguments(exit)[index] == *argument);
        if !is_fixed {
            let other = undefined(editor, *argument);
            *argument = add_result(editor, other, &|exit| arguments(exit)[index]);
        }
        index += 1;
    });
    let (guard, [then, otherwise]) = editor.branch(condition, &[]);
    editor.within(then, |editor| editor.exit(exit));
    editor.within(otherwise, |editor| editor.exit(Exit::Leave(guard, Values::new())));
    then
}
