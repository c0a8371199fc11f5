// Inline ray tracing. A number after an operation picks the candidate (0) or the committed (1)
// intersection.

/// A mask of options for the second template argument of `RayQuery`.
typedef uint RAYQUERY_FLAG;
/// Asks for none of the options of a `RayQuery`.
static const uint RAYQUERY_FLAG_NONE = 0;
/// Lets a `RayQuery` meet opacity micromaps.
static const uint RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;

/// The kind of hit that a query has committed, as `RayQuery::CommittedStatus` gives it.
typedef uint COMMITTED_STATUS;
/// The query has committed no hit.
static const uint COMMITTED_NOTHING = 0;
/// The query's committed hit is on a triangle.
static const uint COMMITTED_TRIANGLE_HIT = 1;
/// The query's committed hit is on a procedural primitive.
static const uint COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

/// The kind of candidate at which a query has stopped, as `RayQuery::CandidateType` gives it.
typedef uint CANDIDATE_TYPE;
/// The candidate is a triangle that is not opaque, so the shader decides whether it is hit.
static const uint CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
/// The candidate is the box of a procedural primitive, which the shader must intersect itself.
static const uint CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

namespace hlslc {

template <typename T> [[hlslc::intrinsic("RayQuery", "IsOpaqueBox")]]
bool is_opaque_box([[vk::ext_reference]] inout T query);

template <typename T> [[hlslc::intrinsic("RayQuery", "Positions", 0)]]
hlslc::Vertices candidate_vertices([[vk::ext_reference]] inout T query);

template <typename T> [[hlslc::intrinsic("RayQuery", "Positions", 1)]]
hlslc::Vertices committed_vertices([[vk::ext_reference]] inout T query);

}

