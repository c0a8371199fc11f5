//! Preambles for an editor. The next edit is likely to lie near the last, so all that comes before
//! that becomes the preamble, wherever its files begin and end.

use hlslc_check::CheckOptions;
use hlslc_preprocessor::{Preprocessed, Token, TokenKind};

use super::{OwnedState, Preamble, Preambles, SHORTEST_PREAMBLE, preferred_length};

/// How many units are remembered.
const KEPT_VERSIONS: usize = 4;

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
        read: impl FnOnce(&[Token]) -> Option<OwnedState>,
    ) -> Option<&Preamble> {
        let earlier = self.edited.extract_if(.., |it| it.name == name).next();
        let unchanged = earlier.as_ref().map_or(0, |earlier| {
            earlier.tokens.iter().zip(&unit.tokens).take_while(|(a, b)| a == b).count()
        });
        let mut faulty_length =
            earlier.and_then(|it| it.faulty_length).filter(|&it| it <= unchanged);
        let wanted = match unchanged {
            0 => preferred_length(unit).unwrap_or(0),
            _ if unchanged == unit.tokens.len() => 0,
            _ => whole_declarations(&unit.tokens, unchanged),
        };

        let fitting = self.list.iter().enumerate().filter(|(_, it)| it.fits(unit, options));
        let (length, longest) = fitting.map(|(index, it)| (it.tokens.len(), index)).max().unzip();
        let mut made = None;
        if faulty_length.is_none() && wanted >= length.unwrap_or(0) + SHORTEST_PREAMBLE {
            made = Preamble::new(&unit.tokens[..wanted], read);
            faulty_length = made.is_none().then_some(wanted);
        }

        self.edited.drain(..self.edited.len().saturating_sub(KEPT_VERSIONS - 1));
        self.edited.push(Version {
            name: name.to_owned(),
            tokens: unit.tokens.clone(),
            faulty_length,
        });
        let preamble = made.or_else(|| Some(self.list.remove(longest?)))?;
        self.keep(preamble)
    }
}

/// How many of the first `limit` tokens surely are whole declarations.
fn whole_declarations(tokens: &[Token], limit: usize) -> usize {
    use TokenKind::*;
    let (mut depth, mut is_body, mut length) = (0usize, false, 0);
    for index in 1..limit {
        match tokens[index].kind {
            OpenBrace if depth == 0 => (depth, is_body) = (1, tokens[index - 1].kind == CloseParen),
            OpenBrace => depth += 1,
            CloseBrace if depth == 1 && is_body => (depth, length) = (0, index + 1),
            CloseBrace => depth = depth.saturating_sub(1),
            Semicolon if depth == 0 => length = index + 1,
            _ => {}
        }
    }
    length
}
