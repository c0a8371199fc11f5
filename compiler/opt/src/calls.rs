//! The call graph of the lowered module.

use cranelift_entity::SecondaryMap;
use hlslc_ir::{FunctionId, Module, Op};
use hlslc_source::{Diagnostic, Span, Symbols};

use crate::{Result, codes};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unseen,
    Open,
    Done,
}

/// A function on the path from a root, and the calls in it that have yet to be followed.
struct Visit {
    function: FunctionId,
    calls: std::vec::IntoIter<(FunctionId, Span)>,
    /// The call that is being followed.
    span: Span,
}

/// The functions that `roots` reach, each after all that it calls.
pub fn callees_first(
    module: &Module,
    symbols: &Symbols,
    roots: &[FunctionId],
) -> Result<Vec<FunctionId>> {
    let mut states = SecondaryMap::<FunctionId, State>::new();
    let (mut order, mut path) = (Vec::new(), Vec::<Visit>::new());
    let mut roots = roots.iter().map(|&root| (root, Span::NONE));
    loop {
        let next = match path.last_mut() {
            Some(visit) => visit.calls.next().inspect(|&(_, span)| visit.span = span),
            None => roots.next(),
        };
        match next.map(|(callee, _)| (callee, states[callee])) {
            Some((_, State::Done)) => {}
            Some((callee, State::Open)) => return Err(recursion(module, symbols, &path, callee)),
            Some((function, State::Unseen)) => {
                states[function] = State::Open;
                path.push(Visit { function, calls: calls_in(module, function), span: Span::NONE });
            }
            None => {
                let Some(Visit { function, .. }) = path.pop() else { return Ok(order) };
                states[function] = State::Done;
                order.push(function);
            }
        }
    }
}

fn calls_in(module: &Module, id: FunctionId) -> std::vec::IntoIter<(FunctionId, Span)> {
    let calls = module.functions[id].values.values().filter_map(|inst| match inst.op {
        Op::Call(callee) => Some((callee, inst.origin.span)),
        _ => None,
    });
    calls.collect::<Vec<_>>().into_iter()
}

fn recursion(
    module: &Module,
    symbols: &Symbols,
    path: &[Visit],
    start: FunctionId,
) -> Box<Diagnostic> {
    let name = |id: FunctionId| symbols.name(module.functions[id].name);
    let cycle = &path[path.iter().position(|visit| visit.function == start).unwrap_or(0)..];
    let message = format!("`{}` calls itself, and shaders cannot recurse", name(start));
    let mut error = Diagnostic::new(&codes::RECURSION, module.functions[start].span, message);
    let callees = cycle.iter().skip(1).map(|visit| visit.function).chain([start]);
    for (visit, callee) in cycle.iter().zip(callees) {
        error =
            error.label(visit.span, format!("`{}` calls `{}`", name(visit.function), name(callee)));
    }
    error.into()
}
