//! Entry points. Each stage checks its function, states its execution modes and plans how the
//! parameters are passed; the wrapper follows from that plan.
//!
//! Each attribute and each parameter is checked whatever errors the others have. An entry point
//! with errors gets an empty wrapper.

mod attributes;
mod compute;
mod geometry;
mod mesh;
mod nv_payload;
mod plan;
mod raster;
mod ray;
mod tessellation;

use hlslc_hir::{self as hir, AttributeKind, TypeId};
use hlslc_ir::{Builder, EntryPoint, ExecutionMode, Exit, Function, Module, Op, VariableId};
use hlslc_options::{Options, Stage};
use hlslc_source::{Code, Diagnostic, Diagnostics, Span};
use spirv::{BuiltIn, ExecutionModel, StorageClass};

pub use mesh::is_nv_mesh;
pub use nv_payload::nv_payload;
pub(crate) use ray::ray_variable;

use crate::deferred::PendingEntry;
use crate::inline::push_new;
use crate::signature::{Declaration, Handle, Signature};
use crate::{Callees, Fallible, Interface, codes, error, reported};

/// An entry point in the making.
struct Entry<'a> {
    interface: &'a Interface<'a>,
    module: &'a mut Module,
    diagnostics: &'a mut Diagnostics,
    function: &'a hir::Function,
    /// Whether a parameter has an error, so that the function cannot be called.
    lacks_argument: bool,
    callees: Callees,
    stage: Stage,
    modes: Vec<ExecutionMode>,
    signature: Signature<'a>,
    /// The variables that it has besides those of its signature.
    variables: Vec<VariableId>,
    placeholders: Vec<(VariableId, Handle)>,
}

type Built = (EntryPoint, PendingEntry);

pub(crate) fn build(
    interface: &Interface,
    module: &mut Module,
    function: hir::FunctionId,
    callees: Callees,
    diagnostics: &mut Diagnostics,
) -> Option<Built> {
    let function = &interface.program[function];
    let stage = reported(stage_of(function, interface.options), diagnostics)?;
    let mut entry = Entry {
        interface,
        module,
        diagnostics,
        function,
        lacks_argument: false,
        callees,
        stage,
        modes: Vec::new(),
        signature: Signature::new(interface.symbols),
        variables: Vec::new(),
        placeholders: Vec::new(),
    };
    entry.attempt(|entry| entry.check_name());
    entry.common_attributes();
    Some(match stage {
        Stage::Vertex => raster::vertex(entry),
        Stage::Pixel => raster::pixel(entry),
        Stage::Compute => compute::compute(entry),
        Stage::Geometry => geometry::geometry(entry),
        Stage::Hull => tessellation::hull(entry),
        Stage::Domain => tessellation::domain(entry),
        Stage::Mesh => mesh::mesh(entry),
        Stage::Amplification => mesh::amplification(entry),
        _ => ray::ray_stage(entry),
    })
}

pub fn stage_of(function: &hir::Function, options: &Options) -> Fallible<Stage> {
    let profile = options.profile;
    let Some(attribute) = function.annotations.get(AttributeKind::Shader) else {
        return Ok(profile.stage);
    };
    let name = attribute.text(0).unwrap_or_default();
    match Stage::from_attribute(name) {
        Some(stage) if profile.stage == Stage::Library || profile.stage == stage => Ok(stage),
        Some(stage) => {
            let message = format!("the stage `{stage}` does not match the profile `{profile}`");
            error(&codes::WRONG_STAGE, attribute.span, message)
        }

        None => error(&codes::ATTRIBUTE_VALUE, attribute.span, format!("unknown stage `{name}`")),
    }
}

/// `stage` is not `Library`.
pub fn execution_model(stage: Stage, options: &Options) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Hull => ExecutionModel::TessellationControl,
        Stage::Domain => ExecutionModel::TessellationEvaluation,
        Stage::Geometry => ExecutionModel::Geometry,
        Stage::Pixel => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
        Stage::Mesh if is_nv_mesh(options) => ExecutionModel::MeshNV,
        Stage::Mesh => ExecutionModel::MeshEXT,
        Stage::Amplification if is_nv_mesh(options) => ExecutionModel::TaskNV,
        Stage::Amplification => ExecutionModel::TaskEXT,
        Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
        Stage::Intersection => ExecutionModel::IntersectionKHR,
        Stage::AnyHit => ExecutionModel::AnyHitKHR,
        Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
        Stage::Miss => ExecutionModel::MissKHR,
        Stage::Callable => ExecutionModel::CallableKHR,
        _ => unreachable!("a library's entry points name their stages"),
    }
}

