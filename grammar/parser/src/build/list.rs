//! Lists that are still being read.

use std::ops::{Deref, DerefMut};

use super::Builder;

/// A list that grows in the arena, where it is to stay. Unlike a `Vec` it needs no dropping.
pub struct ArenaList<'a, T> {
    room: &'a mut [T],
    len: usize,
}

impl<'a, T> ArenaList<'a, T> {
    #[inline]
    pub fn finish(self) -> &'a [T] {
        &self.room[..self.len]
    }
}

impl<T> Default for ArenaList<'_, T> {
    #[inline]
    fn default() -> Self {
        ArenaList { room: &mut [], len: 0 }
    }
}

impl<'a, T> From<&'a mut T> for ArenaList<'a, T> {
    #[inline]
    fn from(first: &'a mut T) -> Self {
        ArenaList { room: std::slice::from_mut(first), len: 1 }
    }
}

impl<T> Deref for ArenaList<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.room[..self.len]
    }
}

impl<T> DerefMut for ArenaList<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }
}

impl<'a> Builder<'_, 'a> {
    #[inline]
    pub fn list_of<T: Copy>(&self, first: T) -> ArenaList<'a, T> {
        self.arena.alloc(first).into()
    }

    /// `list` with one more item.
    #[inline]
    pub fn with<T: Copy>(&self, list: ArenaList<'a, T>, item: T) -> ArenaList<'a, T> {
        let ArenaList { mut room, len } = list;
        match room.get_mut(len) {
            Some(slot) => *slot = item,
            None if len == 0 => return self.list_of(item),
            None => {
                let fill = |index| *room.get(index).unwrap_or(&item);
                room = self.arena.alloc_slice_fill_with(2 * len, fill);
            }
        }
        ArenaList { room, len: len + 1 }
    }

    pub fn with_all<T: Copy>(&self, list: ArenaList<'a, T>, items: &[T]) -> ArenaList<'a, T> {
        items.iter().fold(list, |list, &item| self.with(list, item))
    }
}
