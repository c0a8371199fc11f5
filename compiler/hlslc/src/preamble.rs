//! The headers that many shaders start with, parsed and checked once.
//!
//! Each shader is preprocessed in full. If its first tokens equal a preamble's, in their kinds, symbols
//! and spans, and its options are the same to the checker, then the parser and the checker would reach
//! the state that the preamble holds. So they go on from a copy of it, and no output can tell.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hlslc_ast::Arena;
use hlslc_check::{CheckOptions, Checkpoint};
use hlslc_parser::Parser;
use hlslc_preprocessor::{Preprocessed, Token};
use hlslc_source::{Diagnostics, Symbols};

/// Fewer tokens than this are read again sooner than copied.
const SHORTEST_PREAMBLE: usize = 1000;

/// The weight of the preambles that a workspace keeps beside its newest.
const KEPT_WEIGHT: usize = 64_000;

/// What a preamble weighs besides its tokens.
const BASE_WEIGHT: usize = 8_000;

/// A workspace with more symbols than this is dropped, since several tables have a slot for each.
const MOST_SYMBOLS: usize = 1 << 15;

/// Nor is one kept whose symbols take more bytes than this.
const MOST_SYMBOL_BYTES: usize = 8 << 20;

/// About what a preamble takes for each unit of its weight, which is a token.
const BYTES_PER_WEIGHT: usize = 100;

/// About what all idle workspaces may take. Those that have waited longest are dropped first.
const KEPT_BYTES: usize = 256 << 20;

/// The workspaces that no compilation is using. There come to be as many as there are threads.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<Workspace>>);

/// Preambles, and the interner that gives their symbols a meaning.
pub(crate) struct Workspace {
    pub symbols: Symbols,
    pub preambles: Preambles,
}

impl Workspace {
    fn bytes(&self) -> usize {
        self.symbols.bytes() + self.preambles.weight() * BYTES_PER_WEIGHT
    }
}

impl Workspaces {
    pub fn take(&self) -> Option<Workspace> {
        self.lock().pop()
    }

    pub fn put_back(&self, workspace: Workspace) {
        if workspace.symbols.len() > MOST_SYMBOLS || workspace.symbols.bytes() > MOST_SYMBOL_BYTES {
            return;
        }
        let mut idle = self.lock();
        idle.push(workspace);
        while idle.iter().map(Workspace::bytes).sum::<usize>() > KEPT_BYTES {
            idle.remove(0);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Workspace>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The parser and the checker after some whole declarations without errors, and the warnings of each.
pub(crate) struct State<'a> {
    pub parser: Parser<'a>,
    pub parser_warnings: Diagnostics,
    pub checker: Checkpoint<'a>,
    pub checker_warnings: Diagnostics,
}

self_cell::self_cell!(
    pub(crate) struct OwnedState {
        owner: Arena,
        #[covariant]
        dependent: State,
    }
);

pub(crate) struct Preamble {
    pub tokens: Vec<Token>,

    pub state: OwnedState,
}

/// In the order of their last use.
#[derive(Default)]
pub(crate) struct Preambles(Vec<Preamble>);

impl Preambles {
    /// A preamble that `unit` starts with. If there is none, `read` is asked for a new one's state.
    pub fn find_or_make(
        &mut self,
        unit: &Preprocessed,
        options: CheckOptions,
        read: impl FnOnce(&[Token]) -> Option<OwnedState>,
    ) -> Option<&Preamble> {
        let length = preferred_length(unit)?;

        let fits = |it: &Preamble| {
            it.state.borrow_dependent().checker.options() == options
                && unit.tokens.starts_with(&it.tokens)
        };
        let preamble = match self.0.iter().rposition(fits) {
            Some(index) => self.0.remove(index),
            None => {
                let tokens = &unit.tokens[..length];
                Preamble { state: read(tokens)?, tokens: tokens.to_vec() }
            }
        };
        while self.weight() > KEPT_WEIGHT {
            self.0.remove(0);
        }
        self.0.push(preamble);
        self.0.last()
    }

    fn weight(&self) -> usize {
        self.0.iter().map(|it| BASE_WEIGHT + it.tokens.len()).sum()
    }
}

/// An inner header is shared by more shaders than an outer one, but saves less. This takes the
/// innermost that is at least a third of the unit.
fn preferred_length(unit: &Preprocessed) -> Option<usize> {
    let least = SHORTEST_PREAMBLE.max(unit.tokens.len() / 3);
    unit.leading_header_ends.iter().copied().find(|&end| end >= least)
}
