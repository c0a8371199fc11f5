//! Finds the webs, and what each needs.

use cranelift_entity::EntitySet;
use hlslc_ir::{Function, HitOp, LocalId, Module, Op, Value};
use hlslc_source::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::liveness;
use crate::graph::{Graph, Relation};
use crate::limits::MAX_HELD_HIT_OBJECTS;
use crate::{Result, codes};

#[derive(Default)]
pub struct Web {
    pub is_pooled: bool,
    /// The most hit objects that are in use where another needs a variable.
    pub most_held: u32,
    /// The memory that holds some of its hit objects, all of which count as in use.
    pub locals: Vec<LocalId>,
    pub sets_table_index: bool,
    /// Whether some come from a ray query, and so have no index in the shader table at first.
    pub has_unbound: bool,
    pub span: Span,
}

#[derive(Default)]
pub struct Webs {
    pub all: Vec<Web>,
    /// The web of each value or place that holds hit objects.
    pub index: FxHashMap<Value, usize>,
    /// For each new hit object, the values of its web that are in use meanwhile.
    pub held: FxHashMap<Value, Vec<Value>>,
}

pub fn find(module: &Module, function: &Function, graph: &Graph) -> Result<Webs> {
    let mut webs = group(module, function, graph);
    let mut values = EntitySet::new();
    values.extend(webs.index.keys().copied().filter(|&it| !function[it].op.is_place()));
    let across = liveness::across_definitions(function, graph, &values);
    for value in graph.insts(function) {
        let (Some(live), Op::HitValue(op)) = (across.get(&value), function[value].op) else {
            continue;
        };
        let index = webs.index[&value];
        let held = Vec::from_iter(live.iter().copied().filter(|it| webs.index[it] == index));
        let (web, span) = (&mut webs.all[index], function[value].origin.span);
        web.span = span;
        web.is_pooled |= !held.is_empty();
        web.sets_table_index |= op == HitOp::SetTableIndex;
        web.has_unbound |= op == HitOp::RecordFromQuery;
        if !matches!(op, HitOp::RecordEmpty | HitOp::SetTableIndex) {
            let locals = web.locals.iter().map(|&local| function[local].ty);
            let types = held.iter().map(|&it| function[it].ty).chain(locals);
            let count = types.map(|ty| module.count_hit_objects(ty)).fold(0, u32::saturating_add);
            if count > MAX_HELD_HIT_OBJECTS {
                return Err(too_many(span, count).into());
            }
            web.most_held = web.most_held.max(count);
        }
        webs.held.insert(value, held);
    }
    Ok(webs)
}

fn group(module: &Module, function: &Function, graph: &Graph) -> Webs {
    let types = &module.types;
    let holds = |value: &Value| {
        !function[*value].op.is_constant() && types.contains_hit_object(function[*value].ty)
    };
    let (mut pairs, mut places) = (Vec::new(), FxHashMap::default());
    for value in graph.insts(function) {
        let inst = &function[value];
        let mut members =
            Vec::from_iter(inst.operands.iter().copied().chain([value]).filter(holds));
        if let (Op::Local(local), false) = (inst.op, members.is_empty()) {
            members.push(*places.entry(local).or_insert(value));
        }
        pairs.extend(members.iter().map(|&member| (members[0], member)));
    }
    for (parameter, argument) in graph.transfers(function).filter(|pair| holds(&pair.0)) {
        pairs.push((parameter, if holds(&argument) { argument } else { parameter }));
    }
    let neighbours: Relation = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    let mut webs = Webs::default();
    for &(seed, _) in &pairs {
        if webs.index.contains_key(&seed) {
            continue;
        }
        let mut web = Web::default();
        for value in neighbours.closure(vec![seed]).iter() {
            webs.index.insert(value, webs.all.len());
            let inst = &function[value];
            let is_direct = matches!(inst.op, Op::HitValue(_) | Op::Parameter | Op::Select);
            web.is_pooled |= !is_direct || !types.is_hit_object(inst.ty);
            if let Op::Local(local) = inst.op
                && places[&local] == value
            {
                web.locals.push(local);
            }
        }
        webs.all.push(web);
    }
    webs
}

fn too_many(span: Span, count: u32) -> Diagnostic {
    let message = format!("{count} other hit objects are in use here that this one may replace");
    let note = format!(
        "the limit is {MAX_HELD_HIT_OBJECTS}, since SPIR-V cannot copy a hit object and each needs code of its own"
    );
    Diagnostic::new(&codes::TOO_MANY_HIT_OBJECTS, span, message).note(note)
}
