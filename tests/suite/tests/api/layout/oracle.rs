//! Where each scalar should lie, worked out from docs/layout.md without the layout engine.

use super::shapes::{Scalar, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Relaxed,
    Gl,
    Dx,
    Scalar,
}

impl Family {
    pub const ALL: [Family; 4] = [Family::Relaxed, Family::Gl, Family::Dx, Family::Scalar];

    pub fn flag(self) -> &'static str {
        match self {
            Family::Relaxed => "",
            Family::Gl => "-fvk-use-gl-layout",
            Family::Dx => "-fvk-use-dx-layout",
            Family::Scalar => "-fvk-use-scalar-layout",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Leaf {
    pub path: String,
    pub scalar: Scalar,
    pub offset: u32,
    /// The part of the offset that constant indices and members give.
    constant: u32,
    /// The strides of the indices that are not constant.
    strides: Vec<u32>,
}

impl Leaf {
    /// The largest power of two that divides the promise, the constant offset and every stride.
    pub fn alignment(&self, promise: u32) -> u32 {
        let divides_all =
            |power: &u32| self.strides.iter().chain([&self.constant]).all(|n| n % power == 0);
        (0..=promise.ilog2()).map(|exponent| 1 << exponent).rfind(divides_all).unwrap()
    }
}

/// A laid-out type.
struct Block {
    leaves: Vec<Leaf>,
    size: u32,
    alignment: u32,
    /// The size of its components, if it is one vector.
    lane: Option<u32>,
}

impl Block {
    fn moved(&self, accessor: &str, by: u32, stride: Option<u32>) -> impl Iterator<Item = Leaf> {
        self.leaves.iter().map(move |leaf| Leaf {
            path: format!("{accessor}{}", leaf.path),
            scalar: leaf.scalar,
            offset: leaf.offset + by,
            constant: leaf.constant + if stride.is_some() { 0 } else { by },
            strides: leaf.strides.iter().copied().chain(stride).collect(),
        })
    }
}

pub struct Oracle {
    pub family: Family,
    pub is_uniform: bool,
    pub row_major: bool,
}

impl Oracle {
    /// The scalars in the order of declaration, and a size that holds them.
    pub fn leaves(&self, shape: &Shape) -> (Vec<Leaf>, usize) {
        let block = self.block(shape);
        (block.leaves, block.size.next_multiple_of(16) as usize)
    }

    pub fn size_and_alignment(&self, shape: &Shape) -> (u32, u32) {
        let block = self.block(shape);
        (block.size, block.alignment)
    }

    fn uses_registers(&self) -> bool {
        self.family == Family::Dx && self.is_uniform
    }

    fn is_tight(&self) -> bool {
        self.family == Family::Scalar || (self.family == Family::Dx && !self.is_uniform)
    }

    /// The least alignment of an array, a matrix or a struct.
    fn floor(&self) -> u32 {
        if self.is_uniform && !self.is_tight() { 16 } else { 1 }
    }

    fn block(&self, shape: &Shape) -> Block {
        match *shape {
            Shape::Scalar(scalar) => self.vector(scalar, 1, |_| String::new()),
            Shape::Vector(scalar, size) => self.vector(scalar, size, |at| format!("[{at}]")),
            Shape::Matrix { scalar, rows, columns, row_major } => {
                self.matrix(scalar, rows, columns, row_major.unwrap_or(self.row_major))
            }
            Shape::Array { ref element, length, indexed_at_run_time } => {
                self.array(&self.block(element), length, indexed_at_run_time)
            }
            Shape::Struct { ref members, .. } => {
                self.record(members.iter().map(|m| (&*m.accessor, self.block(&m.shape))))
            }
        }
    }

    fn vector(&self, scalar: Scalar, count: u32, path: impl Fn(u32) -> String) -> Block {
        let lane = scalar.size();
        let leaves = (0..count).map(|at| leaf(path(at), scalar, at * lane)).collect();
        let lanes = if self.is_tight() || self.uses_registers() { 1 } else { padded(count) };
        Block { leaves, size: count * lane, alignment: lanes * lane, lane: Some(lane) }
    }

    fn matrix(&self, scalar: Scalar, rows: u32, columns: u32, row_major: bool) -> Block {
        let path = |at: u32| format!("[{}][{}]", at / columns, at % columns);
        let (vectors, length) = if row_major { (rows, columns) } else { (columns, rows) };
        if vectors == 1 || (length == 1 && !self.uses_registers()) {
            return self.vector(scalar, rows * columns, path);
        }
        let lane = scalar.size();
        let stride =
            if self.is_tight() { length * lane } else { self.floor().max(padded(length) * lane) };
        let place = |at: u32| {
            let (row, column) = (at / columns, at % columns);
            let (major, minor) = if row_major { (row, column) } else { (column, row) };
            leaf(path(at), scalar, major * stride + minor * lane)
        };
        let last = if self.uses_registers() { length * lane } else { stride };
        Block {
            leaves: (0..rows * columns).map(place).collect(),
            size: (vectors - 1) * stride + last,
            alignment: if self.is_tight() { lane } else { stride },
            lane: None,
        }
    }

    fn array(&self, element: &Block, length: u32, at_run_time: bool) -> Block {
        let alignment = element.alignment.max(self.floor());
        let stride = element.size.next_multiple_of(alignment);
        let mut leaves = Vec::new();
        for at in 0..length {
            let accessor =
                if at_run_time { format!("[push.zero + {at}]") } else { format!("[{at}]") };
            leaves.extend(element.moved(&accessor, at * stride, at_run_time.then_some(stride)));
        }
        let last = if self.uses_registers() { element.size } else { stride };
        Block { leaves, size: (length - 1) * stride + last, alignment, lane: None }
    }

    fn record<'a>(&self, members: impl Iterator<Item = (&'a str, Block)>) -> Block {
        let (mut leaves, mut size, mut alignment) = (Vec::new(), 0, self.floor());
        for (accessor, member) in members {
            let offset = (size..).find(|&offset| self.admits(&member, offset)).unwrap();
            leaves.extend(member.moved(accessor, offset, None));
            size = offset + member.size;
            alignment = alignment.max(member.alignment);
        }
        if !self.uses_registers() {
            size = size.next_multiple_of(alignment);
        }
        Block { leaves, size, alignment, lane: None }
    }

    fn admits(&self, member: &Block, offset: u32) -> bool {
        let is_relaxed = self.family == Family::Relaxed || self.uses_registers();
        let Some(lane) = member.lane.filter(|_| is_relaxed) else {
            return offset.is_multiple_of(member.alignment);
        };
        let stays_in_a_register = offset / 16 == (offset + member.size - 1) / 16;
        offset.is_multiple_of(if lane == 8 { member.alignment } else { lane })
            && (stays_in_a_register || offset.is_multiple_of(16))
    }
}

fn leaf(path: String, scalar: Scalar, offset: u32) -> Leaf {
    Leaf { path, scalar, offset, constant: offset, strides: Vec::new() }
}

fn padded(lanes: u32) -> u32 {
    if lanes == 3 { 4 } else { lanes }
}
