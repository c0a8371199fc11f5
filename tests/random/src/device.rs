//! Compiles programs, runs them, and compares the buffers with those of the evaluator.

use std::fmt;

use anyhow::Result;
use hlslc::{Diagnostic, Options};
use hlslc_suite::{Peer, marks};
use shader_run::{Bindings, Checks, Gpu, HeapLayout, Shader};

use crate::buffers::{Buffer, SLOTS};
use crate::campaign::Case;
use crate::print;
use crate::types::Scalar;

const NEGATIVE_ZERO: u32 = 0x8000_0000;

/// How the compiler, or the driver, failed a program.
#[derive(Clone, Debug)]
pub enum Failure {
    /// An error, which may be an internal one: a crash or an invalid module.
    Refused {
        summary: String,
        text: String,
    },
    /// The driver did not run a module that is valid.
    NotRun(String),
    /// The declarations were not shared as a header, or sharing them changed the module.
    Sharing(String),
    /// The checks did not report exactly the planted faults that run.
    Reports(String),
    Wrong {
        buffer: String,
        word: usize,
        expected: u32,
        actual: u32,
    },
}

impl Failure {
    /// Whether `other` is likely to have the same cause.
    pub(crate) fn resembles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Refused { summary: a, .. }, Self::Refused { summary: b, .. }) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused { text, .. }
            | Self::NotRun(text)
            | Self::Sharing(text)
            | Self::Reports(text) => f.write_str(text),
            Self::Wrong { buffer, word, expected, actual } => {
                write!(f, "word {word} of {buffer} is {actual:#x}, not {expected:#x}")
            }
        }
    }
}

/// What the driver is told about `[noinline]` functions. The module has the calls either way.
#[derive(Clone, Copy, PartialEq)]
pub enum Calls {
    Kept,
    LeftToDriver,
}

const NAME: &str = "random.hlsl";

pub struct Module {
    pub words: Vec<u32>,
    source: String,
    pub checks: Option<Checks>,
}

/// One module for all the cases.
pub fn compile(cases: &[Case], flags: &str, calls: Calls) -> Result<Module, Failure> {
    let source = print::shader(&Vec::from_iter(cases.iter().map(|case| &case.program)));
    let arguments = arguments(flags);
    let mut checks = None;
    let mut words = match Peer::from_environment() {
        Some(peer) => peer.compile(&source, arguments).map_err(|error| Failure::Refused {
            summary: String::new(),
            text: error.to_string(),
        })?,
        None => {
            let shader = compile_with_hlslc(&source, arguments)?;
            checks = Checks::of([&shader]);
            shader.words().to_vec()
        }
    };
    clear_hints(&mut words, calls);
    Ok(Module { words, source, checks })
}

/// The whole command line for a program with `flags`.
pub fn arguments(flags: &str) -> Vec<String> {
    let mut arguments = HeapLayout::default().compiler_flags();
    arguments.extend(flags.split_whitespace().map(String::from));
    arguments
}

fn compile_with_hlslc(source: &str, arguments: Vec<String>) -> Result<hlslc::Shader, Failure> {
    let options = Options::from_args(arguments).expect("the flags are valid");
    let refusal = |error: hlslc::Error| {
        let message = error.diagnostics().first().map_or("", |first| &first.message);
        // Numbers in a message are names and ids, which change as a program shrinks.
        let summary = message.lines().next().unwrap_or_default().replace(char::is_numeric, "");
        Failure::Refused { summary, text: error.to_string() }
    };
    hlslc::compile(NAME, source, &options).map_err(refusal)
}

