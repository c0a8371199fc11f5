//! Has the layout engine judge each type that lies in a buffer, under the rule of that buffer.
//!
//! This comes before the mid-end, so that an error does not depend on what is optimized away.

use hlslc_hir::{GlobalKind, Program, TypeId};
use hlslc_ir::{Inst, Module, Op};
use hlslc_layout::Rule;
use hlslc_source::{Diagnostics, Span, Symbols};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Each type in memory, with its rule and the first code that accesses it.
type Accesses = IndexMap<(TypeId, Rule), Span, FxBuildHasher>;

pub(crate) fn check(
    module: &Module,
    program: &Program,
    symbols: &Symbols,
    diagnostics: &mut Diagnostics,
) {
    let mut accesses = accesses(module);
    for resource in module.resources.values().filter(|_| module.keeps_unused_resources) {
        if let Some(contents) = module.types.contents(module.types.innermost(resource.ty)) {
            accesses.entry((contents, resource.rule)).or_insert(resource.span);
        }
    }
    let uses = accesses.into_iter().map(|((ty, rule), span)| (ty, rule, span));
    let blocks = (program.globals.values())
        .filter(|global| matches!(global.kind, GlobalKind::Block | GlobalKind::LooseUniforms))
        .map(|global| global.ty);
    module.layouts.validate(&module.types, uses, blocks, symbols, diagnostics);
}

fn accesses(module: &Module) -> Accesses {
    let mut accesses = Accesses::default();
    // By the buffer's type: the accesses through a parameter, a variable or an index.
    let mut indirect: IndexMap<TypeId, (&Inst, Vec<Rule>), FxBuildHasher> = IndexMap::default();
    let mut in_heaps = Vec::new();
    for function in module.functions.values() {
        for inst in function.values.values() {
            let rule = match inst.op {
                Op::Pointee { .. } => module.layouts.storage_rule(),
                Op::Contents if let Op::Resource(id) = function[inst.operands[0]].op => {
                    module.resources[id].rule
                }
                Op::Contents => {
                    indirect.entry(function[inst.operands[0]].ty).or_insert((inst, Vec::new()));
                    continue;
                }
                Op::FromHeap { .. } => {
                    in_heaps.push((inst.ty, module.descriptor_rule(inst.ty)));
                    continue;
                }
                _ => continue,
            };
            accesses.entry((inst.ty, rule)).or_insert(inst.origin.span);
        }
    }
    // Until calls are inlined, such an access may reach any buffer of its type.
    let bound = module.resources.values().map(|it| (module.types.innermost(it.ty), it.rule));
    for (buffer, rule) in bound.chain(in_heaps) {
        if let Some((_, rules)) = indirect.get_mut(&buffer) {
            rules.push(rule);
        }
    }
    for (buffer, (inst, mut rules)) in indirect {
        // A buffer also converts to a type with a like element, such as a matrix of another order.
        if rules.is_empty() {
            rules.push(module.descriptor_rule(buffer));
        }
        for rule in rules {
            accesses.entry((inst.ty, rule)).or_insert(inst.origin.span);
        }
    }
    accesses
}
