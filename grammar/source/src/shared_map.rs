//! A table that is cheap to copy.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::{fmt, mem};

use cranelift_entity::{EntityRef, Keys};

/// How many entries are copied when a shared one changes.
const CHUNK: usize = 64;

/// Like cranelift's `PrimaryMap`, but its clones have in common the entries from before the last
/// call of [`share`](Self::share), until one of them changes an entry.
#[derive(Clone)]
pub struct SharedMap<K, V> {
    /// All but the last are full.
    chunks: Vec<Arc<[V]>>,
    /// How many entries the chunks have.
    shared: usize,
    /// The entries after those.
    own: Vec<V>,
    key: PhantomData<K>,
}

impl<K: EntityRef, V: Clone> SharedMap<K, V> {
    /// An empty map.
    pub fn new() -> Self {
        SharedMap { chunks: Vec::new(), shared: 0, own: Vec::new(), key: PhantomData }
    }

    /// Lets later clones share all present entries.
    pub fn share(&mut self) {
        if self.own.is_empty() {
            return;
        }
        self.shared = self.len();
        let partial = self.chunks.pop_if(|last| last.len() < CHUNK).map(|last| last.to_vec());
        let mut entries = partial.unwrap_or_default();
        entries.append(&mut mem::take(&mut self.own));
        let mut entries = entries.into_iter();
        while entries.len() > 0 {
            self.chunks.push(entries.by_ref().take(CHUNK).collect());
        }
    }

    /// Makes room for so many more entries.
    pub fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    /// Adds an entry, and returns its key.
    #[inline]
    pub fn push(&mut self, value: V) -> K {
        let key = self.next_key();
        self.own.push(value);
        key
    }

    /// The key that the next entry will get.
    #[inline]
    pub fn next_key(&self) -> K {
        K::new(self.len())
    }

    /// How many entries there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.shared + self.own.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The keys, in order.
    pub fn keys(&self) -> Keys<K> {
        Keys::with_len(self.len())
    }

    /// The entries, in order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.chunks.iter().flat_map(|chunk| &**chunk).chain(&self.own)
    }

    /// The keys and their entries, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        self.keys().map(|key| (key, &self[key]))
    }
}

impl<K: EntityRef, V: Clone> Default for SharedMap<K, V> {
    fn default() -> Self {
        SharedMap::new()
    }
}

impl<K: EntityRef, V> Index<K> for SharedMap<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        let index = key.index();
        match self.own.get(index.wrapping_sub(self.shared)) {
            Some(own) => own,
            None => shared(&self.chunks, index),
        }
    }
}

// Inlined at each of the checker's thousands of uses, this would crowd the instruction cache.
#[cold]
#[inline(never)]
fn shared<V>(chunks: &[Arc<[V]>], index: usize) -> &V {
    &chunks[index / CHUNK][index % CHUNK]
}

impl<K: EntityRef, V: Clone> IndexMut<K> for SharedMap<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        match self.own.get_mut(key.index().wrapping_sub(self.shared)) {
            Some(own) => own,
            None => unshared(&mut self.chunks, key.index()),
        }
    }
}

#[cold]
#[inline(never)]
fn unshared<V: Clone>(chunks: &mut [Arc<[V]>], index: usize) -> &mut V {
    &mut Arc::make_mut(&mut chunks[index / CHUNK])[index % CHUNK]
}

impl<K: EntityRef, V: Clone + fmt::Debug> fmt::Debug for SharedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FileId;

    #[test]
    fn each_clone_keeps_its_own_entries() {
        let (mut map, mut model) = (SharedMap::<FileId, usize>::new(), Vec::new());
        let mut earlier = Vec::new();
        for added in [0, 1, CHUNK - 1, 3, 3 * CHUNK, 0, 7] {
            for _ in 0..added {
                assert_eq!(map.push(model.len()).index(), model.len());
                model.push(model.len());
            }
            for index in (0..model.len()).step_by(41) {
                map[FileId::new(index)] += 1000;
                model[index] += 1000;
            }
            map.share();
            earlier.push((map.clone(), model.clone()));
        }
        for (map, model) in earlier {
            assert!(map.values().eq(&model));
            assert!(
                map.iter().map(|(key, value)| (key.index(), value)).eq(model.iter().enumerate())
            );
        }
    }
}
