//! Places in promoted variables, and the loads and stores that become SSA values.

use hlslc_hir::TypeId;
use hlslc_ir::{Flags, Local, Op, Value};
use smallvec::SmallVec;

use super::cells::Contents;
use super::split::{SplitId, Storage};
use super::{Mapping, Specializer};
use crate::fold::Index;
use crate::summary::{AccessKinds, Root, Write};

/// A variable or a member of one, as a run of cells.
#[derive(Clone, Copy)]
pub struct Slot {
    pub first: u32,
    pub split: SplitId,
}

/// One step of a path into a slot's value, where cells go no further.
#[derive(Clone, Copy)]
pub struct Step {
    parent: Option<StepId>,
    index: Index,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepId(u32);
cranelift_entity::entity_impl!(StepId);

impl Specializer<'_> {
    /// Gives a variable its cells, and memory for the parts that need it.
    pub(super) fn declare(&mut self, local: &Local, mut usage: AccessKinds) -> Mapping {
        // Statics and hoisted locals are declared in a row, with no item between them.
        if self.is_over_budget() {
            return Mapping::Unmapped;
        }
        if !local.decorations.is_empty() {
            usage |= AccessKinds::ESCAPES;
        }
        let split = self.splits.get(&self.module.types, local.ty, usage);
        let slot = self.allocate(split, Some(local));
        self.mapping(slot)
    }

