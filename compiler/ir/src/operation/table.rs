//! The table of operations: the properties and the signature of each.
//!
//! The families come first, whose members each become one instruction of SPIR-V. The operations
//! that are variants of [`Op`] follow.

use hlslc_hir::{BinaryOp, ObjectKind, Scalar, UnaryOp};
use spirv::{GlslStd450Op as Glsl, Op as Core};

use super::signature::Component::Is;
use super::signature::Pattern::*;
use super::signature::Size::*;
use super::signature::*;
use super::{Effect, NonSemantic, Opcode, Properties, Traits, operations, properties, takes};
use crate::{AtomicOp, CheckOp, Module, Op, StageLimit, StageOp};

operations! {
    /// Arithmetic beyond the operators. A row of a matrix is a column in SPIR-V, and the products
    /// have their names and their order of operands from there.
    pub enum MathOp {
        [Pure, SPECULATABLE | CHEAP | LANEWISE] {
            FAbs = Glsl::FAbs (FLOATS) -> FLOATS;
            Floor = Glsl::Floor (FLOATS) -> FLOATS;
            Ceil = Glsl::Ceil (FLOATS) -> FLOATS;
            Fract = Glsl::Fract (FLOATS) -> FLOATS;
            FMin = Glsl::FMin (FLOATS, FLOATS) -> FLOATS;
            NMin = Glsl::NMin (FLOATS, FLOATS) -> FLOATS;
            FMax = Glsl::FMax (FLOATS, FLOATS) -> FLOATS;
            NMax = Glsl::NMax (FLOATS, FLOATS) -> FLOATS;
            FClamp = Glsl::FClamp (FLOATS, FLOATS, FLOATS) -> FLOATS;
            NClamp = Glsl::NClamp (FLOATS, FLOATS, FLOATS) -> FLOATS;
            FMix = Glsl::FMix (FLOATS, FLOATS, FLOATS) -> FLOATS;
            Fma = Glsl::Fma (FLOATS, FLOATS, FLOATS) -> FLOATS;
            VectorTimesScalar = Core::VectorTimesScalar (vector(Rows), SCALAR) -> vector(Rows);
        }
        [Pure, SPECULATABLE | CHEAP] {
            Trunc = Glsl::Trunc (FLOATS) -> FLOATS;
            SAbs = Glsl::SAbs (INTEGERS) -> INTEGERS;
            SMin = Glsl::SMin (INTEGERS, INTEGERS) -> INTEGERS;
            UMin = Glsl::UMin (INTEGERS, INTEGERS) -> INTEGERS;
            SMax = Glsl::SMax (INTEGERS, INTEGERS) -> INTEGERS;
            UMax = Glsl::UMax (INTEGERS, INTEGERS) -> INTEGERS;
            Dot = Core::Dot (vector(Rows), vector(Rows)) -> SCALAR;
            Any = Core::Any (row(Is(Scalar::Bool), Rows)) -> BOOL;
            All = Core::All (row(Is(Scalar::Bool), Rows)) -> BOOL;
        }
        [Pure, SPECULATABLE | LANEWISE] {
            Sqrt = Glsl::Sqrt (FLOATS) -> FLOATS;
        }
        [Pure, SPECULATABLE | LANEWISE | NO_DOUBLES] {
            Pow = Glsl::Pow (FLOATS, FLOATS) -> FLOATS;
            Exp = Glsl::Exp (FLOATS) -> FLOATS;
            Exp2 = Glsl::Exp2 (FLOATS) -> FLOATS;
            Log = Glsl::Log (FLOATS) -> FLOATS;
            Log2 = Glsl::Log2 (FLOATS) -> FLOATS;
        }
        [Pure, SPECULATABLE | NO_DOUBLES] {
            Radians = Glsl::Radians (FLOATS) -> FLOATS;
            Degrees = Glsl::Degrees (FLOATS) -> FLOATS;
            Sin = Glsl::Sin (FLOATS) -> FLOATS;
            Cos = Glsl::Cos (FLOATS) -> FLOATS;
            Tan = Glsl::Tan (FLOATS) -> FLOATS;
            Asin = Glsl::Asin (FLOATS) -> FLOATS;
            Acos = Glsl::Acos (FLOATS) -> FLOATS;
            Atan = Glsl::Atan (FLOATS) -> FLOATS;
            Atan2 = Glsl::Atan2 (FLOATS, FLOATS) -> FLOATS;
            Sinh = Glsl::Sinh (FLOATS) -> FLOATS;
            Cosh = Glsl::Cosh (FLOATS) -> FLOATS;
            Tanh = Glsl::Tanh (FLOATS) -> FLOATS;
        }
        [Pure, SPECULATABLE] {
            RoundEven = Glsl::RoundEven (FLOATS) -> FLOATS;
            InverseSqrt = Glsl::InverseSqrt (FLOATS) -> FLOATS;
            FSign = Glsl::FSign (FLOATS) -> FLOATS;
            SSign = Glsl::SSign (INTEGERS) -> INTEGERS;
            SClamp = Glsl::SClamp (INTEGERS, INTEGERS, INTEGERS) -> INTEGERS;
            UClamp = Glsl::UClamp (INTEGERS, INTEGERS, INTEGERS) -> INTEGERS;
            Step = Glsl::Step (FLOATS, FLOATS) -> FLOATS;
            SmoothStep = Glsl::SmoothStep (FLOATS, FLOATS, FLOATS) -> FLOATS;
            Modf = Glsl::ModfStruct (FLOATS) -> Pair(&[FLOATS, FLOATS]);
            Frexp = Glsl::FrexpStruct (FLOATS) -> Pair(&[FLOATS, INTS]);
            IsNan = Core::IsNan (FLOATS) -> BOOLS;
            IsInf = Core::IsInf (FLOATS) -> BOOLS;

            Length = Glsl::Length (FLOATS) -> SCALAR;
            Distance = Glsl::Distance (FLOATS, FLOATS) -> SCALAR;
            Normalize = Glsl::Normalize (FLOATS) -> FLOATS;
            Cross = Glsl::Cross (vector(Fixed(3)), vector(Fixed(3))) -> vector(Fixed(3));
            FaceForward = Glsl::FaceForward (FLOATS, FLOATS, FLOATS) -> FLOATS;
            Reflect = Glsl::Reflect (FLOATS, FLOATS) -> FLOATS;
            Refract = Glsl::Refract (FLOATS, FLOATS, SCALAR) -> FLOATS;

            Determinant = Glsl::Determinant (matrix(Rows, Rows)) -> SCALAR;
            Transpose = Core::Transpose (matrix(Rows, Columns)) -> matrix(Columns, Rows);
            OuterProduct = Core::OuterProduct
                (vector(Columns), vector(Rows)) -> matrix(Rows, Columns);
            MatrixTimesScalar = Core::MatrixTimesScalar
                (matrix(Rows, Columns), SCALAR) -> matrix(Rows, Columns);
            MatrixTimesVector = Core::MatrixTimesVector
                (matrix(Rows, Columns), vector(Rows)) -> vector(Columns);
            VectorTimesMatrix = Core::VectorTimesMatrix
                (vector(Columns), matrix(Rows, Columns)) -> vector(Rows);
            MatrixTimesMatrix = Core::MatrixTimesMatrix
                (matrix(Inner, Columns), matrix(Rows, Inner)) -> matrix(Rows, Columns);

            BitCount = Core::BitCount (WORDS) -> UINTS;
            BitReverse = Core::BitReverse (WORDS) -> WORDS;
            FindILsb = Glsl::FindILsb (WORDS) -> UINTS;
            FindSMsb = Glsl::FindSMsb (WORDS) -> UINTS;
            FindUMsb = Glsl::FindUMsb (WORDS) -> UINTS;
            PackHalf2x16 = Glsl::PackHalf2x16 (FLOAT2) -> UINT;
            UnpackHalf2x16 = Glsl::UnpackHalf2x16 (UINT) -> FLOAT2;
            IsResident = Core::ImageSparseTexelsResident (UINT) -> BOOL;
        }
        [Pure] {
            SDotBytes = Core::SDot (UINT, UINT) -> INT;
            UDotBytes = Core::UDot (UINT, UINT) -> UINT;
        }
    }

    pub enum DerivativeOp {
        [Pinned, CONVERGENT | DERIVATIVES; Derivative] {
            DPdx = Core::DPdx (SINGLES) -> SINGLES;
            DPdxCoarse = Core::DPdxCoarse (SINGLES) -> SINGLES;
            DPdxFine = Core::DPdxFine (SINGLES) -> SINGLES;
            DPdy = Core::DPdy (SINGLES) -> SINGLES;
            DPdyCoarse = Core::DPdyCoarse (SINGLES) -> SINGLES;
            DPdyFine = Core::DPdyFine (SINGLES) -> SINGLES;
            Fwidth = Core::Fwidth (SINGLES) -> SINGLES;
            FwidthFine = Core::FwidthFine (SINGLES) -> SINGLES;
        }
    }

    /// Interpolates a pixel's input anew.
    pub enum InterpolateOp {
        [Pinned; Interpolation] {
            AtCentroid = Glsl::InterpolateAtCentroid (Place(&SINGLES)) -> SINGLES;
            AtSample = Glsl::InterpolateAtSample (Place(&SINGLES), UINT) -> SINGLES;
            AtOffset = Glsl::InterpolateAtOffset (Place(&SINGLES), FLOAT2) -> SINGLES;
        }
    }

    /// The operands that an [`ImageAccess`](crate::ImageAccess) names follow those given here.
    /// A `float` after the location is the value to compare with. A sparse result starts with its
    /// status.
    pub enum ImageOp {
        [Pinned, CONVERGENT | DERIVATIVES | SAMPLES; Derivative] {
            Sample = Core::ImageSampleImplicitLod (Texture, Sampler, LOCATION) -> TEXEL;
            Compare = Core::ImageSampleDrefImplicitLod
                (Texture, Sampler, LOCATION, FLOAT) -> SCALAR;
            SparseSample = Core::ImageSparseSampleImplicitLod
                (Texture, Sampler, LOCATION) -> Pair(&[UINT, TEXEL]);
            SparseCompare = Core::ImageSparseSampleDrefImplicitLod
                (Texture, Sampler, LOCATION, FLOAT) -> Pair(&[UINT, SCALAR]);
            QueryLod = Core::ImageQueryLod (Texture, Sampler, GRADIENT) -> FLOAT2;
        }
        [Pure, SAMPLES] {
            SampleExplicit = Core::ImageSampleExplicitLod (Texture, Sampler, LOCATION) -> TEXEL;
            CompareExplicit = Core::ImageSampleDrefExplicitLod
                (Texture, Sampler, LOCATION, FLOAT) -> SCALAR;
            SparseSampleExplicit = Core::ImageSparseSampleExplicitLod
                (Texture, Sampler, LOCATION) -> Pair(&[UINT, TEXEL]);
            SparseCompareExplicit = Core::ImageSparseSampleDrefExplicitLod
                (Texture, Sampler, LOCATION, FLOAT) -> Pair(&[UINT, SCALAR]);
        }
        [Pure, SAMPLES | ANY_OFFSET] {
            Gather = Core::ImageGather (Texture, Sampler, LOCATION, INDEX) -> TEXEL;
            GatherCompare = Core::ImageDrefGather (Texture, Sampler, LOCATION, FLOAT) -> TEXEL;
            SparseGather = Core::ImageSparseGather
                (Texture, Sampler, LOCATION, INDEX) -> Pair(&[UINT, TEXEL]);
            SparseGatherCompare = Core::ImageSparseDrefGather
                (Texture, Sampler, LOCATION, FLOAT) -> Pair(&[UINT, TEXEL]);
        }
        [Pure] {
            Fetch = Core::ImageFetch (Texture, ADDRESS) -> TEXEL;
            SparseFetch = Core::ImageSparseFetch (Texture, ADDRESS) -> Pair(&[UINT, TEXEL]);
            QuerySize = Core::ImageQuerySize (Texture) -> row(Is(Scalar::U32), Extent);
            QuerySizeLod = Core::ImageQuerySizeLod (Texture, UINT) -> row(Is(Scalar::U32), Extent);
            QueryLevels = Core::ImageQueryLevels (Texture) -> UINT;
            QuerySamples = Core::ImageQuerySamples (Texture) -> UINT;
        }
        [Pinned] {
            Read = Core::ImageRead (Texture, ADDRESS) -> TEXEL;
            SparseRead = Core::ImageSparseRead (Texture, ADDRESS) -> Pair(&[UINT, TEXEL]);
        }
    }

    /// A first `uint` is the scope, which is the subgroup. All count as writes: shaders rely on
    /// them to order the lanes' accesses, and DXC keeps them even where their result is unused.
    pub enum WaveOp {
        [Writes, CONVERGENT] {
            Elect = Core::GroupNonUniformElect (UINT) -> BOOL;
            Any = Core::GroupNonUniformAny (UINT, BOOL) -> BOOL;
            All = Core::GroupNonUniformAll (UINT, BOOL) -> BOOL;
            AllEqual = Core::GroupNonUniformAllEqual (UINT, SCALAR) -> BOOL;
            // For Vulkan 1.0, through an extension. It has no scope.
            AllEqualByVote = Core::SubgroupAllEqualKHR (SCALAR) -> BOOL;
            Ballot = Core::GroupNonUniformBallot (UINT, BOOL) -> BALLOT;
            Partition = Core::GroupNonUniformPartitionEXT (NUMBERS) -> BALLOT;
            BroadcastFirst = Core::GroupNonUniformBroadcastFirst (UINT, SCALARS) -> SCALARS;
            Shuffle = Core::GroupNonUniformShuffle (UINT, SCALARS, UINT) -> SCALARS;
        }
        [Writes, CONVERGENT | QUAD] {
            QuadBroadcast = Core::GroupNonUniformQuadBroadcast (UINT, SCALARS, UINT) -> SCALARS;
            QuadSwap = Core::GroupNonUniformQuadSwap (UINT, SCALARS, UINT) -> SCALARS;
            QuadAny = Core::GroupNonUniformQuadAnyKHR (BOOL) -> BOOL;
            QuadAll = Core::GroupNonUniformQuadAllKHR (BOOL) -> BOOL;
        }
    }

    /// Combines the values of the lanes that a [`Scan`](crate::Scan) picks. It is like a
    /// [`WaveOp`].
    pub enum FoldOp {
        [Writes, CONVERGENT] {
            FAdd = Core::GroupNonUniformFAdd (UINT, FLOATS) -> FLOATS;
            IAdd = Core::GroupNonUniformIAdd (UINT, INTEGERS) -> INTEGERS;
            FMul = Core::GroupNonUniformFMul (UINT, FLOATS) -> FLOATS;
            IMul = Core::GroupNonUniformIMul (UINT, INTEGERS) -> INTEGERS;
            FMin = Core::GroupNonUniformFMin (UINT, FLOATS) -> FLOATS;
            SMin = Core::GroupNonUniformSMin (UINT, INTEGERS) -> INTEGERS;
            UMin = Core::GroupNonUniformUMin (UINT, INTEGERS) -> INTEGERS;
            FMax = Core::GroupNonUniformFMax (UINT, FLOATS) -> FLOATS;
            SMax = Core::GroupNonUniformSMax (UINT, INTEGERS) -> INTEGERS;
            UMax = Core::GroupNonUniformUMax (UINT, INTEGERS) -> INTEGERS;
            BitwiseAnd = Core::GroupNonUniformBitwiseAnd (UINT, INTEGERS) -> INTEGERS;
            BitwiseOr = Core::GroupNonUniformBitwiseOr (UINT, INTEGERS) -> INTEGERS;
            BitwiseXor = Core::GroupNonUniformBitwiseXor (UINT, INTEGERS) -> INTEGERS;
            BallotBitCount = Core::GroupNonUniformBallotBitCount (UINT, BALLOT) -> UINT;
        }
    }

    /// A lone `uint` after the query picks its candidate (0) or its committed (1) intersection.
    pub enum RayQueryOp {
        [Writes] {
            Initialize = Core::RayQueryInitializeKHR
                (QUERY, SCENE, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT) -> VOID;
            Proceed = Core::RayQueryProceedKHR (QUERY) -> BOOL;
            Terminate = Core::RayQueryTerminateKHR (QUERY) -> VOID;
            ConfirmIntersection = Core::RayQueryConfirmIntersectionKHR (QUERY) -> VOID;
            GenerateIntersection = Core::RayQueryGenerateIntersectionKHR (QUERY, FLOAT) -> VOID;
            RayFlags = Core::RayQueryGetRayFlagsKHR (QUERY) -> UINT;
            RayTMin = Core::RayQueryGetRayTMinKHR (QUERY) -> FLOAT;
            WorldRayOrigin = Core::RayQueryGetWorldRayOriginKHR (QUERY) -> FLOAT3;
            WorldRayDirection = Core::RayQueryGetWorldRayDirectionKHR (QUERY) -> FLOAT3;
            IsOpaqueBox = Core::RayQueryGetIntersectionCandidateAABBOpaqueKHR (QUERY) -> BOOL;
            Type = Core::RayQueryGetIntersectionTypeKHR (QUERY, UINT) -> UINT;
            RayT = Core::RayQueryGetIntersectionTKHR (QUERY, UINT) -> FLOAT;
            InstanceId = Core::RayQueryGetIntersectionInstanceIdKHR (QUERY, UINT) -> UINT;
            CustomIndex = Core::RayQueryGetIntersectionInstanceCustomIndexKHR (QUERY, UINT) -> UINT;
            RecordOffset = Core::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
                (QUERY, UINT) -> UINT;
            GeometryIndex = Core::RayQueryGetIntersectionGeometryIndexKHR (QUERY, UINT) -> UINT;
            PrimitiveIndex = Core::RayQueryGetIntersectionPrimitiveIndexKHR (QUERY, UINT) -> UINT;
            Barycentrics = Core::RayQueryGetIntersectionBarycentricsKHR (QUERY, UINT) -> FLOAT2;
            FrontFace = Core::RayQueryGetIntersectionFrontFaceKHR (QUERY, UINT) -> BOOL;
            ObjectRayOrigin = Core::RayQueryGetIntersectionObjectRayOriginKHR
                (QUERY, UINT) -> FLOAT3;
            ObjectRayDirection = Core::RayQueryGetIntersectionObjectRayDirectionKHR
                (QUERY, UINT) -> FLOAT3;
            ObjectToWorld = Core::RayQueryGetIntersectionObjectToWorldKHR
                (QUERY, UINT) -> TRANSFORM;
            WorldToObject = Core::RayQueryGetIntersectionWorldToObjectKHR
                (QUERY, UINT) -> TRANSFORM;
            Positions = Core::RayQueryGetIntersectionTriangleVertexPositionsKHR
                (QUERY, UINT) -> Anything;
        }
    }

    /// Works on the variable that holds a hit object. [`Op::HitValue`] has the same on values.
    pub enum HitOp {
        [Writes; HitObject] {
            RecordEmpty = Core::HitObjectRecordEmptyEXT (HIT) -> VOID;
            RecordMiss = Core::HitObjectRecordMissEXT
                (HIT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT) -> VOID;
            RecordFromQuery = Core::HitObjectRecordFromQueryEXT
                (HIT, QUERY, UINT, MEMORY, UINT) -> VOID;
            TraceRay = Core::HitObjectTraceRayEXT
                (HIT, SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, MEMORY)
                -> VOID;
            Invoke = Core::HitObjectExecuteShaderEXT (HIT, MEMORY) -> VOID;
            SetTableIndex = Core::HitObjectSetShaderBindingTableRecordIndexEXT (HIT, UINT) -> VOID;
            TableIndex = Core::HitObjectGetShaderBindingTableRecordIndexEXT (HIT) -> UINT;
            // The word at a byte offset from the address that the instruction gives.
            RecordWord = Core::HitObjectGetShaderRecordBufferHandleEXT (HIT, UINT) -> UINT;
            Attributes = Core::HitObjectGetAttributesEXT (HIT, MEMORY) -> VOID;
            IsEmpty = Core::HitObjectIsEmptyEXT (HIT) -> BOOL;
            IsHit = Core::HitObjectIsHitEXT (HIT) -> BOOL;
            IsMiss = Core::HitObjectIsMissEXT (HIT) -> BOOL;
            RayFlags = Core::HitObjectGetRayFlagsEXT (HIT) -> UINT;
            RayTMin = Core::HitObjectGetRayTMinEXT (HIT) -> FLOAT;
            RayTMax = Core::HitObjectGetRayTMaxEXT (HIT) -> FLOAT;
            WorldRayOrigin = Core::HitObjectGetWorldRayOriginEXT (HIT) -> FLOAT3;
            WorldRayDirection = Core::HitObjectGetWorldRayDirectionEXT (HIT) -> FLOAT3;
            ObjectRayOrigin = Core::HitObjectGetObjectRayOriginEXT (HIT) -> FLOAT3;
            ObjectRayDirection = Core::HitObjectGetObjectRayDirectionEXT (HIT) -> FLOAT3;
            ObjectToWorld = Core::HitObjectGetObjectToWorldEXT (HIT) -> TRANSFORM;
            WorldToObject = Core::HitObjectGetWorldToObjectEXT (HIT) -> TRANSFORM;
            InstanceId = Core::HitObjectGetInstanceIdEXT (HIT) -> UINT;
            CustomIndex = Core::HitObjectGetInstanceCustomIndexEXT (HIT) -> UINT;
            GeometryIndex = Core::HitObjectGetGeometryIndexEXT (HIT) -> UINT;
            PrimitiveIndex = Core::HitObjectGetPrimitiveIndexEXT (HIT) -> UINT;
            HitKind = Core::HitObjectGetHitKindEXT (HIT) -> UINT;
            Positions = Core::HitObjectGetIntersectionTriangleVertexPositionsEXT (HIT) -> Anything;
        }
        [Writes; Reorder] {
            Reorder = Core::ReorderThreadWithHitObjectEXT (HIT, Repeated(&UINT)) -> VOID;
        }
    }

    /// What talks to the pipeline, to the device or to a tool.
    pub enum SystemOp {
        // The emitter also limits a barrier by its memory scope, which is an operand.
        [Writes, CONVERGENT; GroupBarrier] {
            ControlBarrier = Core::ControlBarrier (UINT, UINT, UINT) -> VOID;
        }
        [Writes] {
            MemoryBarrier = Core::MemoryBarrier (UINT, UINT) -> VOID;
            // It keeps its place among the accesses that it times.
            ReadClock = Core::ReadClockKHR (UINT) -> LONG;
            Printf = NonSemantic::DebugPrintf (STRING, Repeated(&Anything)) -> VOID;
            DebugBreak = NonSemantic::DebugBreak () -> VOID;
        }
        [Pinned; HelperQuery] {
            IsHelperInvocation = Core::IsHelperInvocationEXT () -> BOOL;
        }
        [Writes; Emission] {
            EmitVertex = Core::EmitVertex () -> VOID;
            EndPrimitive = Core::EndPrimitive () -> VOID;
        }
        [Writes, CONVERGENT; MeshOutput] {
            SetMeshOutputs = Core::SetMeshOutputsEXT (UINT, UINT) -> VOID;
        }
        [Writes; Trace] {
            TraceRay = Core::TraceRayKHR
                (SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, MEMORY) -> VOID;
            TraceRayNv = Core::TraceNV
                (SCENE, UINT, UINT, UINT, UINT, UINT, FLOAT3, FLOAT, FLOAT3, FLOAT, UINT) -> VOID;
        }
        [Writes; Reorder] {
            ReorderByHint = Core::ReorderThreadWithHintEXT (UINT, UINT) -> VOID;
        }
        [Writes; Call] {
            ExecuteCallable = Core::ExecuteCallableKHR (UINT, MEMORY) -> VOID;
            ExecuteCallableNv = Core::ExecuteCallableNV (UINT, UINT) -> VOID;
        }
        [Writes; HitReport] {
            ReportIntersection = Core::ReportIntersectionKHR (FLOAT, UINT) -> BOOL;
        }
        [Writes; HitVerdict] {
            IgnoreIntersectionNv = Core::IgnoreIntersectionNV () -> VOID;
            TerminateRayNv = Core::TerminateRayNV () -> VOID;
        }
    }

    /// What ends the invocation, as an [`Exit`](crate::Exit).
    pub enum Terminator {
        [Writes; HitVerdict] {
            IgnoreIntersection = Core::IgnoreIntersectionKHR () -> VOID;
            TerminateRay = Core::TerminateRayKHR () -> VOID;
        }
        [Writes, CONVERGENT; MeshTasks] {
            EmitMeshTasks = Core::EmitMeshTasksEXT (UINT, UINT, UINT, MEMORY) -> VOID;
        }
    }
}

