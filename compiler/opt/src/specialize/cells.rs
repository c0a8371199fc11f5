//! The current value of every promoted variable, with a log by which a branch is taken back.
//!
//! Cells form a stack: those of a block's variables go when the block ends.

use hlslc_hir::TypeId;
use hlslc_ir::Value;

use super::split::SplitId;

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Undefined,
    Value(Value),
    /// A leaf of an aggregate, which is extracted only when it is read.
    Part {
        whole: Value,
        split: SplitId,
        cell: u32,
    },
    /// The place of a local that stays in memory. Such a cell never changes.
    Memory(Value),
}

struct Cell {
    contents: Contents,
    ty: TypeId,
    /// The epoch in which it was last logged.
    logged_in: u32,
}

struct Overwritten {
    cell: u32,
    contents: Contents,
    logged_in: u32,
}

/// A stretch of code whose writes can be listed and undone.
#[derive(Clone, Copy, Default)]
pub struct Epoch {
    id: u32,
    /// Cells from here on are the epoch's own, and need no log.
    first_cell: u32,
    first_entry: usize,
}

#[derive(Default)]
pub struct Cells {
    cells: Vec<Cell>,
    log: Vec<Overwritten>,
    epoch: Epoch,
    epochs: u32,
}

impl Cells {
    pub fn len(&self) -> u32 {
        self.cells.len() as u32
    }

    pub fn log_len(&self) -> usize {
        self.log.len()
    }

    pub fn push(&mut self, ty: TypeId, contents: Contents) {
        self.cells.push(Cell { contents, ty, logged_in: 0 });
    }

    /// Drops cells that were made in the current epoch.
    pub fn truncate(&mut self, len: u32) {
        self.cells.truncate(len as usize);
    }

    pub fn get(&self, cell: u32) -> Contents {
        self.cells[cell as usize].contents
    }

    pub fn ty(&self, cell: u32) -> TypeId {
        self.cells[cell as usize].ty
    }

    pub fn set(&mut self, cell: u32, contents: Contents) {
        let slot = &mut self.cells[cell as usize];
        // Only an epoch's first write to a cell is logged: that has the contents to restore.
        if cell < self.epoch.first_cell
            && slot.logged_in != self.epoch.id
            && slot.contents != contents
        {
            self.log.push(Overwritten { cell, contents: slot.contents, logged_in: slot.logged_in });
            slot.logged_in = self.epoch.id;
        }
        slot.contents = contents;
    }

    /// Begins an epoch, and returns the one that it interrupts.
    pub fn begin(&mut self) -> Epoch {
        self.epochs += 1;
        let inner = Epoch { id: self.epochs, first_cell: self.len(), first_entry: self.log.len() };
        std::mem::replace(&mut self.epoch, inner)
    }

    /// Ends the current epoch, and takes its writes back.
    pub fn undo(&mut self, outer: Epoch) {
        for entry in self.log.drain(self.epoch.first_entry..).rev() {
            let slot = &mut self.cells[entry.cell as usize];
            (slot.contents, slot.logged_in) = (entry.contents, entry.logged_in);
        }
        self.truncate(self.epoch.first_cell);
        self.epoch = outer;
    }

    /// Ends the current epoch, and makes its writes those of `outer`.
    pub fn commit(&mut self, outer: Epoch) {
        let changes = self.changes(self.epoch.first_entry, self.len());
        self.undo(outer);
        for (cell, contents) in changes {
            self.set(cell, contents);
        }
    }

    /// The cells below `limit` that have been written since an epoch began, with the log at `mark`.
    pub fn changes(&self, mark: usize, limit: u32) -> Vec<(u32, Contents)> {
        let written = self.log[mark..].iter().filter(|entry| entry.cell < limit);
        written.map(|entry| (entry.cell, self.get(entry.cell))).collect()
    }
}