/// Removes the hints that drivers mishandle. lavapipe writes out an `Unroll` loop up to any
/// constant that its counter is compared with.
fn clear_hints(module: &mut [u32], calls: Calls) {
    const HEADER_WORDS: usize = 5;
    /// Of both instructions.
    const CONTROL_WORD: usize = 3;
    let mut start = HEADER_WORDS;
    while let Some(&first) = module.get(start) {
        match spirv::Op::from_u32(first & 0xffff) {
            Some(spirv::Op::LoopMerge) => {
                module[start + CONTROL_WORD] &= !spirv::LoopControl::UNROLL.bits();
            }
            Some(spirv::Op::Function) if calls == Calls::LeftToDriver => {
                module[start + CONTROL_WORD] &= !spirv::FunctionControl::DONT_INLINE.bits();
            }
            _ => {}
        }
        start += (first >> 16) as usize;
    }
}

pub fn run(gpu: &Gpu, cases: &[Case], module: &Module) -> Result<(), Failure> {
    let (outputs, reports) =
        dispatch(gpu, cases, module).map_err(|it| Failure::NotRun(format!("{it:#}")))?;
    marks::compare(NAME, &module.source, &reports)
        .map_err(|it| Failure::Reports(it.to_string()))?;
    outputs.iter().try_for_each(Output::check)
}

/// A writable buffer on the device.
struct Output<'c> {
    case: &'c Case,
    buffer: Buffer,
    slot: usize,
    memory: shader_run::Buffer,
}

fn dispatch<'c>(
    gpu: &Gpu,
    cases: &'c [Case],
    module: &Module,
) -> Result<(Vec<Output<'c>>, Vec<Diagnostic>)> {
    let (mut bindings, mut outputs) = (Bindings::new(), Vec::<Output>::new());
    for (index, case) in cases.iter().enumerate() {
        // Backwards, so that `Bytes0` has an address by the time that `Address` needs it.
        let mut address = 0;
        for &buffer in case.program.usage().buffers.iter().rev() {
            let mut descriptors = Vec::new();
            for slot in buffer.slots() {
                let memory = match buffer {
                    Buffer::Address => gpu.buffer(&[address])?,
                    _ => gpu.buffer(&case.program.memory[slot])?,
                };
                if buffer == Buffer::Bytes0 {
                    address = memory.address();
                }
                descriptors.push(match buffer {
                    Buffer::Uniform => memory.uniform(),
                    _ => memory.storage(),
                });
                outputs.extend(buffer.is_writable().then_some(Output {
                    case,
                    buffer,
                    slot,
                    memory,
                }));
            }
            let first = (index * SLOTS + buffer.slot()) as u32;
            bindings = match buffer.is_in_heap() {
                true => (first..).zip(descriptors).fold(bindings, |all, (at, it)| all.heap(at, it)),
                false => bindings.bind_array(0, first, descriptors),
            };
        }
    }
    let pointed_into = outputs.iter().filter(|output| output.buffer == Buffer::Bytes0);
    let allocations = Vec::from_iter(pointed_into.map(|output| ("Bytes0", &output.memory)));
    let listener = module.checks.clone().map(|it| it.listen(gpu, &allocations)).transpose()?;
    let shader =
        listener.iter().fold(Shader::compute(&module.words), |shader, it| it.attach(shader));
    gpu.dispatch(&shader, &bindings, [1, 1, 1])?;
    Ok((outputs, listener.map_or(Ok(Vec::new()), |listener| listener.failures())?))
}

impl Output<'_> {
    fn check(&self) -> Result<(), Failure> {
        let leaves = self.case.program.record.leaves();
        let is_float = |word: usize| {
            let mut floats = leaves.iter().filter(|leaf| leaf.scalar == Some(Scalar::F32));
            Buffer::RECORDS.contains(&self.buffer)
                && floats.any(|it| it.word == word % leaves.len())
        };
        let pairs = self.case.expected[self.slot].iter().zip(self.memory.read::<u32>());
        for (word, (&expected, actual)) in pairs.enumerate() {
            if actual != expected && !(expected == 0 && actual == NEGATIVE_ZERO && is_float(word)) {
                let buffer = format!("{:?}", self.buffer);
                return Err(Failure::Wrong { buffer, word, expected, actual });
            }
        }
        Ok(())
    }
}
