// An array of structs with `bool`s has a variable for each field of each element.
// RUN: -T as_6_6 -fspv-target-env=vulkan1.1
struct Cluster { float2 centre; bool is_visible; };
struct Payload { uint count; Cluster clusters[2]; };
StructuredBuffer<Payload> Source;
groupshared Payload sent;

[numthreads(1, 1, 1)]
void main() {
    sent = Source[0];
    DispatchMesh(1, 1, 1, sent);
}
// CHECK-DAG: OpDecorate %payload_8 Offset 8
// CHECK-DAG: OpDecorate %payload_24 Offset 24
// CHECK-DAG: %payload_16 = OpVariable %_ptr_Output_uint Output
// CHECK-DAG: %payload_32 = OpVariable %_ptr_Output_uint Output
