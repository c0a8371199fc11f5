//! The kernels, and their inputs.
//!
//! Each has its input at binding 0, and a word of output for each invocation at binding 1. The push constants are the
//! address of the input, and the side of the square grid of invocations.

use anyhow::Result;
use fastrand::Rng;
use shader_run::{Buffer, Gpu};

pub const GROUP_SIZE: u32 = 256;

pub struct Kernel {
    pub name: &'static str,
    pub source: &'static str,
    /// Makes the input for a number of invocations.
    pub input: fn(&Gpu, &mut Rng, usize) -> Result<Buffer>,
    pub output: Output,
}

/// The source is part of the program, which may run on a machine that lacks this folder.
macro_rules! kernel {
    ($name:literal, $input:ident, $output:ident) => {
        Kernel {
            name: $name,
            source: include_str!(concat!("../shaders/", $name, ".hlsl")),
            input: $input,
            output: Output::$output,
        }
    };
}

pub const KERNELS: [Kernel; 7] = [
    kernel!("reduce", words, Integers),
    kernel!("sort", words, Integers),
    kernel!("multiply", floats, Floats),
    kernel!("noise", floats, Floats),
    kernel!("list", linked_nodes, Integers),
    kernel!("tree", search_tree, Integers),
    kernel!("sparse", sparse_matrix, Floats),
];

#[derive(Clone, Copy)]
pub enum Output {
    Integers,
    /// The driver may fuse and reorder their arithmetic.
    Floats,
}

impl Output {
    pub fn agrees(self, ours: u32, theirs: u32) -> bool {
        let [a, b] = [ours, theirs].map(f32::from_bits);
        match self {
            Self::Integers => ours == theirs,
            Self::Floats => (a - b).abs() <= 1e-3 * b.abs().max(1.0),
        }
    }
}

fn words(gpu: &Gpu, rng: &mut Rng, count: usize) -> Result<Buffer> {
    gpu.buffer(&Vec::from_iter((0..count).map(|_| rng.u32(..))))
}

fn floats(gpu: &Gpu, rng: &mut Rng, count: usize) -> Result<Buffer> {
    gpu.buffer(&Vec::from_iter((0..count).map(|_| rng.f32())))
}

/// Nodes of a pointer and a value. Each leads to a random one, or now and then to null.
fn linked_nodes(gpu: &Gpu, rng: &mut Rng, count: usize) -> Result<Buffer> {
    const NODE_SIZE: usize = size_of::<[u64; 2]>();
    let buffer = gpu.zeroed_buffer(count * NODE_SIZE)?;
    let nodes = (0..count).map(|_| {
        let next = buffer.address() + (rng.usize(..count) * NODE_SIZE) as u64;
        [if rng.u32(..100) == 0 { 0 } else { next }, rng.u32(..).into()]
    });
    buffer.write(0, &Vec::from_iter(nodes));
    Ok(buffer)
}

/// A balanced tree of the keys below `count`. A node is two pointers, a key and a value, and the root is first.
fn search_tree(gpu: &Gpu, rng: &mut Rng, count: usize) -> Result<Buffer> {
    const NODE_SIZE: usize = size_of::<[u64; 3]>();
    let buffer = gpu.zeroed_buffer(count * NODE_SIZE)?;
    // Numbered from 1, node N has the children 2N and 2N + 1.
    let address = |number: usize| {
        if number < count { buffer.address() + ((number - 1) * NODE_SIZE) as u64 } else { 0 }
    };
    let nodes = (1..count).map(|number| {
        let level = number.ilog2();
        let key = (2 * (number - (1 << level)) + 1) * (count >> (level + 1));
        let value = u64::from(rng.u32(..));
        [address(2 * number), address(2 * number + 1), key as u64 | value << 32]
    });
    buffer.write(0, &Vec::from_iter(nodes));
    Ok(buffer)
}

/// Three arrays of `count` elements: rows, which point to runs of entries; entries; and the vector to multiply.
fn sparse_matrix(gpu: &Gpu, rng: &mut Rng, count: usize) -> Result<Buffer> {
    const LONGEST_ROW: usize = 64;
    const ENTRY_SIZE: usize = size_of::<[u32; 2]>();
    let entries_offset = count * size_of::<[u64; 3]>();
    let vector_offset = entries_offset + count * ENTRY_SIZE;
    let buffer = gpu.zeroed_buffer(vector_offset + count * size_of::<f32>())?;
    let address = |offset: usize| buffer.address() + offset as u64;
    let rows = (0..count).map(|_| {
        let first = address(entries_offset + rng.usize(..count - LONGEST_ROW) * ENTRY_SIZE);
        [first, address(vector_offset), rng.usize(..=LONGEST_ROW) as u64]
    });
    buffer.write(0, &Vec::from_iter(rows));
    let entries = (0..count).map(|_| [rng.u32(..count as u32), rng.f32().to_bits()]);
    buffer.write(entries_offset, &Vec::from_iter(entries));
    buffer.write(vector_offset, &Vec::from_iter((0..count).map(|_| rng.f32())));
    Ok(buffer)
}
