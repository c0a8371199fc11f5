//! The tokens that a declaration covers. The syntax tree keeps only the place of its name.

use std::ops::Range;

use hlslc_ast::Ident;
use hlslc_check::index::{Declaration, Kind};
use hlslc_preprocessor::TokenKind::*;
use hlslc_source::Span;

use super::Model;

impl Model {
    /// The index of the token that is `name`.
    pub(super) fn token_index(&self, name: Ident) -> Option<usize> {
        let indices = self.token_indices.get_or_init(|| {
            let tokens = self.preprocessed.tokens.iter().enumerate();
            let declared = tokens.filter(|(_, it)| it.kind == Identifier);
            declared.map(|(index, token)| ((token.symbol, token.span.start()), index)).collect()
        });
        let symbol =
            if self.is_operator(name) { self.symbols.get("operator")? } else { name.symbol };
        indices.get(&(symbol, name.span.start())).copied()
    }

    /// Whether it is such a name as `operator+`, which is several tokens.
    pub fn is_operator(&self, name: Ident) -> bool {
        let sign = self.name(name.symbol).strip_prefix("operator").and_then(|it| it.chars().next());
        sign.is_some_and(|sign| sign.is_ascii_punctuation() && sign != '_')
    }

    /// From its attributes to its semicolon or its closing brace.
    pub fn extent(&self, declaration: &Declaration) -> Span {
        let name = declaration.name.span;
        if declaration.kind == Kind::Macro {
            return self.macro_definition(name).unwrap_or(name);
        }
        let tokens = &self.preprocessed.tokens;
        self.token_index(declaration.name).map_or(name, |index| {
            let Range { start, end } = self.tokens_around(index, declaration.kind);
            tokens[start].span.to(tokens[end - 1].span)
        })
    }

    /// From the name of a macro to the end of its body.
    pub fn macro_definition(&self, name: Span) -> Option<Span> {
        let definitions = &self.preprocessed.log.definitions;
        definitions.iter().find(|it| it.name.span == name).map(|it| it.span)
    }

    fn tokens_around(&self, name: usize, kind: Kind) -> Range<usize> {
        let tokens = &self.preprocessed.tokens;
        let is_in_list = matches!(kind, Kind::Enumerator | Kind::Parameter);
        let has_body =
            !is_in_list && !matches!(kind, Kind::Field | Kind::Global | Kind::Local | Kind::Alias);
        let mut depth = 0;
        let before = tokens[..name].iter().rposition(|token| {
            depth += i32::from(matches!(token.kind, CloseParen | CloseBracket));
            depth -= i32::from(matches!(token.kind, OpenParen | OpenBracket));
            let is_separator = depth == 0 && token.kind == Comma && is_in_list;
            depth < 0 || is_separator || matches!(token.kind, Semicolon | OpenBrace | CloseBrace)
        });

        let mut end = name + 1;
        depth = 0;
        for token in &tokens[end..] {
            depth += i32::from(matches!(token.kind, OpenParen | OpenBracket | OpenBrace));
            depth -= i32::from(matches!(token.kind, CloseParen | CloseBracket | CloseBrace));
            end += usize::from(depth >= 0);
            let is_last =
                token.kind == Semicolon || token.kind == if has_body { CloseBrace } else { Comma };
            if depth < 0 || depth == 0 && is_last {
                break;
            }
        }
        before.map_or(0, |index| index + 1)..end
    }
}
