//! The one way in which a function that is never called changes a module.
//!
//! It may instantiate a template that has a static variable. That variable's initializer then runs
//! in every entry point if it has effects, and the order of the instances is that of their
//! initializers.

use std::cell::LazyCell;
use std::ops::Range;

use hlslc_preprocessor::Token;
use hlslc_preprocessor::TokenKind::{self, *};
use hlslc_source::Symbols;

use crate::{Library, NameKind};

/// Whether one of the `declarations` in templates may be a static variable that is no plain
/// constant.
pub fn may_have_effects(
    tokens: &[Token],
    declarations: &[Range<usize>],
    library: &dyn Library,
    symbols: &Symbols,
) -> bool {
    let is_word =
        |token: &Token, word: &str| token.kind == Identifier && token.text(symbols) == word;
    let is_call = |pair: &[Token]| {
        let name = pair[0].text(symbols);
        pair[1].kind == OpenParen
            && matches!(pair[0].kind, Identifier | CloseParen | TokenKind::GREATER)
            && name != "sizeof"
            && library.kind(None, name) != Some(NameKind::Type)
    };
    // An operator of the user's is a call that does not look like one.
    let has_operators = LazyCell::new(|| tokens.iter().any(|it| is_word(it, "operator")));
    // A shader may have a type of that name, whose declaration has no other word after it.
    let has_own_constexpr = LazyCell::new(|| {
        tokens.windows(2).any(|it| is_word(&it[0], "constexpr") && it[1].kind != Identifier)
    });
    declarations.iter().any(|range| {
        let declaration = &tokens[range.clone()];
        let start = declaration.iter().position(|it| matches!(it.kind, Equals | OpenBrace));
        let (head, value) = declaration.split_at(start.unwrap_or(declaration.len()));
        let has = |word| head.iter().any(|it| is_word(it, word));
        if head.windows(2).any(|it| is_word(&it[0], "constexpr") && it[1].kind == Identifier)
            && !*has_own_constexpr
        {
            return false;
        }
        let Some(first) = value.first() else { return has("static") && !has("const") };
        let is_function = first.kind == OpenBrace && head.iter().any(|it| it.kind == OpenParen);
        if is_function || has("operator") || has("using") || has("enum") {
            return false;
        }
        let writes = |it: &Token| matches!(it.kind, Equals | Compound(_) | PlusPlus | MinusMinus);
        !has("const")
            || value[1..].iter().any(writes)
            || value.windows(2).any(is_call)
            || value
                .iter()
                .any(|it| it.kind == Identifier && !is_word(it, "true") && !is_word(it, "false"))
                && *has_operators
    })
}
