//! Giving up on a copy. After the first failure, no further item is visited.

use hlslc_source::Diagnostic;

use super::Specializer;
use crate::codes;
use crate::limits::{MAX_DEPTH, MAX_INSTRUCTIONS, MAX_NESTING, MAX_STEPS};

impl Specializer<'_> {
    /// Whether the copy has failed, as it does once it has grown too large.
    pub(super) fn is_over_budget(&mut self) -> bool {
        if self.steps > MAX_STEPS || self.out.function.values.len() > MAX_INSTRUCTIONS {
            self.fail_by_size();
        }
        self.failure.is_some()
    }

    #[cold]
    fn fail_by_size(&mut self) {
        let message = "the shader is too large once its calls are inlined";
        let note = format!(
            "the limits are {MAX_INSTRUCTIONS} instructions and {MAX_STEPS} steps; \
             `[noinline]` keeps a function from being copied into each caller"
        );
        self.fail(Diagnostic::new(&codes::TOO_LARGE, self.out.origin.span, message).note(note));
    }

    pub(super) fn check_depth(&mut self) {
        if self.depth > MAX_DEPTH || self.targets.len() > MAX_NESTING {
            self.fail_by_depth();
        }
    }

    #[cold]
    fn fail_by_depth(&mut self) {
        let message = match self.depth > MAX_DEPTH {
            true => format!("calls and blocks are nested more than {MAX_DEPTH} deep"),
            false => format!(
                "branches and loops are nested more than {MAX_NESTING} deep once calls are inlined"
            ),
        };
        self.fail(Diagnostic::new(&codes::TOO_DEEP, self.out.origin.span, message));
    }

    fn fail(&mut self, diagnostic: Diagnostic) {
        self.failure.get_or_insert_with(|| Box::new(diagnostic));
    }
}
