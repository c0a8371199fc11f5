//! Words what the analysis has found.

use cranelift_entity::EntitySet;
use hlslc_ir::{NodeKind, Op, Value};
use hlslc_source::{Diagnostic, Span};

use super::{Divergence, Level};
use crate::reports::{self, Reports};
use crate::{Root, codes};

pub(super) fn report(root: Root, offences: &[(Value, Divergence)], reports: &mut Reports) {
    let Root { function, probes, .. } = root;
    let used = used_values(root);
    for &(value, divergence) in offences {
        let inst = &function[value];
        let (code, message, advice) = match inst.op {
            // The wrapper of a hull shader has a barrier of its own.
            _ if inst.origin.site.is_none() => continue,
            op if probes.of(op).is_some() && !used.contains(inst.operands[0]) => continue,
            op if probes.of(op).is_some() => (
                &codes::NON_UNIFORM_INDEX,
                "this descriptor's index can differ between the invocations of a wave",
                "wrap the index in `NonUniformResourceIndex`, or some GPUs give all of them one descriptor",
            ),
            Op::System(_) | Op::Stage(_) => (
                &codes::DIVERGENT_BARRIER,
                "this waits for the whole group, but only some of its threads may get here",
                "let all threads get here, and put only their work under the condition",
            ),
            Op::Image(_) => (
                &codes::DIVERGENT_DERIVATIVE,
                "this picks a mip level from derivatives, but only a part of a quad may get here",
                "sample before the branch, or use `SampleLevel`, or `SampleGrad` with derivatives from before it",
            ),
            _ => (
                &codes::DIVERGENT_DERIVATIVE,
                "this takes a derivative, but only a part of a quad may get here",
                "take the derivative before the branch",
            ),
        };
        let warning = reports::warning_at(function, code, inst.origin, message);
        reports.add(explain(root, warning, divergence).note(advice));
    }
}

/// The values that something other than a probe takes.
fn used_values(root: Root) -> EntitySet<Value> {
    let function = root.function;
    let mut used = EntitySet::new();
    for block in function.live_blocks() {
        let insts = function.insts_in(block).map(|value| &function[value]);
        for inst in insts.filter(|inst| root.probes.of(inst.op).is_none()) {
            used.extend(inst.operands.iter().copied());
        }
        function[block].exit.clone().for_each_operand(|value| used.extend([*value]));
        for node in function.nodes_in(block) {
            function[node].kind.clone().for_each_operand(|value| used.extend([*value]));
        }
    }
    used
}

fn explain(root: Root, mut warning: Diagnostic, divergence: Divergence) -> Diagnostic {
    if let Some(node) = divergence.branch.map(|id| &root.function[id]) {
        let text = match node.kind {
            NodeKind::Loop { .. } => "they can leave this loop at different times",
            _ => "they can go different ways here",
        };
        warning = warning.label(node.origin.span, text);
    }
    let Some(source) = divergence.source else { return warning };
    let (span, what) = describe(root, source);
    let among = match divergence.level {
        Level::Group | Level::Wave => "waves",
        Level::Quad => "primitives",
        Level::Invocation => "invocations",
    };
    let text = format!("{what} differs between {among}");
    if span.is_none() { warning.note(text) } else { warning.label(span, text) }
}

fn describe(root: Root, source: Value) -> (Span, &'static str) {
    let function = root.function;
    let inst = &function[source];
    match inst.op {
        Op::Load if let Op::Variable(id) = function[function.root(inst.operands[0])].op => {
            let declared = root.module.variables[id].span;
            (if declared.is_none() { inst.origin.span } else { declared }, "this input")
        }
        Op::Load => (inst.origin.span, "the shader record"),
        Op::Atomic(_) => (inst.origin.span, "the result of this atomic operation"),
        _ => (inst.origin.span, "this result"),
    }
}
