//! Finds the values that are used before they are set.
//!
//! # How it works
//!
//! A probe gives each variable an opaque first value. One walk follows the [`Hole`]s that these
//! leave in other values, by members and components (`holes`). Copying a hole is harmless, so one
//! counts only when it reaches a branch, an output or shared memory. It is then blamed on the last
//! read of its variable.
//!
//! Most paths on which a variable stays unset never read it, as in `if (found) use(best)`. So a hole
//! that passes a join remembers what held on its way there: the conditions, and the constants that
//! other variables had (`flow`). It is dropped where the conditions contradict these (`facts`).

mod facts;
mod flow;
mod holes;

use std::fmt::Write;
use std::rc::Rc;

use hlslc_hir::Type;
use hlslc_ir::{Local, NodeId, Origin, Value};
use hlslc_source::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::facts::{Fact, Reasoner};
use self::flow::{Arrival, Join};
use crate::reports::{self, Reports};
use crate::{Root, codes, gave_up, lanes};

/// The work after which the rest of a function is passed over.
const MAX_STEPS: usize = 1 << 26;

/// The members and components that lead to a part of a value.
type Path = SmallVec<[u32; 4]>;

/// A part of a value that may be unset, or computed from something unset.
#[derive(Clone)]
struct Hole {
    /// Where it lies in its value.
    at: Path,
    /// The number of the variable that it comes from, and where it lay in that.
    variable: usize,
    part: Path,
    /// Whether it has only been copied so far.
    is_copy: bool,
    read: Option<Origin>,
    /// What holds on the paths on which it is unset.
    facts: Rc<[Fact]>,
    /// The first branch or loop after which it is set only on other paths.
    skipped: Option<NodeId>,
}

struct Analysis<'m, 'r> {
    root: Root<'m>,
    reasoner: Reasoner<'m>,
    holes: FxHashMap<Value, Vec<Hole>>,
    /// The locals in memory that nothing has written yet.
    untouched: FxHashMap<Value, Hole>,
    /// What the branches around the current point have tested.
    conditions: Vec<Fact>,
    arrivals: FxHashMap<Join, Vec<Arrival>>,
    /// One warning for each variable is enough.
    reported: FxHashSet<usize>,
    reports: &'r mut Reports,
}

pub fn check(root: Root, reports: &mut Reports) {
    let mut analysis = Analysis {
        root,
        reasoner: Reasoner::new(root.function),
        holes: FxHashMap::default(),
        untouched: FxHashMap::default(),
        conditions: Vec::new(),
        arrivals: FxHashMap::default(),
        reported: FxHashSet::default(),
        reports,
    };
    analysis.block(root.function.body, None);
    if analysis.is_spent() {
        reports.add(gave_up(root.function.span).note("its unset values take too many paths"));
    }
}

impl Analysis<'_, '_> {
    fn is_spent(&self) -> bool {
        self.reasoner.steps.get() > MAX_STEPS
    }

    fn holes_in(&self, value: Value) -> &[Hole] {
        self.holes.get(&value).map_or(&[], Vec::as_slice)
    }

    /// Reports the holes of `value`, on which the code at `user` acts.
    fn require_set(&mut self, value: Value, user: Origin) {
        let Some(holes) = self.holes.get(&value) else { return };
        // What is computed from a variable has read it earlier than a copy does.
        let in_order = |is_copy| holes.iter().filter(move |hole| hole.is_copy == is_copy);
        for hole in in_order(false).chain(in_order(true)) {
            if !self.reported.contains(&hole.variable)
                && self.reasoner.can_both_hold(&hole.facts, &self.conditions)
            {
                self.reported.insert(hole.variable);
                let part = self.unset_part(hole, holes);
                self.reports.add(warning(self.root, hole, part, user));
            }
        }
    }

    /// The part of its variable that `hole` comes from, or the vector around that if `others` come
    /// from all its components.
    fn unset_part<'h>(&self, hole: &'h Hole, others: &[Hole]) -> &'h [u32] {
        let Some((_, whole)) = hole.part.split_last() else { return &[] };
        let types = &self.root.module.types;
        let member = |ty, &index: &u32| types.value_type(types.member_type(ty, index));
        let declared = types.value_type(self.root.probes.variables[hole.variable].ty);
        let ty = whole.iter().fold(declared, member);
        let is_unset = |lane: u8| {
            let mut parts = others.iter().filter(|it| it.variable == hole.variable);
            parts.any(|it| it.part.split_last() == Some((&lane.into(), whole)))
        };
        if ty.is_vector() && (0..lanes::count(ty)).all(is_unset) { whole } else { &hole.part }
    }
}

fn warning(root: Root, hole: &Hole, part: &[u32], user: Origin) -> Diagnostic {
    let (function, variable) = (root.function, &root.probes.variables[hole.variable]);
    let verb = if hole.skipped.is_some() { "may be" } else { "is" };
    let message = format!("`{}` {verb} read before it is set", name_of(root, variable, part));
    let read = hole.read.unwrap_or(user);
    let mut warning = reports::warning_at(function, &codes::UNSET_VALUE, read, message)
        .label(variable.span, "it is declared here without a value");
    if let Some(node) = hole.skipped {
        warning = warning.label(function[node].origin.span, "not every path through this sets it");
    }
    if user.site.is_some() && user.span != read.span {
        warning = warning.label(user.span, "its value matters here");
    }
    warning.note("give it a value where it is declared, as with `= 0` or `= (Type)0`")
}

/// A part of a variable, as HLSL spells it.
fn name_of(root: Root, variable: &Local, part: &[u32]) -> String {
    let types = &root.module.types;
    let mut name = variable.name.map_or("", |name| root.symbols.name(name)).to_owned();
    let mut ty = types.value_type(variable.ty);
    for &index in part {
        // Writing to a string cannot fail.
        let _ = match types.get(ty) {
            Type::Struct(id) if types[id].has_base && index == 0 => Ok(()),
            Type::Struct(id) => {
                write!(name, ".{}", root.symbols.name(types[id].fields[index as usize].name))
            }
            _ if ty.is_vector() => write!(name, ".{}", ['x', 'y', 'z', 'w'][index as usize]),
            _ => write!(name, "[{index}]"),
        };
        ty = types.value_type(types.member_type(ty, index));
    }
    name
}
