//! What a job is told of the others in its batch. No result depends on it.

use std::hash::{BuildHasher, Hasher};

use hlslc_preprocessor::Token;
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::compilation::Compilation;

/// How many tokens one number of a [`Likeness`] stands for.
const TOKENS_PER_HASH: usize = 512;

/// What the jobs after this one can take over from it.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Whether others compile the same source, and so perhaps the same tokens or module.
    pub is_variant: bool,
    /// How many of its first tokens they have too, if that is known. The counts ascend.
    pub shared_tokens: Option<Vec<usize>>,
}

/// Hashes of a job's options and tokens. In ascending order, each job is next to those that start
/// with the most of its tokens.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    check_options: u64,
    runs: Vec<u32>,
    other_options: u64,
}

impl Likeness {
    pub(crate) fn of(compilation: &Compilation<'_>) -> Likeness {
        let Compilation { unit, symbols, .. } = compilation;
        let hash_run = |tokens: &[Token]| {
            let mut hasher = FxHasher::default();
            for token in tokens {
                // A text nearly always differs in its place too, but not in a macro's expansion.
                let is_made = token.span.is_in_macro_body() && token.kind.has_text();
                let text = if is_made { symbols.hash_of(token.symbol) } else { 0 };
                hasher.write_u64(text ^ u64::from(token.span.start()));
            }
            hasher.finish() as u32
        };
        let hash_text = |text: String| FxBuildHasher.hash_one(text);
        Likeness {
            check_options: hash_text(format!("{:?}", compilation.check_options())),
            runs: unit.tokens.chunks(TOKENS_PER_HASH).map(hash_run).collect(),
            other_options: hash_text(format!("{:?}", compilation.conditions())),
        }
    }

    /// About how many of their first tokens two jobs can share.
    pub fn shared_tokens(&self, other: &Likeness) -> usize {
        let pairs =
            self.runs.iter().zip(&other.runs).filter(|_| self.check_options == other.check_options);
        TOKENS_PER_HASH * pairs.take_while(|(ours, theirs)| ours == theirs).count()
    }
}
