//! The headers that many shaders start with, parsed and checked once.
//!
//! A preamble is the state of the parser and the checker after the first tokens of a shader, as in
//! a precompiled header. The word, and making one unasked, come from clang's `PrecompiledPreamble`.
//! Here preambles form a tree, in which each goes on from its parent and shares that one's tables.
//! None is ever stale, since it is chosen by the tokens themselves:
//!
//! 1. Each shader is preprocessed in full.
//! 2. A preamble fits if its parent does and the shader goes on with its tokens, equal in kind,
//!    symbol and span. A root must also have the same [`CheckOptions`]. The parser and the checker
//!    would then reach the state in it.
//! 3. From the longest that fits, more are made. A batch knows how far its next jobs have the same
//!    tokens. Otherwise the preambles end where headers do.
//! 4. The shader goes on from a clone of the last state, after repeating the warnings so far.
//!
//! Symbols are equal only within one interner, so each [`Workspace`](crate::workspace::Workspace)
//! has its own preambles. The source map gives the same headers the same spans in every shader.
//!
//! For example, take four jobs of the library on one thread, whose files all begin with `#include "common.hlsli"`:
//!
//! | Job | What happens |
//! |---|---|
//! | `-T vs_6_0 a.hlsl` | It may be the only job, so it makes no preamble, but leaves a workspace |
//! | `-T ps_6_0 b.hlsl` | It makes a preamble of the header, and checks the rest of `b.hlsl` in a clone |
//! | `-T cs_6_0 -D FOG c.hlsl` | The header never asks for `FOG`, so the preamble fits. `c.hlsl` also includes `fog.hlsli`, which becomes a child |
//! | `-T ps_6_0 -HV 2018 b.hlsl` | The checker's options differ, so it makes a second root |

mod edits;
mod ends;

use std::cell::Cell;
use std::iter;
use std::rc::Rc;

use hlslc_ast::Arena;
use hlslc_check::{CheckOptions, Checkpoint};
use hlslc_parser::Parser;
use hlslc_preprocessor::{Preprocessed, Token};
use hlslc_source::Diagnostics;

use crate::internal::job::Plan;

/// How much is kept beside the preambles of the latest shader, counted in tokens.
const KEPT_SIZE: usize = 64_000;

/// What a preamble takes however short it is, counted in tokens.
const BASE_SIZE: usize = 4_000;

/// About how much memory a preamble takes for each token.
const BYTES_PER_TOKEN: usize = 140;

/// The parser and the checker after some whole declarations without errors, and the warnings of
/// each since the start of the unit.
#[derive(Clone)]
pub(crate) struct State<'a> {
    pub parser: Parser<'a>,
    pub parser_warnings: Diagnostics,
    pub checker: Checkpoint<'a>,
    pub checker_warnings: Diagnostics,
}

/// Gives the state after the tokens that follow a state, or else the start of the unit. It fails
/// unless they are whole declarations without errors.
pub(crate) type Reader<'r> =
    dyn for<'a> FnMut(Option<&State<'a>>, &[Token], &'a Arena) -> Option<State<'a>> + 'r;

/// The syntax trees that a state refers to.
struct Trees {
    own: Arena,
    parent: Option<Rc<Preamble>>,
}

self_cell::self_cell!(
    struct OwnedState {
        owner: Trees,
        #[covariant]
        dependent: State,
    }
);

pub(crate) struct Preamble {
    /// Those after the parent's.
    tokens: Vec<Token>,
    /// How many tokens it covers, with those of its ancestors.
    pub end: usize,
    state: OwnedState,
    /// Whether the latest unit starts with it.
    fits: Cell<bool>,
}

/// A cache that drops the least recently used preamble first.
#[derive(Default)]
pub(crate) struct Preambles {
    /// In the order of last use, and each before its parent.
    list: Vec<Rc<Preamble>>,
    /// The last state of each unit that is being edited, the latest last.
    edited: Vec<edits::Version>,
    /// How many tokens the latest unit had. The next is likely to have about as many.
    pub latest_length: usize,
}

// SAFETY: only the `Rc`s keep it from being `Send`, and the assertion below proves that of the rest.
// This module lends no `Rc` out, so all owners of a preamble move together.
unsafe impl Send for Preambles {}

