//! Recovery from syntax errors, by repairing the tokens and parsing them again.
//!
//! A parse never fails. At an error it skips the statement or declaration, in what is called panic
//! mode, and leaves an error node. That would cost the whole of `if (v. ) { ... }`, so it also
//! proposes a [`Repair`]: a few tokens to supply where something is evidently missing. If there are
//! any, they are all applied and the unit is parsed again. As in yacc, an error within a few tokens
//! of a repair is not reported, though it may be repaired in its turn:
//!
//! | Parse | Tokens | Error | Repair |
//! |---|---|---|---|
//! | 1 | `x = v. }` | "expected a name" | The name |
//! | 2 | `x = v.‹missing› }` | Not reported | `;` |
//! | 3 | `x = v.‹missing›; }` | | |
//!
//! Skipping relies on the pairs of braces, so the [`braces`] are repaired before all else. Input
//! without errors is parsed once, and nothing here looks at it.

mod braces;

use std::ops::Range;

use hlslc_ast::Ident;
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Diagnostic, Span};

pub use self::braces::unpaired_braces;

/// How often the tokens are repaired, at most.
const MAX_ROUNDS: usize = 8;

/// About how many tokens may be parsed again in all, which bounds the time and memory.
const MAX_REPARSED_TOKENS: usize = 1 << 21;

pub struct SyntaxError {
    /// The index of the token where it was met.
    pub at: usize,
    /// `None` for a consequence of another error.
    pub diagnostic: Option<Diagnostic>,
    pub repair: Option<Repair>,
}

/// Tokens to supply in place of a range of the input, which is often empty.
pub struct Repair {
    pub replaced: Range<usize>,
    pub supplied: &'static [TokenKind],
}

impl Repair {
    pub fn insert(before: usize, supplied: &'static [TokenKind]) -> Repair {
        Repair { replaced: before..before, supplied }
    }
}

/// How often `tokens` may be repaired, besides their braces.
pub fn rounds_for(tokens: &[Token]) -> usize {
    MAX_ROUNDS.min(MAX_REPARSED_TOKENS / tokens.len().max(1))
}

/// `tokens` with the repairs of `errors`. A supplied token has an empty span, at the end of the
/// last.
pub fn apply(tokens: &[Token], errors: &[SyntaxError]) -> Vec<Token> {
    let mut repairs: Vec<&Repair> = errors.iter().flat_map(|error| &error.repair).collect();
    // The bodies of methods are parsed after the members that follow them.
    repairs.sort_by_key(|repair| repair.replaced.start);
    let (mut repaired, mut copied) = (Vec::with_capacity(tokens.len()), 0);
    for Repair { replaced, supplied } in repairs {
        repaired.extend(&tokens[copied..replaced.start.max(copied)]);
        let end = repaired.last().map_or(0, |last: &Token| last.span.end());
        repaired.extend(supplied.iter().map(|&kind| Token::new(kind, Span::new(end, end))));
        copied = replaced.end.max(copied);
    }
    repaired.extend(&tokens[copied..]);
    repaired
}

/// The words among `skipped` tokens that may have been declared in the scope around them. Those in
/// parentheses, initializers and the bodies of functions have not.
pub fn possibly_declared_names(skipped: &[Token]) -> Vec<Ident> {
    use TokenKind::*;

    let mut names = Vec::new();
    let (mut parentheses, mut bodies, mut is_in_initializer) = (0usize, 0usize, false);
    let (mut previous, mut has_annotation) = (Semicolon, false);
    for &Token { kind, symbol, span, .. } in skipped {
        match kind {
            OpenBrace if bodies > 0 => bodies += 1,
            CloseBrace if bodies > 0 => bodies -= 1,
            _ if bodies > 0 => {}
            // `cbuffer C : register(b0) {` opens no function.
            OpenBrace if previous == CloseParen && !has_annotation => bodies = 1,
            OpenParen => parentheses += 1,
            CloseParen => parentheses = parentheses.saturating_sub(1),
            Equals | Comma if parentheses == 0 => is_in_initializer = kind == Equals,
            Colon if parentheses == 0 => has_annotation = true,
            Semicolon | CloseBrace => {
                (parentheses, is_in_initializer, has_annotation) = (0, false, false)
            }
            Identifier if parentheses > 0 || matches!(previous, Dot | Arrow) => {}
            // Two words in a row are no expression.
            Identifier if !is_in_initializer || previous == Identifier => {
                names.push(Ident { symbol, span })
            }
            _ => {}
        }
        previous = kind;
    }
    names
}
