//! What each instruction does with the holes in its operands.

use std::rc::Rc;

use hlslc_hir::Number;
use hlslc_ir::{Effect, Op, Origin, Value, WaveOp};
use spirv::StorageClass;

use super::{Analysis, Hole, Path};
use crate::lanes;
use crate::probes::Probe;

/// A hole that is a whole array is forgotten once an element is set, if it has more.
const MAX_SPLIT_MEMBERS: u32 = 64;

impl Hole {
    /// What is left of it in one member of its value.
    fn in_member(&self, index: u32) -> Option<Hole> {
        let mut inner = self.clone();
        match self.at.first() {
            None if self.is_copy => inner.part.push(index),
            None => {}
            Some(&first) if first == index => drop(inner.at.remove(0)),
            Some(_) => return None,
        }
        Some(inner)
    }

    /// The same hole, once its value has become a member of another.
    fn as_member(&self, index: u32) -> Hole {
        let mut outer = self.clone();
        outer.at.insert(0, index);
        outer
    }

    /// A hole in all of what is computed from its value.
    fn computed(&self) -> Hole {
        Hole { at: Path::new(), is_copy: false, ..self.clone() }
    }
}

impl Analysis<'_, '_> {
    pub(super) fn inst(&mut self, value: Value) {
        let function = self.root.function;
        let inst = &function[value];
        let variable =
            |index: usize| Some(function.number(*inst.operands.get(index)?)?.bits() as usize);
        let holes = match self.root.probes.of(inst.op) {
            Some(Probe::Unset) => Vec::from_iter(variable(0).map(|variable| Hole {
                at: Path::new(),
                variable,
                part: Path::new(),
                is_copy: true,
                read: None,
                facts: Rc::new([]),
                skipped: None,
            })),
            Some(Probe::Read) => return self.note_read(inst.operands[0], variable(1), inst.origin),
            Some(_) => return,
            None if self.root.module.effect(inst.op) == Effect::Writes => {
                return self.effect(value);
            }
            None => self.result(value),
        };
        self.set_holes(value, holes);
    }

    pub(super) fn set_holes(&mut self, value: Value, holes: Vec<Hole>) {
        self.reasoner.spend(holes.len());
        if holes.is_empty() {
            self.holes.remove(&value);
        } else {
            self.holes.insert(value, holes);
        }
    }

