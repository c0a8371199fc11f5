// An array of empty structs in an NV payload takes room, as it does in a storage buffer.
// RUN: -T as_6_6 -fspv-target-env=vulkan1.1
// CHECK: OpDecorate %payload_8 Offset 8
struct Empty {};
struct Payload { Empty marks[2]; uint count; };
groupshared Payload payload;

[numthreads(1, 1, 1)]
void main() { DispatchMesh(1, 1, 1, payload); }
