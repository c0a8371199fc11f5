//! The buffers of a program. Each invocation, or lane, has a part of each to itself.

pub const LANES: usize = 4;
/// A lane's part of a byte buffer.
pub const WORDS_PER_LANE: usize = 20;
/// A lane's part of a writable structured buffer.
pub const RECORDS_PER_LANE: usize = 2;
pub const SLOTS: usize = 17;

/// The words of the buffer in each slot.
pub type Memory = [Vec<u32>; SLOTS];

/// The discriminant is the first slot, which is a binding or an index of the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Buffer {
    /// A hash of all that the lane has observed.
    Trace = 0,
    /// A `uint4` for each lane.
    In = 1,
    /// A read-only record for each lane.
    Table = 2,
    /// One record in a constant buffer.
    Uniform = 3,
    /// The address of `Bytes0`, into which all pointers point.
    Address = 4,
    Bytes0 = 5,
    Bytes1 = 6,
    ByteArray = 7,
    Records0 = 9,
    Records1 = 10,
    RecordArray = 11,
    ByteHeap = 13,
    RecordHeap = 15,
}

impl Buffer {
    pub const RECORDS: [Self; 4] =
        [Self::Records0, Self::Records1, Self::RecordArray, Self::RecordHeap];
    pub const BYTES: [Self; 4] = [Self::Bytes0, Self::Bytes1, Self::ByteArray, Self::ByteHeap];

    pub fn slot(self) -> usize {
        self as usize
    }

    pub fn is_array(self) -> bool {
        matches!(self, Self::ByteArray | Self::RecordArray) || self.is_in_heap()
    }

    pub fn is_in_heap(self) -> bool {
        self >= Self::ByteHeap
    }

    pub fn slots(self) -> std::ops::Range<usize> {
        self.slot()..self.slot() + if self.is_array() { 2 } else { 1 }
    }

    pub fn is_writable(self) -> bool {
        self == Self::Trace || self >= Self::Bytes0
    }
}
