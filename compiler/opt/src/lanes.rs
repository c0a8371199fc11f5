//! Finds the components of vectors that nothing reads, and cuts off what only computes those.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{BinaryOp, Shape};
use hlslc_ir::{Editor, Effect, Exit, Function, Inst, Module, Op, Traits, Value};
use rustc_hash::FxHashSet;

use crate::graph::{Graph, Relation};

/// A bit for each component. A value that is no vector is read whole if any is set.
type Lanes = u8;

const ALL: Lanes = 0b1111;

/// Returns whether it cut off anything. The next sweep removes it.
pub fn cut_unread(module: &Module, function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let read = read_lanes(module, function, &graph);
    if !keeps_interface(function, &graph, &read) {
        return false;
    }
    let movers: Vec<Value> =
        graph.insts(function).filter(|&it| read[it] != 0 && moves_lanes(&function[it])).collect();
    let mut editor = Editor::new(module, function);
    let mut is_changed = false;
    for mover in movers {
        for index in 0..editor.function[mover].operands.len() {
            let operand = editor.function[mover].operands[index];
            if read[operand] == 0 && !editor.function[operand].op.is_constant() {
                let ty = editor.function[operand].ty;
                editor.function[mover].operands[index] = editor.detached(Op::Undefined, ty, &[]);
                is_changed = true;
            }
        }
    }
    is_changed
}

/// Whether each resource, variable and specialization constant is also used by what is read. DXC
/// keeps more unread components, and a host that reflects the module must find the same bindings.
fn keeps_interface(function: &Function, graph: &Graph, read: &SecondaryMap<Value, Lanes>) -> bool {
    let (mut kept, mut at_risk) = (FxHashSet::default(), Vec::new());
    for &operand in graph.insts(function).flat_map(|value| &function[value].operands) {
        let Inst { op, ty, .. } = function[operand];
        if matches!(
            op,
            Op::Resource(_) | Op::FromHeap { .. } | Op::Variable(_) | Op::Specialization(_)
        ) {
            if read[operand] == 0 {
                at_risk.push((op, ty));
            } else {
                kept.insert((op, ty));
            }
        }
    }
    at_risk.iter().all(|used| kept.contains(used))
}

fn vector_size(inst: &Inst) -> Option<u8> {
    let Shape::Vector(size) = inst.ty.shape()? else { return None };
    Some(size)
}

fn moves_lanes(inst: &Inst) -> bool {
    matches!(inst.op, Op::Construct | Op::Insert(_) | Op::Shuffle(_)) && vector_size(inst).is_some()
}

/// Whether each component of the result needs only the same one of its vector operands, and any
/// value in the others is harmless.
fn works_by_lane(inst: &Inst) -> bool {
    match inst.op {
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) => {
            inst.ty.component().is_some_and(|scalar| scalar.is_float())
        }
        Op::Unary(_) | Op::Binary(_) | Op::Convert | Op::Select | Op::Parameter => true,
        Op::Math(op) => op.properties().has(Traits::LANEWISE),
        _ => false,
    }
}

fn read_lanes(module: &Module, function: &Function, graph: &Graph) -> SecondaryMap<Value, Lanes> {
    let incoming: Relation = graph.transfers(function).collect();
    let mut read = SecondaryMap::<Value, Lanes>::with_capacity(function.values.len());
    let mut pending: Vec<_> =
        roots(module, function, graph).into_iter().map(|root| (root, ALL)).collect();
    while let Some((value, lanes)) = pending.pop() {
        let (inst, new) = (&function[value], lanes & !read[value]);
        if new == 0 {
            continue;
        }
        read[value] |= new;
        let operands = inst.operands.iter().copied().chain(incoming.get(value));
        let mut offset = 0;
        for (position, operand) in operands.enumerate() {
            let size = vector_size(&function[operand]);
            let needed = needed_lanes(inst, new, position, size, offset);
            pending.push((operand, needed & (ALL >> (4 - size.unwrap_or(4)))));
            offset = offset.saturating_add(size.unwrap_or(1));
        }
    }
    read
}

/// What `lanes` of an instruction need of an operand, before which the operands have `offset`
/// lanes.
fn needed_lanes(inst: &Inst, lanes: Lanes, position: usize, size: Option<u8>, offset: u8) -> Lanes {
    let own = (1 << size.unwrap_or(1)) - 1;
    match (inst.op, vector_size(inst), size) {
        (Op::Extract(index), _, Some(_)) => 1 << index,
        (Op::Insert(index), Some(_), _) if position == 0 => lanes & !(1 << index),
        (Op::Insert(index), Some(_), _) => lanes >> index & 1,
        (Op::Construct, Some(_), _) => lanes >> offset & own,
        (Op::Shuffle(swizzle), ..) => {
            let taken = (0..).zip(swizzle.components()).filter(|&(lane, _)| lanes >> lane & 1 == 1);
            taken.fold(0u8, |all, (_, &component)| all | 1 << component) >> offset & own
        }
        (_, Some(_), Some(_)) if works_by_lane(inst) => lanes,
        _ => ALL,
    }
}

/// The side effects, and the values that steer control flow or leave the function.
fn roots(module: &Module, function: &Function, graph: &Graph) -> Vec<Value> {
    let is_root = |inst: &Inst| {
        module.effect(inst.op) == Effect::Writes
            || inst.is_volatile_access()
            || matches!(inst.op, Op::Describe(_))
    };
    let mut roots: Vec<Value> =
        graph.insts(function).filter(|&it| is_root(&function[it])).collect();
    for &block in &graph.blocks {
        roots.extend(function.nodes_in(block).filter_map(|node| function.deciding_value(node)));
        match &function[block].exit {
            Exit::Return(value) => roots.extend(value),
            Exit::Terminate(_, operands) => roots.extend(operands),
            _ => {}
        }
    }
    roots
}
