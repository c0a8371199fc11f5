//! Where preambles end.

use std::cmp::Reverse;

use hlslc_preprocessor::{Preprocessed, Token, TokenKind};

/// Fewer tokens than this are not worth a preamble.
pub(super) const SHORTEST: usize = 1000;

/// How many tokens lie between the preambles that one shader makes. Shorter steps would spare the
/// next shader little, and each takes memory.
pub(super) const SPACING: usize = 6000;

/// A longer unit takes longer steps, since each costs time in proportion to all before it.
const MOST_STEPS: usize = 16;

/// The same for the preambles that a later job is known to want.
const MOST_PLANNED_STEPS: usize = 64;

/// The ends of some headers after `start`, in ascending order: of the last one, and of the largest
/// among those that lie close together, since most shaders go on from there.
pub(super) fn of_headers(unit: &Preprocessed, start: usize, spacing: usize) -> Vec<usize> {
    let spacing = spacing.max(unit.tokens.len() / MOST_STEPS);
    let mut headers = Vec::from_iter(unit.headers.iter().filter(|it| it.end >= start + SHORTEST));
    let Some(last) = headers.last() else { return Vec::new() };
    let possible = Vec::from_iter(of_declarations(&unit.tokens[..last.end], start, |_| true));
    headers.retain(|it| possible.binary_search(&it.end).is_ok());
    let last = headers.last().map(|it| (it.end, SHORTEST));
    headers.sort_by_key(|it| Reverse(it.len()));

    let mut ends = Vec::<usize>::new();
    for (end, distance) in headers.iter().map(|it| (it.end, spacing)).chain(last) {
        if ends.iter().all(|other| other.abs_diff(end) >= distance) {
            ends.push(end);
        }
    }
    ends.sort_unstable();
    ends
}

/// For each of `counts`, the end of the last declaration within so many tokens.
pub(super) fn within(tokens: &[Token], mut start: usize, counts: &[usize]) -> Vec<usize> {
    let shortest = SHORTEST.max(tokens.len() / MOST_PLANNED_STEPS);
    let ends = counts.iter().filter_map(|&count| {
        start = last_sure(&tokens[..count.min(tokens.len())], start)
            .filter(|&end| end >= start + shortest)?;
        Some(start)
    });
    ends.collect()
}

/// The last index after `start` at which a declaration surely ends.
pub(super) fn last_sure(tokens: &[Token], start: usize) -> Option<usize> {
    of_declarations(tokens, start, |before| before == TokenKind::CloseParen).last()
}

/// Each index after a `;` or a `}` outside all braces, from `start` on, which is outside them too. A
/// `}` counts if `closes` holds for the token before its `{`.
fn of_declarations(
    tokens: &[Token],
    start: usize,
    closes: impl Fn(TokenKind) -> bool,
) -> impl Iterator<Item = usize> {
    let (mut depth, mut is_closed_by_brace) = (0usize, false);
    (start + 2..=tokens.len()).filter(move |&end| match tokens[end - 1].kind {
        TokenKind::OpenBrace => {
            if depth == 0 {
                is_closed_by_brace = closes(tokens[end - 2].kind);
            }
            depth += 1;
            false
        }
        TokenKind::CloseBrace => {
            depth = depth.saturating_sub(1);
            depth == 0 && is_closed_by_brace
        }
        kind => kind == TokenKind::Semicolon && depth == 0,
    })
}