    /// A nameless variable, through which exits hand on their arguments.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Slot {
        let split = self.splits.get(&self.module.types, ty, AccessKinds::JOINS);
        self.allocate(split, None)
    }

    fn allocate(&mut self, id: SplitId, local: Option<&Local>) -> Slot {
        let slot = Slot { first: self.cells.len(), split: id };
        let split = &self.splits[id];
        let (declared, ty) = (split.declared, split.ty);
        self.steps += 1;
        match split.storage {
            Storage::Value => self.cells.push(ty, Contents::Undefined),
            Storage::Memory => {
                let span = local.map_or(self.out.origin.span, |local| local.span);
                let local = self.out.function.locals.push(Local {
                    name: local.and_then(|local| local.name),
                    ty: declared,
                    span,
                    initializer: None,
                    decorations: local.map(|local| local.decorations.clone()).unwrap_or_default(),
                });
                let place = self.out.append(Op::Local(local), declared, &[]);
                self.cells.push(ty, Contents::Memory(place));
            }
            _ => {
                for index in 0..split.member_count() {
                    self.allocate(self.member(slot, index).split, local);
                }
            }
        }
        slot
    }

    fn try_member(&self, slot: Slot, index: u32) -> Option<Slot> {
        let (offset, split) = self.splits[slot.split].member(index)?;
        Some(Slot { first: slot.first + offset, split })
    }

    fn member(&self, slot: Slot, index: u32) -> Slot {
        self.try_member(slot, index).expect("the member has cells")
    }

    fn mapping(&self, slot: Slot) -> Mapping {
        match self.splits[slot.split].storage {
            Storage::Memory if let Contents::Memory(place) = self.cells.get(slot.first) => {
                Mapping::Value(place)
            }
            _ => Mapping::Promoted(slot, None),
        }
    }

    /// A member of a promoted place whose declared type is `base`.
    pub(super) fn step_into(
        &mut self,
        slot: Slot,
        path: Option<StepId>,
        base: TypeId,
        index: Index,
    ) -> Mapping {
        // A value has no dimension of 1.
        if base.is_its_only_member() {
            return Mapping::Promoted(slot, path);
        }
        if let (None, Index::Constant(index)) = (path, index)
            && let Some(member) = self.try_member(slot, index)
        {
            return self.mapping(member);
        }
        Mapping::Promoted(slot, Some(self.paths.push(Step { parent: path, index })))
    }

    fn indices(&self, path: Option<StepId>) -> SmallVec<[Index; 4]> {
        let steps = std::iter::successors(path, |&step| self.paths[step].parent);
        let mut indices: SmallVec<_> = steps.map(|step| self.paths[step].index).collect();
        indices.reverse();
        indices
    }

    pub(super) fn load_promoted(&mut self, slot: Slot, path: Option<StepId>) -> Value {
        let whole = self.read(slot);
        self.indices(path).into_iter().fold(whole, |whole, index| self.out.part(whole, index))
    }

    pub(super) fn store_promoted(&mut self, slot: Slot, path: Option<StepId>, mut value: Value) {
        if path.is_some() {
            let whole = self.read(slot);
            value = self.replaced(whole, &self.indices(path), value);
        }
        self.write(slot, value);
    }

    /// `whole`, with `value` in the member that `path` leads to.
    fn replaced(&mut self, whole: Value, path: &[Index], mut value: Value) -> Value {
        let Some((&index, rest)) = path.split_first() else { return value };
        if !rest.is_empty() {
            let old = self.out.part(whole, index);
            value = self.replaced(old, rest, value);
        }
        match index {
            Index::Constant(index) => self.out.insert(whole, index, value),
            Index::Dynamic(index) => self.out.insert_at(whole, index, value),
        }
    }

    pub(super) fn read(&mut self, slot: Slot) -> Value {
        let split = &self.splits[slot.split];
        let (ty, count) = (split.ty, split.member_count());
        if matches!(split.storage, Storage::Value | Storage::Memory) {
            return self.materialize(self.cells.get(slot.first), ty);
        }
        self.steps += split.cells as usize;
        self.read_untouched(slot).unwrap_or_else(|| {
            let member = |index| self.read(self.member(slot, index));
            let members: SmallVec<[Value; 16]> = (0..count).map(member).collect();
            self.out.construct(ty, &members)
        })
    }

    /// The aggregate that was stored to the slot, if none of it has been overwritten.
    fn read_untouched(&mut self, slot: Slot) -> Option<Value> {
        let count = self.splits[slot.split].cells;
        let first = (count > 0).then(|| self.cells.get(slot.first))?;
        let Contents::Part { whole, split, cell } = first else { return None };
        let is_next =
            |n| self.cells.get(slot.first + n) == Contents::Part { whole, split, cell: cell + n };
        if !(1..count).all(is_next) {
            return None;
        }
        self.descend(whole, split, cell, Some(slot.split))
    }

    /// The member of `whole` that begins at `cell` and has the `wanted` split, or else is a leaf.
    fn descend(
        &mut self,
        mut whole: Value,
        mut split: SplitId,
        mut cell: u32,
        wanted: Option<SplitId>,
    ) -> Option<Value> {
        while (Some(split), cell) != (wanted, 0) {
            let Some(index) = self.splits[split].member_at(cell) else {
                return wanted.is_none().then_some(whole);
            };
            let member = self.member(Slot { first: 0, split }, index);
            (split, cell) = (member.split, cell - member.first);
            whole = self.out.extract(whole, index);
        }
        Some(whole)
    }

    pub(super) fn materialize(&mut self, contents: Contents, ty: TypeId) -> Value {
        match contents {
            Contents::Value(value) => value,
            Contents::Undefined => self.out.undefined(ty),
            Contents::Memory(place) => self.out.load(place),
            Contents::Part { whole, split, cell } => {
                let flags = std::mem::replace(&mut self.out.flags, Flags::empty());
                let leaf = self.descend(whole, split, cell, None);
                self.out.flags = flags;
                leaf.expect("every cell is a leaf")
            }
        }
    }

    pub(super) fn write(&mut self, slot: Slot, value: Value) {
        let split = &self.splits[slot.split];
        let (cells, count) = (split.cells, split.member_count());
        self.steps += cells as usize;
        match (&split.storage, self.out.op(value)) {
            (Storage::Value, Op::Undefined) => self.cells.set(slot.first, Contents::Undefined),
            (Storage::Value, _) => self.cells.set(slot.first, Contents::Value(value)),
            (Storage::Memory, _) => self.write_part(slot.first, Contents::Value(value)),
            (
                _,
                Op::Construct | Op::Composite | Op::Table(_) | Op::Resources(_) | Op::Undefined,
            ) => {
                for index in 0..count {
                    let member = self.out.extract(value, index);
                    self.write(self.member(slot, index), member);
                }
            }
            _ => {
                for cell in 0..cells {
                    let part = Contents::Part { whole: value, split: slot.split, cell };
                    self.write_part(slot.first + cell, part);
                }
            }
        }
    }

    fn write_part(&mut self, cell: u32, contents: Contents) {
        match self.cells.get(cell) {
            Contents::Memory(place) => {
                let value = self.materialize(contents, self.cells.ty(cell));
                self.out.store(place, value);
            }
            _ => self.cells.set(cell, contents),
        }
    }

    /// The cells that a write in a loop may change. If it goes to memory instead, that is noted.
    pub(super) fn written_cells(&mut self, write: &Write) -> std::ops::Range<u32> {
        let mapping = match write.root {
            Root::Local(local) => self.mappings[self.frame.local_index(local)],
            Root::Parameter(parameter) => self.mappings[self.frame.value_index(parameter)],
            Root::Static(variable) => self.statics[variable],
        };
        if let Mapping::Value(place) = mapping {
            self.out.note_write(place);
        }
        let Mapping::Promoted(mut slot, path) = mapping else { return 0..0 };
        for &index in write.path.iter().filter(|_| path.is_none()) {
            let Some(member) = self.try_member(slot, index) else { break };
            slot = member;
        }
        slot.first..slot.first + self.splits[slot.split].cells
    }
}
