//! The body of the function being written.
//!
//! Emission makes instructions that the IR never had, such as access chains and the pieces of a
//! converted struct. Equal ones are shared, and those that end up unused are removed.

use std::ops::Range;

use indexmap::IndexMap;
use rspirv::dr::Operand;
use rustc_hash::{FxBuildHasher, FxHashSet};
use spirv::{Decoration, Op};

use super::{Id, Key, Section, Writer};

/// An instruction's opcode, result type and result come before its operands.
const FIRST_OPERAND: usize = 3;

#[derive(Default)]
pub(super) struct Body {
    /// How often each id is an operand.
    uses: Vec<u32>,
    removable: Vec<Removable>,
    /// The shared instructions that dominate the end of the body, oldest first.
    available: IndexMap<Key, Id, FxBuildHasher>,
    decorations: indexmap::IndexSet<(Id, Decoration), FxBuildHasher>,
}

struct Removable {
    id: Id,
    start: usize,
    end: usize,
    /// How many operands, from the first, are ids.
    id_operands: usize,
}

impl Body {
    pub fn count_uses(&mut self, operands: &[Operand]) {
        for operand in operands {
            if let Operand::IdRef(id) = *operand {
                *self.uses_of(id) += 1;
            }
        }
    }

    fn uses_of(&mut self, id: Id) -> &mut u32 {
        if self.uses.len() <= id as usize {
            self.uses.resize(2 * id as usize + 1, 0);
        }
        &mut self.uses[id as usize]
    }
}

impl Writer {
    /// The number of words in the body.
    pub fn position(&self) -> usize {
        self.sections[Section::Body as usize].len()
    }

    pub fn word_at(&self, position: usize) -> u32 {
        self.sections[Section::Body as usize][position]
    }

    /// Replaces an operand that has been written.
    pub fn patch(&mut self, position: usize, id: Id) {
        self.sections[Section::Body as usize][position] = id;
        *self.body.uses_of(id) += 1;
    }

    /// Takes back the label at `position`, which is the last instruction.
    pub fn retract_label(&mut self, position: usize) {
        self.sections[Section::Body as usize].truncate(position);
    }

    /// Writes an instruction that is kept only if its result is used.
    pub fn removable(&mut self, op: Op, ty: Id, operands: impl IntoIterator<Item = Operand>) -> Id {
        self.prepare(op, Some(ty), operands);
        self.append_removable()
    }

    /// As [`removable`](Self::removable), but an equal instruction that is still available serves
    /// instead. With a `block`, only one of that block does.
    pub fn shared(
        &mut self,
        op: Op,
        ty: Id,
        operands: impl IntoIterator<Item = Operand>,
        block: Option<Id>,
    ) -> Id {
        self.prepare(op, Some(ty), operands);
        self.make_key();
        self.key.extend(block);
        if let Some(&id) = self.body.available.get(self.key.as_slice()) {
            return id;
        }
        let id = self.append_removable();
        self.body.available.insert(Key::from_slice(&self.key), id);
        id
    }

    /// A mark for [`forget_since`](Self::forget_since).
    pub fn availability(&self) -> usize {
        self.body.available.len()
    }

    /// Ends the sharing of what was written since `mark`, which dominates nothing further on.
    pub fn forget_since(&mut self, mark: usize) {
        while self.body.available.len() > mark {
            self.body.available.pop();
        }
    }

    /// Decorates a result of the body, once, and only if it is kept.
    pub fn decorate_result(&mut self, id: Id, decoration: Decoration) {
        self.body.decorations.insert((id, decoration));
    }

    /// Moves what is in use of the body to the end of the functions, and tells what was left out.
    pub fn end_body(&mut self) -> Vec<Range<usize>> {
        let mut words = std::mem::take(&mut self.sections[Section::Body as usize]);
        let unused = self.find_unused(&words);
        let mut kept_from = 0;
        let functions = &mut self.sections[Section::Functions as usize];
        for instruction in unused.iter().rev() {
            functions.extend_from_slice(&words[kept_from..instruction.start]);
            kept_from = instruction.end;
        }
        functions.extend_from_slice(&words[kept_from..]);
        words.clear();
        self.sections[Section::Body as usize] = words;
        self.body.available.clear();

        let removed: FxHashSet<Id> = unused.iter().map(|instruction| instruction.id).collect();
        for (id, decoration) in std::mem::take(&mut self.body.decorations) {
            if !removed.contains(&id) {
                let operands = [Operand::IdRef(id), Operand::Decoration(decoration)];
                self.annotate(Op::Decorate, operands);
            }
        }
        unused.iter().rev().map(|instruction| instruction.start..instruction.end).collect()
    }

    /// The unused instructions, from the last to the first.
    fn find_unused(&mut self, words: &[u32]) -> Vec<Removable> {
        let mut unused = Vec::new();
        while let Some(instruction) = self.body.removable.pop() {
            if *self.body.uses_of(instruction.id) == 0 {
                for &id in &words[instruction.start + FIRST_OPERAND..][..instruction.id_operands] {
                    *self.body.uses_of(id) -= 1;
                }
                unused.push(instruction);
            }
        }
        unused
    }

    fn append_removable(&mut self) -> Id {
        let (id, start) = (self.new_id(), self.position());
        self.append(Section::Body, Some(id));
        let is_id = |operand: &&Operand| matches!(operand, Operand::IdRef(_));
        let id_operands = self.scratch.operands.iter().take_while(is_id).count();
        self.body.removable.push(Removable { id, start, end: self.position(), id_operands });
        id
    }
}
