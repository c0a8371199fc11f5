// Shader execution reordering. SPIR-V does not say what its instructions give for a hit object that
// lacks what they ask for, and HLSL does, so the methods test first.

namespace hlslc {

[[hlslc::intrinsic("HitObject", "RayFlags")]] uint hit_ray_flags(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "RayTMin")]] float hit_t_min(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "RayTMax")]] float hit_t_max(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "WorldRayOrigin")]] float3 hit_world_origin(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "WorldRayDirection")]] float3 hit_world_direction(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "TableIndex")]] uint hit_table_index(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "InstanceId")]] uint hit_instance_index(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "CustomIndex")]] uint hit_custom_index(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "GeometryIndex")]] uint hit_geometry_index(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "PrimitiveIndex")]] uint hit_primitive_index(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "HitKind")]] uint hit_kind(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "ObjectRayOrigin")]] float3 hit_object_origin(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "ObjectRayDirection")]] float3 hit_object_direction(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "ObjectToWorld")]] float4x3 hit_object_to_world(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "WorldToObject")]] float4x3 hit_world_to_object(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "Positions")]] hlslc::Vertices hit_object_vertices(dx::HitObject hit);
[[hlslc::intrinsic("HitObject", "RecordWord")]] uint hit_record_word(dx::HitObject hit, uint offset);

[[hlslc::intrinsic("HitObject", "SetTableIndex")]]
dx::HitObject hit_with_table_index(dx::HitObject hit, uint index);

[[hlslc::intrinsic("HitObject", "RecordMiss")]]
dx::HitObject make_miss(uint flags, uint miss_shader, float3 origin, float t_min, float3 direction,
                        float t_max);

template <typename T> [[hlslc::intrinsic("Stage", "TraceHit")]]
dx::HitObject trace_hit(RaytracingAccelerationStructure scene, uint flags, uint mask,
                        uint hit_group, uint hit_group_stride, uint miss_shader, float3 origin,
                        float t_min, float3 direction, float t_max, inout T data);

template <typename Query, typename T> [[hlslc::intrinsic("Stage", "HitFromQuery")]]
dx::HitObject hit_from_query([[vk::ext_reference]] Query query, uint kind, T attributes);

}

namespace dx {

/// A hit, a miss or neither, whose shader has not run. It starts as neither, which is a NOP.
struct [[hlslc::object]] HitObject {
    /// Traces `ray` as `TraceRay` does, but runs no closest-hit or miss shader.
    template <typename T>
    static dx::HitObject TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask,
                                  uint hit_group, uint hit_group_stride, uint miss_shader,
                                  RayDesc ray, inout T data) {
        return hlslc::trace_hit<T>(scene, flags, mask, hit_group, hit_group_stride, miss_shader,
                                   ray.Origin, ray.TMin, ray.Direction, ray.TMax, data);
    }
    /// The committed hit of `query`, or else a NOP. It has no shader until it is given an index.
    template <uint Flags, uint QueryFlags>
    static dx::HitObject FromRayQuery([[vk::ext_reference]] RayQuery<Flags, QueryFlags> query) {
        BuiltInTriangleIntersectionAttributes none = { 0, 0 };
        return dx::HitObject::FromRayQuery(query, 0, none);
    }
    /// The same, with the `kind` and the `attributes` that a procedural hit is to have.
    template <uint Flags, uint QueryFlags, typename T>
    static dx::HitObject FromRayQuery([[vk::ext_reference]] RayQuery<Flags, QueryFlags> query,
                                      uint kind, T attributes) {
        if (query.CommittedStatus() == COMMITTED_NOTHING) return dx::HitObject::MakeNop();
        return hlslc::hit_from_query(query, kind, attributes);
    }
    /// A miss of `ray`, for the miss shader at index `miss_shader`.
    static dx::HitObject MakeMiss(uint flags, uint miss_shader, RayDesc ray) {
        return hlslc::make_miss(flags, miss_shader & 0xffffu, ray.Origin, ray.TMin, ray.Direction,
                                ray.TMax);
    }
    /// A hit object that is neither a hit nor a miss.
    [[hlslc::intrinsic("HitObject", "RecordEmpty")]] static dx::HitObject MakeNop();
    /// Runs the closest-hit or miss shader of `hit`, if it has one, with `data` as the payload.
    template <typename T> [[hlslc::intrinsic("Stage", "InvokeHit")]]
    static void Invoke(dx::HitObject hit, inout T data);

    /// Whether it is a hit.
    [[hlslc::intrinsic("HitObject", "IsHit")]] bool IsHit();
    /// Whether it is a miss.
    [[hlslc::intrinsic("HitObject", "IsMiss")]] bool IsMiss();
    /// Whether it is neither a hit nor a miss.
    [[hlslc::intrinsic("HitObject", "IsEmpty")]] bool IsNop();

