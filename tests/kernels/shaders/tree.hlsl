// Each invocation sums the values of a range of keys in a search tree, with a stack of pointers.
typedef vk::BufferPointer<struct Node> NodePointer;
struct Node { NodePointer left; NodePointer right; uint key; uint value; };

struct Arguments { NodePointer root; uint side; };
[[vk::push_constant]] Arguments arguments;
[[vk::binding(1)]] RWStructuredBuffer<uint> sums;

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint low = id * 2654435761u & (arguments.side * arguments.side - 1), high = low + 16;
    NodePointer stack[24];
    uint depth = 0, sum = 0;
    stack[depth++] = arguments.root;
    while (depth > 0) {
        NodePointer node = stack[--depth];
        uint key = node->key;
        if (key >= low && key <= high) sum += node->value;
        if (key > low && node->left) stack[depth++] = node->left;
        if (key < high && node->right) stack[depth++] = node->right;
    }
    sums[id] = sum;
}
