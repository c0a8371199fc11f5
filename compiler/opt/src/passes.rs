//! The passes over one function, and the loop that runs them.

use hlslc_ir::{Function, Module, Value};
use rustc_hash::FxHashMap;

use crate::demands::Demand;
use crate::fold::Assumptions;
use crate::limits::MAX_ROUNDS;
use crate::resources::Resolution;
use crate::summary::Summary;
use crate::{
    Context, Result, control, copies, demands, exits, flags, hit_objects, hoist, lanes, narrow,
    phis, resources, specialize, spill, sweep,
};

/// The order of the passes.
pub struct Schedule {
    pub passes: &'static [Pass],
    /// Those that [`SIMPLIFY`] repeats.
    pub cleanups: &'static [Pass],
}

/// Sees a function after each pass, with the name of that pass.
pub type Observer<'a> = dyn FnMut(&str, &Module, &Function) + 'a;

pub struct Pass {
    pub name: &'static str,
    run: fn(&mut Task) -> Result<()>,
}

/// Inlines, builds SSA, folds and unrolls, in one copy of the lowered function.
pub const SPECIALIZE: Pass = Pass::new("specialize", |task| {
    let context = task.context;
    // Until `precise` has spread, any sum may turn out to feed it.
    let ignores_zero_sign = context.assumptions.ignores_zero_sign && !context.has_precise;
    // `CONTROL` and `HOIST` must see where the copies are made, and the latter asks for another round.
    let keeps_constant_copies =
        context.optimizes && task.cleanups.iter().any(|pass| pass.name == HOIST.name);
    let assumptions =
        Assumptions { ignores_zero_sign, keeps_constant_copies, ..context.assumptions };
    task.function = specialize::run(context, assumptions, task.source, task.summary, None)?;
    Ok(())
});

/// Marks all that a `precise` value is computed from.
pub const PRECISE: Pass = Pass::new("precise", |task| {
    let Context { module, summaries, has_precise, has_calls, .. } = task.context;
    if *has_precise {
        flags::spread_precise(module, summaries, &mut task.function, *has_calls);
    }
    Ok(())
});

/// Removes dead code.
pub const SWEEP: Pass = Pass::new("sweep", |task| {
    sweep::run(task.context.module, &mut task.function);
    Ok(())
});

/// Runs the cleanups, and specializes and sweeps again for as long as they uncover work.
pub const SIMPLIFY: Pass = Pass::new("simplify", |task| task.simplify());

/// A cleanup: cuts off what only computes unread components of vectors.
pub const LANES: Pass = Pass::new("lanes", |task| {
    if task.is_first_round && task.context.optimizes {
        task.has_work |= lanes::cut_unread(task.context.module, &mut task.function);
    }
    Ok(())
});

/// A cleanup: removes the joins of only one value, and looks for aggregates among the others.
pub const PHIS: Pass = Pass::new("phis", |task| {
    task.has_work |= phis::remove_trivial(&mut task.function);
    task.has_work |=
        task.is_first_round && specialize::can_cut_joins(task.context.module, &task.function);
    Ok(())
});

/// A cleanup: loads only those members of a struct or array that are used.
pub const NARROW: Pass = Pass::new("narrow", |task| {
    task.has_work |= narrow::run(task.context.module, &mut task.function);
    Ok(())
});

/// A cleanup: turns early exits into branches, and small branches into selects.
pub const CONTROL: Pass = Pass::new("control", |task| {
    let Context { module, optimizes, .. } = *task.context;
    task.has_work |= control::simplify(module, &mut task.function, optimizes);
    Ok(())
});

/// A cleanup: moves a few reads of a copied constant buffer out of each loop.
pub const HOIST: Pass = Pass::new("hoist", |task| {
    if task.is_first_round && task.context.optimizes {
        task.has_work |= hoist::run(task.context.module, &mut task.function);
    }
    Ok(())
});

/// Unrolls the loops that legality depends on, past the limits that hold for others.
pub const UNROLL: Pass = Pass::new("unroll", |task| {
    for _ in 0..MAX_ROUNDS {
        let Some(demand) = demands::find(task.context.module, &task.function) else { break };
        let summary = task.context.summarize(&task.function);
        task.specialize_again(&summary, Some(&demand)).map_err(|error| demand.explain(*error))?;
        task.simplify()?;
    }
    Ok(())
});

