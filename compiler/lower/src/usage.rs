//! What the tree does with its variables, found before any of it is lowered.

use cranelift_entity::EntitySet;
use hlslc_hir::{Argument, ExprKind, LocalId, Program, Types};

/// The locals that need memory: those that are written or passed as a place, and arrays and
/// matrices that are indexed at run time, which SPIR-V cannot do to a value.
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
                if !ty.is_vector() && !types.contains_resource(ty) {
                    mark(base);
                }
            }
            ExprKind::Call(_, ref arguments) => {
                for argument in arguments.iter() {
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
