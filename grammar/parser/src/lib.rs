//! From tokens to a syntax tree.
//!
//! HLSL's grammar is LR(1) once it is known which names are types and templates. The `classify`
//! module finds that out as it hands tokens to the automaton of `grammar.lalrpop`, whose actions,
//! in `build`, make the nodes and tell the classifier what has been declared. The parser's `scopes`
//! hold no more than that: all meaning is left to the checker. There is always a tree: `recovery`
//! tells how syntax errors are mended or skipped.
#![forbid(unsafe_code)]

mod advice;
mod automaton;
mod build;
mod classify;
pub mod codes;
mod empty_body;
mod error;
mod recovery;
mod run;
mod scopes;
mod terminal;
mod unused;
mod words;

#[allow(clippy::all, unused_imports)]
mod grammar {
    include!(concat!(env!("OUT_DIR"), "/grammar_on_automaton.rs"));
}

use std::borrow::Cow;
use std::ops::Range;

use hlslc_ast::{Arena, Decl};
use hlslc_preprocessor::{Token, tokenize};
use hlslc_source::{Diagnostics, SourceFile, SourceMap, Symbol, Symbols};

use crate::run::parse;
use crate::scopes::{Meaning, ScopeKind, ScopeTable, Scopes};
use crate::words::Words;

pub use error::MAX_SYNTAX_ERRORS;
pub use unused::{Used, unused_functions};
pub use words::{COMMON_KEYWORDS, CONTEXTUAL_KEYWORDS, is_keyword};

/// What the standard library declares a name to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// A namespace.
    Namespace,
    /// A type that is no template.
    Type,
    /// The same, in whichever namespace, if shaders older than it may have used its name. Any other
    /// meaning goes first, even one that is still to be declared.
    NewType,
    /// A struct or alias template.
    TypeTemplate,
    /// A function, at least one of whose overloads is a template.
    FunctionTemplate,
    /// Any other function, or a constant.
    Value,
}

/// The predeclared names, with the numeric types such as `float4x4`. The parser itself knows only
/// `vector`, `matrix`, `void` and `string`.
pub trait Library: Sync {
    /// What `name` is, globally or in a namespace such as `vk` or `vk::khr`.
    fn kind(&self, namespace: Option<&str>, name: &str) -> Option<NameKind>;

    /// Whether `name` is a numeric type to which `unsigned` applies, rather than the name that
    /// `unsigned` declares as an `int`.
    fn takes_signedness(&self, name: &str) -> bool;

    /// Whether some type has a member template of this name, as in `buffer.Load<T>(0)`.
    fn has_member_template(&self, name: &str) -> bool;
}

/// Declarations or struct members of the standard library, which need no preprocessor.
#[derive(Clone, Debug)]
pub struct Snippet<'s> {
    /// The library's text.
    pub file: &'s SourceFile,
    /// The bytes to parse.
    pub range: Range<usize>,
    /// The library namespace that they stand in.
    pub namespace: Option<&'s str>,
    /// The type parameters of the template that they are members of.
    pub type_params: &'s [Symbol],
}

/// An arena that the tree of `tokens` usually fits. One that grew by doubling would waste half.
pub fn arena_for(tokens: &[Token]) -> Arena {
    const BYTES_PER_TOKEN: usize = 60;
    const MOST_BYTES: usize = 8 << 20;
    Arena::with_capacity(MOST_BYTES.min(BYTES_PER_TOKEN * tokens.len()))
}

/// Parses one translation unit, and any number of snippets, none of which sees another's
/// declarations. All must use the same [`Symbols`].
#[derive(Clone)]
pub struct Parser<'a> {
    words: Words<'a>,
    unit: ScopeTable,
}

impl<'a> Parser<'a> {
    /// A parser that knows the names of `library`.
    pub fn new(library: &'a dyn Library) -> Parser<'a> {
        Parser { words: Words::new(library), unit: ScopeTable::default() }
    }

    /// Parses the unit, or its next whole declarations, and returns a parser for what follows them.
    /// The tree has error nodes for what syntax errors have cost.
    pub fn parse_unit(
        &self,
        tokens: &[Token],
        sources: &SourceMap,
        arena: &'a Arena,
        symbols: &mut Symbols,
        diagnostics: &mut Diagnostics,
    ) -> (&'a [Decl<'a>], Parser<'a>) {
        let parse_anew = |tokens: &[Token], symbols: &mut Symbols| {
            let mut parser = self.clone();
            let scopes = Scopes::new(&mut parser.words, &mut parser.unit, symbols);
            (parse(arena, tokens, scopes), parser)
        };
        let (mut parsed, mut parser) = parse_anew(tokens, symbols);
        let mut tokens = Cow::Borrowed(tokens);
        // The first round is that of the braces, if they need one.
        let mut repaired = parsed.brace_errors(&tokens, sources, symbols);
        for _ in 0..=recovery::rounds_for(&tokens) {
            if repaired.is_empty() && parsed.stopped.is_none() {
                repaired.extend(parsed.errors.extract_if(.., |error| error.repair.is_some()));
            }
            if repaired.is_empty() {
                break;
            }
            tokens = Cow::Owned(recovery::apply(&tokens, &repaired));
            diagnostics.extend(repaired.drain(..).flat_map(|error| error.diagnostic));
            (parsed, parser) = parse_anew(&tokens, symbols);
        }
        diagnostics.extend(parsed.empty_bodies.iter().filter_map(|it| it.warning(sources)));
        (parsed.report(diagnostics), parser)
    }

    /// Whether the start of `unit` that this parser has read would mean the same with the rest in view.
    pub fn is_valid_for(&self, unit: &[Token], symbols: &Symbols) -> bool {
        let is_declared = |&word| self.words.clone().is_declared_in(unit, word, symbols);
        !self.words.sought_later.iter().any(is_declared)
    }

    /// Makes clones cheap.
    pub fn share(&mut self) {
        self.unit.share();
    }

    /// Parses part of the standard library.
    pub fn parse_snippet(
        &mut self,
        snippet: Snippet<'_>,
        arena: &'a Arena,
        symbols: &mut Symbols,
        diagnostics: &mut Diagnostics,
    ) -> &'a [Decl<'a>] {
        let tokens = tokenize(snippet.file, snippet.range, symbols);
        let mut table = ScopeTable::default();
        let mut scopes = Scopes::new(&mut self.words, &mut table, symbols);
        for name in snippet.namespace.into_iter().flat_map(|path| path.split("::")) {
            let name = scopes.symbols.intern(name);
            scopes.current = scopes.namespace(name);
        }
        scopes.push(ScopeKind::Struct);
        for &param in snippet.type_params {
            scopes.declare(param, Meaning::Type(None));
        }
        parse(arena, &tokens, scopes).report(diagnostics)
    }
}
