//! The mid-end: brings a lowered module to the legal form that [`hlslc_ir`] describes.
//!
//! Each entry point, export and instance of a `[noinline]` function goes through these steps:
//!
//! 1. `specialize` inlines, builds SSA, folds and unrolls, in one copy.
//! 2. `sweep`, `lanes`, `phis`, `narrow` and `control` tidy the result, and `specialize` runs again for as long
//!    as they uncover work.
//! 3. `demands` finds the loops that are left and must be unrolled, and the same steps unroll them.
//! 4. `resources` turns run-time choices into branches.
//! 5. `flags`, `copies`, `spill`, `exits` and `instances` remove what SPIR-V cannot say.
//!
//! Every optimization level takes the same steps, since legality needs them. `-O0` only keeps branches
//! from becoming selects, and the unread components of vectors.
//! The ids of variables and resources do not change; those of functions do.
#![forbid(unsafe_code)]

mod chains;
pub mod codes;
mod control;
mod copies;
mod demands;
mod descriptions;
mod exits;
mod flags;
mod fold;
mod graph;
mod instances;
mod lanes;
mod limits;
mod narrow;
mod phis;
mod polls;
mod resources;

mod specialize;
mod spill;
mod summary;
mod sweep;
mod tables;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_ir::{Form, Function, FunctionId, Module, VariableId};
use hlslc_options::{OptLevel, Options};
use hlslc_source::{Diagnostic, Diagnostics, Symbols};

use crate::demands::Demand;
use crate::fold::Assumptions;
use crate::instances::Instances;
use crate::limits::{MAX_MODULE_INSTRUCTIONS, MAX_ROUNDS};
use crate::summary::{Summaries, Summary};
use crate::tables::Table;

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// Brings `module` to the legal form, or reports why it has none.
pub fn optimize(
    module: &mut Module,
    symbols: &Symbols,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    if let Err(error) = legalize_module(module, symbols, options) {
        diagnostics.report(*error);
    }
}

/// Removes dead code from a legal module, for a stage that has changed one.
pub fn sweep(module: &mut Module) {
    let mut functions = std::mem::take(&mut module.functions);
    functions.values_mut().for_each(|function| sweep::run(module, function));
    module.functions = functions;
}

fn legalize_module(module: &mut Module, symbols: &Symbols, options: &Options) -> Result<()> {
    let order = module.callees_first();
    order.iter().for_each(|&id| chains::flatten(module, id));
    let mut instances = Instances::default();
    let roots: Vec<FunctionId> = module.roots().map(|root| instances.plain(root)).collect();
    let mut context = Context::new(module, symbols, options, &order);
    tables::evaluate(&mut context, &order);
    resources::check_exports(module, &context.summaries)?;
    let (mut functions, mut copied, mut total) = (PrimaryMap::new(), 0, 0);
    while let Some((id, changed)) = instances.source(module, functions.next_key()) {
        let mut function = match changed {
            Some(source) => {
                let copy = context.legalize(&source, &context.summarize(&source))?;
                instances::charge(&mut copied, &source, &copy)?;
                copy
            }
            None => context.legalize(&module.functions[id], &context.summaries[id])?,
        };
        if instances.redirect_calls(module, &mut function) {
            sweep::run(module, &mut function);
        }
        total += function.live_insts().count();
        check_total(total, &function)?;
        functions.push(function);
    }
    module.functions = functions;
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    entries.chain(&mut module.exports).zip(roots).for_each(|(old, new)| *old = new);
    Ok(())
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
    symbols: &'m Symbols,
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
    /// `order` lists the functions in use, each after those that it calls.
    fn new(
        module: &'m Module,
        symbols: &'m Symbols,
        options: &Options,
        order: &[FunctionId],
    ) -> Self {
        let mut summaries = Summaries::with_capacity(module.functions.len());
        for &id in order {
            verify(module, symbols, &module.functions[id], Form::Any, "lowering");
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
            has_stable_buffers: !summaries.values().any(|summary| summary.writes_through_pointer),
        };
        let optimizes = options.opt_level > OptLevel::O0;
        Context {
            module,
            symbols,
            summaries,
            is_shared,
            tables: SecondaryMap::new(),
            assumptions,
            has_precise,
            has_calls,
            passes_non_uniform,
            optimizes,
            has_logical_copy: options.target_env.spirv_version() >= (1, 4),
        }
    }

    fn summarize(&self, function: &Function) -> Summary {
        Summary::new(self.module, &self.summaries, function)
    }

    fn legalize(&self, source: &Function, summary: &Summary) -> Result<Function> {
        let module = self.module;
        // Until `precise` has spread, any sum may turn out to feed it.
        let ignores_zero_sign = self.assumptions.ignores_zero_sign && !self.has_precise;
        let assumptions = Assumptions { ignores_zero_sign, ..self.assumptions };
        let mut function = specialize::run(self, assumptions, source, summary, None)?;
        if self.has_precise {
            flags::spread_precise(module, &self.summaries, &mut function, self.has_calls);
        }
        self.settle(&mut function)?;
        self.unroll_demanded(&mut function)?;
        if resources::resolve(module, &mut function)? {
            self.verify(&function, Form::Any, "resolving resources");
            function = self.specialize_again(&function, None)?;
            self.settle(&mut function)?;
        }
        resources::check(module, &function)?;
        flags::spread_non_uniform(module, &mut function, self.passes_non_uniform);
        let copied = copies::run(module, &mut function, self.has_logical_copy);
        if spill::run(module, &mut function, copied) {
            sweep::run(module, &mut function);
        }
        exits::legalize(module, &mut function);
        self.verify(&function, Form::Legal, "legalizing");
        Ok(function)
    }

    fn specialize_again(&self, function: &Function, demand: Option<&Demand>) -> Result<Function> {
        specialize::run(self, self.assumptions, function, &self.summarize(function), demand)
    }

    /// Unrolls the loops that legality depends on, past the limits that hold for others.
    fn unroll_demanded(&self, function: &mut Function) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            let Some(demand) = demands::find(self.module, function) else { break };
            let unrolled = self.specialize_again(function, Some(&demand));
            *function = unrolled.map_err(|error| demand.explain(*error))?;
            self.settle(function)?;
        }
        Ok(())
    }

    /// Tidies a specialized function, and specializes it again while that helps.
    fn settle(&self, function: &mut Function) -> Result<()> {
        let module = self.module;
        for round in 1..=MAX_ROUNDS {
            self.verify(function, Form::Any, "specializing");
            sweep::run(module, function);
            if round == MAX_ROUNDS {
                break;
            }
            let is_changed = (round == 1 && self.optimizes && lanes::cut_unread(module, function))
                | phis::remove_trivial(function)
                | (round == 1 && specialize::can_cut_joins(module, function))
                | narrow::run(module, function)
                | control::simplify(module, function, self.optimizes);
            self.verify(function, Form::Any, "tidying");
            if !is_changed && function.locals.is_empty() {
                break;
            }
            let summary = self.summarize(function);
            if !is_changed && !specialize::can_promote(module, function, &summary) {
                break;
            }
            *function = specialize::run(self, self.assumptions, function, &summary, None)?;
        }
        Ok(())
    }

    fn verify(&self, function: &Function, form: Form, step: &str) {
        verify(self.module, self.symbols, function, form, step);
    }
}

fn verify(module: &Module, symbols: &Symbols, function: &Function, form: Form, step: &str) {
    if cfg!(debug_assertions)
        && let Err(problem) = function.verify(module, form)
    {
        panic!("bad IR after {step}: {problem}\n{}", function.print(module, symbols));
    }
}
