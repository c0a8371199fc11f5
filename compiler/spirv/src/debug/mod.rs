//! Debug information: `OpSource` and `OpLine`, or NonSemantic.Shader.DebugInfo.100.
//!
//! # Invariants
//!
//! - Lines and scopes are put into a function's body when it is complete, so they never change its code.
//! - A local or static that a debugger shows is a copy, which the code writes and never reads.

mod lines;
mod scopes;
mod sources;
mod text;
mod types;
mod variables;

use hlslc_hir::TypeId;
use hlslc_ir::{Origin, ScopeId, SourceVariableId};
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use crate::globals::Globals;
use crate::writer::{Id, Section, ids};

const INSTRUCTION_SET: &str = "NonSemantic.Shader.DebugInfo.100";

/// The `FlagIsPublic` of the instruction set.
const PUBLIC: u32 = 3;

/// What has been described of a module.
#[derive(Default)]
pub(crate) struct Described<'a> {
    /// Each file's `OpString`, or with the instruction set its `DebugSource`, by name.
    files: FxHashMap<&'a str, Id>,
    main_file: Id,
    unit: Id,
    types: FxHashMap<TypeId, Id>,
    /// How many functions of the module each function of the source has become so far.
    definitions: FxHashMap<ScopeId, u32>,
    /// Scopes and variables are described anew for each definition of their function.
    scopes: FxHashMap<(ScopeId, u32), Id>,
    variables: FxHashMap<(SourceVariableId, u32), Id>,
    static_copies: FxHashMap<SourceVariableId, Id>,
}

/// What has been noted about the function being written.
#[derive(Default)]
pub(crate) struct Notes {
    /// Where in the body the code of each origin starts.
    marks: Vec<(usize, Origin)>,
    /// The scope of the code that has no site.
    outermost: Id,
    /// The copy of each local of the source.
    copies: FxHashMap<SourceVariableId, Id>,
    /// The `DebugInlinedAt` of each call.
    calls: FxHashMap<Origin, Id>,
}

impl Globals<'_> {
    fn has_scopes(&self) -> bool {
        self.options.debug.rich
    }

    fn debug_inst(&mut self, section: Section, op: DebugOp, operands: &[Id]) -> Id {
        let (void, set) = (self.value_type(TypeId::VOID), self.import(INSTRUCTION_SET));
        let head = [Operand::IdRef(set), Operand::LiteralExtInstInteger(op as u32)];
        self.writer.define(section, Op::ExtInst, Some(void), head.into_iter().chain(ids(operands)))
    }

    /// Writes an instruction of the set among the types and constants, unless an equal one is there.
    fn debug_global(&mut self, op: DebugOp, operands: &[Id]) -> Id {
        let (void, set) = (self.value_type(TypeId::VOID), self.import(INSTRUCTION_SET));
        let head = [Operand::IdRef(set), Operand::LiteralExtInstInteger(op as u32)];
        let operands = head.into_iter().chain(ids(operands));
        self.writer.intern(Section::Globals, Op::ExtInst, Some(void), operands)
    }
}
