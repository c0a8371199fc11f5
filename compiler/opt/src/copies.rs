//! Copies large parts of buffers into locals by loops, where the emitter would write out every
//! scalar: from a byte buffer, and from any other before SPIR-V 1.4, which lacks `OpCopyLogical`.

use cranelift_entity::EntitySet;
use hlslc_hir::{BinaryOp, LoopHint, Type, TypeId};
use hlslc_ir::{Editor, Exit, Function, Module, NodeKind, Op, Value, Values};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::graph::Graph;

/// A copy of at most this many scalars is written out.
const MAX_WRITTEN_SCALARS: u32 = 1024;

/// Returns the loads that now read a local, each with that local.
pub fn run(
    module: &Module,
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
            && module.types.has_more_scalars(inst.ty, MAX_WRITTEN_SCALARS)
    };
    let mut locals = FxHashMap::default();
    if !function.values.keys().any(is_long) {
        return locals;
    }
    let graph = Graph::new(function);
    let mut loads = EntitySet::new();
    loads.extend(kept_values(function, &graph).filter(|&value| is_long(value)));
    Editor::new(module, function).rewrite(|editor, value| {
        if loads.contains(value) {
            let local = editor.local(None, editor.ty(value));
            let source = std::mem::replace(&mut editor.function[value].operands[0], local);
            copy(editor, source, local);
            locals.insert(value, local);
        }
        editor.append(value);
    });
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

fn copy(editor: &mut Editor, from: Value, to: Value) {
    let (types, ty) = (&editor.module.types, editor.ty(from));
    let is_long = types.has_more_scalars(ty, MAX_WRITTEN_SCALARS);
    match types.get(ty) {
        Type::Array(_, Some(length)) if is_long => copy_elements(editor, [from, to], length),
        Type::Struct(id) if is_long => {
            for index in 0..types[id].fields.len() as u32 {
                let [from, to] = [from, to].map(|place| editor.member(place, index));
                copy(editor, from, to);
            }
        }
        _ => {
            let value = editor.load(from);
            editor.store(to, value);
        }
    }
}

fn copy_elements(editor: &mut Editor, arrays: [Value; 2], length: u32) {
    let [zero, one, length] = [0, 1, length].map(|number| editor.uint(number));
    let index = editor.detached(Op::Parameter, TypeId::UINT, &[]);
    let (body, continuing) = (editor.new_block(), editor.new_block());
    editor.function[body].parameters.push(index);
    let kind = NodeKind::Loop { initial: smallvec![zero], body, continuing, hint: LoopHint::None };
    let node = editor.node(kind, &[]);
    editor.within(body, |editor| {
        let [from, to] = arrays.map(|array| editor.element(array, index));
        copy(editor, from, to);
        editor.exit(Exit::Continue(node, Values::new()));
    });
    editor.within(continuing, |editor| {
        let next = editor.binary(BinaryOp::Add, index, one);
        let condition = editor.binary(BinaryOp::Less, next, length);
        editor.exit(Exit::RepeatIf { condition, repeat: smallvec![next], leave: Values::new() });
    });
}
