//! Places in the source.

use std::ops::Range;

use crate::positions::{FIRST_EXPANSION, LIBRARY};

use std::fmt;

/// A range of the positions that a [`SourceMap`](crate::SourceMap) hands out to files and macro
/// expansions. The default span stands for no location.
///
/// The two ends may lie in different files or expansions, so only the map can compare or measure
/// them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// No location.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// The span from position `start` up to, but without, position `end`.
    #[inline]
    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// The first position.
    #[inline]
    pub const fn start(self) -> u32 {
        self.start
    }

    /// The position after the last.
    #[inline]
    pub const fn end(self) -> u32 {
        self.end
    }

    /// The offsets into the standard library's text, if the span starts there.
    pub fn library_offsets(self) -> Option<Range<usize>> {
        let offset = |position: u32| position.wrapping_sub(LIBRARY) as usize;
        let starts_there = (LIBRARY..FIRST_EXPANSION).contains(&self.start());
        starts_there.then(|| offset(self.start())..offset(self.end()))
    }

    /// Whether the body of a macro supplied its start.
    #[inline]
    pub const fn is_in_macro_body(self) -> bool {
        self.start >= FIRST_EXPANSION
    }

    /// Whether this span has no location.
    #[inline]
    pub const fn is_none(self) -> bool {
        self.start == 0
    }

    /// The span from the start of `self` to the end of `other`. One without a location is left out.
    #[inline]
    #[must_use]
    pub const fn to(self, other: Span) -> Span {
        if self.is_none() {
            other
        } else if other.is_none() {
            self
        } else {
            Span { start: self.start, end: other.end }
        }
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
