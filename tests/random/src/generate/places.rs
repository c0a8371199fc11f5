//! Variables, memory and their parts, and the resources and pointers that lead to memory.

use std::rc::Rc;

use super::Generator;
use crate::buffers::{Buffer, RECORDS_PER_LANE};
use crate::program::{Binary, Detour, Node, Op};
use crate::types::{Scalar, Shape, Type, UINT};

/// What a place is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Read,
    Write,
    /// An `out` argument, which cannot be a bit-field.
    Pass,
    /// `&` or an atomic, which cannot take a swizzle of several components either.
    Address,
}

fn can_swizzle(whole: &Type, part: &Type, purpose: Purpose) -> bool {
    match (whole.numeric(), part.numeric()) {
        (Some((_, Shape::Scalar)), _) | (_, Some((_, Shape::Vector(1) | Shape::Matrix(..)))) => {
            false
        }
        (Some((_, whole)), Some((_, part))) if whole.is_long() || part.is_long() => false,
        (Some((have, whole)), Some((want, part))) if have == want => match purpose {
            Purpose::Read => true,
            Purpose::Write | Purpose::Pass => part.size() <= whole.size(),
            Purpose::Address => part == Shape::Scalar,
        },
        _ => false,
    }
}

/// The positions of the parts that can serve the purpose, with their types.
fn usable_parts(whole: &Type, purpose: Purpose) -> Vec<(usize, Type)> {
    let is_usable = |at: usize| match whole {
        Type::Struct(it) => purpose < Purpose::Pass || it.fields[at].width.is_none(),
        _ => true,
    };
    whole.parts().into_iter().enumerate().filter(|part| is_usable(part.0)).collect()
}

fn holds(whole: &Type, part: &Type, purpose: Purpose) -> bool {
    whole == part
        || can_swizzle(whole, part, purpose)
        || usable_parts(whole, purpose).iter().any(|it| holds(&it.1, part, purpose))
}

