//! The analyses behind `-Wgpu`, and behind those parts of `-Wdxc-compat` that need a whole program.
//!
//! They run only when asked for, on a copy of the lowered module, so they cannot change what is
//! compiled. The copy gets [`probes`] that keep what the optimizer would fold away, and is then
//! inlined, unrolled and folded like any module. Each analysis reads one entry point of the result.
//!
//! A report is meant to be true of the code as written. Where an analysis does not know, as for the
//! parameters of an exported function, it stays silent.
#![forbid(unsafe_code)]

mod access;
mod bindings;
pub mod codes;
mod extensions;
mod lanes;
mod probes;
mod reports;
mod uniformity;
mod unset;

use hlslc_ir::{EntryPoint, Function, Module};
use hlslc_opt::passes::{self, Schedule};
use hlslc_options::Options;
use hlslc_source::{Diagnostic, Diagnostics, Span, Symbols};

pub use crate::extensions::check_program;
use crate::probes::Probes;
use crate::reports::Reports;

/// It leaves branches as they were written, and choices between resources unresolved.
static FOLD: Schedule = Schedule {
    passes: &[passes::SPECIALIZE, passes::SWEEP, passes::SIMPLIFY, passes::NON_UNIFORM],
    cleanups: &[passes::PHIS, passes::NARROW],
};

/// An entry point or an export, with all its calls inlined.
#[derive(Clone, Copy)]
struct Root<'m> {
    module: &'m Module,
    function: &'m Function,
    entry: Option<&'m EntryPoint>,
    probes: &'m Probes,
    symbols: &'m Symbols,
}

/// Reports on `module`, which is as it was before the mid-end.
pub fn check_module(
    mut module: Module,
    symbols: &Symbols,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    extensions::check_offsets(&module, diagnostics);
    let probes = Probes::insert(&mut module);
    let mut failures = Diagnostics::new();
    hlslc_opt::optimize(&mut module, options, &FOLD, &mut |_, _, _| {}, &mut failures);
    if let Some(failure) = failures.iter().next() {
        return diagnostics.report(gave_up(failure.span).note(&failure.message));
    }
    let mut reports = Reports::default();
    for (index, id) in module.roots().enumerate() {
        let (function, entry) = (&module.functions[id], module.entry_points.get(index));
        let root = Root { module: &module, function, entry, probes: &probes, symbols };
        bindings::check(root, &mut reports);
        uniformity::check(root, &mut reports);
        unset::check(root, &mut reports);
        access::check(root, &mut reports);
        extensions::check_choices(root, &mut reports);
    }
    diagnostics.extend(reports.into_sorted());
}

fn gave_up(span: Span) -> Diagnostic {
    Diagnostic::new(&codes::ANALYSIS_LIMIT, span, "`-Wgpu` could not check all of this shader")
}
