// Pointers travel in a payload, in callable data and in a shader record.
// REQUIRES: VK_KHR_ray_tracing_pipeline
// GROUPS: 2
// MEMORY Corners: -1.0 -1.0 0.0  1.0 -1.0 0.0  0.0 1.0 0.0
// MEMORY Table: 10 20 30
// MEMORY Cells: 1 2
// PUSH: @Cells
// EXPECT Cells: 21 4
// EXPECT Out: 30 1
/* PIPELINE
Shaders:
  - {Stage: RayGeneration, Entry: generate}
  - {Stage: Miss, Entry: miss}
  - {Stage: ClosestHit, Entry: hit}
  - {Stage: Callable, Entry: twice}
AccelerationStructures:
  BLAS: [{Name: Triangle, Triangles: [{VertexBuffer: Corners, VertexCount: 3}]}]
  TLAS: [{Name: Scene, Instances: [{BLAS: Triangle}]}]
DescriptorSets: [{Resources: [{Name: Scene, Kind: AccelerationStructure, Slot: 1}]}]
HitGroups: [{Name: Group, ClosestHit: hit}]
ShaderBindingTable:
  RayGen: {ShaderName: generate}
  Miss: [{ShaderName: miss}]
  HitGroup: [{ShaderName: Group, Format: Words, LocalRootData: "@Table"}]
  Callable: [{ShaderName: twice}]
*/
typedef vk::BufferPointer<uint> Word;
struct Record { Word table; };
struct Payload { bool was_hit; Word word; };
struct Task { Word word; };

RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;
[[vk::push_constant]] Record cells;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
    uint index = DispatchRaysIndex().x;
    RayDesc ray = { float3(5 * index, 0, -1), 0, float3(0, 0, 1), 10 };
    Payload payload = { false, cells.table + index };
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    Out[index] = payload.was_hit ? *payload.word : payload.word.IsNull();
}

[shader("miss")]
void miss(inout Payload payload) {
    Task task = { payload.word };
    CallShader(0, task);
    payload.word = task.word;
}

[shader("callable")]
void twice(inout Task task) {
    *task.word *= 2;
    task.word = nullptr;
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    *payload.word += record.table[1];
    payload.word = record.table + 2;
    payload.was_hit = true;
}
