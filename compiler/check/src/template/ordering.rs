//! The partial ordering of C++: which of the templates that fit is the most specialized.
//!
//! One pattern covers another if it fits whatever that one fits, which is found by laying its
//! [terms](Term) over the other's as deduction lays it over a type. `vector<T, N>` covers
//! `vector<float, N>`, and `(T, U)` covers `(T, T)`. The winner is covered by all the others. Since
//! all fit the same arguments, two fixed terms in one place are equal and need not be resolved.
//!
//! Where that leaves several, as C++ would not allow, their [`Specificity`](super::Specificity) decides.

use std::iter;

use rustc_hash::FxHashMap;

use super::terms::{Head, Term};
use crate::checker::Checker;
use crate::overloads::Callable;

/// If one of `candidates` is covered by all, drops those that it does not cover in turn. One
/// without terms takes no part, and stays.
pub fn keep_most_specialized<T>(candidates: Vec<(Option<Vec<Term>>, T)>) -> Vec<T> {
    let (terms, candidates): (Vec<_>, Vec<_>) = candidates.into_iter().unzip();
    let all = || terms.iter().flatten();
    let best = all().reduce(|best, next| if covers(best, next) { next } else { best });
    let best = best.filter(|best| all().all(|other| covers(other, best)));
    let stays = |own: &Option<Vec<Term>>| best.zip(own.as_ref()).is_none_or(|(a, b)| covers(a, b));
    iter::zip(&terms, candidates).filter(|(own, _)| stays(own)).map(|it| it.1).collect()
}

pub fn covers(general: &[Term], special: &[Term]) -> bool {
    Overlay::default().list(general, special)
}

impl Checker<'_, '_> {
    /// The same for functions that fit a call with `count` arguments.
    pub fn keep_most_specialized_functions<T>(
        &mut self,
        candidates: impl IntoIterator<Item = T>,
        count: usize,
        callable: impl Fn(&T) -> Callable,
    ) -> Vec<T> {
        let ordered = candidates.into_iter().map(|candidate| {
            let terms = match callable(&candidate) {
                Callable::Template(it) if !self.scopes.is_library(self.templates[it].scope) => {
                    self.terms_of_function(it, count)
                }
                _ => None,
            };
            (terms, candidate)
        });
        keep_most_specialized(ordered.collect())
    }
}

/// What the parameters of the general pattern lie over.
#[derive(Default)]
struct Overlay {
    found: FxHashMap<usize, Vec<Term>>,
    /// The same for the packs of the innermost expansion, as far as it has come.
    elements: FxHashMap<usize, Vec<Term>>,
}

impl Overlay {
    fn list(&mut self, general: &[Term], special: &[Term]) -> bool {
        // An argument that is not written has its default.
        fn padded(terms: &[Term]) -> impl Iterator<Item = &Term> {
            terms.iter().chain(iter::repeat(&Term::Fixed))
        }
        if let [singles @ .., Term::Expansion(pattern)] = general {
            let rest = match special {
                [Term::Fixed] => special,
                _ => special.get(singles.len()..).unwrap_or_default(),
            };
            return singles.iter().zip(padded(special)).all(|(a, b)| self.term(a, b))
                && self.expansion(pattern, rest);
        }
        let mut pairs = padded(general).zip(padded(special)).take(general.len().max(special.len()));
        pairs.all(|(a, b)| self.term(a, b))
    }

    fn expansion(&mut self, pattern: &Term, special: &[Term]) -> bool {
        let outer = std::mem::take(&mut self.elements);
        let fits = special.iter().all(|term| match term {
            Term::Expansion(element) => self.term(pattern, element),
            _ => self.term(pattern, term),
        });
        let mut packs = std::mem::replace(&mut self.elements, outer).into_iter();
        fits && packs.all(|(index, mut elements)| {
            // The elements of a fixed type cannot be counted.
            elements.dedup_by(|a, b| *a == Term::Fixed && *b == Term::Fixed);
            self.bind(index, elements)
        })
    }

    fn term(&mut self, general: &Term, special: &Term) -> bool {
        match (general, special) {
            (_, Term::Expansion(_)) => false,
            (&Term::Parameter { index, is_pack: true }, _) => {
                self.elements.entry(index).or_default().push(special.clone());
                true
            }
            (&Term::Parameter { index, .. }, _) => self.bind(index, vec![special.clone()]),
            (Term::Fixed | Term::Computed, Term::Fixed) | (Term::Computed, Term::Computed) => true,
            (Term::Compound(head, parts), Term::Fixed) => {
                let has_head = match *head {
                    Head::Parameter(index) => self.bind(index, vec![Term::Fixed]),
                    _ => true,
                };
                has_head && self.list(parts, &[Term::Fixed])
            }
            (Term::Compound(head, parts), Term::Compound(other, others)) => {
                let has_head = match (*head, *other) {
                    (Head::Parameter(index), Head::Template(_)) => {
                        self.bind(index, vec![Term::Fixed])
                    }
                    (Head::Parameter(index), Head::Parameter(other)) => {
                        self.bind(index, vec![Term::Parameter { index: other, is_pack: false }])
                    }
                    _ => head == other,
                };
                has_head && self.list(parts, others)
            }
            _ => false,
        }
    }

    /// Whether the parameter lies over the same terms wherever it stands.
    fn bind(&mut self, index: usize, terms: Vec<Term>) -> bool {
        *self.found.entry(index).or_insert_with(|| terms.clone()) == terms
    }
}
