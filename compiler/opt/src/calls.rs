//! The call graph of the lowered module. The checker has refused recursion.

use cranelift_entity::EntitySet;
use hlslc_ir::{FunctionId, Module, Op};

enum Task {
    Enter(FunctionId),
    Finish(FunctionId),
}

/// The functions that `roots` reach, each after all that it calls.
pub fn callees_first(module: &Module, roots: &[FunctionId]) -> Vec<FunctionId> {
    let mut tasks: Vec<Task> = roots.iter().copied().map(Task::Enter).collect();
    let (mut entered, mut order) = (EntitySet::new(), Vec::new());
    while let Some(task) = tasks.pop() {
        match task {
            Task::Enter(id) if entered.insert(id) => {
                tasks.push(Task::Finish(id));
                for inst in module.functions[id].values.values() {
                    if let Op::Call(callee) = inst.op {
                        tasks.push(Task::Enter(callee));
                    }
                }
            }
            Task::Enter(_) => {}
            Task::Finish(id) => order.push(id),
        }
    }
    order
}
