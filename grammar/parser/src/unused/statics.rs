//! How a function that is never called can change a module.
//!
//! It may instantiate a template that has a variable. A resource or a uniform then takes its place
//! among the bindings. A static's initializer runs in every entry point if it has effects, and the
//! order of the instances is that of their initializers.

use std::cell::LazyCell;
use std::ops::Range;

use hlslc_ast::BinaryOp;
use hlslc_preprocessor::Token;
use hlslc_preprocessor::TokenKind::{self, *};
use hlslc_source::{Symbol, Symbols};
use rustc_hash::FxHashSet;

use super::outline::Outline;
use crate::{Library, NameKind};

/// Whether one of the declarations in templates may be a variable that is no plain constant.
pub fn may_have_effects(
    tokens: &[Token],
    outline: &Outline,
    library: &dyn Library,
    symbols: &Symbols,
) -> bool {
    let reader = Reader { tokens, library, symbols };
    // An operator of the user's is a call that does not look like one.
    let has_operators = LazyCell::new(|| reader.has(tokens, &["operator"]));
    // A shader may have a type of that name, whose declaration has no other word after it.
    let has_own_constexpr = LazyCell::new(|| {
        tokens.windows(2).any(|it| reader.has(&it[..1], &["constexpr"]) && it[1].kind != Identifier)
    });
    let variables = LazyCell::new(|| reader.names_of_variables(&outline.globals));
    outline.templates.iter().any(|range| {
        let (head, value) = reader.split(range);
        let has = |word| reader.has(head, &[word]);
        let is_constexpr =
            |it: &[Token]| reader.has(&it[..1], &["constexpr"]) && it[1].kind == Identifier;
        let is_function = value.first().is_some_and(|it| it.kind == OpenBrace)
            && head.iter().any(|it| it.kind == OpenParen);
        if head.windows(2).any(is_constexpr) && !*has_own_constexpr
            || is_function
            || reader.has(head, &["operator", "using", "enum"])
        {
            return false;
        }
        if !has("static") && reader.is_global_template(range.start, head) {
            return true;
        }
        if value.is_empty() {
            return has("static") && !has("const");
        }
        let is_name =
            |it: &&Token| it.kind == Identifier && !reader.has(&[**it], &["true", "false"]);
        !has("const")
            || reader.acts(value)
            || value
                .iter()
                .filter(is_name)
                .any(|it| *has_operators || variables.contains(&it.symbol))
    })
}

struct Reader<'t> {
    tokens: &'t [Token],
    library: &'t dyn Library,
    symbols: &'t Symbols,
}

impl<'t> Reader<'t> {
    fn has(&self, tokens: &[Token], words: &[&str]) -> bool {
        tokens.iter().any(|it| it.kind == Identifier && words.contains(&it.text(self.symbols)))
    }

    /// A declaration before its first `=` or `{`, and from there on.
    fn split(&self, declaration: &Range<usize>) -> (&'t [Token], &'t [Token]) {
        let tokens = &self.tokens[declaration.clone()];
        let value = tokens.iter().position(|it| matches!(it.kind, Equals | OpenBrace));
        tokens.split_at(value.unwrap_or(tokens.len()))
    }

    /// Whether the `head` at `start` follows `template <...>`, and declares no struct and no member.
    fn is_global_template(&self, start: usize, head: &[Token]) -> bool {
        let before = self.tokens[..start].last().map(|it| it.kind);
        let is_member = matches!(head, [.., scope, _] if scope.kind == ColonColon);
        matches!(before, Some(TokenKind::GREATER | Binary(BinaryOp::Shr)))
            && !is_member
            && !(head.len() == 3 && self.has(head, &["struct", "class"]))
    }

    /// Whether an initializer may write or call.
    fn acts(&self, value: &[Token]) -> bool {
        let writes = |it: &Token| matches!(it.kind, Equals | Compound(_) | PlusPlus | MinusMinus);
        let is_call = |pair: &[Token]| {
            let name = pair[0].text(self.symbols);
            pair[1].kind == OpenParen
                && matches!(pair[0].kind, Identifier | CloseParen | TokenKind::GREATER)
                && name != "sizeof"
                && self.library.kind(None, name) != Some(NameKind::Type)
        };
        value.iter().skip(1).any(writes) || value.windows(2).any(is_call)
    }

    /// The names that `declarations` may give to something whose value only the device knows.
    fn names_of_variables(&self, declarations: &[Range<usize>]) -> FxHashSet<Symbol> {
        let mut names = FxHashSet::default();
        for range in declarations {
            let (head, value) = self.split(range);
            let is_constant = self.has(head, &["static"])
                && self.has(head, &["const"])
                && !self.acts(value)
                && !value.iter().any(|it| names.contains(&it.symbol));
            if !is_constant && !self.has(head, &["constexpr", "typedef", "using"]) {
                let declared = self.tokens[range.clone()].windows(2).filter(|pair| {
                    let ends = matches!(
                        pair[1].kind,
                        Semicolon | Comma | Equals | Colon | OpenBracket | OpenBrace
                    );
                    pair[0].kind == Identifier && ends
                });
                names.extend(declared.map(|pair| pair[0].symbol));
            }
        }
        names
    }
}
