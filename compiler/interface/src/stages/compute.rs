//! Compute shaders, and the group size that they share with mesh and amplification shaders.

use hlslc_hir::{AttributeKind, Scalar};
use hlslc_ir::{ExecutionMode, Operand};
use hlslc_source::Diagnostic;
use spirv::ExecutionMode as Mode;

use super::{Built, Entry};
use crate::signature::Point;
use crate::{Fallible, codes, error};

const MAX_GROUP_SIZE: u32 = 1024;

pub(super) fn compute(mut entry: Entry) -> Built {
    let has = |kind| entry.attribute(kind).is_some();
    if has(AttributeKind::Test) && !has(AttributeKind::NumThreads) {
        entry.mode(Mode::LocalSize, &[1, 1, 1]);
    } else {
        entry.attempt(Entry::group_size);
    }
    if let Some(attribute) = entry.attribute(AttributeKind::WaveSize) {
        let since = if attribute.arguments.len() > 1 { 8 } else { 6 };
        if entry.interface.options.profile.model.minor < since {
            let message = format!("this `[WaveSize]` needs shader model 6.{since}");
            entry.report(&codes::ATTRIBUTE_VALUE, attribute.span, message);
        } else {
            let warning =
                Diagnostic::new(&codes::WAVE_SIZE, attribute.span, "`[WaveSize]` is ignored");
            let note = "the host sets it through VK_EXT_subgroup_size_control";
            entry.diagnostics.report(warning.note(note));
        }
    }
    entry.wrap_ordinary(Point::COMPUTE_IN, Point::NOWHERE)
}

impl Entry<'_> {
    pub(super) fn group_size(&mut self) -> Fallible {
        let attribute = self.required(AttributeKind::NumThreads)?;
        let mut sizes = Vec::new();
        let mut operands = smallvec::SmallVec::new();
        for axis in 0..3 {
            operands.push(match self.interface.id_operand(self.module, attribute, axis)? {
                Operand::Constant(size) => {
                    let size = size.convert(Scalar::U32);
                    sizes.push(size.bits() as u32);
                    Operand::Constant(size)
                }
                Operand::Specialization(id)
                    if !self.module.specializations[id].default.scalar().is_integer() =>
                {
                    return error(
                        &codes::ATTRIBUTE_VALUE,
                        attribute.span,
                        "a group's size must be an integer",
                    );
                }
                other => other,
            });
        }
        let total = sizes.iter().fold(1u32, |total, &size| total.saturating_mul(size));
        if !(1..=MAX_GROUP_SIZE).contains(&total) {
            let message = format!("a group must have from 1 to {MAX_GROUP_SIZE} threads");
            return error(&codes::ATTRIBUTE_VALUE, attribute.span, message);
        }
        if sizes.len() == operands.len() {
            self.mode(Mode::LocalSize, &sizes);
        } else {
            self.modes.push(ExecutionMode { mode: Mode::LocalSizeId as u32, operands });
        }
        Ok(())
    }
}
