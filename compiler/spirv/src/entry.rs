//! Entry points and exports.

use hlslc_hir::{BinaryOp, Scalar, TypeId};
use hlslc_ir::{self as ir, EntryPoint, FunctionId, SpecializationId, VariableId};
use hlslc_source::{Diagnostic, Span};
use rspirv::dr::Operand;
use spirv::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, LinkageType, Op, StorageClass,
};

use crate::codes;
use crate::decorations::{built_in, has_ids};
use crate::function::Usage;
use crate::globals::Globals;
use crate::writer::{Id, Section, text};

impl Globals<'_> {
    pub fn declare_entry_points(&mut self) {
        let preserved = self.preserved_resources();
        for entry in &self.module.entry_points {
            self.writer.span = self.module.functions[entry.function].span;
            let mut usage = self.usage_from(entry.function);
            usage.variables.extend(&entry.interface);
            usage.others.extend(&preserved);
            for &(operation, span) in &usage.restricted {
                self.check_stage(entry, operation, span);
            }
            for &variable in &usage.variables {
                self.fit_built_in(entry.model, variable);
            }
            self.declare_entry_point(entry, &usage);
        }
        self.declare_exports();
    }

    fn declare_entry_point(&mut self, entry: &EntryPoint, usage: &Usage) {
        let function = self.function_id(entry.function);
        let head =
            [Operand::ExecutionModel(entry.model), Operand::IdRef(function), text(&entry.name)];
        let interface = self.interface(usage).into_iter().map(Operand::IdRef);
        self.writer.write(Section::EntryPoints, Op::EntryPoint, head.into_iter().chain(interface));
        for mode in &entry.modes {
            let predates_size_ids = self.options.target_env.vulkan_version() < (1, 3);
            if mode.mode == ExecutionMode::LocalSizeId as u32 && predates_size_ids {
                self.declare_workgroup_size(function, &mode.operands);
                continue;
            }
            let operands = self.operands(&mode.operands);
            let op = if has_ids(&operands) { Op::ExecutionModeId } else { Op::ExecutionMode };
            if op == Op::ExecutionModeId && self.version < (1, 2) {
                let message =
                    "an execution mode with constants as operands needs vulkan1.1 or later";
                self.error(&codes::TARGET_TOO_OLD, message);
            }
            let known = ExecutionMode::from_u32(mode.mode).map(Operand::ExecutionMode);
            let head =
                [Operand::IdRef(function), known.unwrap_or(Operand::LiteralBit32(mode.mode))];
            self.writer.write(Section::Modes, op, head.into_iter().chain(operands));
        }
    }

    /// Before Vulkan 1.3, only the `WorkgroupSize` built-in can specialize the size of a group. It
    /// holds for the whole module.
    fn declare_workgroup_size(&mut self, function: Id, sizes: &[ir::Operand]) {
        if self.module.entry_points.len() > 1 {
            let message = "in a library, a specialized `numthreads` needs vulkan1.3 or later";
            return self.error(&codes::TARGET_TOO_OLD, message);
        }
        let (defaults, members): (Vec<_>, Vec<_>) =
            sizes.iter().map(|&size| self.group_extent(size)).unzip();
        let head = [Operand::IdRef(function), Operand::ExecutionMode(ExecutionMode::LocalSize)];
        // The built-in overrides these, and they may not be 0 even where its default is.
        let defaults = defaults.into_iter().map(|extent| Operand::LiteralBit32(extent.max(1)));
        self.writer.write(Section::Modes, Op::ExecutionMode, head.into_iter().chain(defaults));
        let ty = self.value_type(TypeId::vector(Scalar::U32, 3));
        let size = self.constant_composite(ty, &members);
        self.decorate(size, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
    }

    /// The default of one dimension of a group, and its `uint` constant.
    fn group_extent(&mut self, size: ir::Operand) -> (u32, Id) {
        let extent = match size {
            ir::Operand::Specialization(which) => return self.specialized_extent(which),
            ir::Operand::Constant(number) => number.bits() as u32,
            ir::Operand::Literal(extent) => extent,
            ir::Operand::Text(_) => unreachable!("a size is a number"),
        };
        (extent, self.uint(extent))
    }

    fn specialized_extent(&mut self, which: SpecializationId) -> (u32, Id) {
        let default = self.module.specializations[which].default;
        let mut id = self.specialization(which);
        if default.scalar() != Scalar::U32 {
            // A shader has no constant bitcast, but a sum may change the sign.
            let zero = self.uint(0);
            id = self.computed_constant(BinaryOp::Add, Scalar::U32, [id, zero]);
        }
        (default.bits() as u32, id)
    }

    /// Before SPIR-V 1.4 an entry point lists its inputs and outputs, and from then on all its globals.
    fn interface(&mut self, usage: &Usage) -> Vec<Id> {
        let lists_all = self.version >= (1, 4);
        let mut interface = Vec::new();
        for &variable in &usage.variables {
            let (id, class) = (self.variable(variable), self.module.variables[variable].class);
            if lists_all || matches!(class, StorageClass::Input | StorageClass::Output) {
                interface.push(id);
            }
        }
        interface.extend(usage.others.iter().filter(|_| lists_all));
        interface
    }

    /// Adds what a built-in needs in this stage only.
    fn fit_built_in(&mut self, model: ExecutionModel, which: VariableId) {
        use ExecutionModel::*;
        let variable = &self.module.variables[which];
        let Some(built_in) = built_in(variable) else { return };
        let precedes_geometry =
            matches!(model, Vertex | TessellationControl | TessellationEvaluation);
        match built_in {
            BuiltIn::Layer | BuiltIn::ViewportIndex if precedes_geometry => {
                self.require(match built_in {
                    _ if self.version < (1, 5) => Capability::ShaderViewportIndexLayerEXT,
                    BuiltIn::Layer => Capability::ShaderLayer,
                    _ => Capability::ShaderViewportIndex,
                });
            }
            BuiltIn::Layer | BuiltIn::PrimitiveId if model == Fragment => {
                self.require(Capability::Geometry);
            }
            _ => {}
        }
    }

    fn declare_exports(&mut self) {
        let module = self.module;
        for &export in &module.exports {
            self.declare_export(export);
        }
        if module.exports.is_empty() && module.entry_points.is_empty() {
            self.require_linkage(Span::NONE, "has no entry point");
        }
    }

    fn declare_export(&mut self, which: FunctionId) {
        let function = &self.module.functions[which];
        self.require_linkage(function.span, "exports a function");
        let id = self.function_id(which);
        let linkage =
            [text(self.symbols.name(function.name)), Operand::LinkageType(LinkageType::Export)];
        self.decorate_by(id, Decoration::LinkageAttributes, &linkage);
    }

    fn require_linkage(&mut self, span: Span, reason: &str) {
        self.require(Capability::Linkage);
        if self.options.target_env.is_vulkan() && self.options.validate {
            let message = format!("Vulkan cannot load a library that {reason}");
            let diagnostic = Diagnostic::new(&codes::NEEDS_LINKAGE, span, message);
            self.report(
                diagnostic.note("to link it with others, use -fspv-target-env=universal1.5"),
            );
        }
    }
}
