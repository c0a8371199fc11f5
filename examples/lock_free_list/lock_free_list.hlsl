// Every invocation takes a node from a pool and pushes it on a shared list, without a lock.
// The lists are read only after the dispatch, so a node may be linked after it is published.

typedef vk::BufferPointer<struct Node> NodePointer;

struct Node {
    NodePointer next;
    uint value;
};

struct Pool {
    uint capacity;
    uint taken;
    Node nodes[];
};

struct Arguments {
    vk::BufferPointer<Pool> pool;
    // The first node of each list, as an integer for the sake of the atomic.
    vk::BufferPointer<uint64_t> heads;
    uint lists;
};

[[vk::push_constant]] Arguments arguments;

NodePointer allocate(vk::BufferPointer<Pool> pool) {
    uint index;
    InterlockedAdd(pool->taken, 1, index);
    return index < pool->capacity ? &pool->nodes[index] : nullptr;
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    NodePointer node = allocate(arguments.pool);
    if (!node)
        return;
    node->value = id;

    uint64_t previous;
    InterlockedExchange(arguments.heads[id % arguments.lists], (uint64_t)node, previous);
    node->next = NodePointer(previous);
}
