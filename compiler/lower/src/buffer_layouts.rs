//! Has the layout engine judge each type that lies in a buffer, under the rule of that buffer.
//!
//! This comes before the mid-end, so that an error does not depend on what is optimized away.

use hlslc_hir::{GlobalKind, Program, TypeId};
use hlslc_ir::{Module, Op, Resource, ResourceKind};
use hlslc_layout::Rule;
use hlslc_source::{Diagnostics, Span, Symbols};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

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
    let (mut accesses, only_pushed) = (Accesses::default(), only_pushed_types(module));
    for function in module.functions.values() {
        for inst in function.values.values() {
            let rule = match inst.op {
                Op::Pointee { .. } => module.layouts.storage_rule(),
                Op::Contents => match &function[inst.operands[0]] {
                    buffer if let Op::Resource(id) = buffer.op => module.resources[id].rule,
                    // Until calls are inlined, only its type tells what a parameter or a variable
                    // holds. A push constant that shares the type need not reach it.
                    buffer if only_pushed.contains(&buffer.ty) => module.layouts.storage_rule(),
                    buffer => module.descriptor_rule(buffer.ty),
                },
                _ => continue,
            };
            accesses.entry((inst.ty, rule)).or_insert(inst.origin.span);
        }
    }
    accesses
}

/// The types of buffer that push constants or shader records have, and no descriptor has.
fn only_pushed_types(module: &Module) -> FxHashSet<TypeId> {
    let resources = module.resources.values();
    let is_bound = |it: &&Resource| matches!(it.kind, ResourceKind::Descriptor(_));
    let mut types: FxHashSet<_> =
        resources.clone().filter(|it| !is_bound(it)).map(|it| it.ty).collect();
    if !types.is_empty() {
        let insts = module.functions.values().flat_map(|function| function.values.values());
        let in_heaps = insts.filter(|it| matches!(it.op, Op::FromHeap { .. })).map(|it| it.ty);
        for ty in resources.filter(is_bound).map(|it| it.ty).chain(in_heaps) {
            types.remove(&module.types.innermost(ty));
        }
    }
    types
}
