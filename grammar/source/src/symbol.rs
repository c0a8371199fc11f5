//! Interned names.

use std::hash::Hasher;

use cranelift_entity::{PrimaryMap, entity_impl};
use hashbrown::HashTable;
use rustc_hash::FxHasher;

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
        }
    }

    /// The symbol of `name`, which is made if it is new.
    #[inline]
    pub fn intern(&mut self, name: &str) -> Symbol {
        let hash = hash(name);
        self.find(name, hash).unwrap_or_else(|| self.insert(name, hash))
    }

    /// Interns the name that `symbol` has in `other`, without hashing it again.
    pub fn import(&mut self, other: &Symbols, symbol: Symbol) -> Symbol {
        let (name, hash) = (other.name(symbol), other.entries[symbol].hash);
        self.find(name, hash).unwrap_or_else(|| self.insert(name, hash))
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
            &self.text.as_bytes()[entry.start as usize..entry.end as usize] == name.as_bytes()
        };
        self.table.find(hash, is_name).copied()
    }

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
    let mut hasher = FxHasher::default();
    hasher.write(name.as_bytes());
    hasher.finish()
}
