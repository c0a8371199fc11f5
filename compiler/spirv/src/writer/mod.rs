//! Assembles instructions into the sections of a module.
//!
//! `rspirv::dr::Builder` searches tables and allocates for every instruction, so this keeps one
//! `dr::Instruction` and assembles it again and again.

mod body;
mod limits;

use hlslc_source::Span;
use indexmap::IndexMap;
use rspirv::binary::Assemble;
use rspirv::dr::{self, Operand};
use rspirv::grammar::{self, INSTRUCTION_TABLE};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use spirv::Op;

use limits::GLOBAL_VARIABLES;
pub(crate) use limits::{Limit, MAX_INSTRUCTION_WORDS};

pub(crate) type Id = spirv::Word;
pub(crate) type Ids = SmallVec<[Id; 4]>;

/// An instruction's words with 0 for its result.
type Key = SmallVec<[u32; 8]>;

/// The parts of a module, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Annotations,
    Globals,
    Functions,
    /// The function being written, after its variables. [`Writer::end_body`] moves it to
    /// `Functions`.
    Body,
}

/// Something written that may need a capability or an extension.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    Instruction(Op),
    Operand(Operand),
}

pub(crate) struct Writer {
    sections: [Vec<u32>; Section::Body as usize + 1],
    scratch: dr::Instruction,
    key: Vec<u32>,
    classes: FxHashMap<Op, &'static grammar::Instruction<'static>>,
    interned: FxHashMap<Key, Id>,
    body: body::Body,
    bound: Id,
    /// Each with the span that was current when it was first written.
    pub features: IndexMap<Feature, Span, FxBuildHasher>,
    /// What the instructions being written are blamed on.
    pub span: Span,
    /// The first limit that was passed, and where.
    pub excess: Option<(Limit, Span)>,
    global_variables: usize,
}

pub(crate) fn ids(ids: &[Id]) -> impl Iterator<Item = Operand> {
    ids.iter().copied().map(Operand::IdRef)
}

pub(crate) fn literals(literals: &[u32]) -> impl Iterator<Item = Operand> {
    literals.iter().copied().map(Operand::LiteralBit32)
}

/// A string operand. SPIR-V ends a string at its first zero byte.
pub(crate) fn text(text: &str) -> Operand {
    Operand::LiteralString(text.split('\0').next().unwrap_or_default().to_owned())
}

impl Writer {
    pub fn new() -> Writer {
        Writer {
            sections: Default::default(),
            scratch: dr::Instruction::new(Op::Nop, None, None, Vec::new()),
            key: Vec::new(),
            classes: FxHashMap::default(),
            interned: FxHashMap::default(),
            body: body::Body::default(),
            bound: 1,
            features: IndexMap::default(),
            span: Span::NONE,
            excess: None,
            global_variables: 0,
        }
    }

    pub fn new_id(&mut self) -> Id {
        self.bound += 1;
        self.bound - 1
    }

    /// One more than the highest id.
    pub fn bound(&self) -> Id {
        self.bound
    }

    /// The grammar of `op`, which thereby counts as written.
    pub fn class(&mut self, op: Op) -> &'static grammar::Instruction<'static> {
        self.classes.entry(op).or_insert_with(|| {
            self.features.insert(Feature::Instruction(op), self.span);
            INSTRUCTION_TABLE.get(op)
        })
    }

    pub fn note(&mut self, operand: Operand) {
        self.features.entry(Feature::Operand(operand)).or_insert(self.span);
    }

    /// Writes an instruction without a result.
    pub fn write(&mut self, section: Section, op: Op, operands: impl IntoIterator<Item = Operand>) {
        self.prepare(op, None, operands);
        self.append(section, None);
    }

