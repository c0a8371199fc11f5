//! Reads a few members of a copied constant buffer before the loop that uses them, and not in it.
//!
//! # How it works
//!
//! A member of such a copy is loaded where it is extracted, which saves registers. The first
//! specialization leaves those extractions as they are, so they still show where the source made
//! the copy. From there on the memory is known to be readable, whichever branches are taken.
//!
//! This pass repeats them before each loop that has only a few. The next specialization makes loads
//! of them all, and merges those in the loop with those before it.

use cranelift_entity::SecondaryMap;
use hlslc_ir::{BlockId, Editor, Function, Item, Module, NodeKind, Op, Value};

use crate::fold::copies_constant_buffer;

/// A loop that reads more scalars than this keeps its loads, since each holds a register throughout.
const MAX_HOISTED_SCALARS: u32 = 32;

/// Returns whether there is any extraction that the next specialization will turn into a load.
pub fn run(module: &Module, function: &mut Function) -> bool {
    let body = function.body;
    let mut pass = Hoister {
        editor: Editor::new(module, function),
        copy_depths: SecondaryMap::new(),
        reads: Vec::new(),
        has_extractions: false,
    };
    pass.block(body, 0);
    pass.has_extractions
}

struct Hoister<'a> {
    editor: Editor<'a>,
    /// For a copy of a constant buffer and each struct or array in it, the loops around the copy.
    copy_depths: SecondaryMap<Value, Option<u32>>,
    /// The extractions of numbers so far, each with the depth of its copy.
    reads: Vec<(Value, u32)>,
    has_extractions: bool,
}

impl Hoister<'_> {
    fn block(&mut self, block: BlockId, depth: u32) {
        let items = std::mem::take(&mut self.editor.function[block].items);
        self.editor.function[block].items.reserve(items.len());
        for item in items {
            match item {
                Item::Inst(value) => self.note(value, depth),
                Item::Node(node) => {
                    let (kind, first) = (&self.editor.function[node].kind, self.reads.len());
                    let is_loop = matches!(kind, NodeKind::Loop { .. });
                    for inner in kind.blocks() {
                        self.block(inner, depth + u32::from(is_loop));
                    }
                    if is_loop {
                        self.editor.block = block;
                        self.hoist(first, depth);
                    }
                }
            }
            self.editor.function[block].items.push(item);
        }
    }

    fn note(&mut self, value: Value, depth: u32) {
        let Editor { module, ref function, .. } = self.editor;
        let inst = &function[value];
        if copies_constant_buffer(module, function, value) {
            self.copy_depths[value] = Some(depth);
        } else if let Op::Extract(_) = inst.op
            && let Some(copy_depth) = self.copy_depths[inst.operands[0]]
        {
            self.has_extractions = true;
            match inst.ty.numeric() {
                Some(_) => self.reads.push((value, copy_depth)),
                None => self.copy_depths[value] = Some(copy_depth),
            }
        }
    }

    /// Repeats the reads from `first` on whose copies lie in at most `depth` loops.
    fn hoist(&mut self, first: usize, depth: u32) {
        let within_limit = |sum: u32, &(read, _): &(Value, u32)| {
            Some(sum + self.editor.ty(read).shape()?.count())
                .filter(|&it| it <= MAX_HOISTED_SCALARS)
        };
        if self.reads[first..].iter().try_fold(0, within_limit).is_none() {
            return;
        }
        for index in first..self.reads.len() {
            let (read, copy_depth) = self.reads[index];
            if copy_depth <= depth {
                self.repeat(read);
            }
        }
    }

    /// Appends the extractions that lead from a copy to `part`.
    fn repeat(&mut self, part: Value) -> Value {
        let mut inst = self.editor.function[part].clone();
        if inst.op == Op::Load {
            return part;
        }
        inst.operands[0] = self.repeat(inst.operands[0]);
        let repeated = self.editor.function.values.push(inst);
        self.editor.append(repeated);
        repeated
    }
}
