// A hit, a miss and a NOP answer as HLSL says, and copies keep their own shaders.
// RUN(VK_EXT_ray_tracing_invocation_reorder): -T lib_6_9
// MEMORY Corners: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: 1.0 ~1.0 5.0 42.0 ~0.5 1.0 42.0 43.0
// EXPECT Out: 0.0 10.0 0.0 0.0 0.0 1.0 9.0 8.0
// EXPECT Out: 0.0 0.0 0.0 0.0 0.0 1.0 0.0 0.0
/* PIPELINE
Shaders:
  - {Stage: RayGeneration, Entry: generate}
  - {Stage: Miss, Entry: miss}
  - {Stage: Miss, Entry: other_miss}
  - {Stage: ClosestHit, Entry: hit}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Triangle, InstanceID: 5}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, ClosestHit: hit}]
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: miss}, {ShaderName: other_miss}]
  HitGroup: [{ShaderName: Group, Format: Words, LocalRootData: 1 42}, {ShaderName: Group, Format: Words, LocalRootData: 1 43}]
*/
// GROUPS: 3
RWStructuredBuffer<float> Out;
RaytracingAccelerationStructure Scene;
struct Record { uint unused, value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
struct Payload { uint value; };

uint shade(dx::HitObject hit) {
    Payload payload = { 0 };
    dx::HitObject::Invoke(hit, payload);
    return payload.value;
}

[shader("raygeneration")]
void generate() {
    uint index = DispatchRaysIndex().x, at = 8 * index;
    Payload payload = { 0 };
    dx::HitObject hits[3];
    for (uint i = 0; i < DispatchRaysDimensions().x - 1; i++) {
        RayDesc ray = { float3(5 * i, 0, -1), 0, float3(0, 0, 1), 10 };
        hits[i] = dx::HitObject::TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    }
    dx::HitObject hit = hits[index], copy = hit;
    copy.SetShaderTableIndex(1);
    dx::MaybeReorderThread(hit, index, 2);
    BuiltInTriangleIntersectionAttributes attributes;
    hit.GetAttributes(attributes);
    Out[at++] = hit.IsHit();
    Out[at++] = hit.GetRayTCurrent();
    Out[at++] = hit.GetInstanceID();
    Out[at++] = hit.IsMiss() ? 0 : hit.LoadLocalRootTableConstant(4);
    Out[at++] = attributes.barycentrics.y;
    Out[at++] = hit.GetObjectToWorld3x4()[1][1];
    uint second = shade(copy);
    Out[at++] = shade(hit);
    Out[at++] = second;
}

[shader("miss")] void miss(inout Payload payload) { payload.value = 9; }
[shader("miss")] void other_miss(inout Payload payload) { payload.value = 8; }

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes) { payload.value = record.value; }
