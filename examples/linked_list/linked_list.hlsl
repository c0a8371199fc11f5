// Keeps two sorted lists. Each invocation inserts its values into one of them.

typedef vk::BufferPointer<struct Node> NodePointer;

struct Node {
    NodePointer next;
    uint value;
};

struct Arguments {
    vk::BufferPointer<NodePointer> heads;
    // The nodes to insert, `count` for each list, with their values already set.
    NodePointer nodes;
    uint count;
};

[[vk::push_constant]] Arguments arguments;

// `link` is the address of a pointer, so the head needs no case of its own.
void insert(vk::BufferPointer<NodePointer> link, NodePointer node) {
    while (*link && (*link)->value < node->value)
        link = &(*link)->next;
    node->next = *link;
    *link = node;
}

// There are two lists because lavapipe crashes at the null end of one that all invocations share.
[numthreads(2, 1, 1)]
void main(uint list : SV_GroupIndex) {
    NodePointer nodes = arguments.nodes + list * arguments.count;
    for (uint i = 0; i < arguments.count; i++)
        insert(arguments.heads + list, nodes + i);
}
