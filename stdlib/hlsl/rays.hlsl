// What ray-tracing pipelines and ray queries share, and the system values of the former.

/// A top-level acceleration structure: the scene that rays are traced through.
struct [[hlslc::object]] RaytracingAccelerationStructure {};

/// A ray, made of the points `Origin + t * Direction` for `t` from `TMin` to `TMax`.
struct RayDesc {
    /// The ray's point at a `t` of 0, in world space.
    float3 Origin;
    /// The `t` at which the search for hits starts, which must not be negative.
    float TMin;
    /// The ray's step for each unit of `t`, in world space, which need not have a length of 1.
    float3 Direction;
    /// The `t` at which the search for hits ends, which must not be below `TMin`.
    float TMax;
};

/// What a hit shader is told about where a ray met a triangle.
struct BuiltInTriangleIntersectionAttributes {
    /// The weights of the second and third vertices; that of the first is `1 - x - y`.
    float2 barycentrics;
};

/// The vertices of a triangle, in the order in which the acceleration structure was given them.
struct BuiltInTrianglePositions {
    /// The first vertex.
    float3 p0;
    /// The second vertex.
    float3 p1;
    /// The third vertex.
    float3 p2;
};

namespace hlslc {
    typedef float3 Vertices[3];

    BuiltInTrianglePositions positions(hlslc::Vertices all) {
        BuiltInTrianglePositions result = { all[0], all[1], all[2] };
        return result;
    }

    [[hlslc::intrinsic("BuiltIn", "HitTriangleVertexPositionsKHR")]] hlslc::Vertices hit_vertices();
}

/// A mask of options for tracing one ray.
typedef uint RAY_FLAG;
/// Traces the ray without any option.
static const uint RAY_FLAG_NONE = 0;
/// Treats all geometry as opaque, so that no any-hit shader runs.
static const uint RAY_FLAG_FORCE_OPAQUE = 0x1;
/// Treats all geometry as not opaque, whatever its own flags and its instance's say.
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
/// Stops at the first accepted hit, which need not be the closest.
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
/// Runs no closest-hit shader for the ray.
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
/// Passes through triangles that the ray meets from their back.
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
/// Passes through triangles that the ray meets from their front.
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
/// Passes through geometry that is opaque.
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
/// Passes through geometry that is not opaque.
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
/// Passes through all triangles.
static const uint RAY_FLAG_SKIP_TRIANGLES = 0x100;
/// Passes through all procedural primitives.
static const uint RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
/// Reads opacity micromaps as only opaque or transparent, without their unknown states.
static const uint RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

// For subobjects, which are ignored. The misspelt names are Direct3D's.
/// Asks for no option in a pipeline's subobject, which hlslc ignores.
static const uint RAYTRACING_PIPELINE_FLAG_NONE = 0;
/// Makes a Direct3D pipeline skip triangles, in a subobject that hlslc ignores.
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100;
/// Makes a Direct3D pipeline skip procedural primitives, in a subobject that hlslc ignores.
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
/// Lets a Direct3D pipeline use opacity micromaps, in a subobject that hlslc ignores.
static const uint RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS = 0x400;
/// Lets a Direct3D state object use what others define, in a subobject that hlslc ignores.
static const uint STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1;
/// Lets a Direct3D state object use what others define, in a subobject that hlslc ignores.
static const uint STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1;
/// Lets others use what a Direct3D state object defines, in a subobject that hlslc ignores.
static const uint STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2;
/// Lets others use what a Direct3D state object defines, in a subobject that hlslc ignores.
static const uint STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2;
/// Lets a Direct3D state object be extended later, in a subobject that hlslc ignores.
static const uint STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS = 0x4;

/// The hit kind 0, which no triangle has.
static const uint HIT_KIND_NONE = 0;
/// What `HitKind` gives when the ray meets a triangle from its front.
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe;
/// What `HitKind` gives when the ray meets a triangle from its back.
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 0xff;

