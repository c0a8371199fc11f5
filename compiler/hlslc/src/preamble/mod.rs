//! The headers that many shaders start with, parsed and checked once.
//!
//! A preamble is the state of the parser and the checker after a header, as in a precompiled
//! header. The word, and making one unasked from the start of a file, come from clang's
//! `PrecompiledPreamble`. Here a preamble is never stale, since it is chosen by the tokens
//! themselves:
//!
//! 1. Each shader is preprocessed in full.
//! 2. A preamble fits if the shader starts with its tokens, equal in kind, symbol and span, and has
//!    the same [`CheckOptions`]. The parser and the checker would then reach the state in it.
//! 3. If none fits, one is made of a leading header: a header before which no code comes.
//! 4. The shader goes on from a clone of the state, after repeating the header's warnings.
//!
//! Symbols are equal only within one interner, so each [`Workspace`] has its own preambles. The
//! source map gives a leading header the same spans in every shader.
//!
//! For example, take four jobs on one thread, whose files all begin with `#include "common.hlsli"`:
//!
//! | Job | What happens |
//! |---|---|
//! | `-T vs_6_0 a.hlsl` | It may be the only job, so it makes no preamble, but leaves a workspace |
//! | `-T ps_6_0 b.hlsl` | It makes a preamble of the header, and checks the rest of `b.hlsl` in a clone |
//! | `-T cs_6_0 -D FOG c.hlsl` | The header never asks for `FOG`, so its tokens are the same and the preamble fits |
//! | `-T ps_6_0 -HV 2018 b.hlsl` | The checker's options differ, so it makes a second preamble |

mod edits;

use std::sync::{Mutex, MutexGuard, PoisonError};

use hlslc_ast::Arena;
use hlslc_check::{CheckOptions, Checkpoint};
use hlslc_parser::Parser;
use hlslc_preprocessor::{Preprocessed, Token};
use hlslc_source::{Diagnostics, Symbols};

/// Fewer tokens than this are read again sooner than copied.
const SHORTEST_PREAMBLE: usize = 1000;

/// How much a workspace keeps beside its newest preamble, counted in tokens.
const KEPT_SIZE: usize = 64_000;

/// What a preamble takes however short it is, counted in tokens.
const BASE_SIZE: usize = 8_000;

/// A workspace with more symbols than this is dropped, since several tables have a slot for each.
const MOST_SYMBOLS: usize = 1 << 15;

/// Nor is one kept whose symbols take more bytes than this.
const MOST_SYMBOL_BYTES: usize = 8 << 20;

/// About how much memory a preamble takes for each token.
const BYTES_PER_TOKEN: usize = 100;

/// About what all idle workspaces may take. Those that have waited longest are dropped first.
const KEPT_BYTES: usize = 256 << 20;

/// The workspaces that no compilation is using. There come to be as many as there are threads.
#[derive(Default)]
pub(crate) struct Workspaces(Mutex<Vec<Workspace>>);

/// Preambles, and the interner that gives their symbols a meaning.
#[derive(Default)]
pub(crate) struct Workspace {
    pub symbols: Symbols,
    pub preambles: Preambles,
}

impl Workspace {
    fn bytes(&self) -> usize {
        self.symbols.bytes() + self.preambles.size() * BYTES_PER_TOKEN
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

/// The parser and the checker after some whole declarations without errors, and the warnings of
/// each.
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

/// A cache that drops the least recently used preamble first. That one is at the front.
#[derive(Default)]
pub(crate) struct Preambles {
    list: Vec<Preamble>,
    /// The last state of each unit that is being edited, the latest last.
    edited: Vec<edits::Version>,
}

impl Preambles {
    /// A preamble that `unit` starts with. If there is none, `read` is asked for a new one's state.
    pub fn find_or_make(
        &mut self,
        unit: &Preprocessed,
        options: CheckOptions,
        read: impl FnOnce(&[Token]) -> Option<OwnedState>,
    ) -> Option<&Preamble> {
        let length = preferred_length(unit)?;
        let preamble = match self.list.iter().rposition(|it| it.fits(unit, options)) {
            Some(index) => self.list.remove(index),
            None => Preamble::new(&unit.tokens[..length], read)?,
        };
        self.keep(preamble)
    }

    fn keep(&mut self, newest: Preamble) -> Option<&Preamble> {
        while self.size() > KEPT_SIZE {
            self.list.remove(0);
        }
        self.list.push(newest);
        self.list.last()
    }

    fn size(&self) -> usize {
        self.list.iter().map(|it| BASE_SIZE + it.tokens.len()).sum()
    }
}

impl Preamble {
    fn new(tokens: &[Token], read: impl FnOnce(&[Token]) -> Option<OwnedState>) -> Option<Self> {
        Some(Preamble { state: read(tokens)?, tokens: tokens.to_vec() })
    }

    fn fits(&self, unit: &Preprocessed, options: CheckOptions) -> bool {
        self.state.borrow_dependent().checker.options() == options
            && unit.tokens.starts_with(&self.tokens)
    }
}

/// An inner header is shared by more shaders than an outer one, but saves less. This takes the
/// innermost that is at least a third of the unit.
fn preferred_length(unit: &Preprocessed) -> Option<usize> {
    let least = SHORTEST_PREAMBLE.max(unit.tokens.len() / 3);
    unit.leading_header_ends.iter().copied().find(|&end| end >= least)
}