    /// Folding may have made later code take the parts of `value`, so these learn of the read too.
    fn note_read(&mut self, value: Value, variable: Option<usize>, origin: Origin) {
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            let Some(holes) = self.holes.get_mut(&value) else { continue };
            self.reasoner.spend(holes.len());
            let is_read = |hole: &&mut Hole| {
                hole.is_copy
                    && hole.read != Some(origin)
                    && variable.is_none_or(|variable| variable == hole.variable)
            };
            let news = holes.iter_mut().filter(is_read).map(|hole| hole.read = Some(origin));
            let inst = &self.root.function[value];
            if news.count() > 0 && lanes::is_rearrangement(inst.op) {
                pending.extend(inst.operands.iter().copied());
            }
        }
    }

    fn effect(&mut self, value: Value) {
        let function = self.root.function;
        let inst = &function[value];
        for &operand in &inst.operands {
            self.untouched.remove(&function.root(operand));
        }
        let acted_on = match (inst.op, &inst.operands[..]) {
            // Only one lane has to have the value.
            (Op::Wave(WaveOp::BroadcastFirst | WaveOp::Shuffle | WaveOp::QuadBroadcast), _) => &[],
            (Op::Store, &[place, stored]) if self.is_scratch(function.root(place)) => {
                if let (Op::Local(_), [hole]) = (function[place].op, self.holes_in(stored))
                    && hole.at.is_empty()
                {
                    self.untouched.insert(place, hole.clone());
                }
                &inst.operands[..1]
            }
            (_, operands) => operands,
        };
        acted_on.iter().for_each(|&operand| self.require_set(operand, inst.origin));
    }

    /// Whether it is memory whose unset parts may never be read, as those of a ray's payload.
    fn is_scratch(&self, place: Value) -> bool {
        match self.root.function[place].op {
            Op::Local(_) => true,
            Op::Variable(id) => !matches!(
                self.root.module.variables[id].class,
                StorageClass::Output | StorageClass::Workgroup
            ),
            _ => false,
        }
    }

    fn result(&self, value: Value) -> Vec<Hole> {
        let function = self.root.function;
        let inst = &function[value];
        if inst.op == Op::Load
            && let Some(hole) = self.untouched.get(&function.root(inst.operands[0]))
        {
            return vec![Hole { read: Some(inst.origin), ..hole.computed() }];
        }
        if !inst.operands.iter().any(|operand| self.holes.contains_key(operand)) {
            return Vec::new();
        }
        let member =
            |whole, index| self.holes_in(whole).iter().filter_map(move |it| it.in_member(index));
        let is_vector = inst.ty.is_vector();
        match (inst.op, &inst.operands[..]) {
            (Op::Extract(index), &[whole]) => member(whole, index).collect(),
            (Op::Construct, members) if !is_vector => (0..)
                .zip(members)
                .flat_map(|(index, &it)| {
                    self.holes_in(it).iter().map(move |it| it.as_member(index))
                })
                .collect(),
            (Op::Insert(index), &[whole, new]) => {
                let count = self.root.module.types.member_count(inst.ty).unwrap_or(0);
                let others = (0..count).filter(|&other| other != index);
                let kept = others.take_while(|_| count <= MAX_SPLIT_MEMBERS);
                let kept = kept.flat_map(|at| member(whole, at).map(move |it| it.as_member(at)));
                kept.chain(self.holes_in(new).iter().map(|it| it.as_member(index))).collect()
            }
            (Op::Select, &[condition, a, b]) if !function[condition].ty.is_vector() => {
                let own = self.holes_in(condition).iter().map(Hole::computed);
                let sides = self.chosen(a, condition, true).chain(self.chosen(b, condition, false));
                merge(own.chain(sides))
            }
            // A run-time index may pick only what is set, and may set anything.
            (Op::ExtractAt | Op::InsertAt, &[whole, index, ..]) => {
                let is_read = |hole: &&Hole| inst.op == Op::ExtractAt && hole.at.is_empty();
                let holes = self.holes_in(whole).iter().filter(is_read).chain(self.holes_in(index));
                merge(holes.map(Hole::computed))
            }
            _ => merge((0..lanes::count(inst.ty)).flat_map(|lane| self.in_lane(value, lane))),
        }
    }

    /// The holes of one side of a select, which is taken if `condition` has this `truth`.
    fn chosen(&self, side: Value, condition: Value, truth: bool) -> impl Iterator<Item = Hole> {
        let mut chosen = Vec::new();
        self.reasoner.assume(&mut chosen, condition, Number::bool(truth));
        self.holes_in(side).iter().filter_map(move |hole| self.restrict(hole, &chosen))
    }

    fn in_lane(&self, value: Value, lane: u8) -> Vec<Hole> {
        let inst = &self.root.function[value];
        let mut found = Vec::new();
        for (operand, source) in lanes::sources(self.root.function, value, lane) {
            let holes = self.holes_in(operand).iter();
            let holes = holes
                .filter_map(|it| source.map_or(Some(it.clone()), |at| it.in_member(at.into())));
            found.extend(holes.map(|mut hole| {
                if !lanes::is_rearrangement(inst.op) {
                    hole = hole.computed();
                }
                if inst.ty.is_vector() { hole.as_member(lane.into()) } else { hole }
            }));
        }
        found
    }

    /// `hole` on the paths where `facts` hold too, unless there are none.
    pub(super) fn restrict(&self, hole: &Hole, facts: &[super::Fact]) -> Option<Hole> {
        self.reasoner.can_both_hold(&hole.facts, facts).then(|| {
            let news = facts.iter().filter(|fact| !hole.facts.contains(fact));
            Hole { facts: hole.facts.iter().chain(news).copied().collect(), ..hole.clone() }
        })
    }
}

/// How many holes of one variable a part of a value keeps, each for other paths. Dropping the rest
/// can only hide a warning.
const MAX_ALTERNATIVES: usize = 3;

pub(super) fn merge(holes: impl Iterator<Item = Hole>) -> Vec<Hole> {
    let mut holes: Vec<Hole> = holes.collect();
    holes.sort_by(|a, b| (&a.at, a.variable).cmp(&(&b.at, b.variable)));
    holes.dedup_by(|a, b| (&a.at, a.variable, &a.facts) == (&b.at, b.variable, &b.facts));
    let alike = holes.chunk_by(|a, b| (&a.at, a.variable) == (&b.at, b.variable));
    alike.flat_map(|alike| alike.iter().take(MAX_ALTERNATIVES).cloned()).collect()
}
