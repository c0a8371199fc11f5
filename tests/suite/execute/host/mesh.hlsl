// A mesh shader covers the target with one triangle.
// REQUIRES: VK_EXT_mesh_shader
// MEMORY Target {OutputProps: {Width: 2}}: 0 0
// EXPECT Target: 7 7
/* PIPELINE
Shaders: [{Stage: Mesh, Entry: mesh}, {Stage: Pixel, Entry: pixel}]
Bindings: {RenderTarget: Target}
*/
struct Corner { float4 position : SV_Position; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupThreadID, out vertices Corner corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    if (id == 0) triangles[0] = uint3(0, 1, 2);
}

uint pixel() : SV_Target { return 7; }
