//! Rewrites the operations on values as operations on the variables of their webs.

use std::ops::Range;

use hlslc_hir::{BinaryOp, BranchHint, Number, Object, ObjectKind, Type, TypeId, UnaryOp};
use hlslc_ir::{
    Aliases, Case, Editor, Exit, HIT_HANDLE, HitOp, MathOp, NodeKind, Op, Origin, Value, Values,
};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::webs::{Web, Webs};

/// The variable of a pool that stays empty, and which a handle of zero therefore names.
const EMPTY: u32 = 0;

/// The parts of a handle. Those that a web never reads are swept away.
#[derive(Clone, Copy)]
struct Handle {
    variable: Value,
    table_index: Value,
    is_unbound: Value,
}

struct Rewriter<'a> {
    webs: &'a Webs,
    /// The places of each web's variables.
    variables: Vec<Vec<Value>>,
    /// The handles that need not be unpacked, and so may fold.
    known: FxHashMap<Value, Handle>,
    aliases: Aliases,
}

pub fn assign(editor: &mut Editor, webs: &Webs) {
    let (blocks, prologue) = (editor.function.live_blocks(), editor.new_block());
    let declare_all = |editor: &mut Editor| webs.all.iter().map(|it| declare(editor, it)).collect();
    let variables = editor.within(prologue, declare_all);
    let mut rewriter =
        Rewriter { webs, variables, known: FxHashMap::default(), aliases: Aliases::default() };
    for block in blocks {
        editor.rewrite_block(block, |editor, item| match item {
            hlslc_ir::Item::Inst(value) if let Op::HitValue(op) = editor.function[value].op => {
                let result = rewriter.operation(editor, value, op);
                result.into_iter().for_each(|result| rewriter.aliases.add(value, result));
            }
            _ => editor.append(item),
        });
    }
    let items = std::mem::take(&mut editor.function[prologue].items);
    editor
        .prepend(editor.function.body, |editor| items.into_iter().for_each(|it| editor.append(it)));
    rewriter.aliases.apply(editor.function);
}

fn declare(editor: &mut Editor, web: &Web) -> Vec<Value> {
    editor.origin = Origin::at(if web.span.is_none() { editor.function.span } else { web.span });
    let ty =
        editor.module.types.intern(Type::Object(Object::new(ObjectKind::HitRecord, TypeId::VOID)));
    if !web.is_pooled {
        return vec![editor.local(None, ty)];
    }
    let pool = Vec::from_iter((0..web.most_held + 2).map(|_| editor.local(None, ty)));
    editor.inst(Op::Hit(HitOp::RecordEmpty), TypeId::VOID, &[pool[EMPTY as usize]]);
    // Their handles are read from here on, even before their own lives begin.
    for &local in &web.locals {
        let place = editor.inst(Op::Local(local), editor.function[local].ty, &[]);
        editor.clear_hit_objects(place);
    }
    pool
}

