//! SPIR-V as text.
//!
//! SPIRV-Tools gives DXC's listing, with names for ids. It is not always built in, and may not know
//! the newest extensions; then rspirv gives the same instructions with numbered ids.

use rspirv::binary::{Consumer, Disassemble, ParseAction};
use rspirv::dr;
use rspirv::spirv::Op;

pub(crate) fn disassemble(words: &[u32]) -> String {
    #[cfg(spirv_tools)]
    if let Some(text) = crate::spirv_tools::disassemble(words) {
        return text;
    }
    with_numbers(words)
}

fn with_numbers(words: &[u32]) -> String {
    let mut listing = Listing::default();
    let outcome = rspirv::binary::parse_words(words, &mut listing);
    let Listing { mut module, code } = listing;
    let blocks = vec![dr::Block { label: None, instructions: code }];
    module.functions.push(dr::Function { blocks, ..dr::Function::new() });
    let text = module.disassemble();
    match outcome {
        Ok(()) => format!("{text}\n"),
        Err(error) => format!("{text}\n; The rest cannot be disassembled: {error}\n"),
    }
}

/// Collects instructions in their order. rspirv's own loader refuses descriptor heaps.
#[derive(Default)]
struct Listing {
    module: dr::Module,
    /// Everything from the first function on.
    code: Vec<dr::Instruction>,
}

impl Consumer for Listing {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: dr::ModuleHeader) -> ParseAction {
        self.module.header = Some(header);
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: dr::Instruction) -> ParseAction {
        let section = match instruction.class.opcode {
            Op::Capability => &mut self.module.capabilities,
            Op::Extension => &mut self.module.extensions,
            Op::ExtInstImport => &mut self.module.ext_inst_imports,
            opcode if opcode == Op::Function || !self.code.is_empty() => &mut self.code,
            _ => &mut self.module.types_global_values,
        };
        section.push(instruction);
        ParseAction::Continue
    }
}