/// Traces a ray within the calling shader, with the `RAY_FLAG`s in `Flags` always set.
template <uint Flags, uint QueryFlags = 0> struct [[hlslc::object]] RayQuery {
    /// Sets up `ray` in `scene` for `Proceed`, with more `flags`, for the instances in `mask`.
    [[hlslc::intrinsic("TraceInline")]]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray);
    /// Searches on, and is true at a candidate that the shader must judge, or false at the end.
    [[hlslc::intrinsic("RayQuery", "Proceed")]] bool Proceed();
    /// Ends the search and keeps the committed hit, so that the next `Proceed` is false.
    [[hlslc::intrinsic("RayQuery", "Terminate")]] void Abort();
    /// Accepts the candidate, which must be a triangle, as the closest hit so far.
    [[hlslc::intrinsic("RayQuery", "ConfirmIntersection")]] void CommitNonOpaqueTriangleHit();
    /// Accepts a hit at `t` on the procedural candidate; `t` must be in the ray's current range.
    [[hlslc::intrinsic("RayQuery", "GenerateIntersection")]]
    void CommitProceduralPrimitiveHit(float t);

    /// The ray's `RAY_FLAG`s: those of the template and those given to `TraceRayInline`.
    [[hlslc::intrinsic("RayQuery", "RayFlags")]] uint RayFlags();
    /// The `t` at which the ray starts, in lengths of its direction.
    [[hlslc::intrinsic("RayQuery", "RayTMin")]] float RayTMin();
    /// The ray's origin in world space, as it was given to `TraceRayInline`.
    [[hlslc::intrinsic("RayQuery", "WorldRayOrigin")]] float3 WorldRayOrigin();
    /// The ray's direction in world space, as it was given to `TraceRayInline`.
    [[hlslc::intrinsic("RayQuery", "WorldRayDirection")]] float3 WorldRayDirection();

    /// The `CANDIDATE_TYPE` of the candidate, which exists only after `Proceed` gave true.
    [[hlslc::intrinsic("RayQuery", "Type", 0)]] uint CandidateType();
    /// The `t` at which the ray meets the candidate, which must be a triangle.
    [[hlslc::intrinsic("RayQuery", "RayT", 0)]] float CandidateTriangleRayT();
    /// The position of the candidate's instance in the top-level acceleration structure.
    [[hlslc::intrinsic("RayQuery", "InstanceId", 0)]] uint CandidateInstanceIndex();
    /// The custom index that the application gave to the candidate's instance.
    [[hlslc::intrinsic("RayQuery", "CustomIndex", 0)]]
    uint CandidateInstanceID();
    /// The offset that the candidate's instance has in the table of hit groups.
    [[hlslc::intrinsic("RayQuery", "RecordOffset", 0)]]
    uint CandidateInstanceContributionToHitGroupIndex();
    /// The position of the candidate's geometry in its bottom-level acceleration structure.
    [[hlslc::intrinsic("RayQuery", "GeometryIndex", 0)]]
    uint CandidateGeometryIndex();
    /// The position of the candidate's triangle or box in its geometry.
    [[hlslc::intrinsic("RayQuery", "PrimitiveIndex", 0)]]
    uint CandidatePrimitiveIndex();
    /// The weights of the second and third vertices where the ray meets the candidate triangle.
    [[hlslc::intrinsic("RayQuery", "Barycentrics", 0)]]
    float2 CandidateTriangleBarycentrics();
    /// Whether the ray meets the candidate triangle from its front.
    [[hlslc::intrinsic("RayQuery", "FrontFace", 0)]]
    bool CandidateTriangleFrontFace();
    /// The ray's origin in the space of the candidate's instance.
    [[hlslc::intrinsic("RayQuery", "ObjectRayOrigin", 0)]]
    float3 CandidateObjectRayOrigin();
    /// The ray's direction in the space of the candidate's instance.
    [[hlslc::intrinsic("RayQuery", "ObjectRayDirection", 0)]]
    float3 CandidateObjectRayDirection();
    /// The matrix from the candidate's object space to world space, for `mul(point, m)`.
    [[hlslc::intrinsic("RayQuery", "ObjectToWorld", 0)]]
    float4x3 CandidateObjectToWorld4x3();
    /// The matrix from world space to the candidate's object space, for `mul(point, m)`.
    [[hlslc::intrinsic("RayQuery", "WorldToObject", 0)]]
    float4x3 CandidateWorldToObject4x3();
    /// The matrix from the candidate's object space to world space, for `mul(m, point)`.
    float3x4 CandidateObjectToWorld3x4() { return transpose(this.CandidateObjectToWorld4x3()); }
    /// The matrix from world space to the candidate's object space, for `mul(m, point)`.
    float3x4 CandidateWorldToObject3x4() { return transpose(this.CandidateWorldToObject4x3()); }
    /// The vertices of the candidate triangle, in the space of its instance.
    [[hlslc::since(10)]] BuiltInTrianglePositions CandidateTriangleObjectPositions() {
        return hlslc::positions(hlslc::candidate_vertices(this));
    }
    /// Whether the candidate, which must be a procedural primitive, is not opaque.
    bool CandidateProceduralPrimitiveNonOpaque() { return !hlslc::is_opaque_box(this); }

    /// The `COMMITTED_STATUS`, which says what the closest accepted hit is on, if there is one.
    [[hlslc::intrinsic("RayQuery", "Type", 1)]] uint CommittedStatus();
    /// The `t` of the committed hit, in lengths of the ray's direction.
    [[hlslc::intrinsic("RayQuery", "RayT", 1)]] float CommittedRayT();
    /// The position of the committed hit's instance in the top-level acceleration structure.
    [[hlslc::intrinsic("RayQuery", "InstanceId", 1)]] uint CommittedInstanceIndex();
    /// The custom index that the application gave to the committed hit's instance.
    [[hlslc::intrinsic("RayQuery", "CustomIndex", 1)]]
    uint CommittedInstanceID();
    /// The offset that the committed hit's instance has in the table of hit groups.
    [[hlslc::intrinsic("RayQuery", "RecordOffset", 1)]]
    uint CommittedInstanceContributionToHitGroupIndex();
    /// The position of the committed hit's geometry in its bottom-level acceleration structure.
    [[hlslc::intrinsic("RayQuery", "GeometryIndex", 1)]]
    uint CommittedGeometryIndex();
    /// The position of the committed hit's triangle or box in its geometry.
    [[hlslc::intrinsic("RayQuery", "PrimitiveIndex", 1)]]
    uint CommittedPrimitiveIndex();
    /// The weights of the second and third vertices where the ray meets the committed triangle.
    [[hlslc::intrinsic("RayQuery", "Barycentrics", 1)]]
    float2 CommittedTriangleBarycentrics();
    /// Whether the ray meets the committed triangle from its front.
    [[hlslc::intrinsic("RayQuery", "FrontFace", 1)]]
    bool CommittedTriangleFrontFace();
    /// The ray's origin in the space of the committed hit's instance.
    [[hlslc::intrinsic("RayQuery", "ObjectRayOrigin", 1)]]
    float3 CommittedObjectRayOrigin();
    /// The ray's direction in the space of the committed hit's instance.
    [[hlslc::intrinsic("RayQuery", "ObjectRayDirection", 1)]]
    float3 CommittedObjectRayDirection();
    /// The matrix from the committed hit's object space to world space, for `mul(point, m)`.
    [[hlslc::intrinsic("RayQuery", "ObjectToWorld", 1)]]
    float4x3 CommittedObjectToWorld4x3();
    /// The matrix from world space to the committed hit's object space, for `mul(point, m)`.
    [[hlslc::intrinsic("RayQuery", "WorldToObject", 1)]]
    float4x3 CommittedWorldToObject4x3();
    /// The vertices of the committed triangle, in the space of its instance.
    [[hlslc::since(10)]] BuiltInTrianglePositions CommittedTriangleObjectPositions() {
        return hlslc::positions(hlslc::committed_vertices(this));
    }
    /// The matrix from the committed hit's object space to world space, for `mul(m, point)`.
    float3x4 CommittedObjectToWorld3x4() { return transpose(this.CommittedObjectToWorld4x3()); }
    /// The matrix from world space to the committed hit's object space, for `mul(m, point)`.
    float3x4 CommittedWorldToObject3x4() { return transpose(this.CommittedWorldToObject4x3()); }
};
