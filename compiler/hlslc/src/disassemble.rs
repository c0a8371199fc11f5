//! SPIR-V as text.
//!
//! SPIRV-Tools gives DXC's listing, with names for ids. It is not always built in, and may not know
//! the newest extensions; then rspirv gives the same instructions with numbered ids. One that
//! is too new for rspirv as well is listed as its words, in the syntax of `spirv-as`.

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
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
    let (known, unknown) = without_unknown(words);
    let mut listing = Listing::default();
    let outcome = parse_words(known, &mut listing);
    let Listing { mut module, code } = listing;
    let blocks = vec![dr::Block { label: None, instructions: code }];
    module.functions.push(dr::Function { blocks, ..dr::Function::new() });
    let (mut text, mut unknown) = (String::new(), unknown.into_iter());
    for line in module.disassemble().lines() {
        match (line == "OpNop").then(|| unknown.next()).flatten() {
            Some(words) => {
                text += &Vec::from_iter(words.iter().map(|it| format!("!{it}"))).join(" ")
            }
            None => text += line,
        }
        text.push('\n');
    }
    match outcome {
        Ok(()) => text,
        Err(error) => format!("{text}; The rest cannot be disassembled: {error}\n"),
    }
}

/// The module with an `OpNop` for each instruction that rspirv does not know, and those.
fn without_unknown(words: &[u32]) -> (Vec<u32>, Vec<&[u32]>) {
    const HEADER_WORDS: usize = 5;
    const NOP: u32 = 1 << 16 | Op::Nop as u32;

    let (header, mut rest) = words.split_at(HEADER_WORDS);
    let (mut known, mut unknown) = (header.to_vec(), Vec::new());
    while let Some(&first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at((first as usize >> 16).clamp(1, rest.len()));
        // The width of their literals follows from earlier instructions.
        let needs_types = matches!(
            Op::from_u32(first & 0xFFFF),
            Some(Op::Constant | Op::SpecConstant | Op::Switch)
        );
        let is_known =
            || parse_words([header, instruction].concat(), &mut Listing::default()).is_ok();
        if first != NOP && (needs_types || is_known()) {
            known.extend(instruction);
        } else {
            known.push(NOP);
            unknown.push(instruction);
        }
    }
    (known, unknown)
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
