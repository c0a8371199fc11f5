//! Preambles for an editor. The next edit is likely to lie near the last, so all that comes before
//! that becomes the preamble, wherever its files begin and end.

use hlslc_check::CheckOptions;
use hlslc_preprocessor::{Preprocessed, Token};

use super::{Preamble, Preambles, Reader, end_of, ends, lineage};

/// How many units are remembered.
const KEPT_VERSIONS: usize = 4;

/// How many preambles may lead to one. Typing towards the end of a file adds ever more.
const LONGEST_LINEAGE: usize = 8;

/// A unit as it was last compiled.
pub(super) struct Version {
    name: String,
    tokens: Vec<Token>,
    /// How many of the tokens are known to hold an error, and so make no preamble.
    faulty_length: Option<usize>,
}

impl Preambles {
    /// Like [`find_or_make`](Self::find_or_make), for a unit that may have been seen before.
    pub fn before_edit(
        &mut self,
        unit: &Preprocessed,
        name: &str,
        options: CheckOptions,
        read: &mut Reader<'_>,
    ) -> Option<&Preamble> {
        let earlier = self.edited.extract_if(.., |it| it.name == name).next();
        let unchanged = earlier.as_ref().map_or(0, |earlier| {
            earlier.tokens.iter().zip(&unit.tokens).take_while(|(a, b)| a == b).count()
        });
        let faulty_length = earlier.and_then(|it| it.faulty_length).filter(|&it| it <= unchanged);

        let mut longest = self.longest(&unit.tokens, options);
        let start = end_of(&longest);
        let mut ends = match unchanged {
            _ if faulty_length.is_some() || unchanged == unit.tokens.len() => Vec::new(),
            0 => ends::of_headers(unit, start, unit.tokens.len() / 3),
            _ => Vec::from_iter(ends::last_sure(&unit.tokens[..unchanged], start)),
        };
        ends.retain(|&end| end >= start + ends::SHORTEST);
        if !ends.is_empty() && lineage(&longest).count() >= LONGEST_LINEAGE {
            longest = lineage(&longest).nth(LONGEST_LINEAGE / 2);
        }

        self.edited.drain(..self.edited.len().saturating_sub(KEPT_VERSIONS - 1));
        let last = self.extend(longest, &unit.tokens, &ends, read);
        let reached = last.map_or(0, |index| self.list[index].end);
        self.edited.push(Version {
            name: name.to_owned(),
            tokens: unit.tokens.clone(),
            faulty_length: faulty_length.or(ends.into_iter().find(|&end| end > reached)),
        });
        Some(&self.list[last?])
    }
}
