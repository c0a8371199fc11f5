// RUN: -T lib_6_10 -fvk-use-scalar-layout
// REQUIRES: VK_KHR_ray_tracing_pipeline VK_KHR_ray_tracing_position_fetch
// MEMORY Corners: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// EXPECT Out: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
/* PIPELINE
Shaders: [{Stage: RayGeneration, Entry: generate}, {Stage: AnyHit, Entry: judge}, {Stage: ClosestHit, Entry: hit}]
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3, Opaque: false}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Triangle}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, AnyHit: judge, ClosestHit: hit}]
ShaderBindingTable: {RayGen: {ShaderName: generate}, HitGroup: [{ShaderName: Group}]}
*/
RWByteAddressBuffer Out;
RaytracingAccelerationStructure Scene;
struct Payload { BuiltInTrianglePositions any, closest; };

[shader("raygeneration")]
void generate() {
    RayDesc ray = { float3(0, 0, -1), 0, float3(0, 0, 1), 10 };
    Payload payload = (Payload)0;
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    Out.Store(0, payload);
}

[shader("anyhit")]
void judge(inout Payload payload, BuiltInTriangleIntersectionAttributes) { payload.any = TriangleObjectPositions(); }

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes) { payload.closest = TriangleObjectPositions(); }
