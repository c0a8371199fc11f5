// Inline ray tracing. An instruction is named without its `RayQuery` and `KHR`, and a number after
// it picks the candidate (0) or the committed (1) intersection.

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

template <typename T> [[hlslc::intrinsic("ray_query", "GetIntersectionCandidateAABBOpaque")]]
bool is_opaque_box([[vk::ext_reference]] inout T query);

}

template <uint Flags, uint QueryFlags = 0> struct [[hlslc::object]] RayQuery {
    [[hlslc::intrinsic("trace_inline")]]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray);
    [[hlslc::intrinsic("ray_query", "Proceed")]] bool Proceed();
    [[hlslc::intrinsic("ray_query", "Terminate")]] void Abort();
    [[hlslc::intrinsic("ray_query", "ConfirmIntersection")]] void CommitNonOpaqueTriangleHit();
    [[hlslc::intrinsic("ray_query", "GenerateIntersection")]]
    void CommitProceduralPrimitiveHit(float t);

    [[hlslc::intrinsic("ray_query", "GetRayFlags")]] uint RayFlags();
    [[hlslc::intrinsic("ray_query", "GetRayTMin")]] float RayTMin();
    [[hlslc::intrinsic("ray_query", "GetWorldRayOrigin")]] float3 WorldRayOrigin();
    [[hlslc::intrinsic("ray_query", "GetWorldRayDirection")]] float3 WorldRayDirection();

    [[hlslc::intrinsic("ray_query", "GetIntersectionType", 0)]] uint CandidateType();
    [[hlslc::intrinsic("ray_query", "GetIntersectionT", 0)]] float CandidateTriangleRayT();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceId", 0)]] uint CandidateInstanceIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceCustomIndex", 0)]]
    uint CandidateInstanceID();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceShaderBindingTableRecordOffset", 0)]]
    uint CandidateInstanceContributionToHitGroupIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionGeometryIndex", 0)]]
    uint CandidateGeometryIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionPrimitiveIndex", 0)]]
    uint CandidatePrimitiveIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionBarycentrics", 0)]]
    float2 CandidateTriangleBarycentrics();
    [[hlslc::intrinsic("ray_query", "GetIntersectionFrontFace", 0)]]
    bool CandidateTriangleFrontFace();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectRayOrigin", 0)]]
    float3 CandidateObjectRayOrigin();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectRayDirection", 0)]]
    float3 CandidateObjectRayDirection();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectToWorld", 0)]]
    float4x3 CandidateObjectToWorld4x3();
    [[hlslc::intrinsic("ray_query", "GetIntersectionWorldToObject", 0)]]
    float4x3 CandidateWorldToObject4x3();
    float3x4 CandidateObjectToWorld3x4() { return transpose(this.CandidateObjectToWorld4x3()); }
    float3x4 CandidateWorldToObject3x4() { return transpose(this.CandidateWorldToObject4x3()); }
    bool CandidateProceduralPrimitiveNonOpaque() { return !hlslc::is_opaque_box(this); }

    [[hlslc::intrinsic("ray_query", "GetIntersectionType", 1)]] uint CommittedStatus();
    [[hlslc::intrinsic("ray_query", "GetIntersectionT", 1)]] float CommittedRayT();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceId", 1)]] uint CommittedInstanceIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceCustomIndex", 1)]]
    uint CommittedInstanceID();
    [[hlslc::intrinsic("ray_query", "GetIntersectionInstanceShaderBindingTableRecordOffset", 1)]]
    uint CommittedInstanceContributionToHitGroupIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionGeometryIndex", 1)]]
    uint CommittedGeometryIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionPrimitiveIndex", 1)]]
    uint CommittedPrimitiveIndex();
    [[hlslc::intrinsic("ray_query", "GetIntersectionBarycentrics", 1)]]
    float2 CommittedTriangleBarycentrics();
    [[hlslc::intrinsic("ray_query", "GetIntersectionFrontFace", 1)]]
    bool CommittedTriangleFrontFace();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectRayOrigin", 1)]]
    float3 CommittedObjectRayOrigin();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectRayDirection", 1)]]
    float3 CommittedObjectRayDirection();
    [[hlslc::intrinsic("ray_query", "GetIntersectionObjectToWorld", 1)]]
    float4x3 CommittedObjectToWorld4x3();
    [[hlslc::intrinsic("ray_query", "GetIntersectionWorldToObject", 1)]]
    float4x3 CommittedWorldToObject4x3();
    float3x4 CommittedObjectToWorld3x4() { return transpose(this.CommittedObjectToWorld4x3()); }
    float3x4 CommittedWorldToObject3x4() { return transpose(this.CommittedWorldToObject4x3()); }
};
