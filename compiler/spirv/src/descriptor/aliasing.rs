//! Which resources may share their memory. A driver presumes that undecorated variables do not.

use hlslc_hir::ObjectKind;
use hlslc_ir::{BindingPoint, Module, Op};
use rustc_hash::FxHashMap;
use spirv::Decoration;

use super::is_storage_buffer;
use crate::globals::Globals;
use crate::writer::Id;

#[derive(Default)]
pub(crate) struct Aliasing {
    /// Whether code accesses a pointee that may lie in a buffer, which that of a restrict pointer
    /// does not.
    reaches_pointees: bool,
    writes_pointees: bool,
    /// The storage buffers at each binding, and apart from them the storage images.
    sharers: FxHashMap<(BindingPoint, bool), Sharers>,
}

#[derive(Default)]
struct Sharers {
    count: u32,
    has_writer: bool,
    undecorated: Vec<Id>,
}

impl Aliasing {
    pub fn new(module: &Module) -> Aliasing {
        let mut aliasing = Aliasing::default();
        let has_pointee = |function: &&hlslc_ir::Function| {
            function.values.values().any(|inst| matches!(inst.op, Op::Pointee { .. }))
        };
        let own = module.functions.iter().filter(|(id, _)| !module.runtime.contains(*id));
        for function in own.map(|(_, function)| function).filter(has_pointee) {
            let insts = function.live_insts().map(|value| &function[value]);
            for inst in insts.filter(|inst| !inst.op.is_place() && inst.op != Op::AddressOf) {
                let may_overlap = |&place| {
                    let root = &function[function.root(place)];
                    matches!(root.op, Op::Pointee { .. })
                        && !module.is_restrict(function, root.operands[0])
                };
                if inst.operands.iter().any(may_overlap) {
                    aliasing.reaches_pointees = true;
                    aliasing.writes_pointees |= inst.op != Op::Load;
                }
            }
        }
        aliasing
    }

    /// Whether a resource may overlap a pointee, with a write to one of the two.
    pub fn overlaps_pointee(&self, kind: ObjectKind) -> bool {
        is_storage_buffer(kind)
            && (self.writes_pointees || self.reaches_pointees && kind.is_writable())
    }
}

impl Globals<'_> {
    /// Marks a new variable if a pointer or another variable may reach its memory. Variables at one
    /// binding are one descriptor: the arrays of an emulated heap, or the views of a byte buffer.
    pub(super) fn note_overlaps(&mut self, variable: Id, binding: BindingPoint, kind: ObjectKind) {
        if self.aliasing.overlaps_pointee(kind) {
            self.decorate(variable, Decoration::Aliased, &[]);
        }
        if !is_storage_buffer(kind) && !kind.is_writable() {
            return;
        }
        let sharers = self.aliasing.sharers.entry((binding, is_storage_buffer(kind))).or_default();
        sharers.count += 1;
        sharers.has_writer |= kind.is_writable();
        sharers.undecorated.push(variable);
        if sharers.count > 1 && sharers.has_writer {
            for variable in std::mem::take(&mut sharers.undecorated) {
                self.decorate(variable, Decoration::Aliased, &[]);
            }
        }
    }
}
