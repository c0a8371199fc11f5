//! The ranges of device memory that a host has registered.

use std::collections::BTreeMap;
use std::fmt;

/// How many freed allocations are remembered. An access to an older one still fails, as one to
/// unknown memory.
const FREED_LIMIT: usize = 4096;

/// A range of device addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allocation {
    /// The address of the first byte.
    pub start: u64,
    /// The number of bytes.
    pub size: u64,
    /// What messages call it. It may be empty.
    pub name: String,
    /// How many others were freed before it, unless it is live.
    pub(crate) freed_as: Option<u64>,
}

impl Allocation {
    /// One that is not in a table, such as an allocation of the arena.
    pub fn unnamed(start: u64, size: u64) -> Allocation {
        Allocation { start, size, name: String::new(), freed_as: None }
    }
}

impl fmt::Display for Allocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Allocation { start, size, name, .. } = self;
        match name.as_str() {
            "" => write!(f, "the allocation of {size} bytes at {start:#x}"),
            name => write!(f, "`{name}` ({size} bytes at {start:#x})"),
        }
    }
}

/// The live allocations and the latest freed ones, of which no two overlap.
#[derive(Clone, Debug, Default)]
pub struct Allocations {
    by_start: BTreeMap<u64, Allocation>,
    /// The starts of the freed ones, the oldest first.
    freed: BTreeMap<u64, u64>,
    free_count: u64,
}

impl Allocations {
    /// Registers a live allocation, and forgets the freed ones that it overlaps.
    pub fn allocate(&mut self, start: u64, size: u64, name: &str) -> Result<(), String> {
        let new = Allocation { start, size, name: name.to_owned(), freed_as: None };
        let end = match start.checked_add(size) {
            _ if start == 0 => return Err(format!("{new} starts at null")),
            _ if size == 0 => return Err(format!("{new} is empty")),
            None => return Err(format!("{new} ends past the last address")),
            Some(end) => end,
        };
        let before_end = self.by_start.range(..end).rev().map(|(_, old)| old);
        let mut reused = Vec::new();
        for old in before_end.take_while(|old| old.start + old.size > start) {
            let order =
                old.freed_as.ok_or_else(|| format!("{new} overlaps {old}, which is live"))?;
            reused.push((order, old.start));
        }
        for (order, start) in reused {
            self.freed.remove(&order);
            self.by_start.remove(&start);
        }
        self.by_start.insert(start, new);
        Ok(())
    }

    /// Ends the live allocation that begins at `start`.
    pub fn free(&mut self, start: u64) -> Result<(), String> {
        let allocation = (self.by_start.get_mut(&start))
            .ok_or_else(|| format!("no allocation starts at {start:#x}"))?;
        if allocation.freed_as.is_some() {
            return Err(format!("{allocation} is already freed"));
        }
        allocation.freed_as = Some(self.free_count);
        self.freed.insert(self.free_count, start);
        self.free_count += 1;
        if self.freed.len() > FREED_LIMIT
            && let Some((_, oldest)) = self.freed.pop_first()
        {
            self.by_start.remove(&oldest);
        }
        Ok(())
    }

    /// The allocation, live or freed, of which `address` is a byte.
    pub fn at(&self, address: u64) -> Option<&Allocation> {
        let (_, last) = self.by_start.range(..=address).next_back()?;
        (address - last.start < last.size).then_some(last)
    }

    pub(crate) fn live_count(&self) -> usize {
        self.by_start.len() - self.freed.len()
    }

    /// All the live allocations, and the latest freed ones up to a total of `capacity`, in order.
    pub(crate) fn sorted(&self, capacity: usize) -> impl Iterator<Item = &Allocation> {
        let room = capacity.saturating_sub(self.live_count());
        let latest_left_out = self.freed.keys().nth_back(room).copied();
        self.by_start
            .values()
            .filter(move |it| it.freed_as.is_none() || it.freed_as > latest_left_out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts(allocations: &Allocations, capacity: usize) -> Vec<u64> {
        allocations.sorted(capacity).map(|it| it.start).collect()
    }

    #[test]
    fn neighbours_may_touch_but_not_overlap() {
        let mut allocations = Allocations::default();
        allocations.allocate(100, 10, "a").unwrap();
        for (start, size) in [(91, 10), (109, 1), (102, 2), (50, 100)] {
            assert!(allocations.allocate(start, size, "b").unwrap_err().contains("overlaps `a`"));
        }
        allocations.allocate(110, 10, "after").unwrap();
        allocations.allocate(90, 10, "before").unwrap();
        assert_eq!(starts(&allocations, 3), [90, 100, 110]);
        assert_eq!(allocations.at(109).unwrap().name, "a");
        assert_eq!(allocations.at(120), None);
    }

    #[test]
    fn the_latest_freed_ones_fill_the_room_that_is_left() {
        let mut allocations = Allocations::default();
        (1..=5).for_each(|index| allocations.allocate(index * 10, 10, "").unwrap());
        [40, 10, 30].into_iter().for_each(|start| allocations.free(start).unwrap());
        assert_eq!(starts(&allocations, 2), [20, 50]);
        assert_eq!(starts(&allocations, 4), [10, 20, 30, 50]);
        assert_eq!(starts(&allocations, 9), [10, 20, 30, 40, 50]);
        allocations.allocate(35, 10, "").unwrap();
        assert_eq!(starts(&allocations, 9), [10, 20, 35, 50]);
    }

    #[test]
    fn a_host_that_frees_for_ever_does_not_grow() {
        let mut allocations = Allocations::default();
        for start in 1..=FREED_LIMIT as u64 + 10 {
            allocations.allocate(start, 1, "").unwrap();
            allocations.free(start).unwrap();
        }
        let kept = starts(&allocations, usize::MAX);
        assert_eq!((kept.len(), kept[0]), (FREED_LIMIT, 11));
    }
}
