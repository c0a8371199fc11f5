//! What directives and macros did, for an editor. It is kept only if [`Config::keeps_log`] is set.
//!
//! [`Config::keeps_log`]: crate::Config::keeps_log

use std::sync::Arc;

use hlslc_ast::Ident;
use hlslc_source::Span;

use crate::Token;
use crate::engine::Engine;
use crate::limits::MAX_TOKENS;

/// Each list is in the order of reading.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// Every `#define` that was run.
    pub definitions: Vec<MacroDefinition>,
    /// The names that were expanded, tested or undefined, each with the name in the definition that
    /// it then had.
    pub uses: Vec<(Ident, Option<Span>)>,
    /// What conditionals left out, from the end of one directive to the `#` of the next.
    pub skipped: Vec<Span>,
    /// The operand of each `#include`, and the path at which it was found.
    pub includes: Vec<(Span, Arc<str>)>,
}

/// One `#define`.
#[derive(Clone, Copy, Debug)]
pub struct MacroDefinition {
    /// The macro.
    pub name: Ident,
    /// From the name to the end of the body.
    pub span: Span,
}

impl Engine<'_> {
    #[inline]
    pub fn log(&mut self, add: impl FnOnce(&mut Log)) {
        if self.config.keeps_log {
            add(&mut self.output.log);
        }
    }

    /// Libraries that compute with macros expand more of them than is worth keeping.
    #[inline]
    pub fn log_use(&mut self, name: Token) {
        if self.config.keeps_log && self.output.log.uses.len() < MAX_TOKENS {
            let definition = self.macros.get(name.symbol).map(|it| it.span);
            self.output.log.uses.push((Ident { symbol: name.symbol, span: name.span }, definition));
        }
    }
}
