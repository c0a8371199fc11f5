// Each invocation follows a linked list from a node of its own, to its end or for 64 steps.
typedef vk::BufferPointer<struct Node, 16> NodePointer;
struct Node { NodePointer next; uint value; };

struct Arguments { NodePointer nodes; };
[[vk::push_constant]] Arguments arguments;
[[vk::binding(1)]] RWStructuredBuffer<uint> hashes;

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    NodePointer node = arguments.nodes + id;
    uint hash = 0;
    for (uint steps = 0; steps < 64 && node; steps++) {
        hash = hash * 31 + node->value;
        node = node->next;
    }
    hashes[id] = hash;
}
