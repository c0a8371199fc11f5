//! Finds barriers, derivatives and descriptor indices that need more uniformity than they have.
//!
//! # How it works
//!
//! Each value, and control flow itself, has a [`Level`]: the largest set of invocations that agree
//! on it. As in LLVM's `UniformityAnalysis`, divergence starts at inputs and spreads in three ways:
//!
//! - From operands to results (`values`).
//! - From a branch to the parameters where its arms meet.
//! - From a loop that invocations leave at different times, to all that they take out of it.
//!
//! Control flow is a tree, so no post-dominators are needed. As with the behaviours of WGSL's
//! analysis, a node's invocations are together again after it, but for those that have gone to an
//! outer target. Each block returns these [`Escapes`] (`flow`).
//!
//! Levels only rise, and the function is walked until none does.

mod flow;
mod inputs;
mod values;
mod warnings;

use cranelift_entity::{EntitySet, SecondaryMap};
use hlslc_ir::{BlockId, NodeId, Value};

use self::inputs::Inputs;
use crate::reports::Reports;
use crate::{Root, gave_up, lanes};

/// Each walk carries divergence once round every loop, and real shaders need fewer than ten.
const MAX_WALKS: u32 = 64;

/// The invocations that agree, from the most to the fewest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// A whole group, or a whole draw.
    #[default]
    Group,
    Wave,
    Quad,
    Invocation,
}

/// A level, and what brought it about.
#[derive(Clone, Copy, Default)]
struct Divergence {
    level: Level,
    /// The instruction whose result differs of itself.
    source: Option<Value>,
    /// The branch that it passed through last.
    branch: Option<NodeId>,
}

impl Divergence {
    fn from_source(source: Value, level: Level) -> Divergence {
        Divergence { level, source: Some(source), branch: None }
    }

    fn max(self, other: Divergence) -> Divergence {
        if other.level > self.level { other } else { self }
    }

    fn at_most(self, level: Level) -> Divergence {
        Divergence { level: self.level.min(level), ..self }
    }
}

struct Analysis<'m> {
    root: Root<'m>,
    inputs: Inputs<'m>,
    /// For each component of each value. That of a local's place is that of its contents.
    values: SecondaryMap<Value, [Divergence; 4]>,
    /// What the conditions around the current block say of some values.
    bounds: Vec<(Value, Level)>,
    /// How many nodes lie around each node, itself included.
    depths: SecondaryMap<NodeId, u32>,
    /// The next case after each case's block.
    next_cases: SecondaryMap<BlockId, Option<BlockId>>,
    /// The first argument of each parameter, and the parameters that may get others too.
    first_arguments: SecondaryMap<Value, Option<Value>>,
    mixed: EntitySet<Value>,
    /// How each loop loses invocations from one iteration to the next.
    losses: SecondaryMap<NodeId, Divergence>,
    has_risen: bool,
    /// The instructions that lack uniformity, as this walk has found them.
    offences: Vec<(Value, Divergence)>,
}

pub fn check(root: Root, reports: &mut Reports) {
    let mut analysis = Analysis {
        root,
        inputs: Inputs::new(root),
        values: SecondaryMap::with_capacity(root.function.values.len()),
        bounds: Vec::new(),
        depths: SecondaryMap::new(),
        next_cases: SecondaryMap::new(),
        first_arguments: SecondaryMap::new(),
        mixed: EntitySet::new(),
        losses: SecondaryMap::new(),
        has_risen: true,
        offences: Vec::new(),
    };
    for _ in 0..MAX_WALKS {
        if !std::mem::take(&mut analysis.has_risen) {
            break;
        }
        analysis.offences.clear();
        analysis.walk();
    }
    if analysis.has_risen {
        reports.add(gave_up(root.function.span).note("its loops pass values on too many times"));
    }
    warnings::report(root, &analysis.offences, reports);
}

impl Analysis<'_> {
    fn of_part(&self, (value, lane): lanes::Part) -> Divergence {
        let own = match lane {
            Some(lane) => self.values[value][usize::from(lane)],
            None => self.values[value].into_iter().fold(Divergence::default(), Divergence::max),
        };
        let bounds = self.bounds.iter().filter(|bound| bound.0 == value);
        bounds.fold(own, |own, bound| own.at_most(bound.1))
    }

    fn of(&self, value: Value) -> Divergence {
        self.of_part((value, None))
    }

    fn raise(&mut self, value: Value, lane: u8, to: Divergence) {
        let known = &mut self.values[value][usize::from(lane)];
        self.has_risen |= to.level > known.level;
        *known = known.max(to);
    }

    fn raise_all(&mut self, value: Value, to: Divergence) {
        for lane in 0..lanes::count(self.root.function[value].ty) {
            self.raise(value, lane, to);
        }
    }

    /// Invocations that arrive at `parameters` by different ways may bring different values.
    fn join(&mut self, parameters: &[Value], arrival: Divergence) {
        for &parameter in parameters {
            if self.mixed.contains(parameter) {
                self.raise_all(parameter, arrival);
            }
        }
    }

    /// Hands `arguments` to `parameters`.
    fn pass(&mut self, arguments: &[Value], parameters: &[Value]) {
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            if *self.first_arguments[parameter].get_or_insert(argument) != argument {
                self.mixed.insert(parameter);
            }
            for lane in 0..lanes::count(self.root.function[parameter].ty) {
                self.raise(parameter, lane, self.of_part((argument, Some(lane))));
            }
        }
    }
}
