//! The state that all functions of a module share.

use hlslc_hir::Types;
use hlslc_ir::{Module, VariableId};
use hlslc_layout::Layouts;
use hlslc_options::Options;
use hlslc_source::{Code, Diagnostic, Diagnostics, SourceMap, Span, Symbols};
use rspirv::dr::Operand;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{AddressingModel, Capability, MemoryModel, Op};

use crate::constants::Constants;
use crate::debug::Described;
use crate::descriptor::{Aliasing, Descriptors};
use crate::features::Requirements;
use crate::function::Functions;
use crate::types::TypeTables;

use crate::writer::{Id, Limit, Section, Writer};
use crate::{Emitted, codes};

pub(crate) struct Globals<'a> {
    pub module: &'a Module,
    pub types: &'a Types,
    pub symbols: &'a Symbols,
    pub sources: &'a SourceMap,
    pub options: &'a Options,
    pub layouts: &'a Layouts,
    /// The version of SPIR-V.
    pub version: (u8, u8),
    /// Whether accesses state their coherence themselves, in place of decorations.
    pub has_vulkan_memory_model: bool,
    /// How many members of arrays and structs have been handled one by one.
    pub visited_members: u32,
    pub writer: Writer,
    pub requirements: Requirements,
    pub type_tables: TypeTables,
    pub constants: Constants,
    pub variables: FxHashMap<VariableId, Id>,
    pub descriptors: Descriptors,
    pub aliasing: Aliasing,
    pub functions: Functions,
    pub described: Described<'a>,
    /// The first inline SPIR-V that has been written.
    pub inline_spirv: Option<Span>,
    diagnostics: &'a mut Diagnostics,
    reported: FxHashSet<(&'static str, Span)>,
}

impl<'a> Globals<'a> {
    pub fn new(
        module: &'a Module,
        symbols: &'a Symbols,
        sources: &'a SourceMap,
        options: &'a Options,
        has_vulkan_memory_model: bool,
        diagnostics: &'a mut Diagnostics,
    ) -> Globals<'a> {
        let mut globals = Globals {
            module,
            types: &module.types,
            symbols,
            sources,
            options,
            layouts: &module.layouts,
            version: options.target_env.spirv_version(),
            has_vulkan_memory_model,
            visited_members: 0,
            writer: Writer::new(),
            requirements: Requirements::default(),
            type_tables: TypeTables::default(),
            constants: Constants::default(),
            variables: FxHashMap::default(),
            descriptors: Descriptors::default(),
            aliasing: Aliasing::new(module),
            functions: Functions::default(),
            described: Described::default(),
            inline_spirv: None,
            diagnostics,
            reported: FxHashSet::default(),
        };
        globals.require(Capability::Shader);
        globals.require_as_written(&module.requirements);
        if globals.has_vulkan_memory_model {
            globals.require(Capability::VulkanMemoryModel);
        }
        globals
    }

    /// Reports an error at the code being emitted.
    pub fn error(&mut self, code: &'static Code, message: impl Into<String>) {
        self.report(Diagnostic::new(code, self.writer.span, message));
    }

    /// Inlining and unrolling repeat code, so each kind of error is reported once for a place.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert((diagnostic.code.id, diagnostic.span)) {
            self.diagnostics.report(diagnostic);
        }
    }

    /// Whether inline SPIR-V asked for the Vulkan memory model in a module that was written without it.
    /// The model changes every access, so the module must be written again.
    pub fn found_memory_model_late(&self) -> bool {
        !self.has_vulkan_memory_model
            && self.declares(Capability::VulkanMemoryModel)
            && self.reported.is_empty()
    }

    pub fn finish(mut self) -> Emitted {
        self.declare_requirements();
        self.declare_models();
        self.check_limits();
        let inline_spirv = self.inline_spirv.or(self.module.inline_declaration);
        Emitted { words: self.writer.finish(self.version), inline_spirv }
    }

    fn declare_models(&mut self) {
        let addressing = match self.declares(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let memory = match self.declares(Capability::VulkanMemoryModel) {
            true => MemoryModel::Vulkan,
            false => MemoryModel::GLSL450,
        };
        let models = [Operand::AddressingModel(addressing), Operand::MemoryModel(memory)];
        self.writer.write(Section::MemoryModel, Op::MemoryModel, models);
    }

    fn check_limits(&mut self) {
        if let Some((Limit { most, what }, span)) = self.writer.excess {
            let message = format!("this passes SPIR-V's limit of {most} {what}");
            self.report(Diagnostic::new(&codes::TOO_LARGE, span, message));
        }
        let (bound, limit) = (self.writer.bound(), self.options.max_id);
        if bound > limit {
            let message = format!("the module needs {bound} ids, and the limit is {limit}");
            let diagnostic = Diagnostic::new(&codes::TOO_LARGE, Span::NONE, message);
            self.report(diagnostic.note("-fspv-max-id sets the limit"));
        }
    }
}
