//! Reads a module through rspirv's parser, since its loader refuses debug information.

use anyhow::{Result, anyhow};
use rspirv::binary::{Consumer, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader};
use rspirv::spirv::Op;

/// The instructions of a module that have one of `opcodes`, in order.
pub fn instructions(module: &[u32], opcodes: &[Op]) -> Result<Vec<Instruction>> {
    let mut all = Collector(Vec::new());
    parse_words(module, &mut all).map_err(|error| anyhow!("{error}"))?;
    Ok(all.0.into_iter().filter(|it| opcodes.contains(&it.class.opcode)).collect())
}

struct Collector(Vec<Instruction>);

impl Consumer for Collector {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        self.0.push(instruction);
        ParseAction::Continue
    }
}
