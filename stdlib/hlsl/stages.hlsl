// What a stage uses to pass data on, and what looks at a pixel's inputs again.

namespace hlslc {
    template <typename T> struct Streams {
        [[hlslc::intrinsic("Stage", "Append")]] void Append(T vertex);
        [[hlslc::intrinsic("Stage", "RestartStrip")]] void RestartStrip();
    };

    template <typename T> [[hlslc::intrinsic("Stage", "DispatchMesh")]]
    void dispatch_mesh(uint x, uint y, uint z, [[vk::ext_reference]] T data);

    template <typename T> [[hlslc::intrinsic("Stage", "TraceRay")]]
    void trace_ray(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hit_group,
                   uint hit_group_stride, uint miss_shader, float3 origin, float t_min,
                   float3 direction, float t_max, inout T data);

    template <typename T> [[hlslc::intrinsic("Stage", "AtOffset")]]
    T at_offset(T attribute, float2 offset);
}

template <typename T> struct [[hlslc::object]] PointStream : hlslc::Streams<T> {};
template <typename T> struct [[hlslc::object]] LineStream : hlslc::Streams<T> {};
template <typename T> struct [[hlslc::object]] TriangleStream : hlslc::Streams<T> {};

[[hlslc::intrinsic("Stage", "SetMeshOutputs")]]
void SetMeshOutputCounts(uint vertex_count, uint primitive_count);

template <typename T>
void DispatchMesh(uint x, uint y, uint z, [[vk::ext_reference]] T data) {
    GroupMemoryBarrierWithGroupSync();
    hlslc::dispatch_mesh<T>(x, y, z, data);
}

template <typename T>
void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hit_group,
              uint hit_group_stride, uint miss_shader, RayDesc ray, inout T data) {
    hlslc::trace_ray<T>(scene, flags, mask, hit_group, hit_group_stride, miss_shader, ray.Origin,
                        ray.TMin, ray.Direction, ray.TMax, data);
}

template <typename T> [[hlslc::intrinsic("Stage", "CallShader")]]
void CallShader(uint shader, inout T data);

template <typename T> [[hlslc::intrinsic("Stage", "ReportHit")]]
bool ReportHit(float t, uint kind, T attributes);

template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Stage", "AtVertex")]]
T GetAttributeAtVertex(nointerpolation T attribute, uint vertex);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Stage", "AtCentroid")]]
T EvaluateAttributeCentroid(T attribute);

template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Stage", "AtSample")]]
T EvaluateAttributeAtSample(T attribute, uint sample_index);

// The low four bits of the offset count sixteenths of a pixel, with a sign.
template <typename T> [[hlslc::generic("T", "numeric")]]
T EvaluateAttributeSnapped(T attribute, int2 offset) {
    return hlslc::at_offset<T>(attribute, float2((offset << 28) >> 28) / 16.0f);
}

namespace vk {
    [[hlslc::variadic, hlslc::intrinsic("Stage", "Mode")]] void ext_execution_mode(uint mode);
    [[hlslc::variadic, hlslc::intrinsic("Stage", "ModeWithIds")]]
    void ext_execution_mode_id(uint mode);
}