/// Keeps hit objects in variables, which is the only place where SPIR-V has them.
pub const HIT_OBJECTS: Pass = Pass::new("hit-objects", |task| {
    let Context { module, errors, .. } = task.context;
    if hit_objects::legalize(module, &mut task.function, errors) {
        task.specialize_again(&task.context.summarize(&task.function), None)?;
        task.simplify()?;
    }
    Ok(())
});

/// Turns run-time choices between resources into branches, and reports what cannot be resolved.
pub const RESOURCES: Pass = Pass::new("resources", |task| {
    let Context { module, errors, .. } = task.context;
    let resolution = resources::resolve(module, &mut task.function, errors)?;
    if let Resolution::Expanded = resolution {
        task.specialize_again(&task.context.summarize(&task.function), None)?;
        task.simplify()?;
    }
    resources::check(module, &task.function, &resolution, errors);
    Ok(())
});

/// Marks the resources whose index comes from a `NonUniformResourceIndex`.
pub const NON_UNIFORM: Pass = Pass::new("non-uniform", |task| {
    let Context { module, passes_non_uniform, .. } = *task.context;
    flags::spread_non_uniform(module, &mut task.function, passes_non_uniform);
    Ok(())
});

/// Copies large parts of buffers by loops.
pub const COPIES: Pass = Pass::new("copies", |task| {
    let Context { module, has_logical_copy, .. } = *task.context;
    task.copied = copies::run(module, &mut task.function, has_logical_copy);
    Ok(())
});

/// Gives memory to the arrays and matrices that are indexed at run time.
pub const SPILL: Pass = Pass::new("spill", |task| {
    if spill::run(task.context.module, &mut task.function, std::mem::take(&mut task.copied)) {
        task.run(&SWEEP)?;
    }
    Ok(())
});

/// Relays the exits that SPIR-V cannot take in one jump.
pub const EXITS: Pass = Pass::new("exits", |task| {
    exits::legalize(task.context.module, &mut task.function);
    Ok(())
});

impl Pass {
    const fn new(name: &'static str, run: fn(&mut Task) -> Result<()>) -> Pass {
        Pass { name, run }
    }
}

impl Schedule {
    /// What the passes make of `source`, whose summary is `summary`.
    pub(crate) fn run(
        &self,
        context: &Context,
        source: &Function,
        summary: &Summary,
        observer: &mut Observer,
    ) -> Result<Function> {
        let mut task = Task {
            context,
            cleanups: self.cleanups,
            observer,
            source,
            summary,
            function: Function::new(source.name, source.span, source.result),
            is_first_round: true,
            has_work: false,
            copied: FxHashMap::default(),
        };
        self.passes.iter().try_for_each(|pass| task.run(pass))?;
        Ok(task.function)
    }
}

/// One function on its way through the passes.
struct Task<'a> {
    context: &'a Context<'a>,
    cleanups: &'static [Pass],
    observer: &'a mut Observer<'a>,
    /// The function as it was lowered, and its summary.
    source: &'a Function,
    summary: &'a Summary,
    function: Function,
    is_first_round: bool,
    /// Whether a cleanup of this round has left something for the next specialization to fold.
    has_work: bool,
    /// The loads that [`COPIES`] has made read a local, each with that local.
    copied: FxHashMap<Value, Value>,
}

impl Task<'_> {
    fn run(&mut self, pass: &Pass) -> Result<()> {
        (pass.run)(self)?;
        (self.observer)(pass.name, self.context.module, &self.function);
        Ok(())
    }

    fn simplify(&mut self) -> Result<()> {
        for round in 1..MAX_ROUNDS {
            (self.is_first_round, self.has_work) = (round == 1, false);
            self.cleanups.iter().try_for_each(|pass| self.run(pass))?;
            if !self.has_work && self.function.locals.is_empty() {
                break;
            }
            let (module, summary) = (self.context.module, self.context.summarize(&self.function));
            if !self.has_work && !specialize::can_promote(module, &self.function, &summary) {
                break;
            }
            self.specialize_again(&summary, None)?;
        }
        Ok(())
    }

    fn specialize_again(&mut self, summary: &Summary, demand: Option<&Demand>) -> Result<()> {
        let context = self.context;
        self.function =
            specialize::run(context, context.assumptions, &self.function, summary, demand)?;
        (self.observer)(SPECIALIZE.name, context.module, &self.function);
        self.run(&SWEEP)
    }
}