const _: fn() = || {
    fn is_send<T: Send>() {}
    is_send::<(Arena, State<'_>, edits::Version)>();
};

impl Preambles {
    /// The longest preamble that `unit` starts with, after adding those that later units may want.
    pub fn find_or_make(
        &mut self,
        unit: &Preprocessed,
        plan: &Plan,
        options: CheckOptions,
        read: &mut Reader<'_>,
    ) -> Option<&Preamble> {
        let longest = self.longest(&unit.tokens, options);
        let start = end_of(&longest);
        let ends = match &plan.shared_tokens {
            Some(counts) => {
                // In the order of a plan, a branch of the tree that has been left is done with.
                self.list.retain(|it| it.fits.get());
                ends::within(&unit.tokens, start, counts)
            }
            None => ends::of_headers(unit, start, ends::SPACING),
        };
        let last = self.extend(longest, &unit.tokens, &ends, read)?;
        Some(&self.list[last])
    }

    /// About how much memory they take.
    pub fn bytes(&self) -> usize {
        self.list.iter().map(|it| it.size() * BYTES_PER_TOKEN).sum()
    }

    fn longest(&self, tokens: &[Token], options: CheckOptions) -> Option<Rc<Preamble>> {
        for preamble in self.list.iter().rev() {
            let may_fit = match preamble.parent() {
                Some(parent) => parent.fits.get(),
                None => preamble.state().checker.options() == options,
            };
            let start = preamble.end - preamble.tokens.len();
            preamble.fits.set(may_fit && tokens[start..].starts_with(&preamble.tokens));
        }
        self.list.iter().filter(|it| it.fits.get()).max_by_key(|it| it.end).cloned()
    }

    /// Goes on from `last` with a preamble for each of `ends`, as far as there are no errors, and
    /// gives the index of the last one.
    fn extend(
        &mut self,
        mut last: Option<Rc<Preamble>>,
        tokens: &[Token],
        ends: &[usize],
        read: &mut Reader<'_>,
    ) -> Option<usize> {
        let mut used: Vec<_> = lineage(&last).collect();
        self.list.retain(|it| !used.iter().any(|other| Rc::ptr_eq(it, other)));
        // The new ones can then take the memory of those that are dropped.
        let mut size: usize = self.list.iter().map(|it| it.size()).sum();
        while size > KEPT_SIZE {
            size -= self.list.remove(0).size();
        }

        for &end in ends {
            let Some(next) = Preamble::new(last.clone(), &tokens[..end], read) else { break };
            used.insert(0, Rc::clone(last.insert(Rc::new(next))));
        }
        let first_used = self.list.len();
        self.list.append(&mut used);
        last.map(|_| first_used)
    }
}

impl Preamble {
    pub fn state(&self) -> &State<'_> {
        self.state.borrow_dependent()
    }

    /// One for all of `tokens`, of which `parent` has the first.
    fn new(parent: Option<Rc<Self>>, tokens: &[Token], read: &mut Reader<'_>) -> Option<Self> {
        let (end, tokens) = (tokens.len(), &tokens[end_of(&parent)..]);
        let state =
            OwnedState::try_new(Trees { own: hlslc_parser::arena_for(tokens), parent }, |trees| {
                read(trees.parent.as_deref().map(Preamble::state), tokens, &trees.own).ok_or(())
            });
        Some(Preamble { state: state.ok()?, tokens: tokens.to_vec(), end, fits: true.into() })
    }

    fn parent(&self) -> Option<&Rc<Preamble>> {
        self.state.borrow_owner().parent.as_ref()
    }

    fn size(&self) -> usize {
        BASE_SIZE + self.tokens.len()
    }
}

fn end_of(preamble: &Option<Rc<Preamble>>) -> usize {
    preamble.as_ref().map_or(0, |it| it.end)
}

/// `preamble` and its ancestors, the root last.
fn lineage(preamble: &Option<Rc<Preamble>>) -> impl Iterator<Item = Rc<Preamble>> + use<> {
    iter::successors(preamble.clone(), |it| it.parent().cloned())
}