impl Module {
    /// A load of read-only memory is in fact pure. A call has the traits of all that it reaches,
    /// and the limits of a variable or a resource follow from its declaration.
    #[inline]
    pub fn properties(&self, op: Op) -> Properties {
        use Op::*;
        match op {
            Number(_) | Zero | Composite | Table(_) | Undefined => properties!(Pure),
            Specialization(_) | String(_) | Parameter => properties!(Pure),
            PlaceParameter | Local(_) | Variable(_) | Contents | Counter => properties!(Pure),
            Bytes | Texel | Pointee { .. } | Member(_) | Element => properties!(Pure),
            Length | AddressOf | Resource(_) | Resources(_) | FromHeap { .. } => properties!(Pure),
            Construct | Extract(_) | Insert(_) | ExtractAt | InsertAt => properties!(Pure),
            Shuffle(_) | Unary(_) | Binary(_) | Convert | Bitcast | Select => properties!(Pure),
            Copy | Precise | NonUniform | MatrixLength(_) => properties!(Pure),
            Load | Describe(_) => properties!(Pinned),
            Store | Atomic(_) | Call(_) | Stage(StageOp::Mode { .. }) => properties!(Writes),
            Check(CheckOp::Step) => properties!(Pure),
            Check(_) => properties!(Writes),
            Discard => properties!(Writes; Discard),
            Stage(StageOp::Append) => properties!(Writes; Emission),
            Stage(StageOp::DispatchMesh) => properties!(Writes, CONVERGENT; MeshDispatch),
            Stage(StageOp::AtVertex) => properties!(Pinned; Interpolation),
            Stage(StageOp::Interpolate(op)) | Interpolate(op) => op.properties(),
            Math(op) => op.properties(),
            Derivative(op) => op.properties(),
            Image(access) => Properties { effect: access.effect, ..access.op.properties() },
            Wave(op) => op.properties(),
            WaveFold(op, _) => op.properties(),
            RayQuery(op) => op.properties(),
            Hit(op) => op.properties(),
            HitValue(op) => Properties { effect: op.effect_on_values(), ..op.properties() },
            HitHandle => properties!(Pure),
            System(op) => op.properties(),
            Instruction(id) => self.instruction(id).properties,
        }
    }
}