    /// The `RAY_FLAG`s of the ray, or else 0.
    uint GetRayFlags() {
        if (!this.IsNop()) return hlslc::hit_ray_flags(this);
        return 0;
    }
    /// The `t` at which the ray starts, or else 0.
    float GetRayTMin() {
        if (!this.IsNop()) return hlslc::hit_t_min(this);
        return 0;
    }
    /// The `t` of a hit, or the `TMax` of a miss, or else 0.
    float GetRayTCurrent() {
        if (!this.IsNop()) return hlslc::hit_t_max(this);
        return 0;
    }
    /// The ray's origin in world space, or else 0.
    float3 GetWorldRayOrigin() {
        if (!this.IsNop()) return hlslc::hit_world_origin(this);
        return 0;
    }
    /// The ray's direction in world space, or else 0.
    float3 GetWorldRayDirection() {
        if (!this.IsNop()) return hlslc::hit_world_direction(this);
        return 0;
    }
    /// The index in the table of hit groups or of miss shaders, or else 0.
    uint GetShaderTableIndex() {
        if (!this.IsNop()) return hlslc::hit_table_index(this);
        return 0;
    }

    /// The position of the hit instance in the top-level acceleration structure, or else 0.
    uint GetInstanceIndex() {
        if (this.IsHit()) return hlslc::hit_instance_index(this);
        return 0;
    }
    /// The custom index that the application gave to the hit instance, or else 0.
    uint GetInstanceID() {
        if (this.IsHit()) return hlslc::hit_custom_index(this);
        return 0;
    }
    /// The position of the hit geometry in its bottom-level acceleration structure, or else 0.
    uint GetGeometryIndex() {
        if (this.IsHit()) return hlslc::hit_geometry_index(this);
        return 0;
    }
    /// The position of the hit triangle or box in its geometry, or else 0.
    uint GetPrimitiveIndex() {
        if (this.IsHit()) return hlslc::hit_primitive_index(this);
        return 0;
    }
    /// The kind that `ReportHit` was given, or a `HIT_KIND_TRIANGLE_*`, or else 0.
    uint GetHitKind() {
        if (this.IsHit()) return hlslc::hit_kind(this);
        return 0;
    }
    /// The ray's origin in the space of the hit instance, or else in world space.
    float3 GetObjectRayOrigin() {
        if (this.IsHit()) return hlslc::hit_object_origin(this);
        return this.GetWorldRayOrigin();
    }
    /// The ray's direction in the space of the hit instance, or else in world space.
    float3 GetObjectRayDirection() {
        if (this.IsHit()) return hlslc::hit_object_direction(this);
        return this.GetWorldRayDirection();
    }
    /// The matrix from the hit instance's space to world space for `mul(point, m)`, or else the identity.
    float4x3 GetObjectToWorld4x3() {
        if (this.IsHit()) return hlslc::hit_object_to_world(this);
        return float4x3(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    }
    /// The matrix from the hit instance's space to world space for `mul(m, point)`, or else the identity.
    float3x4 GetObjectToWorld3x4() { return transpose(this.GetObjectToWorld4x3()); }
    /// The matrix from world space to the hit instance's space for `mul(point, m)`, or else the identity.
    float4x3 GetWorldToObject4x3() {
        if (this.IsHit()) return hlslc::hit_world_to_object(this);
        return float4x3(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    }
    /// The matrix from world space to the hit instance's space for `mul(m, point)`, or else the identity.
    float3x4 GetWorldToObject3x4() { return transpose(this.GetWorldToObject4x3()); }
    /// Gives the `attributes` of a hit, which must have their own type, or else zeros.
    template <typename T> [[hlslc::intrinsic("Stage", "HitAttributes")]]
    void GetAttributes(out T attributes);
    /// The vertices of the hit, which must be on a triangle, in the space of its instance.
    [[hlslc::since(10)]] BuiltInTrianglePositions TriangleObjectPositions() {
        return hlslc::positions(hlslc::hit_object_vertices(this));
    }

    /// Picks the hit group of a hit or the miss shader of a miss, by its `index` in their table.
    [[hlslc::mutating]] void SetShaderTableIndex(uint index) {
        if (this.IsNop()) return;
        this = hlslc::hit_with_table_index(this, index & (this.IsMiss() ? 0xffffu : 0xfffffffu));
    }
    /// The word at the byte `offset` in the data of its shader's record, or 0 if it has no shader.
    uint LoadLocalRootTableConstant(uint offset) {
        if (!this.IsNop()) return hlslc::hit_record_word(this, offset);
        return 0;
    }
};

/// Lets the device regroup threads, so that those with a similar `hit` run together.
[[hlslc::intrinsic("HitObject", "Reorder")]] void MaybeReorderThread(dx::HitObject hit);
/// Lets the device regroup threads by `hit`, and then by the lowest `bits` of `hint`.
[[hlslc::intrinsic("HitObject", "Reorder")]]
void MaybeReorderThread(dx::HitObject hit, uint hint, uint bits);
/// Lets the device regroup threads by the lowest `bits` of `hint`.
[[hlslc::since(9), hlslc::intrinsic("ReorderByHint")]]
void MaybeReorderThread(uint hint, uint bits);

}
