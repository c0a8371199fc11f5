//! Interned names.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, Weak};

use cranelift_entity::{PrimaryMap, entity_impl};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Two names of one length up to this have different hashes, so their texts need not be compared.
const SHORT: usize = 8;

/// How many imports are remembered. Each compilation imports the same headers.
const KEPT_IMPORTS: usize = 512;

/// An interned string. Symbols are dense. Their numbers depend on earlier compilations, so they
/// have no order, and no output may depend on them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);
entity_impl!(Symbol, "symbol");

/// The interner, which keeps all names end to end in one buffer.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    text: String,
    entries: PrimaryMap<Symbol, Entry>,
    table: HashTable<Symbol>,
    /// The results of [`Symbols::import`] by the address of the other, which the `Weak` keeps taken.
    imports: FxHashMap<usize, (Weak<Symbols>, Arc<[Symbol]>)>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u32,
    end: u32,
    hash: u64,
}

impl Symbols {
    /// An empty interner.
    pub fn new() -> Symbols {
        Symbols::default()
    }

    /// An empty interner that holds `count` names before it grows.
    pub fn with_capacity(count: usize) -> Symbols {
        Symbols {
            text: String::new(),
            entries: PrimaryMap::with_capacity(count),
            table: HashTable::with_capacity(count),
            imports: FxHashMap::default(),
        }
    }

    /// The symbol of `name`, which is made if it is new.
    #[inline]
    pub fn intern(&mut self, name: &str) -> Symbol {
        let hash = hash(name);
        self.find(name, hash).unwrap_or_else(|| self.insert(name, hash))
    }

    /// The same for a part of `text`. The bytes after a short one spare the branches on its length.
    #[inline]
    pub fn intern_part(&mut self, text: &str, part: Range<usize>) -> Symbol {
        let name = &text[part.clone()];
        let hash = match text.as_bytes()[part.start..].first_chunk() {
            Some(&bytes) if matches!(name.len(), 1..=SHORT) => {
                mix(u64::from_be_bytes(bytes) >> (8 * (SHORT - name.len())))
            }
            _ => hash(name),
        };
        self.find(name, hash).unwrap_or_else(|| self.insert(name, hash))
    }

    /// Interns the names of `other`, and gives the symbol of each, in order, and then the empty one.
    pub fn import(&mut self, other: &Arc<Symbols>) -> Arc<[Symbol]> {
        let address = Arc::as_ptr(other).addr();
        if let Some((_, symbols)) = self.imports.get(&address) {
            return symbols.clone();
        }
        let empty = self.intern("");
        let import = |(symbol, &Entry { hash, .. })| {
            let name = other.name(symbol);
            self.find(name, hash).unwrap_or_else(|| self.insert(name, hash))
        };
        let symbols: Arc<[Symbol]> = other.entries.iter().map(import).chain([empty]).collect();
        if self.imports.len() == KEPT_IMPORTS {
            self.imports.clear();
        }
        self.imports.insert(address, (Arc::downgrade(other), symbols.clone()));
        symbols
    }

    /// A hash of the text of `symbol`, which is the same in every interner.
    #[inline]
    pub fn hash_of(&self, symbol: Symbol) -> u64 {
        self.entries[symbol].hash
    }

    /// The symbol of `name`, if it has been interned.
    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.find(name, hash(name))
    }

    /// The text of `symbol`.
    #[inline]
    pub fn name(&self, symbol: Symbol) -> &str {
        let entry = &self.entries[symbol];
        &self.text[entry.start as usize..entry.end as usize]
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.table.capacity() * (size_of::<Entry>() + size_of::<Symbol>())
    }

    #[inline]
    fn find(&self, name: &str, hash: u64) -> Option<Symbol> {
        let is_name = |&symbol: &Symbol| {
            let entry = &self.entries[symbol];
            let range = entry.start as usize..entry.end as usize;
            entry.hash == hash
                && range.len() == name.len()
                && (name.len() <= SHORT || &self.text.as_bytes()[range] == name.as_bytes())
        };
        self.table.find(hash, is_name).copied()
    }

    #[inline(never)]
    fn insert(&mut self, name: &str, hash: u64) -> Symbol {
        let start = self.text.len() as u32;
        self.text.push_str(name);
        let symbol = self.entries.push(Entry { start, end: self.text.len() as u32, hash });
        self.table.insert_unique(hash, symbol, |&other| self.entries[other].hash);
        symbol
    }
}

#[inline]
fn hash(name: &str) -> u64 {
    match name.len() {
        ..=SHORT => mix(name.bytes().fold(0, |all, byte| all << 8 | u64::from(byte))),
        _ => FxBuildHasher.hash_one(name),
    }
}

/// Each step can be undone, so no two numbers meet.
#[inline]
fn mix(number: u64) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

    let mixed = (number ^ number >> 32).wrapping_mul(ODD);
    mixed ^ mixed >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_one_letter_or_in_length_stay_apart() {
        let mut symbols = Symbols::new();
        for length in 0..=2 * SHORT {
            let changed =
                (0..length).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1)));
            for name in changed.chain(["a".repeat(length)]) {
                let count = symbols.len();
                let symbol = symbols.intern(&name);
                assert_eq!((symbols.len(), symbols.name(symbol)), (count + 1, &*name));
                assert_eq!(symbols.get(&name), Some(symbol));
                for text in [format!("<{name}"), format!("<{name}> and more")] {
                    assert_eq!(symbols.intern_part(&text, 1..1 + length), symbol);
                }
            }
        }
    }
}
