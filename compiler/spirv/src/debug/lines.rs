//! Puts lines and scopes into a finished body.

use std::ops::Range;

use hlslc_ir::Origin;
use spirv::Op;

use super::DebugOp;
use crate::emitter::Emitter;
use crate::writer::{Id, Ids, Section, ids, literals};

/// What has been said in the current block. A block's end forgets both.
#[derive(Default)]
struct Stated {
    scope: Ids,
    line: Option<(Id, u32)>,
}

impl Emitter<'_, '_> {
    fn has_lines(&self) -> bool {
        self.globals.options.debug.line || self.globals.has_scopes()
    }

    /// Notes that the code that follows comes from `origin`.
    #[inline]
    pub fn mark_origin(&mut self, origin: Origin) {
        if self.has_lines() {
            let (position, marks) = (self.globals.writer.position(), &mut self.notes.marks);
            while marks.pop_if(|&mut (earlier, _)| earlier >= position).is_some() {}
            marks.push((position, origin));
        }
    }

    /// Moves the body to the end of the functions, with its lines and scopes.
    pub fn end_body(&mut self) {
        let start = self.globals.writer.len(Section::Functions);
        let removed = self.globals.writer.end_body();
        if self.has_lines() {
            let words = self.globals.writer.split_off(Section::Functions, start);
            self.rewrite(&words, &removed);
        }
    }

    /// `removed` is what the body had besides `words` when the marks were made, in order.
    fn rewrite(&mut self, mut words: &[u32], removed: &[Range<usize>]) {
        let mut marks = std::mem::take(&mut self.notes.marks).into_iter().peekable();
        let mut removed = removed.iter().peekable();
        let (mut position, mut origin) = (0, Origin::at(self.function.span));
        let (mut stated, mut follows_merge) = (Stated::default(), false);
        while let Some(&first) = words.first() {
            while let Some(gap) = removed.next_if(|gap| gap.start == position) {
                position = gap.end;
            }
            while let Some((_, next)) = marks.next_if(|&(start, _)| start <= position) {
                origin = next;
            }
            let op = Op::from_u32(first & 0xFFFF);
            match op {
                Some(Op::Label) => stated = Stated::default(),
                // Nothing may come before a phi, or between a merge and its branch.
                Some(Op::Phi) => {}
                _ if follows_merge => {}
                _ => self.state(origin, &mut stated),
            }
            follows_merge = matches!(op, Some(Op::SelectionMerge | Op::LoopMerge));
            // The count is wrong in an instruction that is too long, which has been reported.
            let (instruction, rest) = words.split_at((first as usize >> 16).clamp(1, words.len()));
            self.globals.writer.extend(Section::Functions, instruction);
            (words, position) = (rest, position + instruction.len());
        }
    }

    fn state(&mut self, origin: Origin, stated: &mut Stated) {
        if self.globals.has_scopes() {
            let scope = self.scope_operands(origin);
            if scope != stated.scope {
                self.globals.debug_inst(Section::Functions, DebugOp::DebugScope, &scope);
                *stated = Stated { scope, line: None };
            }
        }
        let globals = &mut *self.globals;
        let Some(at) = globals.position(origin.span) else { return };
        if stated.line.replace((at.file, at.line)) == Some((at.file, at.line)) {
            return;
        }
        if globals.has_scopes() {
            let (line, any_column) = (globals.uint(at.line), globals.uint(0));
            let operands = [at.file, line, line, any_column, any_column];
            globals.debug_inst(Section::Functions, DebugOp::DebugLine, &operands);
        } else {
            let (file, numbers) = ([at.file], [at.line, at.column]);
            globals.writer.write(
                Section::Functions,
                Op::Line,
                ids(&file).chain(literals(&numbers)),
            );
        }
    }
}
