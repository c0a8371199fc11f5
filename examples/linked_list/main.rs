//! Compiles a shader that sorts values into linked lists, runs it, and prints the lists.
#![allow(clippy::print_stdout)]

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use shader_run::{Bindings, Gpu, Shader};

const VALUES: [[u32; 5]; 2] = [[30, 10, 50, 20, 40], [8, 5, 3, 2, 1]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    next: u64,
    value: u32,
    padding: u32,
}

fn sorted_lists(gpu: &Gpu) -> Result<Vec<Vec<u32>>> {
    let options = hlslc::Options::from_args(["-T", "cs_6_6", "-fspv-target-env=vulkan1.3"])?;
    let shader = hlslc::compile("linked_list.hlsl", include_str!("linked_list.hlsl"), &options)?;

    let unlinked = VALUES.as_flattened().iter().map(|&value| Node { value, ..Node::zeroed() });
    let pool = gpu.buffer(&unlinked.collect::<Vec<_>>())?;
    let heads = gpu.buffer(&[0u64; VALUES.len()])?;
    let arguments = [heads.address(), pool.address(), VALUES[0].len() as u64];
    gpu.dispatch(&Shader::compute(shader.words()), &Bindings::new().push(&arguments), [1, 1, 1])?;

    let nodes = pool.read::<Node>();
    let follow = |address: u64| {
        (address != 0).then(|| nodes[(address - pool.address()) as usize / size_of::<Node>()])
    };
    let walk = |head| std::iter::successors(follow(head), |node| follow(node.next));
    let heads = heads.read::<u64>().into_iter();
    Ok(heads.map(|head| walk(head).map(|node| node.value).collect()).collect())
}

fn main() -> Result<()> {
    for list in sorted_lists(&Gpu::open()?)? {
        let values: Vec<String> = list.iter().map(u32::to_string).collect();
        println!("{} -> null", values.join(" -> "));
    }
    Ok(())
}

#[test]
fn the_lists_are_sorted() -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    assert_eq!(sorted_lists(gpu)?, [[10, 20, 30, 40, 50], [1, 2, 3, 5, 8]]);
    Ok(())
}
