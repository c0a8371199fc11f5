//! Files, and places in them.

use hlslc_source::{SourceFile, Span};
use rspirv::dr::Operand;
use spirv::{Op, SourceLanguage};

use super::DebugOp;
use super::text::{embeddable, pieces};
use crate::globals::Globals;
use crate::writer::{Id, Section, text};

const DEBUG_INFO_VERSION: u32 = 1;
const DWARF_VERSION: u32 = 4;

pub(super) const COMPILER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Position {
    pub file: Id,
    pub line: u32,
    pub column: u32,
}

impl<'a> Globals<'a> {
    /// Writes the `OpSource` that every module has, and all else that does not depend on its code.
    pub fn describe_sources(&mut self) {
        let (debug, sources) = (&self.options.debug, self.sources);
        let main = sources.main_file().filter(|_| debug.file || debug.line || self.has_scopes());
        if self.has_scopes() && self.version < (1, 6) {
            let what = || "debug information for Vulkan".to_owned();
            self.require_extension(&["SPV_KHR_non_semantic_info"], &what);
        }
        // RenderDoc numbers the files of both kinds in one row, so only one kind may name any.
        if main.is_none() || self.has_scopes() {
            self.write_source(&[], None);
        }
        if let Some(main) = main {
            self.described.main_file = self.describe_file(sources.file(main));
        }
        if self.has_scopes() {
            let numbers = [DEBUG_INFO_VERSION, DWARF_VERSION, SourceLanguage::HLSL as u32];
            let [version, dwarf, language] = numbers.map(|number| self.uint(number));
            let operands = [version, dwarf, self.described.main_file, language];
            self.described.unit = self.debug_global(DebugOp::DebugCompilationUnit, &operands);
        }
        // A debugger that recompiles needs every header, also those that left no code.
        for (_, file) in sources.files().filter(|_| debug.source) {
            if file.included_at().is_some() && !self.described.files.contains_key(file.name()) {
                self.describe_file(file);
            }
        }
        if debug.tool && self.version >= (1, 1) {
            for process in [COMPILER, self.command_line()] {
                self.writer.write(Section::Processes, Op::ModuleProcessed, [text(process)]);
            }
        }
    }

    pub(super) fn command_line(&self) -> &'a str {
        pieces(&self.options.debug.command_line).next().unwrap_or_default()
    }

    fn describe_file(&mut self, file: &'a SourceFile) -> Id {
        let debug = &self.options.debug;
        let (path, contents) = match debug.source {
            true => (file.name(), embeddable(file.text(), &debug.prefix_map)),
            false => (file.presumed_name(), "".into()),
        };
        let name = self.path_string(path);
        let mut pieces = pieces(&contents);
        let id = if self.has_scopes() {
            let pieces: Vec<Id> = pieces.map(|piece| self.string(piece)).collect();
            let operands: Vec<Id> = [name].into_iter().chain(pieces.first().copied()).collect();
            let source = self.debug_inst(Section::Globals, DebugOp::DebugSource, &operands);
            for &piece in pieces.iter().skip(1) {
                self.debug_inst(Section::Globals, DebugOp::DebugSourceContinued, &[piece]);
            }
            source
        } else {
            self.write_source(&[name], pieces.next());
            for piece in pieces {
                self.writer.write(Section::Sources, Op::SourceContinued, [text(piece)]);
            }
            name
        };
        self.described.files.insert(path, id);
        id
    }

    /// Every path enters the module here.
    fn path_string(&mut self, path: &str) -> Id {
        self.string(&self.options.debug.prefix_map.apply(path))
    }

    fn write_source(&mut self, file: &[Id], contents: Option<&str>) {
        let model = self.options.profile.model;
        let version = u32::from(model.major) * 100 + u32::from(model.minor) * 10;
        let head = [Operand::SourceLanguage(SourceLanguage::HLSL), Operand::LiteralBit32(version)];
        let operands = head.into_iter().chain(crate::writer::ids(file)).chain(contents.map(text));
        self.writer.write(Section::Sources, Op::Source, operands);
    }

    /// Where `span` starts, if that is in the user's files. A debugger shows the embedded text if there
    /// is one, so `#line` counts only without it.
    pub(super) fn position(&mut self, span: Span) -> Option<Position> {
        let sources = self.sources;
        let location = sources.location(span)?;
        let file = sources.file(location.file);
        if file.included_at().is_none() && Some(location.file) != sources.main_file() {
            return None;
        }
        let (name, line) = match self.options.debug.source {
            true => (file.name(), file.line_index(sources.resolve(span)?.range.start) as u32 + 1),
            false => (location.name, location.line),
        };
        Some(Position { file: self.file_named(name), line, column: location.column })
    }

    /// The ids of the source, line and column of a declaration.
    pub(super) fn position_operands(&mut self, span: Span) -> [Id; 3] {
        let start = Position { file: self.described.main_file, line: 1, column: 0 };
        let Position { file, line, column } = self.position(span).unwrap_or(start);
        [file, self.uint(line), self.uint(column)]
    }

    fn file_named(&mut self, name: &'a str) -> Id {
        if let Some(&id) = self.described.files.get(name) {
            return id;
        }
        let mut id = self.path_string(name);
        if self.has_scopes() {
            id = self.debug_global(DebugOp::DebugSource, &[id]);
        }
        self.described.files.insert(name, id);
        id
    }
}
