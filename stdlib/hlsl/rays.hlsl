// What ray-tracing pipelines and ray queries share, and the system values of the former.

struct [[hlslc::object]] RaytracingAccelerationStructure {};

struct RayDesc {
    float3 Origin;
    float TMin;
    float3 Direction;
    float TMax;
};

struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
};

typedef uint RAY_FLAG;
static const uint RAY_FLAG_NONE = 0;
static const uint RAY_FLAG_FORCE_OPAQUE = 0x1;
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const uint RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

// For subobjects, which are ignored. The misspelt names are Direct3D's.
static const uint RAYTRACING_PIPELINE_FLAG_NONE = 0;
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS = 0x400;
static const uint STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1;
static const uint STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1;
static const uint STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2;
static const uint STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2;
static const uint STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS = 0x4;

static const uint HIT_KIND_NONE = 0;
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 0xff;

[[hlslc::intrinsic("BuiltIn", "LaunchIdKHR")]] uint3 DispatchRaysIndex();
[[hlslc::intrinsic("BuiltIn", "LaunchSizeKHR")]] uint3 DispatchRaysDimensions();
[[hlslc::intrinsic("BuiltIn", "WorldRayOriginKHR")]] float3 WorldRayOrigin();
[[hlslc::intrinsic("BuiltIn", "WorldRayDirectionKHR")]] float3 WorldRayDirection();
[[hlslc::intrinsic("BuiltIn", "ObjectRayOriginKHR")]] float3 ObjectRayOrigin();
[[hlslc::intrinsic("BuiltIn", "ObjectRayDirectionKHR")]] float3 ObjectRayDirection();
[[hlslc::intrinsic("BuiltIn", "RayTminKHR")]] float RayTMin();
[[hlslc::intrinsic("BuiltIn", "RayTmaxKHR")]] float RayTCurrent();
[[hlslc::intrinsic("BuiltIn", "IncomingRayFlagsKHR")]] uint RayFlags();
[[hlslc::intrinsic("BuiltIn", "HitKindKHR")]] uint HitKind();
[[hlslc::intrinsic("BuiltIn", "InstanceId")]] uint InstanceIndex();
[[hlslc::intrinsic("BuiltIn", "InstanceCustomIndexKHR")]] uint InstanceID();
[[hlslc::intrinsic("BuiltIn", "RayGeometryIndexKHR")]] uint GeometryIndex();
[[hlslc::intrinsic("BuiltIn", "PrimitiveId")]] uint PrimitiveIndex();

[[hlslc::intrinsic("BuiltIn", "ObjectToWorldKHR")]] float4x3 ObjectToWorld4x3();
float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }

[[hlslc::intrinsic("BuiltIn", "WorldToObjectKHR")]] float4x3 WorldToObject4x3();
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
float3x4 WorldToObject() { return WorldToObject3x4(); }

[[hlslc::intrinsic("IgnoreHit")]] void IgnoreHit();
[[hlslc::intrinsic("AcceptHit")]] void AcceptHitAndEndSearch();
