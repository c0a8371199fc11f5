// Each invocation sums the keys of a search tree that lie in its range, with a stack of pointers.

typedef vk::BufferPointer<const struct Node> NodePointer;

struct Node {
    NodePointer children[2];
    uint key;
};

struct Query {
    // Each query names its tree. That also suits lavapipe, which mishandles a walk that all share.
    NodePointer root;
    uint low, high;
    uint count, sum;

    void add(uint key) {
        count++;
        sum += key;
    }
};

struct Arguments {
    vk::BufferPointer<Query> queries;
};

[[vk::push_constant]] Arguments arguments;

static const uint MAX_DEPTH = 32;

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    vk::BufferPointer<Query> query = arguments.queries + id;
    NodePointer stack[MAX_DEPTH];
    uint size = 0;
    stack[size++] = query->root;

    while (size > 0) {
        NodePointer node = stack[--size];
        if (!node)
            continue;
        uint key = node->key;
        if (key > query->low)
            stack[size++] = node->children[0];
        if (key < query->high)
            stack[size++] = node->children[1];
        if (key >= query->low && key <= query->high)
            query->add(key);
    }
}
