// RUN: -fspv-target-env=vulkan1.1 -enable-16bit-types
// RUN: -fspv-target-env=vulkan1.3 -enable-16bit-types -fspv-use-vulkan-memory-model
// Under-aligned and coherent pointees whose members are stored in every form. The validator is the judge.
struct Node {
    vk::BufferPointer<Node> next;
    double2x3 reals;
    int3x2 integers;
    bool2x2 flags;
    half3 halves;
    uint64_t count;
};
struct Push {
    vk::BufferPointer<Node, 4> packed;
    vk::BufferPointer<globallycoherent Node> coherent;
    uint i;
};
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    Node copy = *push.packed;
    *push.coherent = push.i ? copy : (Node)0;
    push.packed->reals[push.i][1] = 3;
    push.packed->integers[push.i] = push.coherent->integers[1];
    push.coherent->flags[push.i][push.i] = push.packed->flags[0].y;
    *&push.coherent->halves.y = 1;
    InterlockedAdd(push.coherent->count, 1);
}
// CHECK-DAG: OpCapability StorageBuffer16BitAccess
// CHECK-DAG: OpCapability Int64Atomics
// CHECK: OpLoad %v2uint {{%\w+}} Aligned{{.*}} 4
