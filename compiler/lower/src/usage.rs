//! What the tree does with its variables, found before any of it is lowered.

use cranelift_entity::EntitySet;
use hlslc_hir::{Argument, ExprKind, GlobalKind, LocalId, Program, Shape, TypeId, Types};
use rustc_hash::FxHashSet;

/// The locals that need memory: those that are written or passed as a place, and arrays and matrices
/// that are indexed at run time, which SPIR-V cannot do to a value.
pub(crate) fn locals_in_memory(program: &Program, types: &Types) -> EntitySet<LocalId> {
    let mut locals = EntitySet::with_capacity(program.locals.len());
    let mut mark = |place| {
        if let ExprKind::Local(local) = program[program.root(place)].kind {
            locals.insert(local);
        }
    };
    for expr in program.exprs.values() {
        match expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } => mark(target),
            ExprKind::Element(base, _) => {
                let ty = program[base].ty;
                if !matches!(ty.shape(), Some(Shape::Vector(_))) && !types.contains_resource(ty) {
                    mark(base);
                }
            }
            ExprKind::Call(_, ref arguments) => {
                for argument in arguments {
                    if let Argument::Place(place) | Argument::Converted { place, .. } = *argument {
                        mark(place);
                    }
                }
            }
            _ => {}
        }
    }
    locals
}

pub(crate) fn is_pushed(kind: GlobalKind) -> bool {
    matches!(kind, GlobalKind::PushConstant | GlobalKind::ShaderRecord)
}

/// The types of buffer that only push constants and shader records have, so that a parameter or a
/// variable of one holds no descriptor.
pub(crate) fn pushed_types(program: &Program, types: &Types) -> FxHashSet<TypeId> {
    let globals = program.globals.values();
    let pushed = globals.clone().filter(|it| is_pushed(it.kind) && types.is_resource(it.ty));
    let mut pushed: FxHashSet<TypeId> = pushed.map(|it| it.ty).collect();
    if !pushed.is_empty() {
        let bound = globals.filter(|it| !is_pushed(it.kind) && it.kind != GlobalKind::Static);
        let in_heap =
            program.exprs.values().filter(|it| matches!(it.kind, ExprKind::FromHeap { .. }));
        for ty in bound.map(|it| it.ty).chain(in_heap.map(|it| it.ty)) {
            pushed.retain(|&it| !types.contains(ty, &|part| part == types.get(it)));
        }
    }
    pushed
}
