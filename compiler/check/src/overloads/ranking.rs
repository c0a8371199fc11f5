//! Which of the overloads that fit a call is the best.

use std::cmp::Reverse;

use hlslc_hir::FunctionId;
use smallvec::SmallVec;

use super::Callable;
use crate::template::Specificity;

/// How well an overload fits. The least one wins; the fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// How far an intrinsic's scalar is from its arguments'.
    pub distance: u32,
    /// As in DXC, this is the sum over all arguments. C++ compares them one by one.
    pub cost: u64,
    pub has_other_constness: bool,
    pub is_template: bool,
}

/// What decides between overloads of one rank. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// Of several of these the first wins, so no call of an intrinsic is ambiguous.
    Library,
    /// A more specialized template comes first, and then one that is more than a prototype.
    User { specificity: Specificity, is_defined: bool },
}

/// An overload that fits a call.
#[derive(Clone, Copy)]
pub struct Viable {
    pub rank: Rank,
    /// The callable itself, or its instance.
    pub function: FunctionId,
    pub callable: Callable,
}

pub enum Failure {
    NoMatch,
    Ambiguous(FunctionId, FunctionId),
}

/// The overloads that have the best rank so far.
#[derive(Default)]
pub struct Ranking(SmallVec<[Viable; 2]>);

impl Ranking {
    pub fn add(&mut self, viable: Viable) {
        self.0.retain(|earlier| earlier.rank <= viable.rank);
        if self.0.first().is_none_or(|earlier| earlier.rank == viable.rank) {
            self.0.push(viable);
        }
    }

    /// If several have the best rank, keeps those that `narrow` gives.
    pub fn narrow_tie(&mut self, narrow: impl FnOnce(&[Viable]) -> Vec<Viable>) {
        if self.0.len() > 1 {
            self.0 = narrow(&self.0).into();
        }
    }

    pub fn winner(self, precedence: impl Fn(&Viable) -> Precedence) -> Result<FunctionId, Failure> {
        let mut best = self.0;
        if best.len() > 1 {
            best.sort_by_cached_key(|it| Reverse(precedence(it)));
        }
        let is_tie = |a, b| precedence(a) == precedence(b) && precedence(a) != Precedence::Library;
        match &best[..] {
            [] => Err(Failure::NoMatch),
            [first, second, ..] if is_tie(first, second) => {
                Err(Failure::Ambiguous(first.function, second.function))
            }
            [first, ..] => Ok(first.function),
        }
    }
}
