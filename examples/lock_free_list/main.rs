//! Lets many invocations push on a few shared lists at once, from a pool that runs out.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use shader_run::{Bindings, Gpu, Shader};

const GROUPS: u32 = 16;
const LISTS: usize = 4;
const CAPACITY: usize = 1000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    next: u64,
    value: u32,
    padding: u32,
}

/// The size of the pool's two counts, which its nodes follow.
const HEADER: usize = 8;

/// The ids of the invocations in each list.
fn fill_lists(gpu: &Gpu) -> Result<Vec<Vec<u32>>> {
    let options = hlslc::Options::from_args(["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"])?;
    let source = include_str!("lock_free_list.hlsl");
    let shader = hlslc::compile("lock_free_list.hlsl", source, &options)?;

    let pool = gpu.zeroed_buffer(HEADER + CAPACITY * size_of::<Node>())?;
    pool.write(0, &[CAPACITY as u32]);
    let heads = gpu.buffer(&[0u64; LISTS])?;
    let bindings = Bindings::new().push(&[pool.address(), heads.address(), LISTS as u64]);
    gpu.dispatch(&Shader::compute(shader.words()), &bindings, [GROUPS, 1, 1])?;

    let bytes = pool.read::<u8>();
    let follow = |address: u64| -> Option<Node> {
        let start = address.checked_sub(pool.address())? as usize;
        Some(bytemuck::pod_read_unaligned(&bytes[start..][..size_of::<Node>()]))
    };
    let walk = |head| std::iter::successors(follow(head), |node| follow(node.next));
    let heads = heads.read::<u64>().into_iter();
    Ok(heads.map(|head| walk(head).map(|node| node.value).collect()).collect())
}

fn main() -> Result<()> {
    for (index, list) in fill_lists(&Gpu::open()?)?.iter().enumerate() {
        println!("list {index} has {} nodes, from {:?}", list.len(), &list[..list.len().min(6)]);
    }
    Ok(())
}

#[test]
fn every_node_is_in_the_right_list_once() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let lists = fill_lists(gpu)?;
    for (index, list) in lists.iter().enumerate() {
        assert!(list.iter().all(|&id| id as usize % LISTS == index));
    }
    let distinct: std::collections::BTreeSet<_> = lists.iter().flatten().collect();
    assert_eq!((lists.concat().len(), distinct.len()), (CAPACITY, CAPACITY));
    Ok(())
}
