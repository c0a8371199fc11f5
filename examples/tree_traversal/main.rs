//! Builds a search tree out of device addresses, and answers range queries on the device.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use shader_run::{Bindings, Gpu, Shader};

const RANGES: [(u32, u32); 4] = [(0, 10), (100, 1000), (50, 63), (0, u32::MAX)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    children: [u64; 2],
    key: u32,
    padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Query {
    root: u64,
    low: u32,
    high: u32,
    count: u32,
    sum: u32,
}

fn squares() -> Vec<u32> {
    (0..100).map(|n| n * n).collect()
}

/// Adds a balanced tree of sorted keys to `nodes`, which will lie at `base`, and gives its address.
fn build(keys: &[u32], base: u64, nodes: &mut Vec<Node>) -> u64 {
    let (left, rest) = keys.split_at(keys.len() / 2);
    let Some((&key, right)) = rest.split_first() else { return 0 };
    let children = [build(left, base, nodes), build(right, base, nodes)];
    nodes.push(Node { children, key, padding: 0 });
    base + ((nodes.len() - 1) * size_of::<Node>()) as u64
}

fn answer(gpu: &Gpu, keys: &[u32]) -> Result<Vec<Query>> {
    let options = hlslc::Options::from_args(["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"])?;
    let source = include_str!("tree_traversal.hlsl");
    let shader = hlslc::compile("tree_traversal.hlsl", source, &options)?;

    let tree = gpu.zeroed_buffer(keys.len() * size_of::<Node>())?;
    let mut nodes = Vec::new();
    let root = build(keys, tree.address(), &mut nodes);
    tree.write(0, &nodes);

    let queries =
        gpu.buffer(&RANGES.map(|(low, high)| Query { root, low, high, count: 0, sum: 0 }))?;
    let bindings = Bindings::new().push(&[queries.address()]);
    gpu.dispatch(&Shader::compute(shader.words()), &bindings, [1, 1, 1])?;
    Ok(queries.read())
}

fn main() -> Result<()> {
    for Query { low, high, count, sum, .. } in answer(&Gpu::open()?, &squares())? {
        println!("{count} squares from {low} to {high}, with the sum {sum}");
    }
    Ok(())
}

#[test]
fn the_device_agrees_with_a_linear_search() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let found: Vec<_> = answer(gpu, &squares())?.iter().map(|q| (q.count, q.sum)).collect();
    let expected = RANGES.map(|(low, high)| {
        let inside = squares().into_iter().filter(|key| (low..=high).contains(key));
        inside.fold((0, 0), |(count, sum), key| (count + 1, sum + key))
    });
    assert_eq!(found, expected);
    Ok(())
}
