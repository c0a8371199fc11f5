//! Which heaps and counters the source uses. As in DXC, they take up bindings even where the
//! optimizer later removes the use, so that a binding never depends on the optimization level.

use cranelift_entity::EntitySet;
use hlslc_hir::{
    ExprId, ExprKind, FunctionId, GlobalId, Heap, Intrinsic, ObjectKind, Program, TypeId, Types,
};
use hlslc_source::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::holds;
use crate::patch_constant_function;

#[derive(Default)]
pub(super) struct ImplicitBindings {
    /// The writable structured buffers that are counted, copied or passed on, by their first such
    /// use.
    pub counted: IndexSet<GlobalId, FxBuildHasher>,
    /// The first use of each heap.
    pub resource_heap: Option<Span>,
    pub sampler_heap: Option<Span>,
}

struct Search<'a> {
    program: &'a Program,
    types: &'a Types,
    functions: IndexSet<FunctionId, FxBuildHasher>,
    /// Calls share their default arguments, which can nest.
    visited_calls: EntitySet<ExprId>,
    usage: ImplicitBindings,
}

impl ImplicitBindings {
    pub fn of(program: &Program, types: &Types) -> ImplicitBindings {
        let roots = program.entry_points.iter().chain(&program.exports).copied();
        let patch_functions =
            program.entry_points.iter().filter_map(|&id| patch_constant_function(&program[id]));
        let functions = roots.chain(patch_functions).collect();
        let (visited_calls, usage) = Default::default();
        let mut search = Search { program, types, functions, visited_calls, usage };
        if !program.has_heap_access && !program.globals.values().any(|it| search.has_counter(it.ty))
        {
            return search.usage;
        }
        for initializer in program.globals.values().filter_map(|global| global.initializer) {
            search.expr(initializer);
        }
        let mut next = 0;
        while let Some(&function) = search.functions.get_index(next) {
            for stmt in program[function].body.iter().flat_map(|(block, _)| block.iter()) {
                stmt.for_each_expr(&mut |expr| search.expr(expr));
            }
            next += 1;
        }
        search.usage
    }
}

impl Search<'_> {
    fn has_counter(&self, ty: TypeId) -> bool {
        holds(self.types, ty, ObjectKind::has_counter)
    }

    /// Visits a tree in source order. With each expression goes whether its value may be counted.
    fn expr(&mut self, root: ExprId) {
        let mut pending: SmallVec<[_; 16]> = smallvec![(root, true)];
        while let Some((id, escapes)) = pending.pop() {
            let expr = &self.program[id];
            let mut base_escapes = true;
            match expr.kind {
                ExprKind::Global(global)
                    if escapes && self.has_counter(self.program[global].ty) =>
                {
                    self.usage.counted.insert(global);
                }
                ExprKind::FromHeap { heap: Heap::Resource, .. } => {
                    self.usage.resource_heap.get_or_insert(expr.span);
                }
                ExprKind::FromHeap { heap: Heap::Sampler, .. } => {
                    self.usage.sampler_heap.get_or_insert(expr.span);
                }
                ExprKind::Contents(_) => base_escapes = false,
                ExprKind::Member(..) | ExprKind::Element(..) => {
                    base_escapes = escapes && self.has_counter(expr.ty)
                }
                ExprKind::Call(..) if !self.visited_calls.insert(id) => continue,
                ExprKind::Call(callee, _) if self.program[callee].is_library => {
                    base_escapes = matches!(
                        self.program[callee].annotations.intrinsic(),
                        Some(Intrinsic::IncrementCounter | Intrinsic::DecrementCounter)
                    );
                }
                ExprKind::Call(callee, _) => {
                    self.functions.insert(callee);
                }
                _ => {}
            }
            let start = pending.len();
            expr.kind.for_each_operand(|operand| {
                pending.push((operand, base_escapes || pending.len() > start));
            });
            pending[start..].reverse();
        }
    }
}
