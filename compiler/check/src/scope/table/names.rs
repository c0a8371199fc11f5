//! Where the names of all scopes are kept.
//!
//! A name mostly means what it was last declared as, and many are declared only once. So the latest
//! declaration of each is found by its symbol, and only those that it has displaced are hashed.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap, entity_impl};
use hlslc_ast::Ident;
use hlslc_source::{SharedMap, Symbol};
use rustc_hash::FxHashMap;

use super::DeclPoint;
use crate::scope::{Entity, ScopeId};

#[derive(Clone, Copy, PartialEq, Eq)]
struct EntryId(u32);
entity_impl!(EntryId);

#[derive(Clone, Copy)]
pub struct Declaration {
    pub scope: ScopeId,
    pub name: Ident,
    pub entity: Entity,
    pub point: DeclPoint,
}

#[derive(Clone)]
struct Entry {
    declaration: Declaration,
    /// Whether another scope had declared the name before.
    has_namesakes: bool,
}

/// A bit for each name of a scope, modulo 64, so that most scopes are passed without a search.
#[derive(Clone, Copy, Default)]
pub struct Filter(u64);

#[derive(Clone, Default)]
pub struct Names {
    entries: SharedMap<EntryId, Entry>,
    latest: SecondaryMap<Symbol, PackedOption<EntryId>>,
    displaced: FxHashMap<(ScopeId, Symbol), EntryId>,
}

/// The declarations of one name.
#[derive(Clone, Copy)]
pub struct Namesakes<'n> {
    names: &'n Names,
    id: EntryId,
    latest: &'n Entry,
}

impl Names {
    pub fn share(&mut self) {
        self.entries.share();
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more);
        self.displaced.reserve(more / 2);
    }

    #[inline]
    pub fn of(&self, name: Symbol) -> Option<Namesakes<'_>> {
        let id = self.latest[name].expand()?;
        Some(Namesakes { names: self, id, latest: &self.entries[id] })
    }

    /// Adds `declaration` to its scope, whose `filter` this is, in place of any other of its name.
    pub fn set(&mut self, filter: &mut Filter, declaration: Declaration) {
        let (scope, name) = (declaration.scope, declaration.name.symbol);
        let namesakes = self.of(name);
        if let Some(earlier) = namesakes.and_then(|it| it.find(scope, *filter)) {
            self.entries[earlier].declaration = declaration;
            return;
        }
        let has_namesakes = namesakes.is_some();
        match namesakes {
            Some(Namesakes { id, latest, .. }) => {
                self.displaced.insert((latest.declaration.scope, name), id);
            }
            // The table would otherwise grow by a slot at a time.
            None if self.latest.get(name).is_none() => {
                self.latest.resize((name.index() + 1).next_multiple_of(512))
            }
            None => {}
        }
        self.latest[name] = self.entries.push(Entry { declaration, has_namesakes }).into();
        filter.0 |= filter_bit(name);
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.entries.values().map(|entry| &entry.declaration)
    }
}

impl<'n> Namesakes<'n> {
    /// The one in `scope`, whose `filter` this is.
    #[inline]
    pub fn get(self, scope: ScopeId, filter: Filter) -> Option<&'n Declaration> {
        match self.find(scope, filter)? {
            id if id == self.id => Some(&self.latest.declaration),
            id => Some(&self.names.entries[id].declaration),
        }
    }

    #[inline]
    fn find(self, scope: ScopeId, filter: Filter) -> Option<EntryId> {
        let Entry { declaration, has_namesakes } = self.latest;
        let name = declaration.name.symbol;
        if declaration.scope == scope {
            Some(self.id)
        } else if *has_namesakes && filter.0 & filter_bit(name) != 0 {
            self.names.displaced.get(&(scope, name)).copied()
        } else {
            None
        }
    }
}

fn filter_bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}
