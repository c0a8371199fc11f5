//! Reads an entry point's attributes, and states the execution modes that all stages share.

use hlslc_hir::{Attribute, AttributeKind};
use hlslc_ir::{ExecutionMode, Operand};
use hlslc_options::{DenormMode, Stage};
use hlslc_source::Diagnostic;
use spirv::ExecutionMode as Mode;

use super::Entry;
use crate::inline::{self, push_new};
use crate::{Fallible, codes, error};

/// What a string attribute selects among `choices`.
pub(super) fn choice<T: Copy>(attribute: &Attribute, choices: &[(&str, T)]) -> Fallible<T> {
    let text = attribute.text(0).unwrap_or_default();
    if let Some(&(_, chosen)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Ok(chosen);
    }
    let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
    let message =
        format!("`{}` is one of {} here, not `{text}`", attribute.kind.name(), names.join(", "));
    error(&codes::ATTRIBUTE_VALUE, attribute.span, message)
}

/// An attribute's only argument, which counts something.
pub(super) fn count(attribute: &Attribute, most: u32) -> Fallible<u32> {
    match attribute.uint(0) {
        Some(count) if (1..=most).contains(&count) => Ok(count),
        _ => {
            let message = format!("`{}` must be from 1 to {most}", attribute.kind.name());
            error(&codes::ATTRIBUTE_VALUE, attribute.span, message)
        }
    }
}

impl<'a> Entry<'a> {
    pub fn attribute(&self, kind: AttributeKind) -> Option<&'a Attribute> {
        self.function.annotations.get(kind)
    }

    pub fn required(&self, kind: AttributeKind) -> Fallible<&'a Attribute> {
        self.attribute(kind).ok_or_else(|| {
            let message = format!("this {} shader needs `[{}]`", self.stage, kind.name());
            Diagnostic::new(&codes::MISSING_ATTRIBUTE, self.function.span, message)
        })
    }

    pub fn mode(&mut self, mode: Mode, literals: &[u32]) {
        let operands = literals.iter().copied().map(Operand::Literal).collect();
        push_new(&mut self.modes, ExecutionMode { mode: mode as u32, operands });
    }

    /// The attributes and flags that are not particular to one stage.
    pub fn common_attributes(&mut self) {
        let has_groups = matches!(self.stage, Stage::Compute | Stage::Mesh | Stage::Amplification);
        let limited = [
            (AttributeKind::WaveSize, self.stage == Stage::Compute),
            (AttributeKind::GroupSharedLimit, has_groups),
        ];
        for (kind, is_allowed) in limited {
            if let Some(attribute) = self.attribute(kind).filter(|_| !is_allowed) {
                let message = format!("this {} shader cannot have `[{}]`", self.stage, kind.name());
                self.report(&codes::WRONG_STAGE, attribute.span, message);
            }
        }
        inline::require(self.module, &self.function.annotations);
        for mode in self.function.annotations.all(AttributeKind::ExtExecutionMode) {
            self.module.inline_declaration.get_or_insert(mode.span);
            let mode = mode.uint(0).unwrap_or_default();
            push_new(&mut self.modes, ExecutionMode { mode, operands: Default::default() });
        }
        let options = self.interface.options;
        if options.maximal_reconvergence {
            self.mode(Mode::MaximallyReconvergesKHR, &[]);
        }
        if options.ieee_strict {
            self.mode(Mode::SignedZeroInfNanPreserve, &[32]);
        }
        match options.denorm {
            DenormMode::Any => {}
            DenormMode::Preserve => self.mode(Mode::DenormPreserve, &[32]),
            DenormMode::FlushToZero => self.mode(Mode::DenormFlushToZero, &[32]),
        }
    }
}
