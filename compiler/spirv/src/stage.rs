//! What only some stages may do.

use hlslc_ir::EntryPoint;
use hlslc_source::{Diagnostic, Span};
use spirv::{BuiltIn, ExecutionModel, Op, StorageClass};

use crate::codes;
use crate::globals::Globals;
use crate::modes::has_derivative_groups;

/// A kind of operation that some stages lack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restricted {
    Derivative,
    Discard,
    HelperQuery,
    Interpolation,
    SubpassRead,
    GroupShared,
    GroupBarrier,
    GroupMemory,
    Emission,
    Trace,
    Call,
    HitReport,
    HitVerdict,
    MeshOutput,
    MeshDispatch,
    GroupWaves,
    Launch,
    Ray,
    Object,
    Primitive,
    HitKind,
    ShaderRecord,
    PointSize,
}

impl Restricted {
    pub fn of(op: Op) -> Option<Restricted> {
        use Op::*;
        Some(match op {
            DPdx
            | DPdy
            | Fwidth
            | DPdxFine
            | DPdyFine
            | FwidthFine
            | DPdxCoarse
            | DPdyCoarse
            | FwidthCoarse
            | ImageQueryLod
            | ImageSampleImplicitLod
            | ImageSampleDrefImplicitLod
            | ImageSampleProjImplicitLod
            | ImageSampleProjDrefImplicitLod
            | ImageSparseSampleImplicitLod
            | ImageSparseSampleDrefImplicitLod => Self::Derivative,
            Kill | TerminateInvocation | DemoteToHelperInvocation => Self::Discard,
            IsHelperInvocationEXT => Self::HelperQuery,
            EmitVertex | EndPrimitive | EmitStreamVertex | EndStreamPrimitive => Self::Emission,
            TraceRayKHR | TraceNV => Self::Trace,
            ExecuteCallableKHR | ExecuteCallableNV => Self::Call,
            ReportIntersectionKHR => Self::HitReport,
            IgnoreIntersectionKHR | IgnoreIntersectionNV | TerminateRayKHR | TerminateRayNV => {
                Self::HitVerdict
            }
            SetMeshOutputsEXT => Self::MeshOutput,
            EmitMeshTasksEXT => Self::MeshDispatch,
            _ => return None,
        })
    }

    /// The built-ins that are judged where they are used. The interface judges the others.
    pub fn of_built_in(built_in: BuiltIn, class: StorageClass) -> Option<Restricted> {
        use BuiltIn::*;
        Some(match built_in {
            HelperInvocation => Self::HelperQuery,
            NumSubgroups | SubgroupId => Self::GroupWaves,
            LaunchIdKHR | LaunchSizeKHR => Self::Launch,
            WorldRayOriginKHR | WorldRayDirectionKHR | IncomingRayFlagsKHR => Self::Ray,
            RayTminKHR | RayTmaxKHR | HitTNV => Self::Ray,
            ObjectRayOriginKHR | ObjectRayDirectionKHR => Self::Object,
            ObjectToWorldKHR | WorldToObjectKHR => Self::Object,
            InstanceId | InstanceCustomIndexKHR | RayGeometryIndexKHR => Self::Object,
            PrimitiveId if class == StorageClass::Input => Self::Primitive,
            PrimitiveCountNV => Self::MeshOutput,
            HitKindKHR => Self::HitKind,
            PointSize => Self::PointSize,
            _ => return None,
        })
    }

