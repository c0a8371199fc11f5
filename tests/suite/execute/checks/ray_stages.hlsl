// The shaders of a library report, also from a function that several of them call.
// RUN: -fsanitize=all
// REQUIRES: VK_KHR_ray_tracing_pipeline
// GROUPS: 2
// MEMORY Corners: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: 42 9
/* PIPELINE
Shaders: [{Stage: RayGeneration, Entry: generate}, {Stage: Miss, Entry: miss}, {Stage: ClosestHit, Entry: hit}]
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Triangle}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, ClosestHit: hit}]
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: miss}]
  HitGroup: [{ShaderName: Group, Format: Words, LocalRootData: 42}]
*/
RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;
struct Record { uint value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;
struct Payload { uint value; };

[noinline] uint checked(uint value) {
    assert(value < 10);  // <- E0901
    return value;
}

[shader("raygeneration")]
void generate() {
    uint index = DispatchRaysIndex().x;
    RayDesc ray = { float3(5 * index, 0, -1), 0, float3(0, 0, 1), 10 };
    Payload payload = { 0 };
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    Out[index] = payload.value;
    Out[index + 2] = 1;  // <- E0904
}

[shader("miss")]
void miss(inout Payload payload) {
    assert(payload.value == 1);  // <- E0901
    payload.value = checked(9);
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.value = checked(record.value);
}
