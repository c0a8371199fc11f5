//! Gives memory to each array or matrix value that is indexed at run time, since SPIR-V can only do
//! that through a pointer. A constant becomes an initialized local; any other value is stored once,
//! where it is defined.

use cranelift_entity::EntitySet;
use hlslc_hir::Type;
use hlslc_ir::{Aliases, Editor, Function, Item, Module, NodeKind, Op, Value};
use rustc_hash::FxHashMap;

struct Spiller {
    indexed: EntitySet<Value>,
    /// Memory that holds the value wherever that is visible.
    places: FxHashMap<Value, Value>,
    /// The values that lay in a local from the start.
    copied: EntitySet<Value>,
    aliases: Aliases,
}

/// Returns whether there was any such value. The caller sweeps the copies that go unused.
/// `places` has the values that lie in a local already.
pub fn run(module: &Module, function: &mut Function, places: FxHashMap<Value, Value>) -> bool {
    let blocks = function.live_blocks();
    let wholes = (blocks.iter().flat_map(|&block| function.insts_in(block)))
        .filter(|&value| function[value].op == Op::ExtractAt)
        .map(|value| function[value].operands[0])
        .filter(|&whole| !function[whole].ty.is_vector());
    let mut indexed = EntitySet::new();
    indexed.extend(wholes);
    if indexed.is_empty() {
        return false;
    }
    let mut copied = EntitySet::new();
    for &value in places.keys() {
        indexed.remove(value);
        copied.insert(value);
    }
    let constants: Vec<_> = indexed.iter().filter(|&it| function[it].op.is_constant()).collect();
    let mut pass = Spiller { indexed, places, copied, aliases: Aliases::default() };
    let mut editor = Editor::new(module, function);
    for block in blocks {
        let parameters = editor.function[block].parameters.clone();
        editor.prepend(block, |editor| {
            if block == editor.function.body {
                pass.spill_all(editor, &constants);
            }
            pass.spill_all(editor, &parameters);
        });
        editor.rewrite_block(block, |editor, item| pass.item(editor, item));
    }
    pass.aliases.apply(function)
}

impl Spiller {
    fn item(&mut self, editor: &mut Editor, item: Item) {
        // A loop's continuing block sees the body's parameters, but nothing that the body declares.
        if let Item::Node(node) = item
            && let NodeKind::Loop { body, .. } = editor.function[node].kind
        {
            for parameter in editor.function[body].parameters.clone() {
                if self.indexed.contains(parameter) {
                    self.place_of(editor, parameter, None);
                }
            }
        }
        editor.append(item);
        match item {
            Item::Node(node) => self.spill_all(editor, &editor.function[node].results.clone()),
            Item::Inst(value) if let Some(place) = self.member_place(editor, value) => {
                self.aliases.add(value, editor.load(place));
                if !editor.function[value].ty.is_vector() {
                    self.places.insert(value, place);
                }
            }
            Item::Inst(value) => self.spill_all(editor, &[value]),
        }
    }

    /// Where an extraction from a value in memory can be loaded from.
    fn member_place(&mut self, editor: &mut Editor, value: Value) -> Option<Value> {
        let inst = &editor.function[value];
        let whole = *inst.operands.first()?;
        match inst.op {
            Op::ExtractAt => {
                let (place, index) = (*self.places.get(&whole)?, inst.operands[1]);
                Some(editor.element(place, index))
            }
            // Only of a value that would otherwise have to be loaded.
            Op::Extract(index) if self.aliases.contains(whole) || self.copied.contains(whole) => {
                Some(editor.member(*self.places.get(&whole)?, index))
            }
            _ => None,
        }
    }

    fn spill_all(&mut self, editor: &mut Editor, values: &[Value]) {
        for &value in values {
            if !self.indexed.contains(value) {
                continue;
            }
            // SPIR-V has no constant pointer.
            let inst = &editor.function[value];
            let has_pointer =
                editor.module.types.contains(inst.ty, &|ty| matches!(ty, Type::Pointer(_)));
            let is_table = inst.op.is_constant() && !has_pointer;
            let place = self.place_of(editor, value, is_table.then_some(value));
            if !is_table {
                editor.store(place, value);
            }
        }
    }

    /// The local that holds `value`, which is declared here if it is new.
    fn place_of(&mut self, editor: &mut Editor, value: Value, initializer: Option<Value>) -> Value {
        let (ty, origin) = (editor.function[value].ty, editor.function[value].origin);
        editor.origin = origin;
        *self.places.entry(value).or_insert_with(|| {
            let local = editor.function.locals.next_key();
            let place = editor.local(None, ty);
            editor.function[local].initializer = initializer;
            place
        })
    }
}
