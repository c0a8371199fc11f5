// Null, its tests, equality, `&` and `uint2` addresses need no 64-bit integers.
// RUN: -fspv-target-env=vulkan1.3
// RUN: -fspv-target-env=vulkan1.0 -O0
// CHECK-NOT: OpCapability Int64
// CHECK: OpMemoryModel PhysicalStorageBuffer64
struct Node { vk::BufferPointer<Node> next; float2x2 m; uint2 address; };
struct Push { vk::BufferPointer<Node> a; vk::BufferPointer<Node> b; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    if (push.a && push.a != push.b && !push.b.IsNull()) push.a->next = {};
    push.b->address = (uint2)&push.a->m;
    *&vk::BufferPointer<Node>(push.a->address)->m[1][0] = 1;
}