    /// Writes an instruction with a new result.
    pub fn define(
        &mut self,
        section: Section,
        op: Op,
        ty: Option<Id>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Id {
        let id = self.new_id();
        self.define_as(section, op, ty, id, operands);
        id
    }

    /// Writes an instruction whose result has been referred to already.
    pub fn define_as(
        &mut self,
        section: Section,
        op: Op,
        ty: Option<Id>,
        id: Id,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        self.prepare(op, ty, operands);
        self.append(section, Some(id));
    }

    /// Writes an instruction of inline SPIR-V, whose opcode the grammar may not know.
    pub fn write_raw(
        &mut self,
        section: Section,
        opcode: u32,
        ty: Option<Id>,
        id: Option<Id>,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        let start = self.sections[section as usize].len();
        self.prepare(Op::from_u32(opcode).unwrap_or(Op::Nop), ty, operands);
        self.append(section, id);
        self.sections[section as usize][start] |= opcode & 0xFFFF;
    }

    /// Writes a type, constant, import or string, unless an equal one has been interned.
    pub fn intern(
        &mut self,
        section: Section,
        op: Op,
        ty: Option<Id>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Id {
        self.prepare(op, ty, operands);
        self.make_key();
        if let Some(&id) = self.interned.get(self.key.as_slice()) {
            return id;
        }
        let id = self.new_id();
        self.interned.insert(Key::from_slice(&self.key), id);
        self.append(section, Some(id));
        id
    }

    /// Writes a decoration, unless an equal one has been written.
    pub fn annotate(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) {
        self.prepare(op, None, operands);
        self.make_key();
        if self.interned.insert(Key::from_slice(&self.key), 0).is_none() {
            self.append(Section::Annotations, None);
        }
    }

    /// The number of words in a section.
    pub fn len(&self, section: Section) -> usize {
        self.sections[section as usize].len()
    }

    /// Takes the words of a section from `start` on.
    pub fn split_off(&mut self, section: Section, start: usize) -> Vec<u32> {
        self.sections[section as usize].split_off(start)
    }

    /// Puts back words that were [taken](Self::split_off).
    pub fn extend(&mut self, section: Section, words: &[u32]) {
        self.sections[section as usize].extend_from_slice(words);
    }

    pub fn finish(self, version: (u8, u8)) -> Vec<u32> {
        let mut header = dr::ModuleHeader::new(self.bound);
        header.set_version(version.0, version.1);
        let mut words = header.assemble();
        words.reserve_exact(self.sections.iter().map(Vec::len).sum());
        for section in &self.sections {
            words.extend_from_slice(section);
        }
        words
    }

    fn prepare(&mut self, op: Op, ty: Option<Id>, operands: impl IntoIterator<Item = Operand>) {
        self.scratch.class = self.class(op);
        self.scratch.result_type = ty;
        self.scratch.operands.clear();
        for operand in operands {
            self.note_operand(&operand);
            self.scratch.operands.push(operand);
        }
    }

    #[inline]
    fn note_operand(&mut self, operand: &Operand) {
        match *operand {
            Operand::BuiltIn(_)
            | Operand::Decoration(_)
            | Operand::ExecutionMode(_)
            | Operand::ExecutionModel(_)
            | Operand::ImageFormat(_)
            | Operand::StorageClass(_) => self.note(operand.clone()),
            Operand::ImageOperands(mask) => {
                mask.iter().for_each(|bit| self.note(Operand::ImageOperands(bit)));
            }
            _ => {}
        }
    }

    fn make_key(&mut self) {
        self.scratch.result_id = Some(0);
        self.key.clear();
        self.scratch.assemble_into(&mut self.key);
    }

    fn check_limits(&mut self, section: Section, words: usize) {
        let op = self.scratch.class.opcode;
        self.global_variables += usize::from(op == Op::Variable && section == Section::Globals);
        let passed = limits::passed_by(op, self.scratch.operands.len(), words)
            .or((self.global_variables > GLOBAL_VARIABLES.most).then_some(GLOBAL_VARIABLES));
        if let Some(limit) = passed {
            self.excess.get_or_insert((limit, self.span));
        }
    }

    fn append(&mut self, section: Section, id: Option<Id>) {
        let words = &mut self.sections[section as usize];
        let start = words.len();
        self.scratch.result_id = id;
        self.scratch.assemble_into(words);
        let length = words.len() - start;
        self.check_limits(section, length);
        if section == Section::Body {
            self.body.count_uses(&self.scratch.operands);
        }
    }
}
