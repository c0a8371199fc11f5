//! Random nested structs under each layout rule, run on a device and held against an oracle.

mod oracle;
mod shapes;

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use hlslc_suite::{compile, instructions};
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{MemoryAccess, Op};
use shader_run::{Bindings, Gpu, Shader};

use oracle::{Family, Leaf, Oracle};
use shapes::{Generator, Shape};

const SEEDS: u64 = 6;
/// The offset of the root in its buffer, so that it has no more alignment than it promises.
const ROOT_ALIGNMENTS: [u32; 3] = [8, 16, 64];

struct Case {
    family: Family,
    row_major: bool,
    declarations: String,
    root: Shape,
}

impl Case {
    fn flags(&self) -> String {
        let order = if self.row_major { "-Zpr" } else { "-Zpc" };
        let family = self.family.flag();
        format!("-T cs_6_6 -fspv-target-env=vulkan1.3 -enable-16bit-types {order} {family}")
    }

    fn oracle(&self, is_uniform: bool) -> Oracle {
        Oracle { family: self.family, is_uniform, row_major: self.row_major }
    }

    fn leaves(&self, is_uniform: bool) -> (Vec<Leaf>, usize) {
        self.oracle(is_uniform).leaves(&self.root)
    }

    /// Runs `body` with `push.root` at `start` in a new buffer, and gives the module and the bytes.
    fn run(
        &self,
        gpu: &Gpu,
        start: u32,
        body: &str,
        bindings: Bindings,
    ) -> Result<(Vec<u32>, Vec<u8>)> {
        let (declarations, root) = (&self.declarations, self.root.name());
        let source = format!(
            "{declarations}
            struct Push {{ vk::BufferPointer<{root}, {start}> root; uint zero; }};
            [[vk::push_constant]] Push push;
            ConstantBuffer<{root}> constants;
            [numthreads(1, 1, 1)]
            void main() {{\n{body}}}"
        );
        let module = compile(&source, &self.flags()).with_context(|| source.clone())?;
        let memory = gpu.zeroed_buffer(start as usize + self.leaves(false).1)?;
        let bindings = bindings.push(&[memory.address() + u64::from(start), 0]);
        gpu.dispatch(&Shader::compute(&module), &bindings, [1, 1, 1])?;
        Ok((module, memory.read::<u8>().split_off(start as usize)))
    }
}

fn for_each_case(check: impl Fn(&Gpu, &Case, u64) -> Result<()>) -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let mut refused = 0;
    for (index, family) in (0..).zip(Family::ALL) {
        for seed in (0..SEEDS).map(|seed| seed + index * SEEDS) {
            let (declarations, root) = Generator::new(seed).root();
            let case = Case { family, row_major: seed % 2 == 1, declarations, root };
            match check(gpu, &case, seed) {
                // The relaxed rule can make a nested vector straddle 16 bytes, which Vulkan forbids.
                Err(error)
                    if family == Family::Relaxed && format!("{error:#}").contains("E0605") =>
                {
                    refused += 1;
                }
                result => result.with_context(|| {
                    format!("seed {seed}, with {}:\n{}", case.flags(), case.declarations)
                })?,
            }
        }
    }
    ensure!(refused <= SEEDS / 3, "{refused} cases were refused");
    Ok(())
}

/// The value of each leaf, which any scalar but a byte holds exactly.
fn numbered(leaves: &[Leaf]) -> impl Iterator<Item = (&Leaf, u16)> {
    leaves.iter().zip((1..=2000).cycle())
}

fn image((leaves, size): &(Vec<Leaf>, usize)) -> Vec<u8> {
    let mut bytes = vec![0; *size];
    for (leaf, value) in numbered(leaves) {
        let encoded = leaf.scalar.encode(value);
        bytes[leaf.offset as usize..][..encoded.len()].copy_from_slice(&encoded);
    }
    bytes
}

fn compare(actual: &[u8], expected: &(Vec<Leaf>, usize)) -> Result<()> {
    let wanted = image(expected);
    let wrong = actual.iter().zip(&wanted).position(|(a, b)| a != b);
    ensure!(wrong.is_none(), "byte {wrong:?} differs:\n{actual:?}\n{wanted:?}");
    Ok(())
}

/// The `Aligned` operand of each `OpStore` that has one.
fn store_alignments(module: &[u32]) -> Result<Vec<u32>> {
    let alignment = |store: Instruction| match store.operands[2..] {
        [Operand::MemoryAccess(MemoryAccess::ALIGNED), Operand::LiteralBit32(bytes)] => Some(bytes),
        _ => None,
    };
    Ok(instructions(module, &[Op::Store])?.into_iter().filter_map(alignment).collect())
}

#[test]
fn every_leaf_is_written_through_its_address() -> Result<()> {
    for_each_case(|gpu, case, seed| {
        let promise = ROOT_ALIGNMENTS[seed as usize % ROOT_ALIGNMENTS.len()];
        let expected = case.leaves(false);
        let mut body = String::new();
        for (leaf, value) in numbered(&expected.0) {
            writeln!(body, "*&(*push.root){} = {};", leaf.path, leaf.scalar.literal(value))?;
        }
        let (module, bytes) = case.run(gpu, promise, &body, Bindings::new())?;
        let alignments: Vec<u32> = expected.0.iter().map(|leaf| leaf.alignment(promise)).collect();
        let found = store_alignments(&module)?;
        ensure!(found == alignments, "Aligned is\n{found:?}, not\n{alignments:?}, in\n{body}");
        compare(&bytes, &expected)
    })
}

#[test]
fn a_whole_struct_moves_from_a_constant_buffer_to_a_pointee() -> Result<()> {
    for_each_case(|gpu, case, _| {
        let constants = gpu.buffer(&image(&case.leaves(true)))?;
        let bindings = Bindings::new().bind(0, 0, constants.uniform());
        let body = format!(
            "*push.root = constants; {} copy = *push.root; push.root[push.zero] = copy;",
            case.root.name()
        );
        let (_, bytes) = case.run(gpu, 16, &body, bindings)?;
        compare(&bytes, &case.leaves(false))
    })
}

#[test]
fn every_leaf_is_written_through_a_reference_at_its_constant_offset() -> Result<()> {
    for_each_case(|gpu, case, _| {
        let (expected, root) = (case.leaves(false), case.root.name());
        let (stride, alignment) = case.oracle(false).size_and_alignment(&case.root);
        let mut body = format!(
            "struct Bytes {{ static {root}& at(vk::BufferPointer<void> p) {{ return *(vk::BufferPointer<{root}>)p; }} }};
            static_assert(vk::stride_of<{root}> == {stride} && alignof({root}) == {alignment});\n"
        );
        for (leaf, value) in numbered(&expected.0) {
            let designator = leaf.path[1..].replace("push.zero + ", "");
            writeln!(body, "static_assert(offsetof({root}, {designator}) == {});", leaf.offset)?;
            writeln!(body, "Bytes::at(push.root){} = {};", leaf.path, leaf.scalar.literal(value))?;
        }
        compare(&case.run(gpu, 16, &body, Bindings::new())?.1, &expected)
    })
}
