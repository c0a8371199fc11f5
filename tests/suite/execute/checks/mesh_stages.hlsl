// Amplification and mesh shaders report, and a store past a mesh's outputs is dropped.
// RUN: -fsanitize=all
// REQUIRES: VK_EXT_mesh_shader
// MEMORY Target {OutputProps: {Width: 2}}: 0 0
// EXPECT Target: 7 7
/* PIPELINE
Shaders: [{Stage: Amplification, Entry: task}, {Stage: Mesh, Entry: mesh}, {Stage: Pixel, Entry: pixel}]
Bindings: {RenderTarget: Target}
*/
struct Corner { float4 position : SV_Position; };
struct Payload { float depths[3]; };
groupshared Payload shared_payload;

[numthreads(4, 1, 1)]
void task(uint id : SV_DispatchThreadID) {
    shared_payload.depths[id] = 0;  // <- E0904
    DispatchMesh(1, 1, 1, shared_payload);
}

[outputtopology("triangle")]
[numthreads(4, 1, 1)]
void mesh(uint id : SV_GroupThreadID, in payload Payload given, out vertices Corner corners[3],
          out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    float depth = given.depths[id];  // <- E0904
    corners[id].position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, depth, 1);  // <- E0904
    if (id == 0) triangles[0] = uint3(0, 1, 2);
}

uint pixel() : SV_Target { return 7; }
