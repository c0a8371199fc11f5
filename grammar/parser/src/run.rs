//! One run of the automaton over some tokens.

use hlslc_ast::{Arena, Decl};
use hlslc_preprocessor::Token;
use hlslc_source::{Diagnostic, Diagnostics, SourceMap, Symbols};

use crate::build::Builder;
use crate::classify::{Classifier, Stop};
use crate::empty_body::EmptyBody;
use crate::recovery::{SyntaxError, unpaired_braces};
use crate::scopes::Scopes;
use crate::{codes, grammar};

pub struct Parsed<'a> {
    decls: &'a [Decl<'a>],
    /// All but the syntax errors.
    diagnostics: Diagnostics,
    pub errors: Vec<SyntaxError>,
    pub empty_bodies: Vec<EmptyBody>,
    pub stopped: Option<Stop>,
}

pub fn parse<'a>(arena: &'a Arena, tokens: &[Token], scopes: Scopes<'_, 'a>) -> Parsed<'a> {
    let builder = Builder::new(arena, Classifier::new(tokens, scopes));
    let terminals = std::iter::from_fn(|| builder.input().next_terminal());
    let tree = grammar::UnitParser::new().parse(&builder, terminals).ok();
    let is_safe = builder.input().stopped != Some(Stop::TooDeep);
    let decls =
        tree.filter(|_| is_safe).unwrap_or_else(|| builder.slice(&[builder.error_node(tokens)]));
    let Classifier { diagnostics, errors, empty_bodies, stopped, .. } = builder.into_input();
    Parsed { decls, diagnostics, errors, empty_bodies, stopped }
}

impl<'a> Parsed<'a> {
    /// The errors that unpaired braces account for.
    pub fn brace_errors(
        &self,
        tokens: &[Token],
        sources: &SourceMap,
        symbols: &Symbols,
    ) -> Vec<SyntaxError> {
        if self.errors.is_empty() || self.stopped == Some(Stop::TooDeep) {
            return Vec::new();
        }
        let mut errors = unpaired_braces(tokens, sources, symbols);
        // Where a function has been read inside another, the missing `}` is reported as that.
        for SyntaxError { at, diagnostic, .. } in &self.errors {
            let earlier = errors.iter_mut().take_while(|error| error.at <= *at);
            if let Some(nested) = diagnostic.as_ref().filter(|it| *it.code == codes::MISPLACED)
                && let Some(cause) = earlier.flat_map(|error| &mut error.diagnostic).last()
                && *cause.code == codes::SYNTAX
            {
                *cause = Diagnostic { labels: cause.labels.clone(), ..nested.clone() };
            }
        }
        errors
    }

    pub fn report(self, diagnostics: &mut Diagnostics) -> &'a [Decl<'a>] {
        diagnostics.extend(self.errors.into_iter().flat_map(|error| error.diagnostic));
        diagnostics.extend(self.diagnostics);
        self.decls
    }
}