    fn is_allowed(self, entry: &EntryPoint) -> bool {
        use ExecutionModel::*;
        let model = entry.model;
        match self {
            Self::Derivative => model == Fragment || has_derivative_groups(entry),
            Self::Discard | Self::HelperQuery | Self::Interpolation | Self::SubpassRead => {
                model == Fragment
            }
            Self::GroupShared | Self::GroupMemory | Self::GroupWaves => has_workgroups(model),
            Self::GroupBarrier => has_workgroups(model) || model == TessellationControl,
            Self::Emission => model == Geometry,
            Self::Trace => matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR),
            Self::Call => matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR | CallableKHR),
            Self::HitReport => model == IntersectionKHR,
            Self::HitVerdict => model == AnyHitKHR,
            Self::MeshOutput => matches!(model, MeshEXT | MeshNV),
            Self::MeshDispatch => model == TaskEXT,
            Self::Launch | Self::ShaderRecord => is_ray_tracing(model),
            Self::PointSize => model != Fragment,
            Self::Ray => matches!(model, IntersectionKHR | AnyHitKHR | ClosestHitKHR | MissKHR),
            Self::Object => matches!(model, IntersectionKHR | AnyHitKHR | ClosestHitKHR),
            Self::Primitive => {
                !has_workgroups(model)
                    && !matches!(model, Vertex | RayGenerationKHR | MissKHR | CallableKHR)
            }
            Self::HitKind => matches!(model, AnyHitKHR | ClosestHitKHR),
        }
    }

    /// What it is, and where it may stand.
    fn description(self) -> (&'static str, &'static str) {
        const PIXEL: &str = "pixel shaders";
        const GROUPS: &str = "compute, mesh and amplification shaders";
        match self {
            Self::Derivative => (
                "a derivative or an implicit level of detail",
                "pixel shaders, and in compute, mesh and amplification shaders whose groups are \
                 (4n, 1, 1) or (2n, 2m, z) threads",
            ),
            Self::Discard => ("discarding", PIXEL),
            Self::HelperQuery => ("asking for helper lanes", PIXEL),
            Self::Interpolation => ("evaluating an attribute", PIXEL),
            Self::SubpassRead => ("reading a subpass input", PIXEL),
            Self::GroupShared => ("groupshared memory", GROUPS),
            Self::GroupBarrier => {
                ("a group barrier", "compute, mesh, amplification and hull shaders")
            }
            Self::GroupMemory => ("ordering a group's memory", GROUPS),
            Self::Emission => ("writing to a stream", "geometry shaders"),
            Self::Trace => ("tracing a ray", "ray generation, closest-hit and miss shaders"),
            Self::Call => {
                ("calling a shader", "ray generation, closest-hit, miss and callable shaders")
            }
            Self::HitReport => ("reporting a hit", "intersection shaders"),
            Self::HitVerdict => ("accepting or ignoring a hit", "any-hit shaders"),
            Self::MeshOutput => ("setting the output counts", "mesh shaders"),
            Self::MeshDispatch => ("dispatching meshes", "amplification shaders"),
            Self::GroupWaves => ("asking for a group's waves", GROUPS),
            Self::Launch => ("asking for the dispatch of rays", "ray-tracing shaders"),
            Self::Ray => {
                ("asking for the ray", "intersection, any-hit, closest-hit and miss shaders")
            }
            Self::Object | Self::Primitive => {
                ("asking for what a ray has met", "intersection, any-hit and closest-hit shaders")
            }
            Self::ShaderRecord => ("reading a shader record", "ray-tracing shaders"),
            Self::PointSize => ("using the size of a point", "the stages before the rasterizer"),
            Self::HitKind => ("asking for the kind of a hit", "any-hit and closest-hit shaders"),
        }
    }
}

pub(crate) fn has_workgroups(model: ExecutionModel) -> bool {
    use ExecutionModel::*;
    matches!(model, GLCompute | MeshEXT | TaskEXT | MeshNV | TaskNV)
}

pub(crate) fn is_ray_tracing(model: ExecutionModel) -> bool {
    use ExecutionModel::*;
    matches!(
        model,
        RayGenerationKHR | IntersectionKHR | AnyHitKHR | ClosestHitKHR | MissKHR | CallableKHR
    )
}

impl Globals<'_> {
    pub fn check_stage(&mut self, entry: &EntryPoint, operation: Restricted, span: Span) {
        if !operation.is_allowed(entry) {
            let (what, stages) = operation.description();
            let message = format!("{what} is possible only in {stages}");
            let mut diagnostic = Diagnostic::new(&codes::WRONG_STAGE, span, message)
                .note(format!("the entry point `{}` reaches this", entry.name));
            if operation == Restricted::Derivative {
                diagnostic = diagnostic.note("`SampleLevel` and `SampleGrad` work in every stage");
            }
            self.report(diagnostic);
        }
    }
}
