//! The name that a misspelt one was meant to be.

/// A name that is only a slip away from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearName<'n> {
    /// Its text.
    pub name: &'n str,
    /// Whether it is at most one edit away, and no other is as near.
    pub is_certain: bool,
}

/// The candidate of which `name` is most likely a misspelling, if it is near enough to any.
pub fn nearest<'n>(
    name: &str,
    candidates: impl IntoIterator<Item = &'n str>,
) -> Option<NearName<'n>> {
    // Most short words are one letter away from some other.
    const SHORT: usize = 5;
    let initial = |word: &str| word.bytes().next().map(|first| first.to_ascii_lowercase());
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|other| *other != name && other.len().abs_diff(name.len()) <= 2)
        .filter(|other| name.len() > SHORT || initial(other) == initial(name))
        .map(|other| (distance(other), other))
        .filter(|&(distance, _)| distance <= (name.len() / 3).min(2))
        .collect();
    near.sort_unstable();
    near.dedup();
    let &(least, name) = near.first()?;
    let is_certain = least <= 1 && near.get(1).is_none_or(|&(distance, _)| distance > least);
    Some(NearName { name, is_certain })
}
