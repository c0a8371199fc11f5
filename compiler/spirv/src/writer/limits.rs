//! The universal limits of SPIR-V.

use spirv::Op;

/// An instruction states its length in 16 bits.
pub(crate) const MAX_INSTRUCTION_WORDS: usize = 0xFFFF;

/// A bound on some part of a module.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    pub what: &'static str,
}

pub(super) const GLOBAL_VARIABLES: Limit = Limit { most: 0xFFFF, what: "global variables" };

/// The limit that an instruction with so many operands and words passes, if any.
pub(super) fn passed_by(op: Op, operands: usize, words: usize) -> Option<Limit> {
    const INDICES: &str = "levels in the path to a member";
    let (count, most, what) = match op {
        Op::TypeStruct => (operands, 16_383, "members in a struct"),
        Op::TypeFunction => (operands.saturating_sub(1), 255, "parameters of a function"),
        Op::Switch => (operands.saturating_sub(2) / 2, 16_383, "cases in a `switch`"),
        Op::AccessChain | Op::CompositeExtract => (operands.saturating_sub(1), 255, INDICES),
        _ => (words, MAX_INSTRUCTION_WORDS, "words in an instruction"),
    };
    (count > most).then_some(Limit { most, what })
}
