// Reported attributes reach the hit shaders, and a payload keeps what was written before a hit was
// ignored or accepted inside a call.
// REQUIRES: VK_KHR_ray_tracing_pipeline
// GROUPS: 2
// MEMORY Box: -1.0 -1.0 -1.0  2.0 1.0 1.0
// EXPECT Out: 540 141
/* PIPELINE
Shaders:
  - {Stage: RayGeneration, Entry: generate}
  - {Stage: Miss, Entry: miss}
  - {Stage: Intersection, Entry: intersect}
  - {Stage: AnyHit, Entry: judge}
  - {Stage: ClosestHit, Entry: hit}
AccelerationStructures:
  BLAS: [{Name: Shape, AABBs: [{AABBBuffer: Box, AABBCount: 1, Opaque: false}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Shape}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, ClosestHit: hit, AnyHit: judge, Intersection: intersect}]
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: miss}]
  HitGroup: [{ShaderName: Group}]
*/
RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;
struct Payload { uint seen; uint last; };
struct Attributes { uint code; };

[shader("raygeneration")]
void generate() {
    uint index = DispatchRaysIndex().x;
    RayDesc ray = { float3(index, 0, -5), 0, float3(0, 0, 1), 10 };
    Payload payloads[2] = { 0, 0, 0, 0 };
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payloads[index]);
    Out[index] = payloads[index].last * 100 + payloads[index].seen;
}

[shader("intersection")]
void intersect() {
    Attributes attributes = { 40 + DispatchRaysIndex().x };
    ReportHit(4, 5, attributes);
}

void decide(uint code) {
    if (code == 41) IgnoreHit();
    AcceptHitAndEndSearch();
}

[shader("anyhit")]
void judge(inout Payload payload, Attributes attributes) {
    payload.seen = attributes.code;
    decide(attributes.code);
}

[shader("miss")]
void miss(inout Payload payload) { payload.last = 1; }

[shader("closesthit")]
void hit(inout Payload payload, Attributes attributes) { payload.last = HitKind(); }