/// The position of this ray-generation invocation in the grid that was launched.
[[hlslc::intrinsic("BuiltIn", "LaunchIdKHR")]] uint3 DispatchRaysIndex();
/// The width, height and depth of the grid of ray-generation invocations.
[[hlslc::intrinsic("BuiltIn", "LaunchSizeKHR")]] uint3 DispatchRaysDimensions();
/// The current ray's origin in world space, as it was given to `TraceRay`.
[[hlslc::intrinsic("BuiltIn", "WorldRayOriginKHR")]] float3 WorldRayOrigin();
/// The current ray's direction in world space, as it was given to `TraceRay`.
[[hlslc::intrinsic("BuiltIn", "WorldRayDirectionKHR")]] float3 WorldRayDirection();
/// The current ray's origin in the space of the instance that it meets.
[[hlslc::intrinsic("BuiltIn", "ObjectRayOriginKHR")]] float3 ObjectRayOrigin();
/// The current ray's direction in the space of the instance that it meets.
[[hlslc::intrinsic("BuiltIn", "ObjectRayDirectionKHR")]] float3 ObjectRayDirection();
/// The `t` at which the current ray starts, in lengths of its direction.
[[hlslc::intrinsic("BuiltIn", "RayTminKHR")]] float RayTMin();
/// The `t` of the hit being shaded, or else of the closest hit so far, or else the ray's `TMax`.
[[hlslc::intrinsic("BuiltIn", "RayTmaxKHR")]] float RayTCurrent();
/// The `RAY_FLAG`s with which the current ray was traced.
[[hlslc::intrinsic("BuiltIn", "IncomingRayFlagsKHR")]] uint RayFlags();
/// The kind that `ReportHit` was given, or for a triangle the `HIT_KIND_TRIANGLE_*` of its side.
[[hlslc::intrinsic("BuiltIn", "HitKindKHR")]] uint HitKind();
/// The position of the current instance in the top-level acceleration structure.
[[hlslc::intrinsic("BuiltIn", "InstanceId")]] uint InstanceIndex();
/// The custom index that the application gave to the current instance.
[[hlslc::intrinsic("BuiltIn", "InstanceCustomIndexKHR")]] uint InstanceID();
/// The position of the current geometry in its bottom-level acceleration structure.
[[hlslc::intrinsic("BuiltIn", "RayGeometryIndexKHR")]] uint GeometryIndex();
/// The position of the current triangle or box in its geometry.
[[hlslc::intrinsic("BuiltIn", "PrimitiveId")]] uint PrimitiveIndex();
/// The vertices of the triangle that was hit, in the space of its instance.
[[hlslc::since(10)]] BuiltInTrianglePositions TriangleObjectPositions() {
    return hlslc::positions(hlslc::hit_vertices());
}

/// The matrix from the current instance's space to world space, for `mul(point, m)`.
[[hlslc::intrinsic("BuiltIn", "ObjectToWorldKHR")]] float4x3 ObjectToWorld4x3();
/// The matrix from the current instance's space to world space, for `mul(m, point)`.
float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
/// The matrix from the current instance's space to world space, for `mul(m, point)`.
float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }

/// The matrix from world space to the current instance's space, for `mul(point, m)`.
[[hlslc::intrinsic("BuiltIn", "WorldToObjectKHR")]] float4x3 WorldToObject4x3();
/// The matrix from world space to the current instance's space, for `mul(m, point)`.
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
/// The matrix from world space to the current instance's space, for `mul(m, point)`.
float3x4 WorldToObject() { return WorldToObject3x4(); }

/// Ends the any-hit shader and rejects its hit, keeping what was written to the payload.
[[hlslc::intrinsic("IgnoreHit")]] void IgnoreHit();
/// Ends the any-hit shader and takes its hit as the closest, without looking for a closer one.
[[hlslc::intrinsic("AcceptHit")]] void AcceptHitAndEndSearch();
