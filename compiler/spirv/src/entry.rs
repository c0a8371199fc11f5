//! Entry points and exports.

use cranelift_entity::EntitySet;
use hlslc_hir::Scalar;
use hlslc_ir::{EntryPoint, FunctionId, VariableId};
use hlslc_source::{Diagnostic, Span};
use rspirv::dr::Operand;
use spirv::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, LinkageType, Op, StorageClass,
};

use crate::codes;
use crate::decorations::{built_in, has, has_ids};
use crate::function::Usage;
use crate::globals::Globals;
use crate::writer::{Id, Section, text};

impl Globals<'_> {
    pub fn declare_entry_points(&mut self) {
        let preserved = self.preserved_resources();
        let mut made_flat = EntitySet::new();
        for entry in &self.module.entry_points {
            self.writer.span = self.module.functions[entry.function].span;
            let mut usage = self.usage_from(entry.function);
            usage.variables.extend(&entry.interface);
            usage.others.extend(&preserved);
            for &(operation, span) in &usage.restricted {
                self.check_stage(entry, operation, span);
            }
            for &variable in &usage.variables {
                self.fit_built_in(entry.model, variable, &mut made_flat);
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
    fn fit_built_in(
        &mut self,
        model: ExecutionModel,
        which: VariableId,
        made_flat: &mut EntitySet<VariableId>,
    ) {
        use ExecutionModel::*;
        let variable = &self.module.variables[which];
        let Some(built_in) = built_in(&variable.decorations) else { return };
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
        // VUID 04744: a pixel shader's integer inputs are flat, built-ins included.
        if model == Fragment
            && variable.class == StorageClass::Input
            && variable.ty.component().is_some_and(Scalar::is_integer)
            && !has(&variable.decorations, Decoration::Flat)
            && made_flat.insert(which)
        {
            let id = self.variable(which);
            self.decorate(id, Decoration::Flat, &[]);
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
        self.decorate_with(
            id,
            None,
            Decoration::LinkageAttributes as u32,
            linkage.into_iter().collect(),
        );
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
