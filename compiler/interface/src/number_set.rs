//! The taken numbers of a descriptor set's bindings, or of a stage's locations.

use std::collections::BTreeMap;

/// Runs of numbers. They count in 64 bits, so that the caller sees one that passes 32.
#[derive(Debug, Default)]
pub(crate) struct NumberSet {
    /// The end of each run by its start. Runs neither overlap nor touch.
    runs: BTreeMap<u64, u64>,
}

impl NumberSet {
    /// Whether any of the `count` numbers from `start` is taken.
    pub fn overlaps(&self, start: u64, count: u64) -> bool {
        self.runs.range(..start + count).next_back().is_some_and(|(_, &end)| end > start)
    }

    /// Takes `count` numbers from `start`, free or not.
    pub fn take(&mut self, mut start: u64, count: u64) {
        let mut end = start + count;
        while let Some((&first, &last)) =
            self.runs.range(..=end).next_back().filter(|(_, last)| **last >= start)
        {
            self.runs.remove(&first);
            (start, end) = (start.min(first), end.max(last));
        }
        self.runs.insert(start, end);
    }

    /// Takes the first `count` free numbers in a row that are at least `from`.
    pub fn take_first_free(&mut self, from: u64, count: u64) -> u64 {
        let mut start = from;
        for (&first, &last) in &self.runs {
            if start + count <= first {
                break;
            }
            start = start.max(last);
        }
        self.take(start, count);
        start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_the_first_gap_that_is_wide_enough() {
        let mut set = NumberSet::default();
        set.take(1, 2);
        set.take(5, 1);
        assert_eq!(set.take_first_free(0, 3), 6);
        assert_eq!(set.take_first_free(0, 2), 3);
        assert_eq!(set.take_first_free(2, 1), 9);
        assert_eq!(set.take_first_free(0, 1), 0);
        assert_eq!(set.runs.len(), 1);
    }

    #[test]
    fn overlap_is_by_whole_runs() {
        let mut set = NumberSet::default();
        set.take(4, 2);
        assert!(set.overlaps(5, 1) && set.overlaps(0, 5));
        assert!(!set.overlaps(6, 9) && !set.overlaps(0, 4));
    }
}