impl Op {
    /// The verifier adds what depends on a declaration, or on counting components.
    pub(crate) fn signature(self) -> Option<Signature> {
        Some(match self {
            Op::Number(_) | Op::Zero | Op::Table(_) | Op::Undefined => takes!(() -> Anything),
            Op::Specialization(_) | Op::String(_) | Op::Resources(_) => takes!(() -> Anything),
            Op::Parameter | Op::PlaceParameter => takes!(() -> Anything),
            Op::Local(_) | Op::Variable(_) => takes!(() -> Anything),
            Op::Contents => takes!((RESOURCE) -> Anything),
            Op::Counter => takes!((Object(ObjectKind::has_counter)) -> INT),
            Op::Bytes => takes!((BYTES, UINT) -> Anything),
            Op::Texel => takes!((Texture, ADDRESS, Optional(&INDEX)) -> Anything),
            Op::Pointee { .. } => takes!((Pointer) -> Anything),
            Op::Member(_) => takes!((Place(&T)) -> Part),
            Op::Element => takes!((Place(&T), INDEX) -> Part),
            Op::Load => takes!((Place(&T)) -> T),
            Op::Store => takes!((Place(&T), T) -> VOID),
            Op::Atomic(AtomicOp::Exchange) => takes!((Place(&T), T) -> T),
            Op::Atomic(AtomicOp::CompareExchange) => {
                takes!((Place(&T), T, T) -> T)
            }
            Op::Atomic(_) => takes!((Place(&INTEGER), INTEGER) -> INTEGER),
            Op::Length => takes!((MEMORY) -> UINT),
            Op::AddressOf => takes!((MEMORY) -> Pointer),
            Op::Resource(_) => takes!((Repeated(&INDEX)) -> Anything),
            Op::FromHeap { .. } => takes!((UINT) -> RESOURCE),
            Op::Composite | Op::Construct => takes!((Repeated(&Anything)) -> Anything),
            Op::Extract(_) => takes!((T) -> Part),
            Op::Insert(_) => takes!((T, Part) -> T),
            Op::ExtractAt => takes!((T, INDEX) -> Part),
            Op::InsertAt => takes!((SCALARS, INDEX, SCALAR) -> SCALARS),
            Op::Shuffle(_) => takes!((row(ANY, Rows), row(ANY, Inner)) -> row(ANY, Columns)),
            Op::Unary(UnaryOp::Negate) => takes!((NUMBERS) -> NUMBERS),
            Op::Unary(UnaryOp::Not) => takes!((BITS) -> BITS),
            Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual) => takes!((SCALARS, SCALARS) -> BOOLS),
            Op::Binary(op) if op.is_comparison() => takes!((NUMBERS, NUMBERS) -> BOOLS),
            Op::Binary(op) if op.is_shift() => takes!((INTEGERS, INTEGERS) -> INTEGERS),
            Op::Binary(op) if op.is_bitwise() => takes!((BITS, BITS) -> BITS),
            Op::Binary(_) => takes!((NUMBERS, NUMBERS) -> NUMBERS),
            Op::Convert => takes!((SCALARS) -> CONVERTED),
            Op::Bitcast => takes!((Anything) -> Anything),
            Op::Select => takes!((BOOLS, T, T) -> T),
            Op::Copy | Op::Precise | Op::NonUniform => takes!((T) -> T),
            Op::MatrixLength(_) => takes!(() -> UINT),
            Op::Discard => takes!(() -> VOID),
            Op::Describe(_) => takes!((Repeated(&Anything)) -> VOID),
            Op::Stage(StageOp::Append) => takes!((MEMORY, Anything) -> VOID),
            Op::Stage(StageOp::DispatchMesh) => Terminator::EmitMeshTasks.signature(),
            Op::Stage(StageOp::AtVertex) => takes!((T, UINT) -> T),
            Op::Stage(StageOp::Interpolate(_)) => takes!((T, Optional(&NUMBERS)) -> T),
            Op::Stage(StageOp::Mode { .. }) => takes!((UINT, Repeated(&Anything)) -> VOID),
            Op::Check(CheckOp::Assert) => takes!((BOOL, Repeated(&Anything)) -> VOID),
            Op::Check(CheckOp::Index(_)) => takes!((INDEX) -> VOID),
            Op::Check(CheckOp::Unset(_)) => takes!((MEMORY) -> VOID),
            Op::Check(CheckOp::Use(_)) => takes!((BOOL) -> VOID),
            Op::Check(CheckOp::Step) => takes!((T, T) -> T),
            Op::Check(CheckOp::Allocate) => takes!((LONG) -> LONG),
            Op::Check(CheckOp::Free) => takes!((LONG) -> VOID),
            Op::Math(op) => op.signature(),
            Op::Derivative(op) => op.signature(),
            Op::Interpolate(op) => op.signature(),
            Op::Image(access) => access.op.signature(),
            Op::Wave(op) => op.signature(),
            Op::WaveFold(op, _) => op.signature(),
            Op::RayQuery(op) => op.signature(),
            Op::Hit(op) => op.signature(),
            Op::HitHandle => takes!((Anything) -> Anything),
            Op::System(op) => op.signature(),
            Op::Call(_) | Op::Instruction(_) | Op::HitValue(_) => return None,
        })
    }
}
