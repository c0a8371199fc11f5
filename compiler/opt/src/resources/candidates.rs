//! Finds the declarations and heaps that can reach each choice.

use hlslc_hir::{TypeId, Types};
use hlslc_ir::{Flags, Function, Inst, Op, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::graph::{Graph, Relation};
use crate::limits::MAX_COMBINATIONS;

/// A resource, but for the values of its indices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Candidate {
    pub op: Op,
    pub ty: TypeId,
    pub flags: Flags,
    pub indices: usize,
}

type Tags = SmallVec<[u32; 4]>;

#[derive(Default)]
pub struct Choices {
    /// A tag is an index into these.
    candidates: IndexSet<Candidate, FxBuildHasher>,
    /// The tag of each resource that flows into a choice.
    sources: FxHashMap<Value, u32>,
    /// The tags of each choice, in order. The list stops growing once it is too long.
    tags: IndexMap<Value, Tags, FxBuildHasher>,
    /// The values that flow into a choice, but are no declaration or heap slot.
    pub untraced: Vec<Value>,
}

pub fn is_choice(types: &Types, inst: &Inst) -> bool {
    matches!(inst.op, Op::Parameter | Op::Select)
        && inst.ty.numeric().is_none()
        && types.as_object(inst.ty).is_some_and(|object| object.kind.is_resource())
}

impl Choices {
    pub fn new(types: &Types, function: &Function, graph: &Graph) -> Choices {
        let selects = graph.insts(function).filter(|&value| function[value].op == Op::Select);
        let selected = selects.flat_map(|it| [1, 2].map(|arm| (it, function[it].operands[arm])));
        let inputs: Vec<(Value, Value)> = (selected.chain(graph.transfers(function)))
            .filter(|&(choice, _)| is_choice(types, &function[choice]))
            .collect();
        let mut choices = Choices::default();
        choices.tags.extend(inputs.iter().map(|&(choice, _)| (choice, Tags::new())));
        let mut pending = Vec::new();
        for &(choice, input) in &inputs {
            let Inst { op, ty, flags, ref operands, .. } = function[input];
            match op {
                Op::Resource(_) | Op::FromHeap { .. } => {
                    let candidate = Candidate { op, ty, flags, indices: operands.len() };
                    let tag = choices.candidates.insert_full(candidate).0 as u32;
                    choices.sources.insert(input, tag);
                    pending.push((choice, tag));
                }
                // What is not set cannot be used, so any candidate may stand for it.
                Op::Undefined | Op::Zero => {}
                _ if choices.contains(input) => {}
                _ => choices.untraced.push(input),
            }
        }
        choices.spread(pending, &inputs.iter().map(|&(choice, input)| (input, choice)).collect());
        choices
    }

    fn spread(&mut self, mut pending: Vec<(Value, u32)>, takers: &Relation) {
        while let Some((choice, tag)) = pending.pop() {
            let tags = &mut self.tags[&choice];
            if tags.len() <= MAX_COMBINATIONS
                && let Err(position) = tags.binary_search(&tag)
            {
                tags.insert(position, tag);
                pending.extend(takers.get(choice).map(|taker| (taker, tag)));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.tags.keys().copied()
    }

    pub fn contains(&self, value: Value) -> bool {
        self.tags.contains_key(&value)
    }

    pub fn tags(&self, choice: Value) -> &[u32] {
        &self.tags[&choice]
    }

    pub fn combinations(&self, open: &[Value]) -> usize {
        open.iter().fold(1, |product, &choice| product.saturating_mul(self.tags(choice).len()))
    }

    pub fn tag_of(&self, resource: Value) -> Option<u32> {
        self.sources.get(&resource).copied()
    }

    pub fn candidate(&self, tag: u32) -> Candidate {
        self.candidates[tag as usize]
    }

    pub fn most_indices(&self) -> usize {
        self.candidates.iter().map(|candidate| candidate.indices).max().unwrap_or(0)
    }
}
