//! Warnings. The walk of the syntax tree calls these functions, which change nothing in the HIR.
//!
//! A warning that DXC has comes in the same cases and on the same line, even where DXC's rule is
//! odd, since one more would stop a build with `-WX`. A warning of hlslc's own is `SPARED`.

mod attributes;
mod bytes;
mod calls;
mod coherence;
mod conversion;
mod declarations;
mod discarded;
mod precedence;
mod printf;
mod switch;
mod unsequenced;
mod unset;
mod unused;

use cranelift_entity::EntitySet;
use hlslc_hir::{ExprId, FunctionId, GlobalId, TypeId};
use hlslc_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashMap;

pub use conversion::{SILENT_IN_COMPARISONS, focus};

use crate::checker::Checker;

/// How deep into an expression a warning looks. Default arguments can nest deeper than the source.
const MAX_DEPTH: u32 = 2 * hlslc_ast::MAX_HEIGHT;

/// What the checker notes only for the sake of warnings.
#[derive(Clone, Default)]
pub struct Evidence {
    /// The numbers that were written as floating-point literals, with or without a sign.
    float_literals: EntitySet<ExprId>,
    /// How many assignments, increments and decrements have been checked.
    writes: u32,
    /// Whether anything is `[[deprecated]]`.
    pub has_deprecations: bool,
    /// The warnings that count only if an entry point reaches the function that they are in.
    if_reached: Vec<(Option<FunctionId>, Diagnostic)>,
    byte_layouts: FxHashMap<TypeId, bytes::Surprises>,
    unused: unused::Candidates,
    used_globals: EntitySet<GlobalId>,
}

impl Checker<'_, '_> {
    #[cold]
    pub fn warn(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.emit_warning(Diagnostic::new(code, span, message));
    }

    #[cold]
    pub fn emit_warning(&mut self, warning: Diagnostic) {
        if !self.in_library() {
            self.emit(warning);
        }
    }

    /// Notes the use of something that only hlslc accepts.
    #[inline]
    pub fn extension(&mut self, span: Span, what: &str) {
        if self.options.has_optional_warnings {
            self.emit_warning(hlslc_parser::codes::extension(span, what));
        }
    }

    /// Whether the code at hand can run, as far as its own function shows.
    fn may_run(&self) -> bool {
        !self.frame.is_dead && !self.frame.is_unevaluated
    }

    /// Gives `warning` if the shader uses the function at hand.
    #[cold]
    pub fn warn_if_reached(&mut self, warning: Diagnostic) {
        if !self.in_library() && !self.frame.is_unevaluated && self.attempt.is_none() {
            self.evidence.if_reached.push((self.frame.function, warning));
        }
    }

    /// Gives the warnings that have waited for it to be known which functions the shader uses.
    pub fn release_warnings(&mut self, is_reached: impl Fn(FunctionId) -> bool) {
        let waiting = std::mem::take(&mut self.evidence.if_reached).into_iter();
        let due = waiting.filter(|(function, _)| function.is_none_or(&is_reached));
        self.context.diagnostics.extend(due.map(|(_, warning)| warning));
    }
}