impl<'a> Entry<'a> {
    /// The result of `step`, or else reports its error.
    fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Fallible<T>) -> Option<T> {
        reported(step(self), self.diagnostics)
    }

    fn report(&mut self, code: &'static Code, span: Span, message: impl Into<String>) {
        self.diagnostics.report(Diagnostic::new(code, span, message));
    }

    /// Declares the signature, and adds the wrapper whose calls `fill` writes.
    fn wrap(&mut self, fill: impl FnOnce(&mut Builder, &Declaration) -> Fallible) -> Built {
        let declaration = self.signature.declare(self.interface, self.module, self.diagnostics);
        let can_call = declaration.is_some() && !self.lacks_argument;
        let declaration = declaration.unwrap_or_default();
        declaration.modes.iter().for_each(|&mode| self.mode(mode, &[]));

        let hir::Function { name, span, result, ref annotations, .. } = *self.function;
        let mut wrapper = Function::new(name, span, TypeId::VOID);
        if result == TypeId::VOID {
            wrapper.decorations =
                self.interface.annotate(self.module, annotations, self.diagnostics);
        }
        let mut builder = Builder::new(&mut *self.module, &mut wrapper);
        builder.origin.span = span;
        if let Some(initializer) = self.callees.initializer {
            builder.inst(Op::Call(initializer), TypeId::VOID, &[]);
        }
        if can_call {
            reported(fill(&mut builder, &declaration), self.diagnostics);
        } else {
            self.placeholders.clear();
        }
        builder.exit(Exit::Return(None));
        let function = self.module.functions.push(wrapper);

        self.variables.extend(&declaration.variables);
        let entry_point = EntryPoint {
            name: self.name(),
            stage: self.stage,
            model: execution_model(self.stage, self.interface.options),
            function,
            interface: self.kept_variables(),
            modes: std::mem::take(&mut self.modes),
        };
        let placeholders =
            self.placeholders.iter().map(|&(id, handle)| (id, declaration[handle].clone()));
        let pending = PendingEntry {
            placeholders: placeholders.collect(),
            variables: std::mem::take(&mut self.variables),
            constant_inputs: declaration.constant_inputs,
            reads_vertices: false,
        };
        (entry_point, pending)
    }

    fn name(&self) -> String {
        let (name, options) =
            (self.interface.symbols.name(self.function.name), self.interface.options);
        let renamed = options.entry_point_name.as_deref().filter(|_| name == options.entry_point);
        renamed.unwrap_or(name).to_owned()
    }

    /// A host finds an entry point by its stage and its name, which lacks any namespace.
    fn check_name(&self) -> Fallible {
        let (name, model) = (self.name(), execution_model(self.stage, self.interface.options));
        let mut earlier = self.module.entry_points.iter();
        let Some(first) = earlier.find(|it| it.model == model && it.name == name) else {
            return Ok(());
        };
        let message = format!("two {} shaders are named `{name}`", self.stage);
        let diagnostic =
            Diagnostic::new(&codes::DUPLICATE_ENTRY_POINT, self.function.span, message);
        Err(diagnostic.label(self.module.functions[first.function].span, "the first"))
    }

    /// The variables that stay if no code uses them: the next stage may read any output, and the
    /// mere presence of `SV_SampleIndex` makes a pixel shader run for each sample.
    fn kept_variables(&self) -> Vec<VariableId> {
        let options = self.interface.options;
        let keeps_inputs = options.preserve_interface || self.module.has_foreign_extension();
        let is_kept = |&id: &VariableId| {
            let variable = &self.module.variables[id];
            match variable.built_in().and_then(BuiltIn::from_u32) {
                _ if variable.class == StorageClass::Output => true,
                Some(BuiltIn::SampleId) => true,
                // A pixel shader may share a struct that has it, but Vulkan has no such input.
                Some(BuiltIn::PointSize) if self.stage == Stage::Pixel => false,
                _ => keeps_inputs && variable.class == StorageClass::Input,
            }
        };
        // A library does not say which entry point an inline variable belongs to.
        let is_alone = options.profile.stage != Stage::Library;
        let is_output = |&id: &VariableId| self.module.variables[id].class == StorageClass::Output;
        let inline = self.interface.inline_variables().filter(|id| is_alone && is_output(id));
        let mut kept = Vec::new();
        for variable in self.variables.iter().copied().chain(inline).filter(is_kept) {
            push_new(&mut kept, variable);
        }
        kept
    }
}
