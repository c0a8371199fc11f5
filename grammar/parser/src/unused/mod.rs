//! The functions that a shader cannot call, found without parsing.
//!
//! `outline` cuts the tokens into definitions of functions, and all the rest. A name is used if it
//! occurs in that rest, or in the definition of a function whose name is used. No lookup can find a
//! function of another name, so the unit means the same without it.
//!
//! Only the spelling counts, so a call keeps all overloads and all methods of its name. Whatever
//! is not plainly a function with a plain name, such as an operator, belongs to the rest.

mod outline;
mod statics;

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use hlslc_preprocessor::{Token, TokenKind, literal};
use hlslc_source::{Symbol, Symbols};

use self::outline::{Definition, Outline};
use crate::Library;

/// The functions that are used without a call.
#[derive(Clone, Copy, Debug)]
pub enum Used<'n> {
    /// The entry point with this name.
    Named(&'n str),
    /// Those of a library that are exported or have a `shader` attribute.
    Marked,
}

/// The tokens of the functions that nothing uses, in ascending order. If that is in doubt, or the
/// entry point is missing, there are none.
pub fn unused_functions(
    tokens: &[Token],
    used: Used<'_>,
    library: &dyn Library,
    symbols: &Symbols,
) -> Vec<Range<usize>> {
    let keeps_marked = matches!(used, Used::Marked);
    let outline = Outline::of(tokens, keeps_marked, symbols)
        .filter(|outline| !statics::may_have_effects(tokens, outline, library, symbols));
    let Some(Outline { definitions, rest, .. }) = outline else { return Vec::new() };
    let mut search = Search::new(&definitions, symbols);
    search.pending = rest;
    if let Used::Named(name) = used {
        search.use_spelled(name);
        if !definitions.iter().any(|it| search.used.contains(it.name)) {
            return Vec::new();
        }
    }
    while let Some(range) = search.pending.pop() {
        search.read(&tokens[range]);
    }
    let unused = definitions.iter().filter(|it| !search.used.contains(it.name));
    unused.map(|it| it.tokens.clone()).collect()
}

struct Search<'s> {
    symbols: &'s Symbols,
    /// The definitions of the names that are not yet known to be used.
    definitions: SecondaryMap<Symbol, Vec<Range<usize>>>,
    used: EntitySet<Symbol>,
    /// The tokens that are used, and still to be read.
    pending: Vec<Range<usize>>,
}

impl<'s> Search<'s> {
    fn new(all: &[Definition], symbols: &'s Symbols) -> Self {
        let mut definitions = SecondaryMap::<Symbol, Vec<_>>::new();
        definitions.resize(symbols.len());
        all.iter().for_each(|it| definitions[it.name].push(it.tokens.clone()));
        let used = EntitySet::with_capacity(symbols.len());
        Search { symbols, definitions, used, pending: Vec::new() }
    }

    fn read(&mut self, tokens: &[Token]) {
        // `[patchconstantfunc("name")]` has a name in a string, which may be in pieces.
        let mut string = String::new();
        for token in tokens {
            match token.kind {
                TokenKind::Identifier => self.use_name(token.symbol),
                TokenKind::String => string.extend(literal::string(token.text(self.symbols))),
                _ if !string.is_empty() => self.use_spelled(&std::mem::take(&mut string)),
                _ => {}
            }
        }
    }

    fn use_spelled(&mut self, path: &str) {
        if let Some(name) = path.rsplit("::").next().and_then(|name| self.symbols.get(name)) {
            self.use_name(name);
        }
    }

    #[inline]
    fn use_name(&mut self, name: Symbol) {
        if self.used.insert(name) {
            self.pending.append(&mut self.definitions[name]);
        }
    }
}