impl Generator<'_> {
    /// A `uint` below `limit`.
    pub fn index(&mut self, limit: usize, depth: u32) -> Node {
        if self.chance(self.features.constants + 15) {
            return Node::uint(self.rng.usize(..limit));
        }
        let any = if depth == 0 { self.plain_uint() } else { self.expression(&UINT, depth - 1) };
        match limit.is_power_of_two() {
            true => any.binary(Binary::And, Node::uint(limit - 1)),
            false => any.binary(Binary::Remainder, Node::uint(limit)),
        }
    }

    /// A variable such as a loop's counter, or a word of the input.
    fn plain_uint(&mut self) -> Node {
        let latest = self.scope.iter().rfind(|it| it.ty == UINT).map(|it| it.node());
        let word = Op::Swizzle(vec![self.rng.usize(..4)]);
        latest.filter(|_| self.chance(60)).unwrap_or(Node::new(word, &UINT, [self.scope[0].node()]))
    }

    /// A place of type `ty`, if there is one.
    pub fn place(&mut self, ty: &Type, purpose: Purpose, depth: u32) -> Option<Node> {
        let root = self.root(purpose, depth, |whole| holds(whole, ty, purpose))?;
        Some(self.part(root, ty, purpose, depth))
    }

    /// A place of any type.
    pub fn any_place(&mut self, purpose: Purpose, depth: u32) -> Option<Node> {
        let root = self.root(purpose, depth, |_| true)?;
        let mut ty = root.ty.clone();
        while let parts @ [_, ..] = &usable_parts(&ty, purpose)[..]
            && self.chance(65)
        {
            ty = match ty {
                Type::Numeric(scalar, shape) if !shape.is_long() && self.chance(40) => {
                    Type::Numeric(scalar, Shape::of_length(self.rng.usize(1..=shape.size().min(4))))
                }
                _ => self.pick(parts).1,
            };
        }
        Some(self.part(root, &ty, purpose, depth))
    }

    fn root(&mut self, purpose: Purpose, depth: u32, fits: impl Fn(&Type) -> bool) -> Option<Node> {
        if depth > 0
            && self.chance(35)
            && let Some(memory) = self.memory_root(purpose, depth - 1).filter(|it| fits(&it.ty))
        {
            return Some(memory);
        }
        let usable = self.scope.iter().filter(|it| it.is_writable || purpose == Purpose::Read);
        let usable: Vec<_> = usable.filter(|it| fits(&it.ty)).collect();
        let count = Some(usable.len()).filter(|&count| count > 0)?;
        // Later variables are likelier, as they hold the results of earlier statements.
        Some(usable[self.rng.usize(..count).max(self.rng.usize(..count))].node())
    }

    pub fn memory_root(&mut self, purpose: Purpose, depth: u32) -> Option<Node> {
        let (features, is_read) = (&self.features, purpose == Purpose::Read);
        let read_only = self.rng.choice([Buffer::Table, Buffer::Uniform])?;
        let kinds = [
            (features.pointers, Op::Dereference),
            (features.records, Op::Record),
            (features.bytes && is_read, Op::BytesAt),
            (features.read_only && is_read, Op::Contents(read_only)),
        ];
        let kinds: Vec<_> = kinds.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let record = self.record.clone();
        Some(match self.rng.choice(kinds)? {
            Op::Dereference => {
                let pointee = self.pointee_type();
                self.dereference(&pointee, depth)
            }
            Op::Record => {
                let buffer = self.expression(&Type::Records(Rc::new(record.clone())), depth);
                Node::new(Op::Record, &record, [buffer, self.index(RECORDS_PER_LANE, depth)])
            }
            Op::BytesAt => {
                let ty = self.pointee_type();
                self.bytes_at(&ty, depth)
            }
            contents => Node::new(contents, &record, []),
        })
    }

    pub fn bytes_at(&mut self, ty: &Type, depth: u32) -> Node {
        Node::new(Op::BytesAt, ty, [self.expression(&Type::Bytes, depth), self.index(4, depth)])
    }

    fn dereference(&mut self, pointee: &Type, depth: u32) -> Node {
        let pointer = self.expression(&Type::Pointer(Rc::new(pointee.clone())), depth);
        let pointer = if self.chance(40) { self.detour(pointer) } else { pointer };
        Node::new(Op::Dereference, pointee, [pointer])
    }

    fn detour(&mut self, pointer: Node) -> Node {
        Node::new(Op::Detour(self.pick(&Detour::ALL)), &pointer.ty.clone(), [pointer])
    }

    /// A part of `whole` that has type `ty`, if there is one.
    pub fn find_part(&mut self, whole: Node, ty: &Type, purpose: Purpose) -> Option<Node> {
        holds(&whole.ty, ty, purpose).then(|| self.part(whole, ty, purpose, 0))
    }

    fn part(&mut self, whole: Node, ty: &Type, purpose: Purpose, depth: u32) -> Node {
        if whole.ty == *ty && self.chance(80) {
            return whole;
        }
        let mut parts = usable_parts(&whole.ty, purpose);
        parts.retain(|part| holds(&part.1, ty, purpose));
        if can_swizzle(&whole.ty, ty, purpose) && (parts.is_empty() || self.chance(60)) {
            let mut components: Vec<_> = (0..whole.ty.size()).collect();
            if purpose == Purpose::Read {
                components = components.repeat(ty.size());
            }
            self.rng.shuffle(&mut components);
            components.truncate(ty.size());
            let swizzle = Node::new(Op::Swizzle(components), ty, [whole]);
            return self.part(swizzle, ty, purpose, depth);
        }
        let Some((at, part)) = self.rng.choice(parts) else { return whole };
        let inner = match whole.ty {
            Type::Struct(_) => Node::new(Op::Member(at), &part, [whole]),
            _ => {
                let index = self.index(whole.ty.parts().len(), depth.saturating_sub(1));
                Node::new(Op::Index, &part, [whole, index])
            }
        };
        self.part(inner, ty, purpose, depth)
    }

    pub fn resource(&mut self, ty: &Type, depth: u32) -> Node {
        let buffer = self.pick(if *ty == Type::Bytes { &Buffer::BYTES } else { &Buffer::RECORDS });
        let index = buffer.is_array().then(|| self.index(buffer.slots().len(), depth));
        Node::new(Op::Resource(buffer), ty, Vec::from_iter(index))
    }

    pub fn pointer(&mut self, ty: &Type, pointee: &Type, depth: u32) -> Node {
        let Some(depth) = depth.checked_sub(1) else {
            return Node::new(Op::PointerAt, ty, [self.index(4, 0)]);
        };
        match self.rng.u32(..5) {
            3 => {
                let pointer = self.expression(ty, depth);
                self.detour(pointer)
            }
            0 => {
                let other = self.pointer_type();
                Node::new(Op::PointerCast, ty, [self.expression(&other, depth)])
            }
            1 => {
                let count = self.index(2, depth).convert(&Type::scalar(Scalar::I32), true);
                Node::new(Op::PointerStep, ty, [self.expression(ty, depth), count])
            }
            2 => {
                let whole = Some(self.pointee_type())
                    .filter(|whole| holds(whole, pointee, Purpose::Address))
                    .unwrap_or(pointee.clone());
                let whole = self.dereference(&whole, depth);
                Node::new(Op::AddressOf, ty, [self.part(whole, pointee, Purpose::Address, depth)])
            }
            _ => Node::new(Op::PointerAt, ty, [self.index(4, depth)]),
        }
    }
}
