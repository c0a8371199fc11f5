//! What only some stages may do, and which built-ins change while a stage runs.
//!
//! The emitter holds the code that is left after the mid-end to these limits. Two stages ask
//! earlier: the interface before it replaces a [`StageOp`](crate::StageOp), and lowering for a call
//! whose result an entry function ignores.

use spirv::ExecutionModel::{self, *};
use spirv::{BuiltIn, StorageClass};

macro_rules! limits {
    ($($name:ident: $what:literal, $stages:expr;)*) => {
        /// A kind of operation that some stages lack.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum StageLimit {
            $($name,)*
        }

        impl StageLimit {
            fn row(self) -> (&'static str, Stages) {
                match self {
                    $(StageLimit::$name => ($what, $stages),)*
                }
            }
        }
    };
}

limits! {
    Derivative: "a derivative or an implicit level of detail", WITH_QUADS;
    Discard: "discarding", PIXEL;
    HelperQuery: "asking for helper lanes", PIXEL;
    Interpolation: "evaluating an attribute", PIXEL;
    SubpassRead: "reading a subpass input", PIXEL;
    PointSize: "using the size of a point",
        Stages("the stages before the rasterizer", |model| model != Fragment);
    Emission: "writing to a stream", Stages("geometry shaders", |model| model == Geometry);

    GroupShared: "groupshared memory", GROUPS;
    GroupMemory: "ordering a group's memory", GROUPS;
    GroupWaves: "asking for a group's waves", GROUPS;
    GroupBarrier: "a group barrier", Stages("compute, mesh, amplification and hull shaders",
        |model| has_workgroups(model) || model == TessellationControl);
    MeshOutput: "setting the output counts",
        Stages("mesh shaders", |model| matches!(model, MeshEXT | MeshNV));
    MeshDispatch: "dispatching meshes",
        Stages("amplification shaders", |model| matches!(model, TaskEXT | TaskNV));
    // The instruction for it, which NVIDIA's extension lacks.
    MeshTasks: "dispatching meshes", Stages("amplification shaders", |model| model == TaskEXT);

    Trace: "tracing a ray", TRACING;
    HitObject: "using a `dx::HitObject`", TRACING;
    Reorder: "reordering threads",
        Stages("ray generation shaders", |model| model == RayGenerationKHR);
    Call: "calling a shader", Stages("ray generation, closest-hit, miss and callable shaders",
        |model| matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR | CallableKHR));
    HitReport: "reporting a hit", Stages("intersection shaders", |model| model == IntersectionKHR);
    HitVerdict: "accepting or ignoring a hit",
        Stages("any-hit shaders", |model| model == AnyHitKHR);
    Launch: "asking for the dispatch of rays", RAY_TRACING;
    ShaderRecord: "reading a shader record", RAY_TRACING;
    Ray: "asking for the ray", Stages("intersection, any-hit, closest-hit and miss shaders",
        |model| meets_objects(model) || model == MissKHR);
    Object: "asking for what a ray has met", Stages(HIT_GROUP, meets_objects);
    // The other stages that have this built-in read it through a semantic.
    Primitive: "asking for what a ray has met", Stages(HIT_GROUP, |model| meets_objects(model)
        || matches!(model, TessellationControl | TessellationEvaluation | Geometry | Fragment));
    HitKind: "asking for the kind of a hit", SHADING_HITS;
    Triangle: "asking for the vertices of a hit triangle", SHADING_HITS;
}

/// Their names for a message, and the test for one of them.
struct Stages(&'static str, fn(ExecutionModel) -> bool);

const PIXEL: Stages = Stages("pixel shaders", |model| model == Fragment);
const GROUPS: Stages = Stages("compute, mesh and amplification shaders", has_workgroups);
const RAY_TRACING: Stages = Stages("ray-tracing shaders", is_ray_tracing);
const TRACING: Stages = Stages("ray generation, closest-hit and miss shaders", |model| {
    matches!(model, RayGenerationKHR | ClosestHitKHR | MissKHR)
});
const SHADING_HITS: Stages =
    Stages("any-hit and closest-hit shaders", |model| matches!(model, AnyHitKHR | ClosestHitKHR));
const HIT_GROUP: &str = "intersection, any-hit and closest-hit shaders";

/// Only the emitter knows whether an entry point's group can be split into quads.
const WITH_QUADS: Stages = Stages(
    "pixel shaders, and in compute, mesh and amplification shaders whose groups are (4n, 1, 1) or \
     (2n, 2m, z) threads",
    |model| model == Fragment || has_workgroups(model),
);

fn has_workgroups(model: ExecutionModel) -> bool {
    matches!(model, GLCompute | MeshEXT | TaskEXT | MeshNV | TaskNV)
}

fn meets_objects(model: ExecutionModel) -> bool {
    matches!(model, IntersectionKHR | AnyHitKHR | ClosestHitKHR)
}

fn is_ray_tracing(model: ExecutionModel) -> bool {
    meets_objects(model) || matches!(model, RayGenerationKHR | MissKHR | CallableKHR)
}

impl StageLimit {
    /// The built-ins that are judged where they are used. The interface judges the others.
    pub fn of_built_in(built_in: BuiltIn, class: StorageClass) -> Option<StageLimit> {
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
            HitTriangleVertexPositionsKHR => Self::Triangle,
            PointSize => Self::PointSize,
            _ => return None,
        })
    }

    pub fn allows(self, model: ExecutionModel) -> bool {
        let (_, Stages(_, contains)) = self.row();
        contains(model)
    }

    /// The error for a stage that it does not allow.
    pub fn message(self) -> String {
        let (what, Stages(names, _)) = self.row();
        format!("{what} is possible only in {names}")
    }
}

/// What can change a built-in while an invocation runs (VUID 04678 and 04679).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangedBy {
    Discard,
    ReportedHit,
    /// The invocation may move to another subgroup or processor meanwhile.
    ShaderCall,
}

impl ChangedBy {
    pub fn of_built_in(built_in: BuiltIn) -> Option<ChangedBy> {
        use BuiltIn::*;
        Some(match built_in {
            HelperInvocation => Self::Discard,
            RayTmaxKHR => Self::ReportedHit,
            SMIDNV | WarpIDNV | SubgroupSize | SubgroupLocalInvocationId => Self::ShaderCall,
            SubgroupEqMask | SubgroupGeMask | SubgroupGtMask => Self::ShaderCall,
            SubgroupLeMask | SubgroupLtMask => Self::ShaderCall,
            _ => return None,
        })
    }
}
