//! Copies large parts of buffers into locals by loops, where the emitter would write out every scalar:
//! from a byte buffer, and from any other before SPIR-V 1.4, which lacks `OpCopyLogical`.

use cranelift_entity::EntitySet;
use hlslc_hir::{BinaryOp, LoopHint, Number, Type, TypeId, Types};
use hlslc_ir::{Exit, Function, Item, NodeKind, Op, Value, Values};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::edit::Editor;
use crate::graph::Graph;

/// A copy of at most this many scalars is written out.
const MAX_WRITTEN_SCALARS: u32 = 1024;

/// Returns the loads that now read a local, each with that local.
pub fn run(
    types: &Types,
    function: &mut Function,
    has_logical_copy: bool,
) -> FxHashMap<Value, Value> {
    let is_long = |value: Value| {
        let inst = &function[value];
        let is_by_scalars = || match function[function.root(inst.operands[0])].op {
            Op::Contents | Op::Pointee { .. } => !has_logical_copy,
            root => root == Op::Bytes,
        };
        inst.op == Op::Load
            && inst.ty.numeric().is_none()
            && !inst.is_volatile_access()
            && is_by_scalars()
            && types.has_more_scalars(inst.ty, MAX_WRITTEN_SCALARS)
    };
    let mut locals = FxHashMap::default();
    if !function.values.keys().any(is_long) {
        return locals;
    }
    let graph = Graph::new(function);
    let mut loads = EntitySet::new();
    loads.extend(kept_values(function, &graph).filter(|&value| is_long(value)));
    let mut editor = Editor::new(function);
    for &block in &graph.blocks {
        editor.rewrite(block, |editor, item| {
            if let Item::Inst(load) = item
                && loads.contains(load)
            {
                let local = editor.local(editor.function[load].ty, None);
                let source = std::mem::replace(&mut editor.function[load].operands[0], local);
                copy(types, editor, source, local);
                locals.insert(load, local);
            }
            editor.items.push(item);
        });
    }
    locals
}

/// The values that are needed whole and without a layout: indexed, stored in a local, or joined.
fn kept_values<'a>(function: &'a Function, graph: &'a Graph) -> impl Iterator<Item = Value> {
    let is_local = |place| matches!(function[function.root(place)].op, Op::Local(_));
    let operands = graph.insts(function).filter_map(move |value| {
        match (function[value].op, &function[value].operands[..]) {
            (Op::ExtractAt, &[whole, _]) => Some(whole),
            (Op::Store, &[place, stored]) if is_local(place) => Some(stored),
            _ => None,
        }
    });
    operands.chain(graph.transfers(function).map(|(_, argument)| argument))
}

fn copy(types: &Types, editor: &mut Editor, from: Value, to: Value) {
    let ty = editor.function[from].ty;
    let is_long = types.has_more_scalars(ty, MAX_WRITTEN_SCALARS);
    match types.get(ty) {
        Type::Array(_, Some(length)) if is_long => copy_elements(types, editor, [from, to], length),
        Type::Struct(id) if is_long => {
            for index in 0..types[id].fields.len() as u32 {
                let [from, to] = [from, to].map(|place| editor.member(types, place, index));
                copy(types, editor, from, to);
            }
        }
        _ => {
            let value = editor.load(types, from);
            editor.inst(Op::Store, TypeId::VOID, &[to, value]);
        }
    }
}

fn copy_elements(types: &Types, editor: &mut Editor, arrays: [Value; 2], length: u32) {
    let [zero, one, length] = [0, 1, length].map(|number| editor.number(Number::uint(number)));
    let index = editor.detached(Op::Parameter, TypeId::UINT, &[]);
    let outer = std::mem::take(&mut editor.items);

    let [from, to] = arrays.map(|array| {
        let ty = types.member(editor.function[array].ty, 0).expect("an array has elements");
        editor.inst(Op::Element, ty, &[array, index])
    });
    copy(types, editor, from, to);
    let items = std::mem::take(&mut editor.items);
    let body = editor.block(items, Exit::Continue(editor.next_node(), Values::new()));
    editor.function[body].parameters.push(index);

    let next = editor.inst(Op::Binary(BinaryOp::Add), TypeId::UINT, &[index, one]);
    let condition = editor.inst(Op::Binary(BinaryOp::Less), TypeId::BOOL, &[next, length]);
    let items = std::mem::replace(&mut editor.items, outer);
    let exit = Exit::RepeatIf { condition, repeat: smallvec![next], leave: Values::new() };
    let continuing = editor.block(items, exit);
    let kind = NodeKind::Loop { initial: smallvec![zero], body, continuing, hint: LoopHint::None };
    editor.node(kind, Values::new());
}
