//! Cuts a program down, one greedy edit at a time, for as long as it still fails.

use crate::program::{Form, Node, Op, Program};
use crate::types::{Shape, Type};

/// `still_fails` must refuse a program that is not well defined, as an edit may make one so.
pub fn shrink(mut program: Program, mut still_fails: impl FnMut(&Program) -> bool) -> Program {
    // Statements go first, since each takes many expressions with it.
    for edits in [statement_edits, expression_edits, statement_edits, expression_edits] {
        for index in (0..program.functions.len()).rev() {
            if program.usage().functions.contains(&index) {
                shrink_node(&mut program, index, &mut Vec::new(), edits, &mut still_fails);
            }
        }
    }
    for index in program.usage().functions {
        let mut plainer = program.clone();
        let function = &mut plainer.functions[index];
        if std::mem::take(&mut function.is_noinline) | (function.form == Form::Template) {
            function.form = if function.form == Form::Method { Form::Method } else { Form::Plain };
            if still_fails(&plainer) {
                program = plainer;
            }
        }
    }
    program
}

fn node_at<'p>(program: &'p mut Program, function: usize, path: &[usize]) -> &'p mut Node {
    path.iter().fold(&mut program.functions[function].body, |node, &at| &mut node.children[at])
}

fn shrink_node(
    program: &mut Program,
    function: usize,
    path: &mut Vec<usize>,
    edits: fn(&Node) -> Vec<Node>,
    still_fails: &mut impl FnMut(&Program) -> bool,
) {
    let mut next = 0;
    while let Some(edited) = edits(node_at(program, function, path)).into_iter().nth(next) {
        let original = std::mem::replace(node_at(program, function, path), edited);
        if !still_fails(program) {
            *node_at(program, function, path) = original;
            next += 1;
        }
    }
    for at in (0..node_at(program, function, path).children.len()).rev() {
        path.push(at);
        shrink_node(program, function, path, edits, still_fails);
        path.pop();
    }
}

/// Removes a statement or case, or replaces a statement with one of its blocks. Later ones go
/// first.
fn statement_edits(node: &Node) -> Vec<Node> {
    let first = match node.op {
        Op::Block => 0,
        Op::Switch(_) => 1,
        _ => return Vec::new(),
    };
    let replace = |at: usize, with: &[Node]| {
        let mut edited = node.clone();
        edited.children.splice(at..=at, with.iter().cloned());
        edited
    };
    let mut edits = Vec::new();
    for (at, child) in node.children.iter().enumerate().skip(first).rev() {
        edits.push(replace(at, &[]));
        if node.op == Op::Block {
            let inner = child.children.iter().map(|it| match it.op {
                Op::Case(_) => &it.children[0],
                _ => it,
            });
            let blocks = inner.filter(|it| it.op == Op::Block && !it.children.is_empty());
            edits.extend(blocks.map(|block| replace(at, &block.children)));
        }
    }
    edits
}

/// Replaces an expression with zero, or with one of its operands.
fn expression_edits(node: &Node) -> Vec<Node> {
    if node.ty == Type::Void || node.children.is_empty() {
        return Vec::new();
    }
    let size = node.descendants().len();
    let zero = match node.ty {
        Type::Numeric(scalar, Shape::Scalar) => Some(Node::constant(scalar, 0)),
        _ if node.ty.is_data() => Some(Node::uint(0).convert(&node.ty, false)),
        _ => None,
    };
    let operands = node.descendants().into_iter().filter(|it| it.ty == node.ty).take(5).cloned();
    zero.into_iter().chain(operands).filter(|it| it.descendants().len() < size).collect()
}
