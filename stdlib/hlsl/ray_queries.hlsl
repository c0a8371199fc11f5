// Inline ray tracing. A number after an operation picks the candidate (0) or the committed (1)
// intersection.

typedef uint RAYQUERY_FLAG;
static const uint RAYQUERY_FLAG_NONE = 0;
static const uint RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;

typedef uint COMMITTED_STATUS;
static const uint COMMITTED_NOTHING = 0;
static const uint COMMITTED_TRIANGLE_HIT = 1;
static const uint COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

typedef uint CANDIDATE_TYPE;
static const uint CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const uint CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

namespace hlslc {

template <typename T> [[hlslc::intrinsic("RayQuery", "IsOpaqueBox")]]
bool is_opaque_box([[vk::ext_reference]] inout T query);

}

template <uint Flags, uint QueryFlags = 0> struct [[hlslc::object]] RayQuery {
    [[hlslc::intrinsic("TraceInline")]]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray);
    [[hlslc::intrinsic("RayQuery", "Proceed")]] bool Proceed();
    [[hlslc::intrinsic("RayQuery", "Terminate")]] void Abort();
    [[hlslc::intrinsic("RayQuery", "ConfirmIntersection")]] void CommitNonOpaqueTriangleHit();
    [[hlslc::intrinsic("RayQuery", "GenerateIntersection")]]
    void CommitProceduralPrimitiveHit(float t);

    [[hlslc::intrinsic("RayQuery", "RayFlags")]] uint RayFlags();
    [[hlslc::intrinsic("RayQuery", "RayTMin")]] float RayTMin();
    [[hlslc::intrinsic("RayQuery", "WorldRayOrigin")]] float3 WorldRayOrigin();
    [[hlslc::intrinsic("RayQuery", "WorldRayDirection")]] float3 WorldRayDirection();

    [[hlslc::intrinsic("RayQuery", "Type", 0)]] uint CandidateType();
    [[hlslc::intrinsic("RayQuery", "RayT", 0)]] float CandidateTriangleRayT();
    [[hlslc::intrinsic("RayQuery", "InstanceId", 0)]] uint CandidateInstanceIndex();
    [[hlslc::intrinsic("RayQuery", "CustomIndex", 0)]]
    uint CandidateInstanceID();
    [[hlslc::intrinsic("RayQuery", "RecordOffset", 0)]]
    uint CandidateInstanceContributionToHitGroupIndex();
    [[hlslc::intrinsic("RayQuery", "GeometryIndex", 0)]]
    uint CandidateGeometryIndex();
    [[hlslc::intrinsic("RayQuery", "PrimitiveIndex", 0)]]
    uint CandidatePrimitiveIndex();
    [[hlslc::intrinsic("RayQuery", "Barycentrics", 0)]]
    float2 CandidateTriangleBarycentrics();
    [[hlslc::intrinsic("RayQuery", "FrontFace", 0)]]
    bool CandidateTriangleFrontFace();
    [[hlslc::intrinsic("RayQuery", "ObjectRayOrigin", 0)]]
    float3 CandidateObjectRayOrigin();
    [[hlslc::intrinsic("RayQuery", "ObjectRayDirection", 0)]]
    float3 CandidateObjectRayDirection();
    [[hlslc::intrinsic("RayQuery", "ObjectToWorld", 0)]]
    float4x3 CandidateObjectToWorld4x3();
    [[hlslc::intrinsic("RayQuery", "WorldToObject", 0)]]
    float4x3 CandidateWorldToObject4x3();
    float3x4 CandidateObjectToWorld3x4() { return transpose(this.CandidateObjectToWorld4x3()); }
    float3x4 CandidateWorldToObject3x4() { return transpose(this.CandidateWorldToObject4x3()); }
    bool CandidateProceduralPrimitiveNonOpaque() { return !hlslc::is_opaque_box(this); }

    [[hlslc::intrinsic("RayQuery", "Type", 1)]] uint CommittedStatus();
    [[hlslc::intrinsic("RayQuery", "RayT", 1)]] float CommittedRayT();
    [[hlslc::intrinsic("RayQuery", "InstanceId", 1)]] uint CommittedInstanceIndex();
    [[hlslc::intrinsic("RayQuery", "CustomIndex", 1)]]
    uint CommittedInstanceID();
    [[hlslc::intrinsic("RayQuery", "RecordOffset", 1)]]
    uint CommittedInstanceContributionToHitGroupIndex();
    [[hlslc::intrinsic("RayQuery", "GeometryIndex", 1)]]
    uint CommittedGeometryIndex();
    [[hlslc::intrinsic("RayQuery", "PrimitiveIndex", 1)]]
    uint CommittedPrimitiveIndex();
    [[hlslc::intrinsic("RayQuery", "Barycentrics", 1)]]
    float2 CommittedTriangleBarycentrics();
    [[hlslc::intrinsic("RayQuery", "FrontFace", 1)]]
    bool CommittedTriangleFrontFace();
    [[hlslc::intrinsic("RayQuery", "ObjectRayOrigin", 1)]]
    float3 CommittedObjectRayOrigin();
    [[hlslc::intrinsic("RayQuery", "ObjectRayDirection", 1)]]
    float3 CommittedObjectRayDirection();
    [[hlslc::intrinsic("RayQuery", "ObjectToWorld", 1)]]
    float4x3 CommittedObjectToWorld4x3();
    [[hlslc::intrinsic("RayQuery", "WorldToObject", 1)]]
    float4x3 CommittedWorldToObject4x3();
    float3x4 CommittedObjectToWorld3x4() { return transpose(this.CommittedObjectToWorld4x3()); }
    float3x4 CommittedWorldToObject3x4() { return transpose(this.CommittedWorldToObject4x3()); }
};
