//! `-fsanitize`: makes a module check itself as it runs.
//!
//! The work has two halves, with the mid-end between them. [`mark`] notes what optimized code would
//! no longer show: each index into a variable that may become values, and each use of what may be
//! unset. The marks are [`CheckOp`](hlslc_ir::CheckOp)s, which the mid-end drops where they cannot
//! fail. [`instrument`] then finds each access with its descriptor resolved, and puts it under the
//! conditions that make it safe. It also turns the marks into code.
//!
//! # Invariants
//!
//! - An access that fails a check does not happen. A load gives zero, and the shader goes on.
//! - Nothing is added to the pipeline's layout. Only the functions of `runtime` touch the report
//!   buffer, as [`hlslc_checks::layout`] describes it.
//! - Only `address` and a test's memory need 64-bit integers.
#![forbid(unsafe_code)]

mod build;
pub mod codes;
mod guard;
mod intervals;
mod runtime;
mod sites;
mod uninit;

use hlslc_hir::TypeId;
use hlslc_ir::{Builder, CheckOp, Module, Op};
use hlslc_options::Options;
use hlslc_reflect::model::Checks;
use hlslc_source::{Diagnostics, SourceMap, Symbols};

use crate::runtime::Runtime;
use crate::sites::Sites;

/// Prepares a lowered module for [`instrument`].
pub fn mark(module: &mut Module, options: &Options, diagnostics: &mut Diagnostics) {
    if !options.sanitize.is_enabled() {
        return;
    }
    // The scopes for a debugger tell the calls too.
    if !options.debug.rich {
        module.track_calls();
    }
    if options.sanitize.bounds {
        module.callees_first().into_iter().for_each(|id| module.edit(id, mark_indices));
    }
    if options.sanitize.uninit {
        uninit::mark_uses(module, diagnostics);
    }
}

fn mark_indices(builder: &mut Builder) {
    builder.rewrite(|builder, access| {
        let function = &*builder.function;
        let marks = function.indexings(access).into_iter().filter_map(|step| {
            let whole = &function[step.operands[0]];
            // The mid-end keeps these indices, which count only where they are used.
            let is_kept = matches!(
                function[function.root(step.operands[0])].op,
                Op::Resource(_) | Op::Pointee { .. } | Op::Contents
            );
            let is_bounded = builder.module.types.member_count(whole.ty).is_some();
            (is_bounded && !is_kept).then_some((step.origin, whole.ty, step.operands[1]))
        });
        for (origin, whole, index) in marks.collect::<Vec<_>>() {
            builder.origin = origin;
            builder.inst(Op::Check(CheckOp::Index(whole)), TypeId::VOID, &[index]);
        }
        builder.append(access);
    });
}

/// Adds the checks to a legal module, which stays legal. Returns their table, if any is on.
pub fn instrument(
    module: &mut Module,
    options: &Options,
    sources: &SourceMap,
    symbols: &mut Symbols,
    diagnostics: &mut Diagnostics,
) -> Option<Checks> {
    if !options.sanitize.is_enabled() || diagnostics.has_errors() {
        return None;
    }
    let ids = options.sanitize.address_ids;
    let functions = guard::functions_with_entries(module);
    let mut runtime = Runtime::new(module, ids, symbols, diagnostics);
    let mut sites = Sites::new(sources, &options.debug.prefix_map, symbols, ids);
    for (id, entry) in functions {
        module.edit(id, |builder| {
            guard::run(builder, entry, options, &mut runtime, &mut sites, diagnostics)
        });
    }
    Some(sites.into_table())
}
