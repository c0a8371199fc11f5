//! From tokens to a syntax tree.
//!
//! HLSL's grammar is LR(1) once it is known which names are types and templates. The `classify` module
//! finds that out as it hands tokens to the automaton of `grammar.lalrpop`, whose actions, in `build`,
//! make the nodes and tell the classifier what has been declared. The parser's `scopes` hold no more
//! than that: all meaning is left to the checker.

mod build;
mod classify;
pub mod codes;
mod error;
mod scopes;
mod terminal;
mod words;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_imports)]
    grammar
);

use std::ops::Range;

use hlslc_ast::{Arena, Decl};
use hlslc_preprocessor::{Token, tokenize};
use hlslc_source::{Diagnostics, SourceFile, Symbol, Symbols};

use crate::build::Builder;
use crate::classify::Classifier;
use crate::scopes::{Meaning, ScopeKind, ScopeTable, Scopes};
use crate::words::Words;

pub use error::MAX_SYNTAX_ERRORS;
pub use words::is_keyword;

/// What the standard library declares a name to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// A namespace.
    Namespace,
    /// A type that is no template.
    Type,
    /// A struct or alias template.
    TypeTemplate,
    /// A function, at least one of whose overloads is a template.
    FunctionTemplate,
    /// Any other function, or a constant.
    Value,
}

/// The names of the standard library. The parser itself knows the scalar types, their vectors and
/// matrices such as `float4x4`, and `vector`, `matrix`, `void` and `string`.
pub trait Library: Sync {
    /// What `name` is, globally or in a namespace such as `vk` or `vk::khr`.
    fn kind(&self, namespace: Option<&str>, name: &str) -> Option<NameKind>;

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

    /// Parses the unit, or its next whole declarations. After an error, parts of the tree or all of
    /// it may be missing.
    pub fn parse_unit(
        &mut self,
        tokens: &[Token],
        arena: &'a Arena,
        symbols: &mut Symbols,
        diagnostics: &mut Diagnostics,
    ) -> &'a [Decl<'a>] {
        parse(arena, tokens, Scopes::new(&mut self.words, &mut self.unit, symbols), diagnostics)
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
        parse(arena, &tokens, scopes, diagnostics)
    }
}

fn parse<'a>(
    arena: &'a Arena,
    tokens: &[Token],
    scopes: Scopes<'_, 'a>,
    diagnostics: &mut Diagnostics,
) -> &'a [Decl<'a>] {
    let builder = Builder::new(arena, Classifier::new(tokens, scopes, diagnostics));
    let terminals = std::iter::from_fn(|| builder.input().next_terminal());
    let result = grammar::UnitParser::new().parse(&builder, terminals);
    let mut input = builder.input();
    match result {
        // A tree that has passed a limit is not safe to walk.
        Ok(decls) if !input.stopped => return decls,
        Ok(_) => {}
        Err(error) => input.report_syntax_error(error),
    }
    &[]
}
