// What a stage uses to pass data on, and what looks at a pixel's inputs again.

namespace hlslc {
    template <typename T> struct Streams {
        /// Emits `vertex` as the next vertex of the stream.
        [[hlslc::intrinsic("Stage", "Append")]] void Append(T vertex);
        /// Ends the current strip, so that the next vertex starts a new one.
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

/// The output of a geometry shader that makes points from vertices of type `T`.
template <typename T> struct [[hlslc::object]] PointStream : hlslc::Streams<T> {};
/// The output of a geometry shader that makes line strips from vertices of type `T`.
template <typename T> struct [[hlslc::object]] LineStream : hlslc::Streams<T> {};
/// The output of a geometry shader that makes triangle strips from vertices of type `T`.
template <typename T> struct [[hlslc::object]] TriangleStream : hlslc::Streams<T> {};

/// Says how many vertices and primitives the mesh shader makes, before it writes any of them.
[[hlslc::intrinsic("Stage", "SetMeshOutputs")]]
void SetMeshOutputCounts(uint vertex_count, uint primitive_count);

/// Launches `x` by `y` by `z` mesh groups with `groupshared` `data`; all threads must reach it.
template <typename T>
void DispatchMesh(uint x, uint y, uint z, [[vk::ext_reference]] T data) {
    GroupMemoryBarrierWithGroupSync();
    hlslc::dispatch_mesh<T>(x, y, z, data);
}

/// Traces `ray` through `scene`, and runs its hit or miss shaders with `data` as their payload.
template <typename T>
void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hit_group,
              uint hit_group_stride, uint miss_shader, RayDesc ray, inout T data) {
    hlslc::trace_ray<T>(scene, flags, mask, hit_group, hit_group_stride, miss_shader, ray.Origin,
                        ray.TMin, ray.Direction, ray.TMax, data);
}

/// Runs the callable shader at index `shader` in the table, which may read and change `data`.
template <typename T> [[hlslc::intrinsic("Stage", "CallShader")]]
void CallShader(uint shader, inout T data);

/// Offers a hit at `t` from an intersection shader, and gives whether it was accepted.
template <typename T> [[hlslc::intrinsic("Stage", "ReportHit")]]
bool ReportHit(float t, uint kind, T attributes);

/// The value of the `nointerpolation` pixel input `attribute` at the primitive's `vertex`, 0 to 2.
template <typename T> [[hlslc::generic("T", "any"), hlslc::intrinsic("Stage", "AtVertex")]]
T GetAttributeAtVertex(nointerpolation T attribute, uint vertex);

/// Interpolates the pixel input `attribute` at a point of the pixel that the primitive covers.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Stage", "AtCentroid")]]
T EvaluateAttributeCentroid(T attribute);

/// Interpolates the pixel input `attribute` at the position of the sample `sample_index`.
template <typename T> [[hlslc::generic("T", "numeric"), hlslc::intrinsic("Stage", "AtSample")]]
T EvaluateAttributeAtSample(T attribute, uint sample_index);

// The low four bits of the offset count sixteenths of a pixel, with a sign.
/// Interpolates the input `attribute` at `offset` from the pixel's centre, in 16ths from -8 to 7.
template <typename T> [[hlslc::generic("T", "numeric")]]
T EvaluateAttributeSnapped(T attribute, int2 offset) {
    return hlslc::at_offset<T>(attribute, float2((offset << 28) >> 28) / 16.0f);
}

namespace vk {
    /// Gives the entry point the SPIR-V execution `mode`, with further arguments as literals.
    [[hlslc::variadic, hlslc::intrinsic("Stage", "Mode")]] void ext_execution_mode(uint mode);
    /// Gives the entry point the SPIR-V execution `mode`, with further arguments as constants' ids.
    [[hlslc::variadic, hlslc::intrinsic("Stage", "ModeWithIds")]]
    void ext_execution_mode_id(uint mode);
}
