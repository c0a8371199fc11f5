//! The mid-end: brings a lowered module to the legal form that [`hlslc_ir`] describes.
//!
//! It takes one function at a time through the [`passes`] that a [`Schedule`] lists: first the
//! entry points and exports, and then each instance of a `[noinline]` function that they turn out
//! to call.
//!
//! Every optimization level has the same passes, since legality needs them. `-O0` only keeps
//! branches from becoming selects, and the unread components of vectors.
//! The ids of variables and resources do not change; those of functions do.
//!
//! An error leaves the IR well formed, so the work goes on and finds the others. Only a limit ends
//! it.
#![forbid(unsafe_code)]

mod chains;
pub mod codes;
mod control;
mod copies;
mod demands;
mod descriptions;
mod errors;
mod exits;
mod flags;
mod fold;
mod graph;
mod hit_objects;
mod hoist;
mod instances;
mod lanes;
mod limits;
mod narrow;
pub mod passes;
mod phis;
mod polls;
mod resources;
mod specialize;
mod spill;
mod summary;
mod sweep;
mod tables;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_ir::{Function, FunctionId, Module, VariableId};
use hlslc_options::{OptLevel, Options};
use hlslc_source::{Diagnostic, Diagnostics};

pub use crate::chains::flatten_chains;
use crate::errors::Errors;
use crate::fold::Assumptions;
use crate::instances::Instances;
use crate::limits::MAX_MODULE_INSTRUCTIONS;
use crate::passes::{Observer, Schedule};
use crate::summary::{Summaries, Summary};
use crate::tables::Table;

/// The error is a limit that was passed.
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// Brings `module` to the legal form, or reports why it has none.
pub fn optimize(
    module: &mut Module,
    options: &Options,
    schedule: &Schedule,
    observer: &mut Observer,
    diagnostics: &mut Diagnostics,
) {
    let mut instances = Instances::default();
    let roots: Vec<FunctionId> = module.roots().map(|root| instances.plain(root)).collect();
    let context = Context::new(module, options);
    let functions = legalize_all(&context, instances, schedule, observer);
    context.errors.take().into_iter().for_each(|error| diagnostics.report(error));
    match functions {
        Ok(functions) => {
            module.functions = functions;
            let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
            entries.chain(&mut module.exports).zip(roots).for_each(|(old, new)| *old = new);
        }
        Err(limit) => diagnostics.report(*limit),
    }
}

/// Removes dead code from a legal module, for a pass that has changed one.
pub fn sweep(module: &mut Module) {
    let mut functions = std::mem::take(&mut module.functions);
    functions.values_mut().for_each(|function| sweep::run(module, function));
    module.functions = functions;
}

/// The functions of the legal module. Their calls add to `instances`.
fn legalize_all(
    context: &Context,
    mut instances: Instances,
    schedule: &Schedule,
    observer: &mut Observer,
) -> Result<PrimaryMap<FunctionId, Function>> {
    let module = context.module;
    resources::check_exports(module, &context.summaries, &context.errors);
    let (mut functions, mut copied, mut total) = (PrimaryMap::new(), 0, 0);
    while let Some((id, changed)) = instances.source(module, functions.next_key()) {
        let mut function = match changed {
            Some(source) => {
                let copy = schedule.run(context, &source, &context.summarize(&source), observer)?;
                instances::charge(&mut copied, &source, &copy)?;
                copy
            }
            None => {
                schedule.run(context, &module.functions[id], &context.summaries[id], observer)?
            }
        };
        if instances.redirect_calls(module, &mut function) {
            sweep::run(module, &mut function);
        }
        total += function.live_insts().count();
        check_total(total, &function)?;
        functions.push(function);
    }
    Ok(functions)
}

/// Each entry point of a library has limits of its own, so the module needs one too.
fn check_total(total: usize, last: &Function) -> Result<()> {
    if total <= MAX_MODULE_INSTRUCTIONS {
        return Ok(());
    }
    let message = "the library is too large once its calls are inlined";
    let note = format!("the limit is {MAX_MODULE_INSTRUCTIONS} instructions in all its functions");
    Err(Diagnostic::new(&codes::TOO_LARGE, last.span, message).note(note).into())
}

/// What is known of the lowered module.
struct Context<'m> {
    module: &'m Module,
    errors: Errors,
    summaries: Summaries,
    /// The statics that outlive a call, or that a call reaches, and so stay variables.
    is_shared: SecondaryMap<VariableId, bool>,
    tables: SecondaryMap<FunctionId, Option<Table>>,
    assumptions: Assumptions,
    has_precise: bool,
    /// Whether any call stays one.
    has_calls: bool,
    /// Whether a `NonUniformResourceIndex` may reach a resource in another function.
    passes_non_uniform: bool,
    optimizes: bool,
    has_logical_copy: bool,
}

impl<'m> Context<'m> {
    fn new(module: &'m Module, options: &Options) -> Self {
        let order = module.callees_first();
        let mut summaries = Summaries::with_capacity(module.functions.len());
        for &id in &order {
            summaries[id] = Summary::new(module, &summaries, &module.functions[id]);
        }
        let mut is_shared = SecondaryMap::new();
        for id in order.iter().filter(|&&id| summaries[id].stays_call).chain(&module.exports) {
            for &variable in summaries[*id].statics.keys() {
                is_shared[variable] = true;
            }
        }
        let has_precise = summaries.values().any(|summary| summary.has_precise);
        let has_calls = summaries.values().any(|summary| summary.stays_call);
        let passes_non_uniform =
            has_calls && summaries.values().any(|summary| summary.has_non_uniform);
        let assumptions = Assumptions {
            ignores_zero_sign: !options.ieee_strict,
            keeps_constant_copies: false,
            trusts_indices: !options.sanitize.bounds,
            has_stable_buffers: !summaries.values().any(|summary| summary.writes_through_pointer),
        };
        let optimizes = options.opt_level > OptLevel::O0;
        let mut context = Context {
            module,
            errors: Errors::default(),
            summaries,
            is_shared,
            tables: SecondaryMap::new(),
            assumptions,
            has_precise,
            has_calls,
            passes_non_uniform,
            optimizes,
            has_logical_copy: options.target_env.spirv_version() >= (1, 4),
        };
        tables::evaluate(&mut context, &order);
        context
    }

    fn summarize(&self, function: &Function) -> Summary {
        Summary::new(self.module, &self.summaries, function)
    }
}
