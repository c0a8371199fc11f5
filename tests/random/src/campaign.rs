//! From seeds to findings.

use std::ops::Range;
use std::slice;

use fastrand::Rng;
use hlslc_suite::Peer;
use shader_run::Gpu;

use crate::buffers::{Buffer, Memory};
use crate::device::{self, Calls, Failure};
use crate::evaluate::evaluate;
use crate::generate::generate;
use crate::program::Program;
use crate::shrink::shrink;
use crate::{faults, print, sharing};

const COMMON_FLAGS: &str = "-T cs_6_9 -enable-16bit-types -fvk-use-scalar-layout -no-warnings";
const TARGETS: [&str; 5] = [
    "-fspv-target-env=vulkan1.3",
    "-fspv-target-env=vulkan1.0",
    "-fspv-target-env=vulkan1.2",
    "-fspv-target-env=vulkan1.1",
    "-fspv-target-env=vulkan1.3 -Zi",
];
/// So many seeds in a row have one target.
const SEEDS_PER_TARGET: u64 = 8;

/// What a campaign does with `-fsanitize`.
#[derive(Clone, Copy, PartialEq)]
pub enum Checking {
    Off,
    /// Every check is on, and none may fail.
    Silent,
    /// Each program also has one fault of each kind. Exactly those that run must be reported.
    Planted,
}

/// The flags of the seed's program, but for the level of optimization.
pub fn flags_of_seed(seed: u64, checking: Checking) -> String {
    let target = TARGETS[(seed / SEEDS_PER_TARGET) as usize % TARGETS.len()];
    // DXC lacks what the programs use of HLSL 202x.
    let is_202x = (seed / SEEDS_PER_TARGET) % 2 == 1 && Peer::from_environment().is_none();
    let target = format!("{target}{}", if is_202x { " -HV 202x" } else { "" });
    match checking {
        Checking::Off => format!("{COMMON_FLAGS} {target}"),
        _ => format!("{COMMON_FLAGS} {target} -fsanitize=all"),
    }
}

/// A well-defined program, and its result.
#[derive(Clone)]
pub struct Case {
    pub(crate) program: Program,
    pub(crate) expected: Memory,
}

impl Case {
    pub fn from_seed(seed: u64, checking: Checking) -> Self {
        let mut rng = Rng::with_seed(seed);
        let propose = || {
            let mut program = generate(&mut rng);
            if checking == Checking::Planted {
                faults::plant(&mut program, &mut rng);
            }
            program
        };
        std::iter::repeat_with(propose).find_map(Self::new).expect("it is endless")
    }

    fn new(program: Program) -> Option<Self> {
        let (expected, failing) = evaluate(&program).ok()?;
        Some(Self { program: Program { failing, ..program }, expected })
    }

    /// How many of its planted faults run.
    pub fn failing_count(&self) -> usize {
        self.program.failing.len()
    }

    /// The case as a file for `tests/suite/execute`.
    pub fn test_file(&self, flags: &str) -> String {
        let mut text = format!("// RUN: {flags}\n// FORMS: emulated\n");
        for buffer in self.program.usage().buffers {
            let values = |memory: &Memory| {
                let words = |slot: usize| Vec::from_iter(memory[slot].iter().map(u32::to_string));
                Vec::from_iter(buffer.slots().map(|slot| words(slot).join(" "))).join(" | ")
            };
            let (kind, before) = match buffer {
                Buffer::Address => ("", "@Bytes0".into()),
                Buffer::Uniform => (", Kind: ConstantBuffer", values(&self.program.memory)),
                _ => ("", values(&self.program.memory)),
            };
            text += &format!("// BUFFER {buffer:?} {{Slot: {}{kind}}}: {before}\n", buffer.slot());
            if buffer.is_writable() {
                text += &format!("// EXPECT {buffer:?}: {}\n", values(&self.expected));
            }
        }
        text + &print::shader(&[&self.program])
    }
}

/// Programs that fail.
pub struct Finding {
    /// One seed, unless its programs fail only when they share a module.
    pub seeds: Range<u64>,
    pub flags: String,
    pub failure: Failure,
    calls: Calls,
    cases: Vec<Case>,
}

impl Finding {
    /// Makes the program as small as it can, which takes some hundreds of runs.
    pub fn shrink(&mut self, gpu: &Gpu) {
        let [case] = &self.cases[..] else { return };
        let mut smallest = case.clone();
        shrink(case.program.clone(), |program| {
            let Some(case) = Case::new(program.clone()) else { return false };
            let cases = slice::from_ref(&case);
            let outcome = device::compile(cases, &self.flags, self.calls).and_then(|module| {
                match self.failure {
                    Failure::Refused { .. } => Ok(()),
                    Failure::Sharing(_) => sharing::check(cases, &self.flags),
                    _ => device::run(gpu, cases, &module),
                }
            });
            let failure = outcome.err().filter(|failure| failure.resembles(&self.failure));
            failure.map(|failure| (smallest, self.failure) = (case, failure)).is_some()
        });
        self.cases = vec![smallest];
    }

    /// An execution test that fails, or only the shader if it holds several programs.
    pub fn test_file(&self) -> String {
        match &self.cases[..] {
            [case] => case.test_file(&self.flags),
            cases => print::shader(&Vec::from_iter(cases.iter().map(|case| &case.program))),
        }
    }
}

/// Tests the programs of `seeds` in one module, at `-O0` and `-O3`. The first seed decides the
/// target.
pub fn test_seeds(gpu: &Gpu, seeds: Range<u64>, calls: Calls, checking: Checking) -> Vec<Finding> {
    let flags = &flags_of_seed(seeds.start, checking);
    let cases: Vec<_> = seeds.clone().map(|seed| Case::from_seed(seed, checking)).collect();
    let Some(together) = test_module(gpu, seeds.clone(), &cases, flags, calls) else {
        return Vec::new();
    };
    let alone =
        |(seed, case)| test_module(gpu, seed..seed + 1, slice::from_ref(case), flags, calls);
    let findings: Vec<_> = seeds.zip(&cases).filter_map(alone).collect();
    if findings.is_empty() { vec![together] } else { findings }
}

fn test_module(
    gpu: &Gpu,
    seeds: Range<u64>,
    cases: &[Case],
    flags: &str,
    calls: Calls,
) -> Option<Finding> {
    let mut passed = Vec::new();
    ["-O3", "-O0"].into_iter().find_map(|level| {
        let flags = format!("{flags} {level}");
        let outcome = device::compile(cases, &flags, calls).and_then(|module| {
            // The two levels often give the same module, and the driver's compiler is the main
            // cost.
            if module.words != passed {
                device::run(gpu, cases, &module)?;
            }
            // The level and the checks mean nothing to the front end, and another compiler shares
            // no headers.
            if passed.is_empty() && module.checks.is_none() && Peer::from_environment().is_none() {
                sharing::check(cases, &flags)?;
            }
            passed = module.words;
            Ok(())
        });
        let failure = outcome.err()?;
        Some(Finding { seeds: seeds.clone(), flags, failure, calls, cases: cases.to_vec() })
    })
}
