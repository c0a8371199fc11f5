// A mesh shader indexes its payload without a copy. In a library, only the amplification shader's
// variable becomes a payload: the compute shader keeps its groupshared memory.
// RUN(MESH): -T ms_6_6 -E draw -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_mesh_shader
// RUN(ALL): -T lib_6_6 -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_mesh_shader
// CHECK: OpVariable {{%\w+}} TaskPayloadWorkgroupEXT
// MESH-NOT: OpVariable {{%\w+}} Function
// ALL: OpVariable {{%\w+}} Workgroup
struct Payload { uint counts[32]; };
struct Vertex { float4 position : SV_Position; };
groupshared Payload shared_payload;

[shader("amplification")] [numthreads(32, 1, 1)]
void amplify(uint id : SV_GroupIndex) {
    shared_payload.counts[id] = id;
    DispatchMesh(32, 1, 1, shared_payload);
}

[shader("compute")] [numthreads(32, 1, 1)]
void count(uint id : SV_GroupIndex) { InterlockedAdd(shared_payload.counts[id], 1); }

[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void draw(uint group : SV_GroupID, in payload Payload given, out vertices Vertex corners[32],
          out indices uint3 triangles[1]) {
    SetMeshOutputCounts(given.counts[group], 0);
}
