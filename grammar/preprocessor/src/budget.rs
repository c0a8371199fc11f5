//! Holds a compilation to the limits on time and memory.
//!
//! The two are counted apart, because libraries such as Boost.Preprocessor compute with macros:
//! they pass millions of tokens through expansions that hold a few hundred at a time.

use cranelift_entity::EntitySet;
use hlslc_source::{Span, Symbol};

use crate::Token;
use crate::engine::{Engine, Result};
use crate::limits::{MAX_MADE_BYTES, MAX_SOURCE_BYTES, MAX_STEPS, MAX_TOKENS};

/// The steps of starting an expansion or making a token, besides those of the tokens or bytes.
pub(crate) const CALL_STEPS: usize = 2;

/// The steps of searching the source map, or of formatting a value.
pub(crate) const LOOKUP_STEPS: usize = 16;

/// The steps of asking for one path.
pub(crate) const FILE_STEPS: usize = 256;

/// How many expansions the source map records before there is any output.
const FIRST_TRACED_EXPANSIONS: usize = 1 << 16;

/// How many more it records for each token of the output.
const TRACED_EXPANSIONS_PER_TOKEN: usize = 2;

#[derive(Default)]
pub(crate) struct Budget {
    steps: usize,
    /// The tokens in the arguments of the macros that are being expanded.
    pub argument_tokens: usize,
    /// The memory of definitions, pragmas, `#line`s and diagnostics, as a number of tokens.
    recorded_tokens: usize,
    /// The interner may hold the symbols of earlier compilations, so it cannot tell which are new.
    made: EntitySet<Symbol>,
    made_bytes: usize,
    output_bytes: usize,
}

impl Engine<'_> {
    /// Counts `steps` of work, and checks that not too many tokens are held.
    #[inline]
    pub fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.budget.steps += steps;
        let held = self.output.tokens.len()
            + self.pending.len()
            + self.macros.bodies.len()
            + self.budget.argument_tokens
            + self.budget.recorded_tokens;
        if self.budget.steps > MAX_STEPS || held > MAX_TOKENS {
            return self.overspent(span);
        }
        Ok(())
    }

    /// Counts a record of `bytes` that is kept to the end. The next [`Engine::spend`] checks the
    /// sum.
    pub fn record(&mut self, bytes: usize) {
        self.budget.recorded_tokens += 1 + bytes / size_of::<Token>();
    }

    #[cold]
    pub fn overspent<T>(&mut self, span: Span) -> Result<T> {
        let message = if self.budget.steps > MAX_STEPS {
            format!("preprocessing takes more than the limit of {MAX_STEPS} steps")
        } else {
            format!("the output and the macros in use exceed the limit of {MAX_TOKENS} tokens")
        };
        self.fatal(span, message)
    }

    /// Counts the making of a token whose text is `symbol`. Equal texts take memory only once.
    pub fn spend_on_text(&mut self, symbol: Symbol, span: Span) -> Result<()> {
        let bytes = self.symbols.name(symbol).len();
        if self.budget.made.insert(symbol) {
            self.budget.made_bytes += bytes;
        }
        self.check_made_bytes(self.budget.made_bytes, span)?;
        self.spend(CALL_STEPS + bytes, span)
    }

    pub fn check_made_bytes(&mut self, bytes: usize, span: Span) -> Result<()> {
        if bytes > MAX_MADE_BYTES {
            let message =
                format!("macros make new tokens of more than the limit of {MAX_MADE_BYTES} bytes");
            return self.fatal(span, message);
        }
        Ok(())
    }

    /// Counts the text of a token that a macro puts into the output. A copy of a long token is
    /// cheap here, but not for those who print or parse it.
    #[inline]
    pub fn spend_on_output(&mut self, token: &Token) -> Result<()> {
        self.budget.output_bytes +=
            if token.kind.has_text() { self.symbols.name(token.symbol).len() } else { 1 };
        if self.budget.output_bytes > MAX_SOURCE_BYTES {
            let message =
                format!("macros give more text than the limit of {MAX_SOURCE_BYTES} bytes");
            return self.fatal(token.span, message);
        }
        Ok(())
    }

    /// Whether the source map may record another expansion. Records serve only the notes of
    /// diagnostics and are never freed, so their number follows the output and not the work.
    pub fn may_trace_expansion(&self) -> bool {
        let earned = TRACED_EXPANSIONS_PER_TOKEN * self.output.tokens.len();
        self.sources.expansion_count() < (FIRST_TRACED_EXPANSIONS + earned).min(MAX_TOKENS)
    }
}
