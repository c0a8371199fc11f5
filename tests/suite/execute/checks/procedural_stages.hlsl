// Intersection, any-hit and callable shaders report.
// RUN: -fsanitize=all
// REQUIRES: VK_KHR_ray_tracing_pipeline
// MEMORY Box: -1.0 -1.0 -1.0  1.0 1.0 1.0
// EXPECT Out: 41
/* PIPELINE
Shaders:
  - {Stage: RayGeneration, Entry: generate}
  - {Stage: Miss, Entry: miss}
  - {Stage: Intersection, Entry: intersect}
  - {Stage: AnyHit, Entry: judge}
  - {Stage: Callable, Entry: increment}
AccelerationStructures:
  BLAS: [{Name: Shape, AABBs: [{AABBBuffer: Box, AABBCount: 1, Opaque: false}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Shape}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, AnyHit: judge, Intersection: intersect}]
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: miss}]
  HitGroup: [{ShaderName: Group}]
  Callable: [{ShaderName: increment}]
*/
RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;
struct Code { uint value; };

[shader("raygeneration")]
void generate() {
    RayDesc ray = { float3(0, 0, -5), 0, float3(0, 0, 1), 10 };
    Code payload = { 0 };
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    CallShader(0, payload);
    Out[0] = payload.value;
}

[shader("intersection")]
void intersect() {
    Code attributes = { 40 + Out[DispatchRaysIndex().x + 1] };  // <- E0904
    ReportHit(4, 5, attributes);
}

[shader("anyhit")]
void judge(inout Code payload, Code attributes) {
    assert(attributes.value < 40);  // <- E0901
    payload = attributes;
}

[shader("callable")]
void increment(inout Code data) {
    assert(data.value < 40);  // <- E0901
    ++data.value;
}

[shader("miss")]
void miss(inout Code payload) { payload.value = 1; }
