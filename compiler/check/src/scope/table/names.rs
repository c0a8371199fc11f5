//! Where the names of all scopes are kept.
//!
//! Most scopes are blocks with a few names, which are found along a chain. Only the names of the
//! others are hashed, so the hash table stays small enough to be searched and copied quickly.

use std::iter;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, entity_impl};
use hlslc_ast::Ident;
use hlslc_source::{SharedMap, Symbol};
use rustc_hash::FxHashMap;

use super::DeclPoint;
use crate::scope::{Entity, ScopeId};

/// A scope with more names than this has them hashed.
const LONGEST_CHAIN: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
struct LinkId(u32);
entity_impl!(LinkId);

#[derive(Clone, Copy)]
pub struct Declaration {
    pub scope: ScopeId,
    pub name: Ident,
    pub entity: Entity,
    pub point: DeclPoint,
}

#[derive(Clone)]
struct Link {
    declaration: Declaration,
    previous: PackedOption<LinkId>,
}

/// A scope's way to its names.
#[derive(Clone, Default)]
pub struct Chain {
    /// A bit for each name, modulo 64, so that most scopes are passed without a search.
    filter: u64,
    last: PackedOption<LinkId>,
    length: u32,
}

impl Chain {
    #[inline]
    pub fn may_have(&self, name: Symbol) -> bool {
        self.filter & filter_bit(name) != 0
    }
}

#[derive(Clone, Default)]
pub struct Names {
    links: SharedMap<LinkId, Link>,
    hashed: FxHashMap<(ScopeId, Symbol), LinkId>,
}

impl Names {
    pub fn share(&mut self) {
        self.links.share();
    }

    pub fn reserve(&mut self, more: usize) {
        self.links.reserve(more);
    }

    /// `chain` is that of `scope`.
    #[inline]
    pub fn get(&self, chain: &Chain, scope: ScopeId, name: Symbol) -> Option<&Declaration> {
        Some(&self.links[self.find(chain, scope, name)?].declaration)
    }

    /// Adds `declaration` to the `chain` of its scope, in place of any other of its name.
    pub fn set(&mut self, chain: &mut Chain, declaration: Declaration) {
        let (scope, name) = (declaration.scope, declaration.name.symbol);
        if let Some(earlier) = self.find(chain, scope, name) {
            self.links[earlier].declaration = declaration;
            return;
        }
        let link = self.links.push(Link { declaration, previous: chain.last });
        chain.filter |= filter_bit(name);
        chain.last = link.into();
        chain.length += 1;
        if chain.length == LONGEST_CHAIN + 1 {
            self.hashed.extend(follow(&self.links, chain).map(|(name, id)| ((scope, name), id)));
        } else if chain.length > LONGEST_CHAIN {
            self.hashed.insert((scope, name), link);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Declaration> {
        self.links.values().map(|link| &link.declaration)
    }

    #[inline]
    fn find(&self, chain: &Chain, scope: ScopeId, name: Symbol) -> Option<LinkId> {
        if !chain.may_have(name) {
            None
        } else if chain.length > LONGEST_CHAIN {
            self.hashed.get(&(scope, name)).copied()
        } else {
            follow(&self.links, chain).find(|it| it.0 == name).map(|it| it.1)
        }
    }
}

fn follow(
    links: &SharedMap<LinkId, Link>,
    chain: &Chain,
) -> impl Iterator<Item = (Symbol, LinkId)> {
    let mut next = chain.last;
    iter::from_fn(move || {
        let id = next.expand()?;
        let link = &links[id];
        next = link.previous;
        Some((link.declaration.name.symbol, id))
    })
}

fn filter_bit(name: Symbol) -> u64 {
    1 << (name.index() % 64)
}
