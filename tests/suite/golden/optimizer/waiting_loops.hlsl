// A loop that waits for another invocation stays, although it computes nothing. Other idle loops go.
// RUN: -fspv-target-env=vulkan1.3
// RUN: -fspv-target-env=vulkan1.3 -O0
// CHECK-NOT: OpName %unused
// CHECK: OpFunction
// CHECK-COUNT-6: OpLoopMerge
// CHECK-NOT: OpLoopMerge
struct Node { vk::BufferPointer<Node> next; globallycoherent uint is_ready; };
struct Push { vk::BufferPointer<Node> head; };
[[vk::push_constant]] Push push;
globallycoherent RWStructuredBuffer<uint> flags;
globallycoherent RWByteAddressBuffer bytes;
globallycoherent RWTexture2D<uint> image;
RWStructuredBuffer<uint> unused;
groupshared uint turn;

bool is_published(uint index) { return bytes.Load(index * 4) != 0; }

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
    while (flags[id] == 0) {}
    while (!is_published(id)) {}
    while (!push.head->is_ready) {}
    do {} while (turn != id);
    for (uint seen = 0; seen == 0;) seen = image[id.xx];
    for (uint tries = 0; tries < 1000; tries++)
        if (flags[0]) break;

    for (vk::BufferPointer<Node> node = push.head; node; node = node->next) {}
    for (uint i = 0; unused[i] != 0; i++) {}
    uint sum = 0;
    for (uint j = 0; j < id; j++) sum += unused[0];
}
