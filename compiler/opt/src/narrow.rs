//! Replaces the load of a struct or array of which only some members are used by loads of those.
//! They stand where it stood, so they see the same memory.

use cranelift_entity::EntitySet;
use hlslc_ir::{Aliases, Editor, Flags, Function, Item, Module, Op, Value};

use crate::fold::copies_constant_buffer;
use crate::graph::Relation;

struct Narrower {
    /// The extractions from each value.
    extractions: Relation,
    used_whole: EntitySet<Value>,
    is_split: EntitySet<Value>,
    aliases: Aliases,
}

/// Returns whether it narrowed any.
pub fn run(module: &Module, function: &mut Function) -> bool {
    let blocks = function.live_blocks();
    let insts = || blocks.iter().flat_map(|&block| function.insts_in(block));
    let extractions: Vec<(Value, Value)> = insts()
        .filter(|&value| matches!(function[value].op, Op::Extract(_)))
        .map(|value| (function[value].operands[0], value))
        .filter(|&(whole, _)| function[whole].ty.numeric().is_none())
        .collect();
    if !extractions.iter().any(|&(whole, _)| is_narrowable(module, function, whole)) {
        return false;
    }
    let mut pass = Narrower {
        used_whole: used_whole(function, &extractions),
        extractions: extractions.into_iter().collect(),
        is_split: EntitySet::new(),
        aliases: Aliases::default(),
    };
    Editor::new(module, function).rewrite(|editor, value| {
        let place = is_narrowable(module, editor.function, value)
            .then(|| editor.function[value].operands[0]);
        if !place.is_some_and(|place| pass.load_members(editor, &[value], place)) {
            editor.append(value);
        }
    });
    // The extractions go with their load.
    for block in blocks {
        let is_replaced = |value| pass.aliases.contains(value) || pass.is_split.contains(value);
        function[block].items.retain(|&item| !matches!(item, Item::Inst(it) if is_replaced(it)));
    }
    pass.aliases.apply(function)
}

/// The members of a constant buffer cannot change, so specialization loads them where they are used.
fn is_narrowable(module: &Module, function: &Function, value: Value) -> bool {
    let inst = &function[value];
    inst.op == Op::Load
        && !inst.is_volatile_access()
        && !copies_constant_buffer(module, function, value)
}

/// The values that have a use besides these extractions.
fn used_whole(function: &mut Function, extractions: &[(Value, Value)]) -> EntitySet<Value> {
    let mut uses = cranelift_entity::SecondaryMap::<Value, u32>::new();
    function.for_each_use(|&mut value| uses[value] += 1);
    extractions.iter().for_each(|&(whole, _)| uses[whole] -= 1);
    let mut used = EntitySet::new();
    used.extend(uses.iter().filter(|&(_, &count)| count > 0).map(|(value, _)| value));
    used
}

impl Narrower {
    /// Loads the used members of `place` for `copies` of it, if that is better than loading it
    /// whole.
    fn load_members(&mut self, editor: &mut Editor, copies: &[Value], place: Value) -> bool {
        let function = &*editor.function;
        let root = function[function.root(place)].op;
        if root == Op::Texel || copies.iter().any(|&copy| self.used_whole.contains(copy)) {
            return false;
        }
        let mut members: Vec<(u32, Value)> = Vec::new();
        for member in copies.iter().flat_map(|&copy| self.extractions.get(copy)) {
            if let Op::Extract(index) = function[member].op {
                members.push((index, member));
            }
        }
        members.sort_unstable();
        let groups = || members.chunk_by(|a, b| a.0 == b.0);
        let is_all_used = editor.module.types.member_count(function[place].ty)
            == Some(groups().count() as u32)
            && members.iter().all(|&(_, member)| function[member].ty.numeric().is_some());
        // A byte buffer is read word by word in any case.
        if members.is_empty() || is_all_used && root != Op::Bytes {
            return false;
        }
        self.is_split.extend(copies.iter().copied());
        for group in groups() {
            let member = editor.member(place, group[0].0);
            // The precision is that of the load.
            editor.function[member].flags.remove(Flags::RELAXED);
            let copies: Vec<Value> = group.iter().map(|&(_, copy)| copy).collect();
            if !self.load_members(editor, &copies, member) {
                let load = editor.load(member);
                copies.iter().for_each(|&copy| self.aliases.add(copy, load));
            }
        }
        true
    }
}
