// RUN: -T lib_6_6 -fspv-target-env=vulkan1.1
struct Payload { vk::BufferPointer<float4> positions[2]; };
[[vk::push_constant]] Payload arguments;
groupshared Payload sent;

[shader("amplification")] [numthreads(1, 1, 1)]
void task() {
    sent = arguments;
    DispatchMesh(1, 1, 1, sent);
}

struct Vertex { float4 position : SV_Position; };

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload received, out vertices Vertex corners[3],
          out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].position = *received.positions[id & 1];
    triangles[0] = uint3(0, 1, 2);
}
// CHECK-DAG: OpVariable %_ptr_Output__arr_v2uint_uint_2 Output
// CHECK-DAG: OpVariable %_ptr_Input__arr_v2uint_uint_2 Input
