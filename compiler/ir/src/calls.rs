//! The call graph. It is read from the live instructions at each question, so no pass has to keep
//! it up to date. It has no cycles, since the checker refuses recursion.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{Function, FunctionId, Inst, Module, Op};

impl Inst {
    /// The function that it calls, if it is a call.
    pub fn callee(&self) -> Option<FunctionId> {
        let Op::Call(callee) = self.op else { return None };
        Some(callee)
    }
}

impl Function {
    /// The callee of each call.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> {
        self.live_insts().filter_map(|value| self[value].callee())
    }
}

impl Module {
    /// The functions that are called from outside: the entry points, and then the exports.
    pub fn roots(&self) -> impl Iterator<Item = FunctionId> {
        self.entry_points.iter().map(|entry| entry.function).chain(self.exports.iter().copied())
    }

    /// `root` and all that it calls, the nearest first.
    pub fn reachable_functions(&self, root: FunctionId) -> IndexSet<FunctionId, FxBuildHasher> {
        let mut found = IndexSet::from_iter([root]);
        let mut next = 0;
        while let Some(&id) = found.get_index(next) {
            found.extend(self.functions[id].callees());
            next += 1;
        }
        found
    }

    /// The instructions of those functions, each with its function.
    pub fn reachable_insts(&self, root: FunctionId) -> impl Iterator<Item = (&Function, &Inst)> {
        let functions = self.reachable_functions(root).into_iter().map(|id| &self.functions[id]);
        functions.flat_map(|it| it.live_insts().map(move |value| (it, &it[value])))
    }

    /// The functions that the roots reach, each after all that it calls.
    pub fn callees_first(&self) -> Vec<FunctionId> {
        post_order(self.roots(), &mut FxHashSet::default(), |id| self.functions[id].callees())
    }
}

/// The nodes of any graph that `roots` reach, each after its `successors` unless those lead back to
/// it.
/// Nodes that have been `seen` are passed over, and the others are added to them.
pub fn post_order<N: Copy + Eq + Hash, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    seen: &mut FxHashSet<N>,
    successors: impl Fn(N) -> I,
) -> Vec<N> {
    // The input sets the depth, so the stack is explicit. A node is on it again while it is
    // entered.
    let mut stack: Vec<(N, bool)> = roots.into_iter().map(|root| (root, false)).collect();
    let mut order = Vec::new();
    while let Some((node, is_entered)) = stack.pop() {
        if is_entered {
            order.push(node);
        } else if seen.insert(node) {
            stack.push((node, true));
            stack.extend(successors(node).into_iter().map(|next| (next, false)));
        }
    }
    order
}
