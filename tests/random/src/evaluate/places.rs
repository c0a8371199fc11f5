//! Places, and the record of accesses that shows whether an order matters.

use super::{Machine, Result, Undefined, Value, arithmetic, require};
use crate::buffers::{Buffer, RECORDS_PER_LANE, WORDS_PER_LANE};
use crate::program::{Node, Op};
use crate::types::{Leaf, Scalar, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Address {
    Cell(usize),
    Word { slot: usize, index: usize },
}

pub type Place = Vec<(Address, Leaf)>;

#[derive(Clone, Copy)]
pub struct Access {
    address: Address,
    is_write: bool,
}

fn commute(first: &[Access], second: &[Access]) -> bool {
    let disturbs = |writer: &[Access], other: &[Access]| {
        let mut writes = writer.iter().filter(|access| access.is_write);
        writes.any(|write| other.iter().any(|access| access.address == write.address))
    };
    !disturbs(first, second) && !disturbs(second, first)
}

impl Machine<'_> {
    /// Evaluates `count` operands that HLSL may take in any order.
    pub fn unordered<T>(
        &mut self,
        count: usize,
        mut operand: impl FnMut(&mut Self, usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        let start = self.accesses.len();
        let results = (0..count).map(|at| {
            let middle = self.accesses.len();
            let result = operand(self, at)?;
            self.require_any_order(start, middle).map(|()| result)
        });
        results.collect()
    }

    /// The accesses from `start` to `middle` must commute with those since.
    pub fn require_any_order(&self, start: usize, middle: usize) -> Result<()> {
        let (first, second) = self.accesses[start..].split_at(middle - start);
        require(commute(first, second), "the order of operands matters")
    }

    pub fn is_touched_since(&self, start: usize, place: &Place) -> bool {
        self.accesses[start..].iter().any(|access| place.iter().any(|it| it.0 == access.address))
    }

    pub fn is_written_since(&self, start: usize, place: &Place) -> bool {
        let mut writes = self.accesses[start..].iter().filter(|access| access.is_write);
        writes.any(|write| place.iter().any(|it| it.0 == write.address))
    }

    pub fn note_reads(&mut self, place: &Place) {
        self.accesses.extend(place.iter().map(|&(address, _)| Access { address, is_write: false }));
    }

    pub fn allocate(&mut self, ty: &Type, value: Option<Value>) -> Result<Place> {
        let place: Place = (self.cells.len()..).map(Address::Cell).zip(ty.leaves()).collect();
        self.cells.resize(self.cells.len() + place.len(), None);
        if let Some(value) = value {
            self.store(&place, &value)?;
        }
        Ok(place)
    }

    pub fn words(&self, slot: usize, first: usize, ty: &Type) -> Place {
        let locate = |leaf: Leaf| (Address::Word { slot, index: first + leaf.word }, leaf);
        ty.leaves().into_iter().map(locate).collect()
    }

    /// Words of a byte buffer, which must lie in the lane's part.
    fn own_words(&self, slot: usize, first: u64, ty: &Type) -> Result<Place> {
        let own = self.lane * WORDS_PER_LANE..=(self.lane + 1) * WORDS_PER_LANE - ty.size();
        require(own.contains(&(first as usize)), "an address is out of bounds")?;
        Ok(self.words(slot, first as usize, ty))
    }

    pub fn load(&mut self, place: &Place) -> Result<Value> {
        self.note_reads(place);
        let read = |&(address, leaf): &(Address, Leaf)| match (address, leaf.scalar) {
            (Address::Word { slot, index }, Some(Scalar::F32)) => {
                arithmetic::exact(Scalar::F32, f32::from_bits(self.memory[slot][index]).into())
            }
            (Address::Word { slot, index }, scalar) => {
                Ok(scalar.expect("buffers hold data").wrap(self.memory[slot][index].into()))
            }
            (Address::Cell(index), _) => self.cells[index].ok_or(Undefined("a value is unset")),
        };
        place.iter().map(read).collect()
    }

    /// Gives what the place then holds, which a bit-field may have cut short.
    pub fn store(&mut self, place: &Place, value: &[u64]) -> Result<Value> {
        for (&(address, leaf), &bits) in place.iter().zip(value) {
            self.accesses.push(Access { address, is_write: true });
            match (address, leaf.scalar, leaf.width) {
                (Address::Cell(index), Some(scalar), Some(width)) => {
                    self.cells[index] = Some(scalar.wrap_to(width, bits))
                }
                (Address::Cell(index), ..) => self.cells[index] = Some(bits),
                (Address::Word { slot, index }, Some(Scalar::F32), _) => {
                    self.memory[slot][index] = (f64::from_bits(bits) as f32).to_bits()
                }
                (Address::Word { slot, index }, ..) => self.memory[slot][index] = bits as u32,
            }
        }
        self.load(place)
    }

    /// The place that `node` names, or else a temporary that holds its value.
    pub fn place(&mut self, node: &Node) -> Result<Place> {
        let (size, lane) = (node.ty.size(), self.lane);
        Ok(match (&node.op, &node.children[..]) {
            (Op::Variable(id), _) => {
                self.variables.get(id).ok_or(Undefined("a variable is not declared"))?.clone()
            }
            (&Op::Member(index), [whole]) => {
                let start: usize = whole.ty.parts()[..index].iter().map(Type::size).sum();
                self.place(whole)?[start..start + size].to_vec()
            }
            (Op::Index, [whole, index]) => {
                let start = self.accesses.len();
                let whole = self.place(whole)?;
                self.note_reads(&whole);
                let middle = self.accesses.len();
                let index = self.leaf(index)? as usize;
                self.require_any_order(start, middle)?;
                whole.chunks(size).nth(index).ok_or(Undefined("an index is out of bounds"))?.into()
            }
            (Op::Swizzle(components), [whole]) => {
                let whole = self.place(whole)?;
                components.iter().map(|&at| whole[at]).collect()
            }
            (&Op::Contents(Buffer::Uniform), _) => self.words(Buffer::Uniform.slot(), 0, &node.ty),
            (&Op::Contents(buffer), _) => self.words(buffer.slot(), lane * size, &node.ty),
            (Op::Record, _) => {
                let [slot, index] = self.pair(node)?.map(|leaf| leaf as usize);
                require(index < RECORDS_PER_LANE, "an index is out of bounds")?;
                self.words(slot, (lane * RECORDS_PER_LANE + index) * size, &node.ty)
            }
            (Op::BytesAt, _) => {
                let [slot, word] = self.pair(node)?;
                self.own_words(slot as usize, (lane * WORDS_PER_LANE) as u64 + word, &node.ty)?
            }
            (Op::Dereference, [pointer]) => {
                let first = self.leaf(pointer)?;
                self.own_words(Buffer::Bytes0.slot(), first, &node.ty)?
            }
            _ => {
                let value = self.value(node)?;
                self.allocate(&node.ty, Some(value))?
            }
        })
    }
}
