//! What a function does with its variables, found before it is lowered.

use cranelift_entity::EntitySet;
use hlslc_hir::{Argument, Block, ExprId, ExprKind, LocalId, Program, Types};

/// The locals that need memory: those that are written or passed as a place, and arrays and
/// matrices that are indexed at run time, which SPIR-V cannot do to a value.
#[derive(Default)]
pub(crate) struct LocalsInMemory {
    locals: EntitySet<LocalId>,
    /// Calls share their default arguments, which can nest.
    visited_calls: EntitySet<ExprId>,
}

impl LocalsInMemory {
    pub(crate) fn contains(&self, local: LocalId) -> bool {
        self.locals.contains(local)
    }

    pub(crate) fn add_those_of(&mut self, body: &Block, program: &Program, types: &Types) {
        let mut mark = |place| {
            if let ExprKind::Local(local) = program[program.root(place)].kind {
                self.locals.insert(local);
            }
        };
        let mut pending = Vec::new();
        body.iter().for_each(|stmt| stmt.for_each_expr(&mut |expr| pending.push(expr)));
        while let Some(expr) = pending.pop() {
            let kind = &program[expr].kind;
            match *kind {
                ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } => mark(target),
                ExprKind::Element(base, _) => {
                    let ty = program[base].ty;
                    if !ty.is_vector() && !types.contains_resource(ty) {
                        mark(base);
                    }
                }
                ExprKind::Call(..) if !self.visited_calls.insert(expr) => continue,
                ExprKind::Call(_, ref arguments) => {
                    for argument in arguments.iter() {
                        if let Argument::Place(place) | Argument::Converted { place, .. } =
                            *argument
                        {
                            mark(place);
                        }
                    }
                }
                _ => {}
            }
            kind.for_each_operand(|operand| pending.push(operand));
        }
    }
}
