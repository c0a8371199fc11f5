//! Holds an entry point to the limits of its stage.

use hlslc_ir::{EntryPoint, StageLimit};
use hlslc_source::{Diagnostic, Span};
use spirv::ExecutionModel;

use crate::codes;
use crate::globals::Globals;

impl Globals<'_> {
    pub fn check_stage(&mut self, entry: &EntryPoint, limit: StageLimit, span: Span) {
        let is_derivative = limit == StageLimit::Derivative;
        let is_allowed = if is_derivative && entry.model != ExecutionModel::Fragment {
            entry.has_derivative_groups()
        } else {
            limit.allows(entry.model)
        };
        if !is_allowed {
            let mut diagnostic = Diagnostic::new(&codes::WRONG_STAGE, span, limit.message())
                .note(format!("the entry point `{}` reaches this", entry.name));
            if is_derivative {
                diagnostic = diagnostic.note("`SampleLevel` and `SampleGrad` work in every stage");
            }
            self.report(diagnostic);
        }
    }
}
