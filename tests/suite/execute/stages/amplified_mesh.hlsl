// A payload reaches the mesh shader, which writes its outputs whole, in parts and through calls.
// A callee may read what it wrote to its `out` parameter. The second triangle is culled.
// REQUIRES: VK_EXT_mesh_shader
// MEMORY Target {OutputProps: {Width: 2}}: 0 0
// EXPECT Target: 7451 7451
/* PIPELINE
Shaders: [{Stage: Amplification, Entry: amplify}, {Stage: Mesh, Entry: mesh}, {Stage: Pixel, Entry: pixel}]
Bindings: {RenderTarget: Target}
*/
struct Payload { uint digits[2]; bool is_set; };
struct Corner { float4 position : SV_Position; uint2 digits : DIGITS; };
struct Face { bool is_set : SET; uint id : SV_PrimitiveID; bool is_culled : SV_CullPrimitive; };

groupshared Payload shared_payload;

[numthreads(2, 1, 1)]
void amplify(uint id : SV_GroupIndex) {
    shared_payload.digits[id] = 4 + id;
    shared_payload.is_set = true;
    DispatchMesh(1, 1, 1, shared_payload);
}

void place(out float4 position, uint id) {
    position.xy = float2(id == 1 ? 3 : -1, id == 2 ? 3 : -1);
    position.zw = float2(0, abs(min(position.x, position.y)));
}

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupThreadID, in payload Payload data, out vertices Corner corners[3],
          out primitives Face faces[2], out indices uint3 triangles[2]) {
    SetMeshOutputCounts(3, 2);
    place(corners[id].position, id);
    for (uint i = 0; i < 2; i++) corners[id].digits[i] = data.digits[i];
    if (id < 2) {
        Face face = { data.is_set, 7 + id, false };
        faces[id] = face;
        if (id == 1) faces[id].is_culled = true;
        triangles[id] = uint3(0, 1, 2);
    }
}

// Vulkan wants `PerPrimitiveEXT` on both sides, and nothing in a pixel shader tells which inputs are such.
#define PER_PRIMITIVE [[vk::ext_extension("SPV_EXT_mesh_shader"), vk::ext_capability(5283), vk::ext_decorate(5271)]]

uint pixel(uint2 digits : DIGITS, PER_PRIMITIVE bool is_set : SET, uint id : SV_PrimitiveID) : SV_Target {
    return id * 1000 + digits.x * 100 + digits.y * 10 + is_set;
}
