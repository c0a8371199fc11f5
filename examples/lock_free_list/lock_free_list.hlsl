// Every invocation takes a node from a pool and pushes it on a shared list, without a lock.
// The lists are read only after the dispatch, so a node may be linked after it is published.
#include <vk/span.h>

typedef vk::BufferPointer<struct Node> NodePointer;

struct Node {
    NodePointer next;
    uint value;
};

struct Pool {
    uint capacity;
    uint taken;
    Node nodes[];

    NodePointer allocate() {
        uint index;
        InterlockedAdd(taken, 1, index);
        return index < capacity ? &nodes[index] : nullptr;
    }
};

struct Arguments {
    vk::BufferPointer<Pool> pool;
    // The first node of each list.
    vk::Span<NodePointer> heads;
};

[[vk::push_constant]] Arguments arguments;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    NodePointer node = arguments.pool->allocate();
    if (!node)
        return;
    node->value = id;
    InterlockedExchange(arguments.heads[id % arguments.heads.size], node, node->next);
}