impl Rewriter<'_> {
    /// Appends what stands for `value`, and gives its result if it has one.
    fn operation(&mut self, editor: &mut Editor, value: Value, op: HitOp) -> Option<Value> {
        let (operands, ty) = (editor.function[value].operands.clone(), editor.ty(value));
        let handle = match op {
            _ if op.makes_object() => self.make(editor, value, op, &operands),
            HitOp::SetTableIndex => self.set_table_index(editor, operands[0], operands[1]),
            _ => return self.apply(editor, op, ty, &operands),
        };
        self.known.insert(value, handle);
        let parts = [handle.variable, handle.table_index, handle.is_unbound];
        let packed = editor.inst(Op::Construct, HIT_HANDLE, &parts);
        Some(editor.inst(Op::HitHandle, ty, &[packed]))
    }

    fn web_of(&self, hit: Value) -> (&Web, &[Value]) {
        let index = self.webs.index[&hit];
        (&self.webs.all[index], &self.variables[index])
    }

    fn make(&self, editor: &mut Editor, hit: Value, op: HitOp, operands: &[Value]) -> Handle {
        let (web, variables) = self.web_of(hit);
        let zero = editor.uint(0);
        let is_unbound = editor.uint((op == HitOp::RecordFromQuery).into());
        let fill = |editor: &mut Editor, place| {
            editor.inst(Op::Hit(op), TypeId::VOID, &[&[place], operands].concat());
        };
        if !web.is_pooled {
            fill(editor, variables[0]);
        }
        if !web.is_pooled || op == HitOp::RecordEmpty {
            return Handle { variable: zero, table_index: zero, is_unbound };
        }
        let (variable, candidates) = self.free_variable(editor, hit);
        let table_index = switch(editor, variable, candidates, TypeId::UINT, |editor, number| {
            let place = variables[number as usize];
            fill(editor, place);
            match web.sets_table_index {
                true => editor.inst(Op::Hit(HitOp::TableIndex), TypeId::UINT, &[place]),
                false => zero,
            }
        });
        Handle { variable, table_index: table_index.unwrap_or(zero), is_unbound }
    }

    /// The first variable that no handle in use names, and the range in which that must lie.
    fn free_variable(&self, editor: &mut Editor, hit: Value) -> (Value, Range<u32>) {
        let (web, _) = self.web_of(hit);
        let mut held = Vec::new();
        for &value in &self.webs.held[&hit] {
            held.extend(editor.hit_objects_in(value));
        }
        for &local in &web.locals {
            let whole = editor.inst(Op::Local(local), editor.function[local].ty, &[]);
            let places = editor.hit_objects_in(whole);
            held.extend(places.into_iter().map(|place| editor.load(place)));
        }
        let (one, mut taken) = (editor.uint(1), editor.uint(1 << EMPTY));
        for &other in &held {
            let variable = self.handle(editor, other).variable;
            let bit = editor.binary(BinaryOp::ShiftLeft, one, variable);
            taken = editor.binary(BinaryOp::Or, taken, bit);
        }
        let free = editor.inst(Op::Unary(UnaryOp::Not), TypeId::UINT, &[taken]);
        let first = match editor.function.number(taken) {
            Some(_) => one,
            None => editor.inst(Op::Math(MathOp::FindILsb), TypeId::UINT, &[free]),
        };
        (first, 1..held.len() as u32 + 2)
    }

    fn set_table_index(&self, editor: &mut Editor, hit: Value, table_index: Value) -> Handle {
        let (web, variables) = self.web_of(hit);
        let is_unbound = editor.uint(0);
        if web.is_pooled {
            return Handle { table_index, is_unbound, ..self.handle(editor, hit) };
        }
        editor.inst(Op::Hit(HitOp::SetTableIndex), TypeId::VOID, &[variables[0], table_index]);
        Handle { variable: editor.uint(0), table_index, is_unbound }
    }

    /// An operation that leaves its hit object as it is.
    fn apply(
        &self,
        editor: &mut Editor,
        op: HitOp,
        ty: TypeId,
        operands: &[Value],
    ) -> Option<Value> {
        let (web, variables) = self.web_of(operands[0]);
        let handle = self.handle(editor, operands[0]);
        let needs_record = matches!(op, HitOp::Invoke | HitOp::TableIndex | HitOp::RecordWord);
        let restores_index = web.sets_table_index && (needs_record || op == HitOp::Reorder);
        let on_variable = |editor: &mut Editor| {
            switch(editor, handle.variable, 0..variables.len() as u32, ty, |editor, number| {
                let place = variables[number as usize];
                if restores_index && web.is_pooled && number != EMPTY {
                    let operands = [place, handle.table_index];
                    editor.inst(Op::Hit(HitOp::SetTableIndex), TypeId::VOID, &operands);
                }
                editor.inst(Op::Hit(op), ty, &[&[place], &operands[1..]].concat())
            })
        };
        if !(needs_record && web.has_unbound) {
            return on_variable(editor);
        }
        let zero = editor.uint(0);
        let is_bound = editor.binary(BinaryOp::Equal, handle.is_unbound, zero);
        let result = editor.guard(is_bound, zero, |editor| on_variable(editor).unwrap_or(zero));
        (ty != TypeId::VOID).then_some(result)
    }

    fn handle(&self, editor: &mut Editor, hit: Value) -> Handle {
        self.known.get(&hit).copied().unwrap_or_else(|| {
            let packed = editor.inst(Op::HitHandle, HIT_HANDLE, &[hit]);
            let [variable, table_index, is_unbound] =
                [0, 1, 2].map(|at| editor.extract(packed, at));
            Handle { variable, table_index, is_unbound }
        })
    }
}

/// Runs what `arm` appends for the number that `selector` holds, and gives its result unless `ty`
/// is `void`.
fn switch(
    editor: &mut Editor,
    selector: Value,
    numbers: Range<u32>,
    ty: TypeId,
    arm: impl Fn(&mut Editor, u32) -> Value,
) -> Option<Value> {
    let has_result = ty != TypeId::VOID;
    if numbers.len() == 1 {
        return Some(arm(editor, numbers.start)).filter(|_| has_result);
    }
    let case = |number| {
        let is_default = number == numbers.start;
        let labels = if is_default { smallvec![] } else { smallvec![Number::uint(number)] };
        Case { labels, is_default, initial: Values::new(), body: editor.new_block() }
    };
    let kind = NodeKind::Switch {
        selector,
        cases: numbers.clone().map(case).collect(),
        hint: BranchHint::None,
    };
    let blocks = kind.blocks();
    let node = editor.node(kind, has_result.then_some(ty).as_slice());
    for (number, block) in numbers.zip(blocks) {
        editor.within(block, |editor| {
            let result = Some(arm(editor, number)).filter(|_| has_result);
            editor.exit(Exit::Leave(node, result.into_iter().collect()));
        });
    }
    editor.function[node].results.first().copied()
}
